"""Carries gaps from a record's findings over to those of a build that differs from it."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence

from msgspec import UNSET

from parity.judge.gaps import fingerprint
from parity.judge.likeness import place_of, signature
from parity.judge.marks import breach_mark
from parity.model.findings import Breach, Difference, Finding, position, step_of
from parity.model.record import Mark
from parity.model.result import ScenarioResult

_INDEX = re.compile(r"(?<!^/steps)/\d+(?=/|$)")
MayExplain = Callable[[str, Finding], bool]


def carry_unchanged(old: Sequence[Finding], new: Sequence[Finding], may_explain: MayExplain) -> None:
    """A finding keeps its gap if it has the same values, also where an item before it has come or gone."""
    for key in (_identity, _identity_at_any_index):
        gaps = {key(finding): finding.gap for finding in old if finding.gap}
        for finding in new if gaps else ():
            if not finding.gap and (gap := gaps.get(key(finding))) and may_explain(gap, finding):
                finding.gap, finding.basis = gap, "record"


def carry_shifted(
    old: Sequence[Finding],
    new: Sequence[Finding],
    marks: Collection[Mark],
    may_explain: MayExplain,
    plain: Sequence[Finding] = (),
) -> None:
    """The scenario keeps its gaps where their values shift. A newly broken check is news, and so is all beside it.

    Under a provider, `plain` has the recorded findings without it.
    """
    left = [finding for finding in new if not finding.gap]
    checks = {_check(mark): mark.gap for mark in marks if mark.sdk}
    for breach in (one for one in left if isinstance(one, Breach)):
        if (gap := checks.get(_check(breach_mark(breach, "")))) and may_explain(gap, breach):
            breach.gap, breach.basis = gap, "shifted"
    _take_back_surplus(old, plain, new)
    differences = [one for one in left if isinstance(one, Difference)]
    gone = {
        (step_of(one.path), place_of(one.path)): one.gap for one in vanished(old, new) if isinstance(one, Difference)
    }
    # Nothing follows from a gap whose only findings are checks that are broken just as they were.
    same = {breach_mark(one, one.gap) for one in new if isinstance(one, Breach) and one.gap and one.basis == "record"}
    live = {mark.gap for mark in marks if mark not in same}
    starts = sorted(
        (mark for mark in marks if mark.path and mark.check != "needs" and mark.gap in live),
        key=lambda mark: position(mark.path),
    )
    gaps = [gone.get((step_of(one.path), place_of(one.path))) or _begun_by(starts, one) for one in differences]
    if all(one.gap for one in new if isinstance(one, Breach)) and all(
        gap and may_explain(gap, one) for gap, one in zip(gaps, differences, strict=True)
    ):
        for gap, difference in zip(gaps, differences, strict=True):
            difference.gap, difference.basis = gap, "shifted"


def take_back(old: Sequence[Finding], new: Sequence[Finding]) -> None:
    """Leaves unexplained each finding that is one of `old` and has its gap only from the record."""
    same = set(map(_identity_at_any_index, old))
    for finding in new:
        if finding.basis and _identity_at_any_index(finding) in same:
            finding.gap, finding.basis = None, UNSET


def _take_back_surplus(old: Sequence[Finding], plain: Sequence[Finding], new: Sequence[Finding]) -> None:
    """A broken expectation or a crash has shifted only if it takes the place of a like one."""

    def counted(findings: Sequence[Finding]) -> list[Breach]:
        return [one for one in findings if isinstance(one, Breach) and one.basis and one.check in ("expect", "crash")]

    def kind(breach: Breach) -> tuple[object, ...]:
        return *_check(breach_mark(breach, "")), breach.check == "crash" and breach.actual.get("class")

    room = Counter(map(kind, counted(old))) | Counter(map(kind, counted(plain)))
    places = {(one.sdk, one.path) for one in counted(old)}
    for breach in sorted(counted(new), key=lambda one: (one.sdk, one.path) not in places):
        room[kind(breach)] -= 1
        if room[kind(breach)] < 0:
            breach.gap, breach.basis = None, UNSET


def vanished(old: Sequence[Finding], new: Sequence[Finding]) -> list[Finding]:
    remaining = set(map(_identity_at_any_index, new))
    return [finding for finding in old if _identity_at_any_index(finding) not in remaining]


def left_in_new_places(was: ScenarioResult, now: ScenarioResult) -> list[Finding]:
    """What a fix has left where the SDKs agreed before. It may have bared that, or be the cause of it."""
    fates = now.record.gaps if now.record else {}
    before = {(step_of(one.path), signature(one)) for one in was.findings}
    left = (one for one in now.findings if one.basis == "shifted" and fates.get(one.gap or "") in ("mended", "bared"))
    return [one for one in left if (step_of(one.path), signature(one)) not in before]


def _begun_by(starts: list[Mark], difference: Difference) -> str | None:
    """The gap that it follows from. Channels are not in the order of time, so any start within its step will do."""
    begun = [mark for mark in starts if step_of(mark.path) <= step_of(difference.path)]
    before = [mark for mark in begun if position(mark.path) <= position(difference.path)]
    return before[-1].gap if before else begun[0].gap if begun else None


def _check(mark: Mark) -> tuple[object, ...]:
    """A provider's rule is the same wherever it is broken."""
    where = _INDEX.sub("", mark.path) if mark.check in ("expect", "needs") else ""
    return mark.sdk, mark.check, mark.expected, where


def _identity(finding: Finding, path: str | None = None) -> tuple[bytes, str]:
    return fingerprint(finding, path), breach_mark(finding, "").expected if isinstance(finding, Breach) else ""


def _identity_at_any_index(finding: Finding) -> tuple[bytes, str]:
    return _identity(finding, _INDEX.sub("", finding.path))
