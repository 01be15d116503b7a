"""A `$none` or `$not` that holds only by its form, while what it rules out is there to see."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import UNSET

from parity.model.agents import Place
from parity.model.fixture import Step
from parity.model.matchers import MATCHERS, matches

_WORDED_BY_AN_SDK = ("warnings", "deprecations", "message")
_NEVER_SAYS = {"assistant": '"toolResult"', "user": '"toolUse"'}
_MEND = (
    "What it rules out is there, in another form. Check its case, its quotes and a block's role. Use $has for part of a"
    " list, and $contains for part of a text and only on text. If just this form is meant, put it under $exact."
)


def near_hits(step: Step, played: Mapping[Any, Any]) -> Iterator[tuple[Place, str]]:
    """`played` has the step by SDK. Places are below its `expect`."""
    for key, pattern in (step.expect or {}).items():
        if "$no" not in json.dumps(pattern):
            continue
        values = [played[key]] if key in played else [one.get(key, UNSET) for one in played.values()]
        if any(matches(pattern, value) and not _holds(pattern, value, key, False) for value in values):
            yield (key,), _MEND


def _holds(pattern: Any, value: Any, key: str, negated: bool) -> bool:
    """As `matches`, but what is negated is read generously. `key` is the nearest one above."""
    if isinstance(pattern, dict) and pattern and pattern.keys() <= MATCHERS.keys():
        return all(_matcher(name, argument, value, key, negated) for name, argument in pattern.items())
    if isinstance(pattern, dict) and isinstance(value, dict):
        meant = _without_wrong_role(pattern) if negated else pattern
        return all(_holds(one, value.get(name, UNSET), name, negated) for name, one in meant.items())
    if isinstance(pattern, list) and isinstance(value, list):
        if negated and pattern:
            return _matcher("$has", pattern, value, key, negated)
        if len(pattern) == len(value):
            return all(_holds(one, item, key, negated) for one, item in zip(pattern, value, strict=True))
    if negated and isinstance(pattern, str | int | float) and isinstance(value, str | int | float):
        ours, theirs = _folded(pattern), _folded(value)
        if ours == theirs or (key in _WORDED_BY_AN_SDK and ours and ours in theirs):
            return True
    return matches(pattern, value)


def _folded(scalar: str | float) -> str:
    return scalar.casefold() if isinstance(scalar, str) else json.dumps(scalar)


def _without_wrong_role(pattern: dict[str, Any]) -> dict[str, Any]:
    block, content = _NEVER_SAYS.get(str(pattern.get("role"))), json.dumps(pattern.get("content"))
    is_wrong = block is not None and block in content and "$no" not in content
    return {name: one for name, one in pattern.items() if not (is_wrong and name == "role")}


def _matcher(name: str, argument: Any, value: Any, key: str, negated: bool) -> bool:
    match name:
        case "$not" if value is not UNSET:
            return not _holds(argument, value, key, not negated)
        case "$none" if isinstance(value, list):
            return not any(_holds(argument, item, key, not negated) for item in value)
        case "$last" if isinstance(value, list) and value:
            return _holds(argument, value[-1], key, negated)
        case "$has" if isinstance(value, list):
            rest = iter(value)
            return all(any(_holds(one, item, key, negated) for item in rest) for one in argument)
        case "$anyOf" | "$allOf":
            return (any if name == "$anyOf" else all)(_holds(one, value, key, negated) for one in argument)
        case "$contains" if negated:
            return _has_text(argument, value)
    return MATCHERS[name].holds(argument, value)


def _has_text(part: str, value: Any) -> bool:
    if isinstance(value, dict | list):
        return any(_has_text(part, item) for item in (value.values() if isinstance(value, dict) else value))
    return isinstance(value, str) and part.casefold() in value.casefold()
