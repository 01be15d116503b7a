"""Rewrites for what differs in every span of one kind. Each takes away only what it finds as it should be."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from msgspec import UNSET

from parity.common.text import camel_case
from parity.model.agents import agents_of, name_of
from parity.model.equality import same
from parity.model.messages import block_ids
from parity.model.outcome import Json
from parity.strands.components.telemetry_content import as_parts, repeated_in, tool_results
from parity.strands.components.telemetry_pairs import (
    CYCLE,
    DETAILS,
    INPUT,
    SYSTEM,
    Pair,
    agent_of,
    below,
    choices,
    drop,
    drop_event,
    drop_usage,
    named,
    own_parts,
    paired,
    rename,
    texts_of,
)

_PYTHON_CYCLE = "execute_event_loop_cycle"
_INSTRUCTIONS = "gen_ai.system_instructions"
_CACHE = ("cache_read.input", "cache_creation.input", "cache_read_input", "cache_write_input")
_NO_CACHE = {f"gen_ai.usage.{name}_tokens": 0 for name in _CACHE}


def _recase_finish_reasons(span: Json) -> None:
    for choice in choices(span):
        if isinstance(choice.get("finish_reason"), str):
            choice["finish_reason"] = camel_case(choice["finish_reason"])


def cycle_span(pair: Pair) -> None:
    ids: list[str] = []
    before: dict[int, Any] = {}  # by depth, the id of the last cycle there
    for span in named(pair.python, _PYTHON_CYCLE):
        drop(span, {"gen_ai.operation.name": _PYTHON_CYCLE, **SYSTEM})
        drop(span, {"event_loop.parent_cycle_id": before.get(span["depth"])})
        _drop_results(span, pair.python)
        own = before[span["depth"]] = str(span["attributes"].get("event_loop.cycle_id"))
        if re.fullmatch(r"<id \d+>", own) and own not in ids:
            ids.append(span["attributes"].pop("event_loop.cycle_id"))
            span["attributes"]["agent_loop.cycle_id"] = "<id>"
    for agent, first in pairwise(pair.python["spans"]):
        if first["name"] == _PYTHON_CYCLE and first["depth"] > agent["depth"]:
            _drop_input(first, agent, pair.python)
    rename(pair.python, _PYTHON_CYCLE, CYCLE)
    _drop_cycle_numbers(pair)


def _drop_results(cycle: Json, step: Json) -> None:
    """Python's cycle ends with the tool uses that it ran, and their results."""
    tools = [one for one in below(cycle, step["spans"]) if one["depth"] == cycle["depth"] + 1]
    ran = {one["attributes"].get("gen_ai.tool.call.id") for one in tools} - {None}
    endings = []
    for use, results in tool_results(step):
        if {f"toolResult:{one}" for one in ran} <= set(block_ids(results)):
            said = {"message": use["content"], "tool.result": results["content"]}
            endings.append({"name": "gen_ai.choice", "attributes": said})
            endings.append({"name": DETAILS, "attributes": {INPUT: [as_parts(results)]}})
    drop_event(cycle, -1, *endings)


def _drop_cycle_numbers(pair: Pair) -> None:
    """TypeScript counts each agent's cycles, from its last restart on."""
    counted: Counter[str] = Counter()
    for planned, step in zip(pair.fixture.steps, pair.typescript_steps[: pair.index + 1], strict=False):
        if planned.restart is not UNSET:
            counted.clear()
        for span in named(step, CYCLE):
            counted[span["parent"]] += 1
            if span["attributes"].get("agent_loop.cycle_id") == f"cycle-{counted[span['parent']]}":
                span["attributes"]["agent_loop.cycle_id"] = "<id>"


def _drop_input(cycle: Json, agent: Json, step: Json) -> None:
    """TypeScript's first cycle begins before the history has the prompt or, on a resume, the paused tool use."""
    messages, given = _messages(cycle), _messages(agent)
    given = [one for one in given if one.get("name") not in ("gen_ai.system.message", "gen_ai.choice", "exception")]
    last = len(messages) - (bool(messages) and messages[-1].get("name") in ("gen_ai.choice", "exception"))
    if given and same(messages[last - len(given) : last], given):
        del messages[last - len(given) : last]
    elif not given and last and any(same(messages[last - 1], one) for one in _last_replies(agent_of(cycle, step))):
        del messages[last - 1]


def _last_replies(own: Json) -> Iterator[Json]:
    """The reply that the agent had last given when the step began, in either version of the conventions."""
    earlier = own["modelCalls"][0]["messages"] if own["modelCalls"] else own["history"] or []
    for reply in [message for message in earlier if message.get("role") == "assistant"][-1:]:
        yield as_parts(reply)
        yield {"name": "gen_ai.assistant.message", "attributes": {"content": reply["content"]}}


def _messages(span: Json) -> list[Json]:
    """The span's own list of what went in, in either version of the conventions."""
    inputs = (holder["attributes"].get(INPUT) for holder in (span, *span.get("events", ())))
    return next((one for one in inputs if isinstance(one, list)), span.get("events", []))


def agent_span(pair: Pair) -> None:
    # By the name in its spans, each agent's id in TypeScript and its system prompt.
    agents = {
        name_of(part) or "Strands Agent": (name_of(part) or "agent", part.agent.system)
        for part, _, _ in agents_of(pair.fixture)
    }
    rename(pair.python, "invoke_agent Strands Agents", "invoke_agent Strands Agent")
    for span in named(pair.python, "invoke_agent"):
        if span["attributes"].get("gen_ai.agent.name") == "Strands Agents":
            span["attributes"]["gen_ai.agent.name"] = "Strands Agent"
        _, system = agents.get(span["name"].partition(" ")[2], (None, None))
        blocks = system if isinstance(system, list) else [{"text": system}]
        drop(span, {**_NO_CACHE, _INSTRUCTIONS: as_parts({"content": blocks})["parts"]})
        drop_event(span, 0, {"name": "gen_ai.system.message", "attributes": {"content": blocks}})
        _recase_finish_reasons(span)
        for choice in choices(span):
            for holder, key in texts_of(choice):
                holder[key] = holder[key].removesuffix("\n")
    for span in named(pair.typescript, "invoke_agent"):
        agent_id, system = agents.get(span["name"].partition(" ")[2], (None, None))
        drop(span, {"name": span["name"], "gen_ai.agent.id": agent_id, "system_prompt": system})
    # Python's span has no usage unless the invocation came to a result.
    for ours, theirs in paired(named(pair.python, "invoke_agent"), named(pair.typescript, "invoke_agent")):
        if ours["status"] != "ok":
            drop_usage(theirs, pair.typescript)


def model_span(pair: Pair) -> None:
    # Without events, the hooks still show how each call ended.
    ended = {
        id(own): (event.get("stopReason") for event in own["hookEvents"] if event["on"] == "afterModelCall")
        for own in own_parts(pair.python)
    }
    for span in named(pair.python, "chat"):
        _recase_finish_reasons(span)
        reasons = span["attributes"].get("gen_ai.response.finish_reasons")
        seen = next(ended[id(agent_of(span, pair.python))], None)
        possible = [choice.get("finish_reason") for choice in choices(span)] or [seen]
        if isinstance(reasons, list) and len(reasons) == 1 and camel_case(str(reasons[0])) in possible:
            del span["attributes"]["gen_ai.response.finish_reasons"]
        for choice in choices(span):
            if isinstance(choice.get("message"), list):
                choice["message"] = [_flat(block) for block in choice["message"]]


def _flat(block: Any) -> Any:
    return {"type": "toolUse", **block["toolUse"]} if isinstance(block, dict) and [*block] == ["toolUse"] else block


def tool_span(pair: Pair) -> None:
    own = [one for step in pair.python_steps for one in own_parts(step)]
    specs = [spec for one in own for call in one["modelCalls"] for spec in call["tools"]]
    for span in named(pair.python, "execute_tool"):
        attributes = span["attributes"]
        for spec in (spec for spec in specs if spec.get("name") == attributes.get("gen_ai.tool.name")):
            drop(span, {"gen_ai.tool.description": spec.get("description")})
            if _is_within(attributes.get("gen_ai.tool.json_schema", 0), spec["inputSchema"]):
                del attributes["gen_ai.tool.json_schema"]


def _is_within(schema: Any, sent: Any, name: str = "") -> bool:
    """Python fills in a schema's defaults only for the model."""
    if not (isinstance(schema, dict) and isinstance(sent, dict)):
        return same(schema, sent)
    kind = "object" if "properties" in sent else "string"
    defaults = {"type": kind, "properties": {}, "required": [], "description": f"Property {name}"}
    whole = {key: value for key, value in defaults.items() if key in sent} | schema
    return whole.keys() == sent.keys() and all(_is_within(one, sent[key], key) for key, one in whole.items())


def span_echo(pair: Pair) -> None:
    """Content that differs just as the conversations do is a difference there."""
    known = repeated_in(pair.python), repeated_in(pair.typescript)
    for ours, theirs in paired(pair.python["spans"], pair.typescript["spans"]):
        for left, right in [(ours, theirs), *paired(ours.get("events", []), theirs.get("events", []))]:
            for key in left["attributes"].keys() & right["attributes"].keys():
                values = left["attributes"][key], right["attributes"][key]
                if not same(*values) and known[0](values[0]) & known[1](values[1]):
                    left["attributes"][key] = right["attributes"][key] = "<as in the conversation>"
