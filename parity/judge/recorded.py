"""What a scenario's record says, and how the builds under test stand to it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from parity.judge.carrying import carry_unchanged
from parity.judge.conventions import Conventions
from parity.judge.findings_of import findings_of
from parity.judge.gaps import KnownGaps
from parity.judge.marks import explain_breaches, explain_differences
from parity.judge.recording import played_in, script_digest
from parity.model.findings import Breach, Finding
from parity.model.fixture import Fixture
from parity.model.handover import handover_in
from parity.model.record import CURRENT, Pair, Record
from parity.model.scenario import Scenario
from parity.model.sdks import SDKS, Sdk


@dataclass(frozen=True)
class Standing:
    """How the builds under test stand to the matrix's targets."""

    pinned: Collection[Sdk] = SDKS
    older: Collection[Sdk] = ()
    left_out: Sequence[str] = ()  # events and channels that one of them predates
    unplayed: Sdk | None = None  # under --only: the SDK whose records stand in for it
    predating: Collection[Sdk] = SDKS  # those for whose sake anything is left out

    def pinned_in(self, fixture: Fixture) -> Collection[Sdk]:
        """After a handover, even a pinned release does what the other build's files lead it to."""
        return self.pinned if handover_in(fixture) is None or len(self.pinned) == len(SDKS) else ()


@dataclass(frozen=True)
class Recorded:
    """A scenario's record, as findings."""

    conventions: Conventions
    known: KnownGaps
    scenario: Scenario
    record: Record
    plain: "Recorded | None" = None  # under a provider, the record without it

    def findings(self, pair: Pair = CURRENT, left_out: Sequence[str] = ()) -> list[Finding]:
        played = {sdk: played_in(self.record.side(sdk, pair)) for sdk in SDKS}
        known = self.known.also_holding(self.ended(pair))
        found = findings_of(self.conventions, known, self.scenario, played, left_out)
        if left_out:  # the marks count events that are now left out
            carry_unchanged(self.findings(pair), found.findings, _always)
        explain_breaches(found.breaches, self.record.marks_for(pair), _always)
        explain_differences(found.differences, self.record.marks_for(pair), _always)
        return found.findings

    def ended(self, pair: Pair) -> set[str]:
        """The gaps that show here by a rule or a rewrite, and do not hold for the builds under test."""
        ruled = {mark.gap for mark in self.record.marks_for(pair) if not mark.path}
        return {gap for gap in ruled if gap in self.known.all and gap not in self.known.gaps}

    def drop_what_it_reached(self, breaches: list[Breach]) -> None:
        """If a fix or a provider class takes away what the recorded builds came to, the fixture is not at fault."""
        if self.record.script == script_digest(self.scenario.fixture):
            unreached = {one.path for one in self.findings()}
            breaches[:] = [one for one in breaches if not one.is_in_the_fixture or one.path in unreached]


def _always(_gap: str, _finding: Finding) -> bool:
    return True
