"""A `$none` or `$not` that holds only by its form, while what it rules out is there to see."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import UNSET

from parity.model.agents import Place
from parity.model.fixture import Step
from parity.model.matchers import MATCHERS, matches

_WORDED_BY_AN_SDK = ("warnings", "deprecations", "message")
_MEND = (
    "What it rules out is there, in another form. Use $contains for part of a text, and only on text:"
    " name the keys and items that lead to it. If the whole text is meant, put it under $exact."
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
        return all(_holds(one, value.get(name, UNSET), name, negated) for name, one in pattern.items())
    if isinstance(pattern, list) and isinstance(value, list) and len(pattern) == len(value):
        return all(_holds(one, item, key, negated) for one, item in zip(pattern, value, strict=True))
    if negated and key in _WORDED_BY_AN_SDK and pattern and isinstance(pattern, str) and isinstance(value, str):
        return pattern in value
    return matches(pattern, value)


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
    return isinstance(value, str) and part in value
