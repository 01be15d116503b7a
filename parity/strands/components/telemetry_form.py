"""Spans and instruments in the form that both SDKs share, without ids, clock readings or an SDK's own error text."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from msgspec import UNSET

from parity.model.fixture import Fixture
from parity.model.outcome import THROWN_KINDS, Json, errors_in
from parity.model.sdks import Sdk
from parity.strands.native import is_clock_reading
from parity.strands.varying import UUID, renamed

TIME = "<time>"
CLASS = "<class of the error>"  # its spelling is idiom, and the error's own channel has it
JSON_TEXT = (
    *("content", "message", "tool.result", "system_prompt", "gen_ai.agent.tools", "gen_ai.agent.input"),
    *("gen_ai.input.messages", "gen_ai.output.messages", "gen_ai.system_instructions", "gen_ai.tool.definitions"),
    *("gen_ai.tool.json_schema", "gen_ai.tool.call.arguments", "gen_ai.tool.call.result", "memory.store.names"),
)
_CLOCKS = ("gen_ai.event.start_time", "gen_ai.event.end_time", "gen_ai.agent.execution_time")
_RANDOM_IDS = ("event_loop.cycle_id", "event_loop.parent_cycle_id", "event_loop_cycle_id")
_RUNNERS_MODELS = ("us.anthropic.claude-sonnet-4-5-20250929-v1:0", "gpt-4o", "claude-sonnet-4-5", "gemini-2.5-flash")
_FIRST_TOKEN = "time_to_first_token"
_ESCAPED = "exception.escaped"  # which OpenTelemetry's Python library adds


def neutral(outcome: Json, sdk: Sdk, fixture: Fixture) -> Json:
    assert fixture.agent.telemetry is not UNSET
    settings = fixture.agent.telemetry
    wanted = settings.signals
    service = (settings.environment and settings.environment.service_name) or "strands"
    # Python leaves out a time that rounds to zero, so it is sure to have one only after a request.
    left_out = (_FIRST_TOKEN,) if sdk == "python" and "firstToken" not in wanted else ()
    reader = _Reader(outcome, (*left_out, _ESCAPED), any_model="provider" in outcome and not fixture.agent.provider)
    for step in outcome["steps"]:
        # Other libraries, such as MCP's, trace too.
        spans, instruments = (
            [one for one in step.pop(channel) if one["scope"].startswith(("strands", service))]
            for channel in ("spans", "instruments")
        )
        if "scopes" in wanted:
            step["scopes"] = {"spans": _scopes(spans), "instruments": _scopes(instruments)}
        if "spans" in wanted:
            step["spans"] = list(reader.spans(spans, with_events="events" in wanted))
        if "instruments" in wanted:
            kept = [reader.instrument(one) for one in instruments if not one["name"].endswith(left_out)]
            step["instruments"] = sorted(kept, key=lambda one: one["name"])
    # As a `traceparent` header has them. Ids that are of no span stay, and so never equal a record.
    contexts = {f"-{one['traceId']}-{one['id']}-": f"-<trace>-<span {one['name']}>-" for one in reader.all.values()}
    return renamed(outcome, contexts)


def _scopes(signals: list[Json]) -> list[str]:
    return sorted({one["scope"] for one in signals})


class _Reader:
    def __init__(self, outcome: Json, left_out: tuple[str, ...], *, any_model: bool) -> None:
        self._left_out, self._any_model = left_out, any_model
        self._ids: dict[str, str] = {}
        self.all = {span["id"]: span for step in outcome["steps"] for span in step["spans"]}  # as reported
        self._earlier: Json = {}  # the spans of all steps so far, by id
        self._errors = [one for _, error in errors_in(outcome) for one in _with_causes(error)]
        self._classes = {error.get(key) for error in self._errors for key in ("class", "wrappedIn")} - {None}

    def spans(self, spans: list[Json], *, with_events: bool) -> Iterator[Json]:
        """Each before its children, and siblings in the order in which they began."""
        own = {span["id"] for span in spans}
        children = defaultdict(list)
        for span in spans:
            children[span["parentId"] if span["parentId"] in own else None].append(span)

        def below(parent: str | None) -> Iterator[Json]:
            for span in children[parent]:
                yield self._span(span, with_events)
                yield from below(span["id"])

        return below(None)

    def _span(self, span: Json, with_events: bool) -> Json:
        root = {"name": "<another library's>" if span["parentId"] else None, "depth": -1}
        parent = self._earlier.get(span["parentId"], root)
        read = self._earlier[span["id"]] = {
            "name": span["name"],
            "parent": parent["name"],
            "depth": parent["depth"] + 1,
            "kind": span["kind"],
            "status": span["status"] if span["ended"] else "unended",
            "attributes": self._attributes(span["attributes"]),
        }
        if span["description"]:
            read["description"] = self._wording(span["description"])
        if span["links"]:
            read["links"] = list(map(self._name_of, span["links"]))
        if with_events:
            read["events"] = [
                {**event, "attributes": self._attributes(event["attributes"])} for event in span["events"]
            ]
        return read

    def instrument(self, one: Json) -> Json:
        points = [{**point, "attributes": self._attributes(point["attributes"])} for point in one["points"]]
        read = {key: one[key] for key in ("name", "kind", "unit")} | {"total": sum(p["value"] for p in points)}
        if one["kind"] == "histogram":
            read["count"] = sum(point["count"] for point in points)
        if one["name"].endswith(("duration", _FIRST_TOKEN)) and all(
            is_clock_reading(point["value"]) for point in points
        ):
            read["total"], points = TIME, [{**point, "value": TIME} for point in points]
        return {**read, "points": sorted(points, key=lambda point: json.dumps(point["attributes"], sort_keys=True))}

    def _attributes(self, attributes: Json) -> Json:
        return {key: self._value(key, attributes) for key in attributes if not key.endswith(self._left_out)}

    def _name_of(self, span_id: Any) -> Any:
        return self.all[span_id]["name"] if span_id in self.all else "<id of no span>"

    def _value(self, key: str, attributes: Json) -> Any:
        value = attributes[key]
        if key in _RANDOM_IDS and re.fullmatch(UUID, str(value)):
            return self._ids.setdefault(value, f"<id {len(self._ids) + 1}>")
        if key == "memory.parent.span_id":
            return self._name_of(value)
        if key == "memory.parent.trace_id":
            parent = self.all.get(attributes.get("memory.parent.span_id", ""))
            return "<its trace>" if parent and parent["traceId"] == value else "<another trace>"
        if key == "gen_ai.request.model" and self._any_model and value in _RUNNERS_MODELS:
            return "scripted"  # so that --provider records only what the provider changes
        if key == "exception.message":
            return self._wording(value)
        if key in ("error.type", "exception.type"):
            return CLASS if str(value).rpartition(".")[2] in self._classes else value
        if key in JSON_TEXT and isinstance(value, str) and value.startswith(("[", "{", '"')):
            return _parsed(value)
        if key == "exception.stacktrace" and value:
            return "<stack>"
        return TIME if key.endswith((*_CLOCKS, _FIRST_TOKEN)) and is_clock_reading(value) else value

    def _wording(self, text: Any) -> Any:
        """The outcome holds the words of an SDK's own error once, where a change to them is told as wording."""
        said = (text, str(text).partition(": ")[2])  # OpenTelemetry's Python library may put the class first
        own = (error for error in self._errors if error["message"] in said and error["kind"] not in THROWN_KINDS)
        return next(map(own_message, own), text)


def own_message(error: Json) -> str:
    """As a span has it."""
    return str(error.get("message")) if error["kind"] in THROWN_KINDS else f"<message of the {error['kind']} error>"


def _with_causes(error: Json) -> Iterator[Json]:
    yield error
    if "cause" in error:
        yield from _with_causes(error["cause"])


def _parsed(text: str) -> Any:
    try:
        return json.loads(text, parse_constant=lambda name: {"$number": name})
    except ValueError:
        return text
