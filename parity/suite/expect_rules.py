"""Refuses an `expect` of which some part can never hold or never fail, by the outcome's types and the fixture itself.

Under `$none` or `$not`, a part that never holds passes whatever the SDKs do, so the two faults are one.
"""

from collections import defaultdict
from collections.abc import Collection
from typing import Any, NamedTuple, NoReturn

from msgspec import UNSET

from parity.common.errors import suggest
from parity.model import outcome
from parity.model.agents import AgentOrTeam
from parity.model.components.telemetry import Span
from parity.model.content import Block, Message, ToolResult, ToolUse
from parity.model.equality import same
from parity.model.fixture import Fixture, Step
from parity.model.matchers import MATCHERS
from parity.model.sdks import SDKS
from parity.suite.document import Document, Place
from parity.suite.negations import Negations, Slip
from parity.suite.possible import Possible, calls_a_peer, fixed_channel
from parity.suite.shapes import ANYTHING, KINDS, LIST, NULL, NUMBER, OBJECT, SOMETHING, TEXT, Shape, shape_of
from parity.suite.unrecorded import unrecorded

_STEP, _OUTCOME = shape_of(outcome.Step), shape_of(outcome.Outcome)
_APPLIES_TO = {
    **dict.fromkeys(("$contains", "$json"), (TEXT,)),
    **dict.fromkeys(("$last", "$has", "$none"), (LIST,)),
    "$length": (TEXT, LIST, OBJECT),
}
_STANDS_FOR = {"$number": NUMBER, "$illFormed": TEXT, "$object": OBJECT}
_DATA_KEYS = (*_STANDS_FOR, "$bytes", "$value", "$ref", "$defs")
# Any message in a fixture has these, so their being there does not show that they can occur at another level.
_MESSAGE_KEYS = {key for one in (Message, Block, ToolUse, ToolResult) for key in one.__annotations__}
# Whether a step has these is up to the runner.
_NEVER_MISSED = ("requests", "stream", "metrics")
ANY_OBJECT = "{} matches every object"
_NOT_NULL = '{"$not": null}'
_NOUNS = {
    "member": "a member",
    "node": "a node of this team",
    "tool": "a scripted tool of this agent",
    "interrupt": "an interrupt that a tool or hook raises",
    "hook": "a hook event that is recorded here",
    "ending": "a stop reason of this step",
    "stopReason": "a stop reason",
    "toolUse": "the id of a tool use",
    "anyTool": "the name of a tool",
}


def check_expects(document: Document, fixture: Fixture) -> None:
    possible, negations = Possible(fixture), Negations(fixture)
    for index, step in enumerate(fixture.steps):
        if step.expect is not UNSET:
            walk = _Walk(document, possible, negations, fixture.steps[: index + 1], fixture)
            walk.expect(step.expect, ("steps", index, "expect"))


def _meant_as_matcher(key: str) -> bool:
    return key.startswith("$") and key not in _DATA_KEYS


def _is_only(pattern: Any, matcher: str) -> bool:
    return isinstance(pattern, dict) and pattern.keys() == {matcher}


def _contradict(patterns: list[Any]) -> bool:
    """Whether they give one place two plain values."""
    plain = [one for one in patterns if not isinstance(one, dict | list)]
    if not all(same(one, plain[0]) for one in plain):
        return True
    below = defaultdict(list)
    for one in (one for one in patterns if isinstance(one, dict) and not any(map(_meant_as_matcher, one))):
        for key, value in one.items():
            below[key].append(value)
    return any(map(_contradict, below.values()))


def _is_null_if_none(shape: Shape) -> bool:
    return NULL in shape.kinds and shape.kinds != ANYTHING.kinds


def _may_be_bare(key: str, field: Shape, holder: Shape) -> bool:
    """Whether {} can only mean that there is one, as in {"toolUse": {}}, and not that it is empty."""
    if holder.record in (Block, outcome.ToolChoice):
        return field.kinds == (OBJECT,)
    return key in ("error", "cause", "toolResult", "message") and field.record is not None


class _Walk(NamedTuple):
    document: Document
    possible: Possible
    negations: Negations
    steps: list[Step]  # up to the one that has this `expect`
    part: AgentOrTeam  # whose channels these are
    negated: bool = False  # under an odd number of $none and $not
    exact: bool = False  # under $exact, where nothing is a matcher

    def expect(self, expect: dict[str, Any], place: Place) -> None:
        for key, value in expect.items():
            if key in SDKS and place[-1] == "expect" and isinstance(value, dict):
                for channel in sorted(value.keys() & expect.keys()):
                    mend = 'State it in one place. Under an SDK, "$allOf" joins two checks.'
                    self._refuse((*place, key, channel), "would replace the check that is given for both SDKs", mend)
                self.expect(value, (*place, key))
            elif key == "setupError" and place[1] == 0:
                self._value(value, _OUTCOME.fields[key], (*place, key))
            else:
                self._field(key, value, _STEP, (*place, key))

    def _refuse(self, place: Place, problem: str, mend: str) -> NoReturn:
        raise self.document.error(place, problem, mend)

    def _refuse_slip(self, place: Place, slip: Slip | None) -> None:
        if slip:
            self._refuse(place, *slip)

    def _value(self, pattern: Any, shape: Shape, place: Place) -> None:
        if isinstance(pattern, dict) and not self.exact and any(map(_meant_as_matcher, pattern)):
            self._matchers(pattern, shape, place)
            return
        if self.exact and shape.loose and not self.negated:
            return  # what a fault or an edit leaves here can still be stated, and fails if it is wrong
        kind = KINDS[type(pattern)]
        if kind == OBJECT and len(pattern) == 1 and _STANDS_FOR.get(*pattern) in shape.kinds:
            return
        if kind not in shape.kinds:
            mend = f"Write {' or '.join(shape.kinds)} here"
            keys = f", with keys among: {', '.join(shape.fields)}." if shape.record else "."
            lists = " To look among its items, use $has, $last or $none." if LIST in shape.kinds else ""
            self._refuse(place, f"is {kind}, which can never match here", mend + keys + lists)
        if kind == OBJECT:
            self._object(pattern, shape, place)
        elif kind == LIST:
            for index, item in enumerate(pattern):
                self._item(item, shape, (*place, index))
        elif kind == TEXT:
            self._word(pattern, shape, place)
            self._text(pattern, shape, place)

    def _text(self, text: str, shape: Shape, place: Place) -> None:
        if self.negated and not (self.exact or shape.words or shape.names):
            self._refuse_slip(place, self.negations.in_text(text, place))

    def _item(self, pattern: Any, shape: Shape, place: Place) -> None:
        items = shape.items or SOMETHING
        if pattern != {} or OBJECT not in items.kinds:  # {} holds a place in a list, which can still be too short
            self._value(pattern, items, place)

    def _object(self, pattern: dict[str, Any], shape: Shape, place: Place) -> None:
        if not (pattern or self.exact):
            anything = _NOT_NULL if _is_null_if_none(shape) else '{"$absent": false}'
            mend = f'For an empty object write {{"$exact": {{}}}}, and for any value {anything}.'
            self._refuse(place, ANY_OBJECT, mend)
        for key, value in pattern.items():
            at = (*place, key)
            is_free = not (shape.record or (shape.keys and shape.keys.names))
            if self.negated != (value == {"$absent": True}):
                self._refuse_slip(at, unrecorded(value, at, self.part))
                self._refuse_slip(at, self.negations.in_key(key, at) if is_free else None)
            if shape.record:
                self._field(key, value, shape, at)
            elif shape.keys and shape.items:
                self._word(key, shape.keys, at, absent=value == {"$absent": True})
                if shape.keys.names == "member":
                    self._replace(part=self.possible.members[key])._value(
                        value, shape.items._replace(required=True), at
                    )
                else:
                    self._value(value, shape.items, at)
            else:
                self._value(value, ANYTHING, at)
        if shape.record is outcome.HookEvent and isinstance(on := pattern.get("on"), str):
            for key in pattern:
                if on not in (points := outcome.SEEN_ON.get(key, (on,))):
                    self._refuse((*place, key), f"{on} never has '{key}'", f"Look for it on {' or '.join(points)}.")
        if self.negated:
            self._refuse_slip(place, self.negations.in_object(pattern, shape.record, place, exact=self.exact))

    def _field(self, key: str, pattern: Any, shape: Shape, place: Place) -> None:
        is_channel, field = shape.record in (outcome.Step, outcome.AgentStep), shape.fields.get(key)
        if field is None:
            if shape.loose and key not in _MESSAGE_KEYS and self.possible.supplies(None, key):
                self._value(pattern, ANYTHING, place)
                return
            what = "a channel of this step" if is_channel else "a key here"
            self._refuse(place, f"'{key}' is not {what}", suggest(key, shape.fields))
        if is_channel and (fixed := fixed_channel(key, self.steps, self.part)):
            self._refuse(place, f"says nothing of an SDK: {fixed[0]}", fixed[1])
        if is_channel and key in _NEVER_MISSED and isinstance(pattern, dict) and "$absent" in pattern:
            self._refuse(place, "says nothing of an SDK: the runner decides whether it is there", "Say what it holds.")
        if shape.record is outcome.ModelCall and key == "tools" and calls_a_peer(self.part):
            self._refuse(place, "says nothing of an SDK: a peer's tools are not recorded", 'Look at "toolRuns".')
        if shape.record is Span and key == "events" and "events" not in self.possible.signals:
            self._refuse(place, "says nothing of an SDK: it is not recorded here", 'Add "events" to "only".')
        if pattern == {} and _may_be_bare(key, field, shape):
            return
        self._value(pattern, field, place)

    def _word(self, word: str, shape: Shape, place: Place, *, absent: bool = False) -> None:
        words = self._words(shape)
        if words is None:
            rules_out_a_tool = self.negated and not self.exact and shape.names == "anyTool"
            if rules_out_a_tool and (owner := self.possible.member_with(word, self.part)):
                problem = f"'{word}' is a tool of the member '{owner}', so it never occurs here"
                self._refuse(
                    place, problem, f'Put it under "{owner}" in "agents", or under $exact if that is the point.'
                )
            if (self.negated or absent) and (meant := self.possible.likely_meant(shape.names, word)):
                noun = _NOUNS.get(shape.names or "", "a name")
                self._refuse(place, f"'{word}' is not {noun} in this fixture, so it never occurs", suggest(word, meant))
        elif word not in words and not (shape.loose and self.possible.supplies(shape.names, word)):
            self._refuse(
                place, f"'{word}' is not {_NOUNS.get(shape.names or '', 'a value here')}", suggest(word, words)
            )

    def _words(self, shape: Shape) -> Collection[str] | None:
        words = self.possible.words(shape.names, self.part)
        return (shape.words or None) if words is None else words

    def _matchers(self, pattern: dict[str, Any], shape: Shape, place: Place) -> None:
        for name, argument in pattern.items():
            at = (*place, name)
            if name not in MATCHERS:
                if _meant_as_matcher(name):
                    self._refuse(at, f"'{name}' is not a matcher", suggest(name, MATCHERS))
                self._refuse(place, "mixes matchers with plain keys", "Put the plain keys under $allOf.")
            takes = MATCHERS[name].takes
            if takes is not object and (type(argument) is not takes or argument == []):
                self._refuse(at, "is empty, or the wrong kind of value", MATCHERS[name].usage)
            if set(_APPLIES_TO.get(name, shape.kinds)).isdisjoint(shape.kinds):
                problem = f"applies to {' or '.join(_APPLIES_TO[name])}, and this is {' or '.join(shape.kinds)}"
                below = f"Put it under one of: {', '.join(shape.fields)}." if shape.record else "Use another matcher."
                self._refuse(at, problem, "Put it under $has, $last or $none." if LIST in shape.kinds else below)
            self._matcher(name, argument, shape, at)
        if pattern.get("$absent") and len(pattern) > 1:
            self._refuse(place, "asks more of a value that is absent", "Put the alternatives under $anyOf.")

    def _matcher(self, name: str, argument: Any, shape: Shape, place: Place) -> None:
        match name:
            case "$absent" if shape.required and not _is_null_if_none(shape):
                mend = 'Say what it holds. For an empty list write [], and for a list without an item use "$none".'
                self._refuse(place, f"can never {'hold' if argument else 'fail'}: this is always there", mend)
            case "$absent" if _is_null_if_none(shape):
                mend = f"Write {'null' if argument else _NOT_NULL}."
                self._refuse(place, "says nothing of its value: where there is none, this is null", mend)
            case "$length" if argument < 0:
                self._refuse(place, "can never hold", "Give 0 or more.")
            case "$contains" if not argument and shape.required and shape.kinds == (TEXT,):
                self._refuse(place, "can never fail: all text holds the empty text", 'Give some text, or write "".')
            case "$contains" if (words := self._words(shape)) is not None:
                if not any(argument in word for word in words):
                    self._word(argument, shape, place)
            case "$contains":
                self._text(argument, shape, place)
            case "$exact":
                self._replace(exact=True)._value(argument, shape, place)
            case "$json":
                self._value(argument, SOMETHING, place)
            case "$last":
                self._item(argument, shape, place)
            case "$none":
                self._replace(negated=not self.negated)._item(argument, shape, place)
            case "$not":
                self._replace(negated=not self.negated)._value(argument, shape._replace(required=True), place)
            case "$has":
                self._value(argument, shape, place)
            case "$allOf" if _contradict(argument):
                self._refuse(place, "can never hold: its parts ask for different values", "Use $anyOf.")
            case "$anyOf" if _contradict([one["$not"] for one in argument if _is_only(one, "$not")]):
                self._refuse(place, "can never fail: no value is both of those that it rules out", "Use $allOf.")
            case "$anyOf" | "$allOf":
                for index, option in enumerate(argument):
                    self._value(option, shape, (*place, index))
