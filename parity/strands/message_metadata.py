"""Usage, timing and tracking ids would double each record, so a message keeps them only where they are amiss."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import msgspec

from parity.model.agents import agents_of, name_of
from parity.model.equality import same
from parity.model.fixture import Fixture
from parity.model.messages import blocks_of
from parity.model.outcome import Json, agent_steps
from parity.model.scenario import as_json
from parity.runners.script import usage_of
from parity.strands.native import is_clock_reading

_NONE = {"inputTokens": 0, "outputTokens": 0, "totalTokens": 0}
_CACHE = ("cacheReadInputTokens", "cacheWriteInputTokens")
_PARTS = ("reasoningTokens", "toolTokens")  # only a server tells them apart from the other counts
Said = tuple[str, ...]  # tells which turn a reply is of: the ids of its tool uses or results, or else its text


class MessageMetadata:
    """Made from a runner's reply before any of its messages is settled."""

    def __init__(self, fixture: Fixture, reported: Json) -> None:
        self._fixture, self._provider = fixture, reported.get("provider")
        self._is_asked_for = any(step.metrics for step in fixture.steps)
        self._usages: dict[tuple[str | None, Said], list[Json | None]] = defaultdict(list)
        self._latencies = {0}
        for part, _, _ in agents_of(fixture):
            for turn in part.model:
                said = tuple(use.id for use in turn.tool_uses) or ("".join(turn.text or ()),)
                self._usages[name_of(part), said].append(usage_of(msgspec.to_builtins(turn)))
                self._latencies.add(turn.latency_ms or 0)
        self._repeats = list(_of_single_calls(reported))
        # Older releases give no message a usage or an id, and no usage travels over A2A.
        shown = [
            event["message"] for _, own in agent_steps(reported) for event in own["hookEvents"] if "message" in event
        ]
        self._is_given = not fixture.agent.a2a and any(map(_has_usage, shown))
        self._is_tracked = any(map(_tracking_id, shown))

    def settle(self, agent: str | None, message: Json) -> None:
        """A scripted reply that has lost its usage gets a null one."""
        metadata = message.get("metadata", {})
        if not isinstance(metadata, dict):
            return
        if "metrics" in metadata and self._is_timing(metadata["metrics"]):
            del metadata["metrics"]
        is_reply = message.get("role") == "assistant"
        if (is_reply or metadata) and not self._is_asked_for:
            scripted = self._usages.get((agent, _said(message))) if is_reply else None
            if "usage" not in metadata:
                if self._is_given and scripted and all(scripted) and _said(message) not in self._written:
                    metadata["usage"] = None
            elif self._is_among(metadata["usage"], scripted):
                del metadata["usage"]
        if metadata:
            message["metadata"] = metadata
        else:
            message.pop("metadata", None)

    def mistracked(self, messages: list[Any] | None, *, invoked: bool) -> Iterator[tuple[Json, str | None]]:
        """Each message of a conversation that lacks an id or has an earlier one's, and what stands for its id.

        That is null only for one of the agent's first messages, in a step where it is not `invoked`.
        """
        seen = set()
        for message in messages or () if self._is_tracked else ():
            if not (isinstance(message, dict) and "role" in message):
                continue
            if not (own := _tracking_id(message)):
                if self._is_asked_for or _said(message) not in self._written:
                    yield message, None if not invoked and _said(message) in self._first else "<missing>"
            elif own in seen:
                yield message, "<repeated>"
            seen.add(own)

    @cached_property
    def _written(self) -> set[Said]:
        """The fixture's own messages, which need have no usage or id."""
        return {_said(one) for one in _objects_with("role", as_json(self._fixture))}

    @cached_property
    def _first(self) -> set[Said]:
        given = msgspec.to_builtins([part.agent.messages or [] for part, _, _ in agents_of(self._fixture)])
        return {_said(one) for one in _objects_with("role", given)}

    def _is_among(self, usage: Any, scripted: list[Json | None] | None) -> bool:
        forms = [usage]
        if self._provider == "openai-responses" and isinstance(usage, dict):  # which always reports its cache
            forms.append({key: count for key, count in usage.items() if key not in _CACHE or count != 0})
        possible = [*(self._as_served(one or _NONE) for one in scripted or self._of_any_reply), *self._repeats]
        return any(same(form, one) for form in forms for one in possible)

    def _as_served(self, usage: Json) -> Json:
        """Bedrock's server adds the cached tokens to a total that the fixture has left to it."""
        usage = {key: count for key, count in usage.items() if key not in _PARTS}
        if self._provider != "bedrock" or not _NONE.keys() <= usage.keys():
            return usage
        is_plain_sum = usage["totalTokens"] == usage["inputTokens"] + usage["outputTokens"]
        return {**usage, "totalTokens": usage["totalTokens"] + is_plain_sum * sum(usage.get(key, 0) for key in _CACHE)}

    @cached_property
    def _of_any_reply(self) -> list[Json | None]:
        """For one that has been edited, seeded, or written by a runner or another model."""
        written = _objects_with("inputTokens", as_json(self._fixture))
        return [None, usage_of({}), *written, *(one for own in self._usages.values() for one in own)]

    def _is_timing(self, metrics: Any) -> bool:
        if not (isinstance(metrics, dict) and metrics.keys() <= {"latencyMs", "timeToFirstByteMs"}):
            return False
        are_readings = all(map(is_clock_reading, metrics.values()))
        return are_readings and bool(self._provider or metrics.get("latencyMs") in self._latencies)


def _said(message: Json) -> Said:
    blocks = blocks_of(message)
    calls = (block.get("toolUse") or block.get("toolResult") for block in blocks)
    uses = tuple(str(call.get("toolUseId")) for call in calls if isinstance(call, dict))
    return uses or ("".join(str(block.get("text", "")) for block in blocks),)


def _of_single_calls(reported: Json) -> Iterator[Json]:
    """What a provider class makes of a turn's counts is compared in `usage`, if that is of one call alone."""
    first = reported["steps"][0] if reported["steps"] and "provider" in reported else {}
    if first.get("usage") and len(first["modelCalls"]) == 1:
        yield first["usage"]


def _has_usage(message: Json) -> bool:
    return isinstance(message.get("metadata"), dict) and "usage" in message["metadata"]


def _tracking_id(message: Json) -> str:
    return str(message.get("tracking_id") or message.get("trackingId") or "")


def _objects_with(key: str, value: Any) -> Iterator[Json]:
    if isinstance(value, dict) and key in value:
        yield value
    for item in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _objects_with(key, item)
