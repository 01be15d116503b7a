"""How the matrix and the command line name scenarios."""

from collections import defaultdict
from collections.abc import Iterable
from fnmatch import fnmatchcase
from typing import Generic, TypeVar

T = TypeVar("T")


def file_id(scenario_id: str) -> str:
    """The id without its case."""
    return scenario_id.partition("[")[0]


def case_of(scenario_id: str) -> str:
    """Empty for a fixture that is no table."""
    return scenario_id.partition("[")[2][:-1]


def names(pattern: str, scenario_id: str) -> bool:
    """A table's id stands for all its cases, and * for any text."""
    if "*" in pattern:
        glob = pattern.replace("[", "[[]").replace("?", "[?]")
        return fnmatchcase(scenario_id, glob) or fnmatchcase(file_id(scenario_id), glob)
    return pattern in (scenario_id, file_id(scenario_id))


def may_name_a_case(pattern: str, table_id: str) -> bool:
    """Whether a file is worth reading for this pattern, before its cases are known."""
    start, star, _ = file_id(pattern).partition("*")
    return table_id.startswith(start) if star else table_id == start


def feature_of(scenario_id: str) -> str:
    feature, slash, _ = file_id(scenario_id).partition("/")
    return feature if slash else ""


class Claims(Generic[T]):
    """Finds who names a scenario, without trying every pattern on it."""

    def __init__(self, claims: Iterable[tuple[str, T]]) -> None:
        self._exact: dict[str, list[T]] = defaultdict(list)
        self._wild: list[tuple[str, str, T]] = []
        for pattern, owner in claims:
            if "*" in pattern:
                self._wild.append((pattern.partition("*")[0], pattern, owner))
            else:
                self._exact[pattern].append(owner)

    def of(self, scenario_id: str) -> list[T]:
        exact = [*self._exact.get(scenario_id, ()), *self._exact.get(file_id(scenario_id), ())]
        near = [(pattern, owner) for start, pattern, owner in self._wild if scenario_id.startswith(start)]
        return list(dict.fromkeys([*exact, *(owner for pattern, owner in near if names(pattern, scenario_id))]))
