"""A `$none` or `$not` that holds only by its form, while what it rules out is there to see."""

import json
import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from msgspec import UNSET

from parity.common.spelling import is_typo_of
from parity.model.agents import Place
from parity.model.fixture import Fixture
from parity.model.matchers import MATCHERS, matches
from parity.model.outcome import Json, Outcome

_NEVER_SAYS = {"assistant": '"toolResult"', "user": '"toolUse"'}
_NEGATES = re.compile(r'"\$(?:not|none|absent)"|"\$has": \[\{"\w+": null')
_WILDCARD = re.compile(r"\.[*+]\??|\\[bdsw][*+]?|^\^|\$$")
_SUBSCHEMAS = ("properties", "anyOf", "oneOf", "allOf", "$defs")  # each has a `type` and the like of its own
_RESULT_BLOCKS = {"text", "json"}
_MEND = (
    "What it rules out is there, in another form. Check its spelling, its quotes, its nesting and a block's role."
    " Use $has for part of a list, and $contains for part of a text, on text only and with no wildcards. If just this"
    " form is meant, put it under $exact."
)


def near_hits(fixture: Fixture, outcomes: Mapping[Any, Outcome]) -> Iterator[tuple[Place, str, str]]:
    """Where in the fixture, what was wanted, and the mend. One SDK is enough to show one."""
    for index, step in enumerate(fixture.steps):
        played: Json = {sdk: one for sdk, outcome in outcomes.items() for one in outcome["steps"][index : index + 1]}
        for key, pattern in (step.expect or {}).items():
            if not _NEGATES.search(json.dumps(pattern)):
                continue
            values = [played[key]] if key in played else [one.get(key, UNSET) for one in played.values()]
            values = [one for one in values if matches(pattern, one)]
            if values and key == "warnings" and list(pattern) == ["$none"]:  # however the SDK has classed it
                values += [one.get("deprecations", []) for one in played.values()]
            if not all(_holds(pattern, value, False) for value in values):
                yield ("steps", index, "expect", key), "a negation that can fail", _MEND


def _holds(pattern: Any, value: Any, negated: bool) -> bool:
    """As `matches`, but what is negated is read generously."""
    if isinstance(pattern, dict) and pattern and pattern.keys() <= MATCHERS.keys():
        return all(_matcher(name, argument, value, negated) for name, argument in pattern.items())
    if isinstance(pattern, dict) and isinstance(value, dict):
        meant = _without_wrong_role(pattern) if negated else pattern
        return all(_field_holds(meant, name, value, negated) for name in meant)
    if negated and isinstance(pattern, list) and pattern:
        return _matcher("$has", pattern, value, negated)
    if isinstance(pattern, list) and isinstance(value, list) and len(pattern) == len(value):
        return all(_holds(one, item, negated) for one, item in zip(pattern, value, strict=True))
    if negated and isinstance(value, list) and pattern not in ([], None):
        return _matcher("$has", [pattern], value, negated)
    if negated and isinstance(value, str) and isinstance(pattern, dict) and pattern.keys() == {"text"}:
        return _holds(pattern["text"], value, negated)
    if negated and isinstance(pattern, str) and isinstance(value, dict) and "text" in value:
        return _holds(pattern, value["text"], negated)
    if negated and isinstance(pattern, str | int | float) and isinstance(value, str | int | float):
        ours, theirs = _folded(pattern), _folded(value)
        is_text = isinstance(pattern, str) and isinstance(value, str) and pattern.strip()
        if (
            ours == theirs
            or is_typo_of(ours, theirs)
            or (is_text and re.search(rf"(?<![\w-]){re.escape(ours)}(?![\w-])", theirs))
        ):
            return True
    return matches(pattern, value)


def _field_holds(pattern: dict[str, Any], name: str, value: dict[str, Any], negated: bool) -> bool:
    if name in value or negated == (pattern[name] == {"$absent": True}):
        return _holds(pattern[name], value.get(name, UNSET), negated)
    held = (_holds(pattern[name], one, negated) for one in (UNSET, *_meant_by(name, value, pattern)))
    return any(held) if negated else all(held)


def _meant_by(name: str, value: Any, named: Collection[str]) -> Iterator[Any]:
    """For a key that is not there: `a.b` and `a/b` are paths, and `aB` is `a_b` at any depth not `named`."""
    yield from _below(_letters(name), {key: one for key, one in value.items() if key not in named})
    for part in re.split("[./]", name.strip("/")):
        if isinstance(value, list):
            value = {str(index): item for index, item in enumerate(value)}
        value = value.get(part, UNSET) if isinstance(value, dict) else UNSET
    yield value


def _below(letters: str, value: Any) -> Iterator[Any]:
    for key, item in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        found = _letters(str(key))
        if letters == found or is_typo_of(letters, found) or {letters, found} == _RESULT_BLOCKS:
            yield item
        if key not in _SUBSCHEMAS:
            yield from _below(letters, item)


def _letters(key: str) -> str:
    return re.sub("[-_]", "", key).casefold()


def _only_rules_out(pattern: Any) -> bool:
    return (
        isinstance(pattern, dict)
        and bool(pattern)
        and all(
            _is_negation(name, one) if name in MATCHERS else one is None or _only_rules_out(one)
            for name, one in pattern.items()
        )
    )


def _is_negation(matcher: str, argument: Any) -> bool:
    return argument is True if matcher == "$absent" else matcher in ("$not", "$none") and argument is not None


def _folded(scalar: str | float) -> str:
    return scalar.casefold() if isinstance(scalar, str) else json.dumps(scalar)


def _without_wrong_role(pattern: dict[str, Any]) -> dict[str, Any]:
    block, content = _NEVER_SAYS.get(str(pattern.get("role"))), json.dumps(pattern.get("content"))
    is_wrong = block is not None and block in content and "$no" not in content
    return {name: one for name, one in pattern.items() if not (is_wrong and name == "role")}


def _matcher(name: str, argument: Any, value: Any, negated: bool) -> bool:
    if negated and name in ("$has", "$last") and isinstance(value, str | dict):
        value = [value]
    match name:
        case "$not" if value is not UNSET:
            return not _holds(argument, value, not negated)
        case "$none" if isinstance(value, list):
            return not any(_holds(argument, item, not negated) for item in value)
        case "$last" if isinstance(value, list) and value:
            return _holds(argument, value[-1], negated)
        case "$has" if isinstance(value, list):
            for one in () if negated else filter(_only_rules_out, argument):
                if not all(matches(one, item) for item in value):
                    return False
            rest = iter(value)
            return all(any(_holds(one, item, negated) for item in rest) for one in argument)
        case "$anyOf" if not negated and all(isinstance(one, dict) and "$none" in one for one in argument):
            return _matcher("$allOf", argument, value, negated)  # "neither", as it is meant
        case "$anyOf" | "$allOf":
            return (any if name == "$anyOf" else all)(_holds(one, value, negated) for one in argument)
        case "$contains" if negated:
            return _has_text(argument, value)
    return MATCHERS[name].holds(argument, value)


def _has_text(part: str, value: Any) -> bool:
    if isinstance(value, dict | list):
        return any(_has_text(part, item) for item in (value.values() if isinstance(value, dict) else value))
    if not isinstance(value, str):
        return False
    # As whoever wrote `a|b` or `a.*b` meant it. A regular expression of the user's could take any time.
    choices = [_WILDCARD.split(choice.casefold()) for choice in {part, *part.split("|")}]
    return any(any(pieces) and _has_in_order(pieces, value.casefold()) for pieces in choices)


def _has_in_order(pieces: list[str], text: str) -> bool:
    for piece in pieces:
        if piece not in text:
            return False
        text = text[text.index(piece) + len(piece) :]
    return True
