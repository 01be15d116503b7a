"""Which gaps show on a release, whatever ranges the matrix gives them."""

from collections.abc import Mapping, Sequence
from hashlib import sha256

from parity.history.sweep_record import GapRow, GapState
from parity.judge.carrying import vanished
from parity.judge.gaps import KnownGaps
from parity.judge.recorded import Recorded, Standing
from parity.judge.verdict import Judge
from parity.model.findings import Finding
from parity.model.record import CURRENT, Records
from parity.model.result import ScenarioResult
from parity.model.scenario import Scenario
from parity.model.sdks import Sdk
from parity.runners.protocol import Reply
from parity.strands.conventions import STRANDS
from parity.suite.suite import Suite

_TELLING_FIRST: tuple[GapState, ...] = ("shows", "traces", "differs", "gone", "unknown")


class GapWatch:
    """A gap is looked for in the scenarios that it lists, and in those whose record marks where it begins."""

    def __init__(self, suite: Suite, scenarios: Sequence[Scenario], records: Mapping[str, Records], sdk: Sdk) -> None:
        self._known, self._records = KnownGaps(suite.matrix.gaps), records
        self._gaps_of: dict[str, set[str]] = {}
        for scenario in scenarios:
            record = records[scenario.id].get(None)
            marked = {mark.gap for mark in record.marks_for(CURRENT) if mark.path} if record else set()
            if gaps := {*self._known.listed_for(scenario), *marked} & self._known.all.keys():
                self._gaps_of[scenario.id] = gaps
        self.scenarios = [scenario for scenario in scenarios if scenario.id in self._gaps_of]
        watched = set().union(*self._gaps_of.values())
        self.rows = [GapRow(gap.id, gap.title, gap.versions.get(sdk, "")) for gap in suite.matrix.gaps]
        self.rows = [row for row in self.rows if row.id in watched]
        self._sdk = sdk
        self._judged: dict[tuple[str, bytes, tuple[str, ...]], dict[str, GapState]] = {}

    def states(
        self, alone: Mapping[str, ScenarioResult], replies: Mapping[str, Mapping[Sdk, Reply]], left_out: Sequence[str]
    ) -> dict[str, GapState]:
        """`alone` has each scenario as judged on the swept SDK alone, and `replies` what both SDKs replied to it."""
        states: dict[str, GapState] = {row.id: "unknown" for row in self.rows}
        for scenario in self.scenarios:
            if (result := alone[scenario.id]).errors:
                continue
            # Most releases do just what the one before did, and comparing is the slow part.
            did = result.outcomes.get(self._sdk) or repr(replies[scenario.id][self._sdk].lacks).encode()
            key = (scenario.id, sha256(did).digest(), tuple(left_out))
            if key not in self._judged:
                self._judged[key] = self._states_in(scenario, replies[scenario.id], left_out)
            for gap, state in self._judged[key].items():
                states[gap] = min(states[gap], state, key=_TELLING_FIRST.index)
        return states

    def _states_in(
        self, scenario: Scenario, replies: Mapping[Sdk, Reply], left_out: Sequence[str]
    ) -> dict[str, GapState]:
        records = self._records[scenario.id]
        both = Judge(STRANDS, self._known, Standing(left_out=left_out)).judge(scenario, replies, records)
        lost: list[Finding] = []
        if both.moved:
            recorded = Recorded(STRANDS, self._known, scenario, records[None]).findings(CURRENT, left_out)
            lost = vanished([finding for finding in recorded if finding.basis], both.findings)
        return {gap: _state(gap, both, lost) for gap in self._gaps_of[scenario.id]}


def _state(gap: str, result: ScenarioResult, lost: list[Finding]) -> GapState:
    if result.errors or not result.compared:
        # What the other SDK got wrong by itself says nothing of this release.
        return "shows" if any(one.gap == gap and one.check == "needs" for one in result.breaches) else "unknown"
    if any(finding.gap == gap and finding.basis != "shifted" for finding in result.findings):
        return "traces" if any(finding.gap == gap for finding in lost) else "shows"
    return "differs" if any(not one.gap or one.basis == "shifted" for one in result.findings) else "gone"
