"""Refuses a rule that would excuse more than exact differences."""

from collections import Counter
from collections.abc import Iterator
from itertools import product
from typing import Any

from msgspec import UNSET

from parity.common.errors import suggest
from parity.common.spelling import is_one_slip
from parity.model.matrix import PLACEHOLDER, Rule

_KINDS = ("json", "invalid-name")


def pattern_fault(rule: Rule) -> tuple[str, str] | None:
    """The problem and the mend, if the rule would excuse more than exact differences or could excuse none."""
    for path in rule.paths or [""]:
        if not path.startswith(("/", "**/")):
            return f"'{path}' is not a path pattern", "Start it with / or **/."
    values = [value for value in (rule.python, rule.typescript) if value is not UNSET]
    if not values:
        return "has no value", "Give what `python` and `typescript` have at that path."
    for _, kind in _placeholders([values, rule.beside, rule.per]):
        if kind and kind not in _KINDS:
            return f"'{kind}' is not a kind of placeholder", suggest(kind, _KINDS)
    for value in values:
        if _fits_anything(value, rule, values):
            return f"'{value}' would excuse any value", "Write the exact value, or use `parity accept`."
    uses = Counter(name for name, _ in _placeholders([values, rule.beside, rule.per]))
    ours, theirs = ([name for name, _ in _placeholders(side)] for side in (rule.python, rule.typescript))
    for name, other in (*product(ours, theirs), *product(theirs, ours)):
        if uses[name] == 1 and is_one_slip(name, other):
            return (
                f"'{{{name}}}' is not '{{{other}}}', so it would excuse any value",
                "Spell them alike, or rename one.",
            )
    return None


def _fits_anything(value: Any, rule: Rule, sides: list[Any]) -> bool:
    """Whether it is nothing but placeholders and spaces, and nothing else in the rule says what they stand for."""
    leaves = list(_leaves(value))
    if not all(isinstance(one, str) and PLACEHOLDER.search(one) and not _literal(one) for one in leaves):
        return False
    ends = {path.rpartition("/")[2] for path in rule.paths}
    # The key that the path itself ends in is not beside the value: it is the value.
    beside = [item for key, item in (rule.beside or {}).items() if ends.isdisjoint((key, "*", "**"))]
    uses = Counter(name for name, _ in _placeholders([sides, beside]))
    # Of placeholders that touch, the last takes all the text.
    filled = [one for leaf in leaves for one in PLACEHOLDER.finditer(leaf) if not PLACEHOLDER.match(leaf, one.end())]
    # Anywhere but at a tool's name, nearly every value is an invalid one.
    names = isinstance(value, dict) or ends <= {"name", "tool"}
    return all(uses[one[1]] == 1 and not (names and one[2] == "invalid-name") for one in filled)


def _literal(text: str) -> str:
    return PLACEHOLDER.sub("", text).strip(" ")


def _placeholders(value: Any) -> list[tuple[str, str]]:
    return [found for leaf in _leaves(value) if isinstance(leaf, str) for found in PLACEHOLDER.findall(leaf)]


def _leaves(value: Any) -> Iterator[Any]:
    if value and isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _leaves(item)
    else:
        yield value
