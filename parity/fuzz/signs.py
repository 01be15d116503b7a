"""Recognises known gaps in a generated scenario, where no pin can speak for them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from msgspec import UNSET
from msgspec.structs import replace

from parity.findings import Breach, Difference, Finding
from parity.judge.matchers import matches
from parity.judge.patterns import path_matches
from parity.outcome import Json
from parity.pointers import parts_of
from parity.suite.matrix import Gap, Sign

_STEP = re.compile(r"/steps/(\d+)(?:/agents/[^/]*)?(.*)", re.DOTALL)


def locate(finding: Finding) -> tuple[int, str]:
    """Its step, and its path from the agent's own part of that step. What precedes the steps counts as the first."""
    found = _STEP.fullmatch(finding.path)
    return (int(found[1]), found[2]) if found else (0, finding.path)


class Signs:
    def __init__(self, gaps: Iterable[Gap]) -> None:
        signs = [(gap.id, _spelt_out(sign)) for gap in gaps for sign in gap.signs]
        self._parting = [(gap, sign) for gap, sign in signs if sign.parts and not sign.breaks]
        self._confined = [(gap, sign) for gap, sign in signs if not sign.parts or sign.breaks]

    def recognise(self, findings: Sequence[Finding], moments: list[list[Json]]) -> str | None:
        """Sets the gap of each finding that a sign accounts for. Returns the gap that parts the runs, if any."""
        for finding in findings:
            # What a gap leaves in a history shows again in later steps, so its condition may have held earlier.
            so_far = [moment for step in moments[: locate(finding)[0] + 1] for moment in step]
            finding.gap = finding.gap or _first(self._confined, [finding], so_far)
        differences = [finding for finding in findings if isinstance(finding, Difference)]
        for index in sorted({locate(difference)[0] for difference in differences}):
            here = [one for one in differences if one.gap is None and locate(one)[0] == index]
            if gap := _first(self._parting, here, moments[index]):
                for difference in differences:
                    if locate(difference)[0] >= index:
                        difference.gap = gap
                return gap
        return None


def _spelt_out(sign: Sign) -> Sign:
    """With the matcher for any value in place of each "*"."""

    def spelt(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: spelt(item) for key, item in value.items()}
        if isinstance(value, list):
            return [spelt(item) for item in value]
        return {"$absent": False} if value == "*" else value

    return replace(sign, when=spelt(sign.when), python=spelt(sign.python), typescript=spelt(sign.typescript))


def _first(signs: list[tuple[str, Sign]], findings: Sequence[Finding], moments: list[Json]) -> str | None:
    located = [(finding, locate(finding)[1]) for finding in findings]
    for gap, sign in signs:
        if any(_fits(sign, *one) for one in located) and any(_holds(sign.when, moment) for moment in moments):
            return gap
    return None


def _fits(sign: Sign, finding: Finding, path: str) -> bool:
    if isinstance(finding, Breach):
        if finding.check not in ([sign.breaks] if isinstance(sign.breaks, str) else sign.breaks or []):
            return False
        wrong = getattr(sign, finding.sdk)
        return wrong is not UNSET and _at(sign, path) and _like(wrong, finding.actual)
    return (
        not sign.breaks
        and _at(sign, path)
        and _like(sign.python, finding.python)
        and _like(sign.typescript, finding.typescript)
    )


def _at(sign: Sign, path: str) -> bool:
    return any(path_matches(pattern, path) for pattern in sign.paths)


def _like(wanted: Any, value: Any) -> bool:
    return wanted is UNSET or matches(wanted, value)


def _holds(when: Json, moment: Json) -> bool:
    return all(
        any(_like(wanted, value) for value in list(_values_at(moment, parts_of(path))) or [UNSET])
        for path, wanted in when.items()
    )


def _values_at(value: Any, path: list[str]) -> Iterator[Any]:
    if not path:
        yield value
        return
    if path[0] == "**":
        yield from _values_at(value, path[1:])
    members = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, member in members:
        if path[0] in ("*", "**", str(key)):
            yield from _values_at(member, path if path[0] == "**" else path[1:])
