"""A negated pattern has to be something that this fixture could produce, or it passes whatever the SDKs do.

The same slip outside a negation fails at the first run, so it needs no rule.
"""

import re
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import Any, get_args

from msgspec import UNSET, to_builtins

from parity.common.errors import suggest
from parity.common.spelling import is_garbled, is_one_slip
from parity.model import outcome
from parity.model.agents import agents_of, is_team
from parity.model.components.mcp import McpReceived
from parity.model.content import Block, Error, Message, ToolResult, ToolUse
from parity.model.fixture import Fixture, Schema
from parity.model.matchers import MATCHERS, matches
from parity.model.words import HookPoint
from parity.suite.document import Place
from parity.suite.possible import NUMBERED_ID
from parity.suite.tables import PLACEHOLDER

_WORD = re.compile(r"[\w-]+")
Slip = tuple[str, str]  # the problem and the mend

# An object of this type has the keys of one group only.
_EITHER: dict[type | None, list[tuple[str, ...]]] = {
    Block: [(key,) for key in Block.__annotations__],
    outcome.ToolChoice: [(key,) for key in outcome.ToolChoice.__annotations__],
    outcome.Streamed: [
        *((key,) for key in ("text", "reasoning", "toolInput", "toolProgress", "message", "stopReason", "nodeStart")),
        *(("nodeStop", "status"), ("nodeCancel", "reason"), ("from", "to")),
    ],
    McpReceived: [("method",), ("event",)],
}
# Beside the keys that a type requires.
_ALWAYS: dict[type | None, tuple[str, ...]] = {
    Message: ("role", "content"),
    ToolUse: ("toolUseId", "name", "input"),
    ToolResult: ("toolUseId", "status", "content"),
    outcome.ToolRun: ("id", "name", "input"),
    outcome.ToolSpec: ("name", "description"),
    outcome.Interrupt: ("name", "reason", "toolUseId"),
    outcome.Usage: ("inputTokens", "outputTokens", "totalTokens"),
    outcome.Node: ("status",),
}
_ALWAYS_ON_ITS_EVENTS = ("toolUseId", "name", "input", "blocks", "node")
_ONLY_TRUE: dict[type | None, tuple[str, ...]] = {
    Error: ("scripted", "scriptFault"),
    outcome.ModelCall: ("unscripted",),
}
# Below these keys, of a fixture or of an outcome, the fixture's author chooses the keys.
_OWN_DATA = {
    *("state", "setState", "invocationState", "setInvocationState", "input", "arguments", "properties", "output"),
    *("return", "json", "yield", "toolInput", "toolProgress", "reason", "response", "answers", "files", "env"),
}
_NAME_A_KEY = ("increment", "deleteState", "copyInvocationState")
# By channel, the key that holds a name which the fixture gave.
_NAMES_A_PART = {
    **dict.fromkeys(("interventionCalls", "injectionCalls"), "of"),
    **{"storeCalls": "store", "mcpServer": "server", "activatedSkills": "activatedSkills"},
}


class Negations:
    """Worked out only when an `expect` asks."""

    def __init__(self, fixture: Fixture) -> None:
        self._fixture = fixture

    def in_object(self, pattern: dict[str, Any], record: type | None, place: Place, *, exact: bool) -> Slip | None:
        there = {key: value for key, value in pattern.items() if exact or not matches(value, UNSET)}
        apart = [key for group in _EITHER.get(record, ()) for key in [key for key in group if key in there][:1]]
        if len(apart) > 1 and not (record is Block and self._feeds(apart)):
            return f"never occurs: nothing here has both '{apart[0]}' and '{apart[1]}'", "Put each under $anyOf."
        if exact and (lacking := [key for key in _always(record, pattern) if key not in pattern]):
            return f"never occurs: under $exact it lacks '{lacking[0]}'", "Remove $exact, or give every key."
        if "stream" in place and record in (Message, Block) and (there.get("role") == "user" or "toolResult" in there):
            return "never occurs: only the model's messages are recorded in a stream", 'Look at "history".'
        if record is outcome.Streamed and not any(is_team(part) for part, _, _ in agents_of(self._fixture)):
            for key in sorted(there.keys() & {"status", "reason", "from", "to"}):
                return f"never occurs: only a team streams '{key}'", "Remove it."
        if record is outcome.HookEvent and not any(_can_have(on, there) for on in get_args(HookPoint)):
            return "never occurs: no such event has all of these keys", "Look for each key on an event that has it."
        for key in there.keys() & _ONLY_TRUE.get(record, ()):
            if there[key] is False:
                return f"never occurs: '{key}' is true or absent", f'Write "{key}": {{"$absent": true}}.'
        use, name = there.get("id", there.get("toolUseId")), there.get("name")
        if record not in (None, outcome.Interrupt) and isinstance(use, str) and isinstance(name, str):
            names = self._names_of_use.get(use, ())
            if names and name not in names and name in self._texts:
                return f"never occurs: the tool use '{use}' is one of '{min(names)}'", "Correct the id or the name."
        return None

    def in_key(self, key: str, place: Place) -> Slip | None:
        """For a key of an object that has no fixed keys."""
        if key in self._keys or key in self._texts:
            return None
        # JSON Schema and the providers have keys such as "anyOf" and "json".
        if f"${key}" in MATCHERS and not {"inputSchema", "outputSchema", "requests"} & set(place):
            return f"'{key}' is nowhere else in the fixture, so it never occurs", f"Did you mean '${key}'?"
        if "toolChoice" in place and "requests" not in place and place[-2] == "tool" and key != "name":
            return f"'{key}' is not a key here", "Did you mean 'name'?"
        known = set(Schema.__struct_encode_fields__ if "inputSchema" in place else ())
        if "requests" not in place and not _OWN_DATA.isdisjoint(place[:-1]):
            known |= self._own_keys
        return self._unfilled(key) or (None if key in known else _near_miss(key, known))

    def in_text(self, text: str, place: Place) -> Slip | None:
        above, field = [key for key in place if isinstance(key, str) and key not in MATCHERS][-2:]
        if (above, field) == ("hookEvents", "blocks") and place[-1] != "$contains":
            return self._in_block_id(text)
        written = self._texts | self._keys
        if any(text in one for one in written):
            return None
        if field == _NAMES_A_PART.get(above, _NAMES_A_PART.get(field)):
            names = [value for at, value in self._values if at[-1:] == ("name",) and isinstance(value, str)]
            return f"'{text}' is nowhere else in the fixture, so it never occurs", suggest(text, names)
        # An SDK writes text too, so only what can hardly be another word counts.
        words = {word for one in self._texts for word in (one, *one.split(), *_WORD.findall(one))}
        new = [word for word in (text, *_WORD.findall(text)) if not any(word in one for one in written)]
        slips = (_near_miss(word, [one for one in words if is_garbled(word, one)]) for word in new)
        return self._unfilled(text) or next(filter(None, slips), None)

    def _in_block_id(self, text: str) -> Slip | None:
        kind, _, use = text.partition(":")
        if kind in Block.__annotations__ and bool(use) == (kind in ("toolUse", "toolResult")):
            if not use or use in self._texts or NUMBERED_ID.fullmatch(use):
                return None
            return f"'{use}' is nowhere else in the fixture, so it never occurs", suggest(use, self._names_of_use)
        mend = 'Write a kind of block such as "text", or "toolUse:ID" or "toolResult:ID". $contains takes any id.'
        return None if self._feeds([text]) and not text.startswith("tool") else (f"'{text}' never occurs here", mend)

    def _unfilled(self, text: str) -> Slip | None:
        for found in PLACEHOLDER.finditer(text):
            if not any(found[0] in one for one in self._texts | self._keys):
                return f"nothing fills {found[0]}, so it never occurs", 'Write the value, or give it in "cases".'
        return None

    def _feeds(self, keys: Collection[str]) -> bool:
        return any(isinstance(value, dict) and value.keys() >= set(keys) for _, value in self._values)

    @cached_property
    def _values(self) -> list[tuple[Place, Any]]:
        data = to_builtins(self._fixture)
        steps = [{**step, "expect": None} for step in data["steps"]]
        return list(walk({**data, "title": None, "why": None, "steps": steps}, ()))

    @cached_property
    def _texts(self) -> set[str]:
        return {value for _, value in self._values if isinstance(value, str)}

    @cached_property
    def _keys(self) -> set[str]:
        return {key for place, _ in self._values for key in place[-1:] if isinstance(key, str)}

    @cached_property
    def _own_keys(self) -> set[str]:
        keys = [
            value if place[-1] in _NAME_A_KEY else place[-1]
            for place, value in self._values[1:]
            if place[-1] in _NAME_A_KEY or not _OWN_DATA.isdisjoint(place[:-1])
        ]
        return {key for key in keys if isinstance(key, str)}

    @cached_property
    def _names_of_use(self) -> dict[str, set[str]]:
        """Empty if a hook can send a tool use elsewhere."""
        parts = [part for part, _, _ in agents_of(self._fixture)]
        actions = [action for part in parts for hook in part.hooks for action in hook.do]
        names: dict[str, set[str]] = {}
        if not any(action.rename or (action.set and action.set.tool) for action in actions):
            for use in (use for part in parts for turn in part.model for use in turn.tool_uses):
                names.setdefault(use.id, set()).add(use.name)
        return names


def walk(value: Any, place: Place) -> Iterator[tuple[Place, Any]]:
    yield place, value
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from walk(item, (*place, key))


def _always(record: type | None, pattern: dict[str, Any]) -> list[str]:
    keys = [*sorted(getattr(record, "__required_keys__", ())), *_ALWAYS.get(record, ())]
    if record is outcome.HookEvent:
        keys += [key for key in _ALWAYS_ON_ITS_EVENTS if pattern.get("on") in outcome.SEEN_ON[key]]
    return keys


def _can_have(on: str, pattern: dict[str, Any]) -> bool:
    return matches(pattern.get("on", on), on) and all(on in outcome.SEEN_ON.get(key, (on,)) for key in pattern)


def _near_miss(word: str, known: Collection[str]) -> Slip | None:
    meant = min((one for one in known if is_one_slip(word, one)), default=None)
    if meant is None:
        return None
    return f"'{word}' is nowhere else in the fixture, so it never occurs", f"Did you mean '{meant}'?"
