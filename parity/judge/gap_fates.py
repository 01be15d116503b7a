"""What became of each gap that a record names: unused, fixed, spread to the other SDK, or changed in shape."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

from msgspec.structs import replace

from parity.judge.carrying import vanished
from parity.judge.findings_of import Found, findings_of
from parity.judge.gaps import fingerprint
from parity.judge.marks import breach_mark
from parity.judge.recorded import Recorded, Standing
from parity.judge.recording import played_in
from parity.model.findings import Breach, Difference, Finding
from parity.model.record import Mark, Pair, SdkRecord
from parity.model.result import AgainstRecord, GapFate
from parity.model.sdks import SDKS, Sdk


@dataclass(frozen=True)
class GapFates:
    recorded: Recorded
    standing: Standing
    found: Found
    now: Mapping[Sdk, SdkRecord]
    old: Callable[[Pair], list[Finding]]
    against: AgainstRecord  # where the fates go

    def settle(self, held: Pair) -> None:
        """An unexplained finding may be a gap in another shape, so beside one no gap is said to be gone."""
        findings, marks, fates = self.found.findings, self.recorded.record.marks_for(held), self.against.gaps
        if unexplained := [finding for finding in findings if not finding.gap]:
            known = {mark._replace(gap="", sdk=None): mark for mark in marks if mark.check == "expect"}
            for breach in (one for one in unexplained if isinstance(one, Breach) and one.sdk in self.against.moved):
                mark = known.get(breach_mark(breach, "")._replace(sdk=None))
                if mark and mark.sdk != breach.sdk and _has_twin(breach, findings):
                    fates[mark.gap] = "spread"
            return
        named = {mark.gap for mark in marks if mark.gap} & self.recorded.known.all.keys()
        showing = {finding.gap for finding in findings}
        if not self.against.moves:
            if not held and not self.standing.left_out:
                deleted = {mark.gap for mark in marks if mark.gap} - named
                fates |= dict.fromkeys(sorted((named & self.recorded.known.gaps.keys() | deleted) - showing), "unused")
            return
        if any(move.path == "/lacks" and set(move.after) - set(move.before) for move in self.against.moves):
            return  # a gap cannot show in what was not played
        old = self.old(held)
        lost = vanished(old, findings)
        for gap in sorted(named & {one.gap for one in old} if self.standing.left_out else named):
            own = [one for one in findings if one.gap == gap]
            if not own:
                fates[gap] = self._why_gone(gap, held, [one for one in old if one.gap == gap])
            elif _breakers(gap, marks) - {one.sdk for one in own if isinstance(one, Breach)}:
                fates[gap] = "mended"
            elif any(one.basis == "shifted" for one in own) or any(one.gap == gap and one.basis for one in lost):
                fates[gap] = "reshaped"
        # A rule stops applying whenever what it speaks of is no longer reached, which is no news beside a fix.
        if {"fixed", "mended"} & {*fates.values()}:
            for gap in [gap for gap, fate in fates.items() if fate == "settled" and Mark(gap) in marks]:
                del fates[gap]

    def _why_gone(self, gap: str, held: Pair, was: list[Finding]) -> GapFate:
        moved, blamed = set(self.against.moved), self.recorded.known.all[gap].sdk
        broke = _breakers(gap, self.recorded.record.marks_for(held))
        if blamed == "both" and not broke and moved != set(SDKS):
            return "spread"  # they agree, on what the one that stood still gets wrong
        at_fault = set(SDKS) if blamed == "both" else {blamed} if blamed else broke
        menders = {sdk for sdk in moved & at_fault if moved <= at_fault or sdk in broke or self._ends(sdk, held, was)}
        if menders:
            return "predates" if menders <= set(self.standing.older) else "fixed"
        return "spread" if at_fault else "settled"

    def _ends(self, sdk: Sdk, held: Pair, was: list[Finding]) -> bool:
        """Where both SDKs moved: whether these findings would be gone had only this one."""
        recorded = self.recorded
        alone = {one: played_in(self.now[one] if one == sdk else self.recorded.record.side(one, held)) for one in SDKS}
        left = findings_of(
            recorded.conventions, self.recorded.known, recorded.scenario, alone, self.standing.left_out
        ).findings
        paths = {one.path for one in left if isinstance(one, Difference)}
        return len(vanished(was, left)) == len(was) and not any(one.path in paths for one in was)


def _has_twin(breach: Breach, findings: list[Finding]) -> bool:
    """Whether the other SDK breaks the same check with the same value."""
    others = (one for one in findings if isinstance(one, Breach) and one.sdk != breach.sdk)
    return any(fingerprint(replace(one, sdk=breach.sdk)) == fingerprint(breach) for one in others)


def _breakers(gap: str, marks: Collection[Mark]) -> set[Sdk]:
    return {mark.sdk for mark in marks if mark.sdk and mark.gap == gap}
