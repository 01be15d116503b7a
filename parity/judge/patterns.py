"""A gap's rule: a path pattern and values, whose {placeholders} must stand for the same thing throughout."""

import json
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from msgspec import UNSET

from parity.judge.diff import Parents
from parity.model.equality import canonical, same
from parity.model.findings import Difference, Finding
from parity.model.matrix import PLACEHOLDER, Rule
from parity.model.messages import blocks_of
from parity.model.outcome import Json
from parity.wire.converse_rules import is_valid_tool_name

Bindings = dict[str, Any]


def explains(rule: Rule, finding: Finding, parents: Parents | None = None) -> bool:
    return _bindings(rule, finding, parents) is not None


def _bindings(rule: Rule, finding: Finding, parents: Parents | None) -> Bindings | None:
    at = next(filter(None, (_path_pattern(pattern).fullmatch(finding.path) for pattern in rule.paths)), None)
    if at is None:
        return None
    bound: Bindings = {name: key.replace("~1", "/").replace("~0", "~") for name, key in at.groupdict().items()}
    if isinstance(finding, Difference):
        fits = rule.breaks is None and _bind(rule.python, finding.python, bound)
        fits = fits and _bind(rule.typescript, finding.typescript, bound)
    else:
        wrong = getattr(rule, finding.sdk)
        fits = rule.breaks == finding.check and wrong is not UNSET and _bind(wrong, finding.actual, bound)
    if fits and rule.beside:
        sides = zip((rule.python, rule.typescript), _around(finding.path, parents or {}), strict=True)
        fits = all(_bind(rule.beside, holder, bound, whole=False) for value, holder in sides if value is not UNSET)
    return bound if fits else None


def allowance(rule: Rule, finding: Finding, parents: Parents) -> tuple[bytes, int]:
    """For a rule with `per`: what the placeholders there stand for, and how often either SDK has that in the step."""
    used = {name for name, _ in PLACEHOLDER.findall(json.dumps(rule.per))}
    bound = {name: value for name, value in (_bindings(rule, finding, parents) or {}).items() if name in used}
    return canonical(bound), max(
        sum(any(_bind(pattern, one, dict(bound), whole=False) for pattern in rule.per) for one in _happenings(step))
        for step in parents.get("/".join(finding.path.split("/")[:3]), ({},))
    )


def _happenings(step: Json) -> Iterator[Json]:
    for own in (step, *step.get("agents", {}).values()):
        yield from own.get("hookEvents", ())
        sent = (message for call in own.get("modelCalls", ()) for message in call["messages"])
        held, paused_on = own.get("history") or [], (own.get("pending") or {}).get("message")
        for message in (*sent, *held, *[paused_on] * (paused_on not in held)):
            yield from blocks_of(message)


def _around(path: str, parents: Parents) -> tuple[Any, Any]:
    """The nearest objects that hold what is at `path`, past any list."""
    while path:
        path = path.rpartition("/")[0]
        if path in parents:
            return parents[path]
    return None, None


def last_key_of(pattern: str) -> str:
    """One that every matching path has. Failing that, the empty text before a path's first slash."""
    return next((key for key in reversed(pattern.split("/")) if "*" not in key and "{" not in key), "")


def path_matches(pattern: str, path: str) -> bool:
    """* or a {placeholder} stands for one key or index, and ** for any number."""
    return _path_pattern(pattern).fullmatch(path) is not None


@cache
def _path_pattern(path: str) -> re.Pattern[str]:
    parts = path.removeprefix("/").split("/")
    wildcards = {"**": "(?:/[^/]*)*", "*": "/[^/]*"}
    regex = ""
    for index, part in enumerate(parts):
        if re.fullmatch(r"\{[A-Za-z]\w*\}", part):
            regex += f"/(?P={part[1:-1]})" if part in parts[:index] else f"/(?P<{part[1:-1]}>[^/]*)"
        else:
            regex += wildcards.get(part) or f"/{re.escape(part)}"
    return re.compile(regex)


def _bind(pattern: Any, value: Any, bound: Bindings, *, whole: bool = True) -> bool:
    if isinstance(pattern, dict):
        return (
            isinstance(value, dict)
            and (pattern.keys() == value.keys() if whole else pattern.keys() <= value.keys())
            and all(_bind(item, value[key], bound, whole=whole) for key, item in pattern.items())
        )
    if isinstance(pattern, list):
        return (
            isinstance(value, list)
            and len(pattern) == len(value)
            and all(_bind(item, other, bound) for item, other in zip(pattern, value, strict=True))
        )
    if not isinstance(pattern, str) or "{" not in pattern:
        return same(pattern, value)
    if alone := PLACEHOLDER.fullmatch(pattern):
        return value is not UNSET and _assign(alone[1], alone[2], value, bound)
    regex, slots = _text_pattern(pattern)
    found = regex.fullmatch(value) if isinstance(value, str) else None
    return found is not None and all(
        _assign(*slot, text, bound) for slot, text in zip(slots, found.groups(), strict=True)
    )


@cache
def _text_pattern(pattern: str) -> tuple[re.Pattern[str], list[tuple[str, str]]]:
    literals = [re.escape(text) for text in PLACEHOLDER.split(pattern)[::3]]
    # Atomic groups: each placeholder ends where its next literal first fits, so long text cannot cause backtracking.
    middle = "".join(f"(?>(.*?){literal})" for literal in literals[1:-1])
    last = f"(.*){literals[-1]}" if len(literals) > 1 else ""
    return re.compile(literals[0] + middle + last, re.DOTALL), PLACEHOLDER.findall(pattern)


def _assign(name: str, kind: str | None, value: Any, bound: Bindings) -> bool:
    if kind == "invalid-name" and is_valid_tool_name(value):
        return False
    if kind == "json":
        try:
            value = json.loads(value)
        except (TypeError, ValueError):
            return False
    return same(bound.setdefault(name, value), value)
