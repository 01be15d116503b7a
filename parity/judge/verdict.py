"""Judges one scenario from what each runner replied."""

import traceback
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

import msgspec

from parity.judge.against_record import hold_to_record
from parity.judge.carrying import carry_unchanged
from parity.judge.conventions import Conventions, MalformedOutcome, Views
from parity.judge.findings_of import Found, Played, findings_of
from parity.judge.gaps import KnownGaps
from parity.judge.record_lines import BadLines
from parity.judge.recorded import Recorded, Standing
from parity.judge.recording import played_in, script_digest
from parity.model.findings import Breach
from parity.model.fixture import Fixture
from parity.model.outcome import Outcome
from parity.model.packing import packed
from parity.model.record import Records
from parity.model.result import ScenarioResult, Verdict
from parity.model.scenario import Scenario, as_json
from parity.model.sdks import OTHER, SDK_NAMES, SDKS, Sdk
from parity.runners.protocol import Reply

_NO_RECORD = """\
Not compared: {other} has no record of this fixture as it is now. {played} passed its own checks.
Run it without --only, and record it with `parity accept`."""
_MENDED, _SPREAD = "the gap shows, as the SDK at fault is the pinned release", "the same as the SDK at fault"


def verdict_of(result: ScenarioResult) -> Verdict:
    open_checks = {breach.check for breach in result.breaches if breach.gap is None}
    if result.errors:
        return "error"
    if result.flaky:
        return "flaky"
    if "needs" in open_checks:
        return "unsupported"
    if any(difference.gap is None for difference in result.differences):
        return "diverged"
    if open_checks:
        return "failed"
    if result.fixed:
        return "fixed"
    if result.record and result.record.differs:
        return "changed"
    return "known" if result.findings else "match"


@contextmanager
def _unjudgeable(result: ScenarioResult, sdks: Iterable[Sdk]) -> Iterator[None]:
    """A fault costs its own scenario, not the run, and is told as whose it is."""
    try:
        yield
    except MalformedOutcome as error:
        result.errors |= dict.fromkeys(sdks, f"The runner's outcome cannot be judged: {error}")
    except BadLines as error:
        mend = "Restore the .record file beside the fixture from version control."
        result.errors |= dict.fromkeys(sdks, f"Its record has a line that cannot be read: {str(error)[:200]}\n{mend}")
    except Exception as error:
        trace = "".join(traceback.format_exception(error, limit=-3))
        result.errors |= dict.fromkeys(sdks, f"A bug in parity stopped the judging. Please report it.\n{trace}")


@dataclass
class Judged:
    """A result with what it was worked out from, which is too large to keep but costly to work out again."""

    result: ScenarioResult
    fixture: Fixture
    outcomes: dict[Sdk, Outcome]
    views: Views | None = None


@dataclass(frozen=True)
class Judge:
    conventions: Conventions
    known: KnownGaps = field(default_factory=KnownGaps)
    standing: Standing = field(default_factory=Standing)
    provider: str | None = None  # for the scenarios that name none

    def judge(self, scenario: Scenario, replies: Mapping[Sdk, Reply], records: Records | None = None) -> ScenarioResult:
        """With one SDK's reply alone, only that SDK's own checks and record are judged."""
        return self.judged(scenario, replies, records).result

    def judged(self, scenario: Scenario, replies: Mapping[Sdk, Reply], records: Records | None = None) -> Judged:
        result = self.begun(scenario)
        played: dict[Sdk, Outcome | list[str]] = {}
        for sdk in (sdk for sdk in SDKS if sdk in replies):
            reply = replies[sdk]
            if reply.error is not None:
                result.errors[sdk] = reply.error
            else:
                with _unjudgeable(result, [sdk]):
                    played[sdk] = reply.lacks or self.conventions.read(reply.outcome, sdk, scenario.fixture)
        return self._judged(scenario, result, played, records or {})

    def judge_again(self, scenario: Scenario, played: Played, records: Records) -> ScenarioResult:
        """From outcomes that an earlier run has read."""
        return self._judged(scenario, self.begun(scenario), played, records).result

    def provider_for(self, scenario: Scenario) -> str | None:
        """Which of the scenario's records applies."""
        return None if scenario.fixture.agent.provider else self.provider

    def begun(self, scenario: Scenario) -> ScenarioResult:
        result = ScenarioResult(scenario.id, "error", scenario.fixture.title, scenario.feature)
        result.left_out = list(self.standing.left_out)
        result.fixture = msgspec.Raw(msgspec.json.encode(as_json(scenario.fixture)))
        return result

    def _judged(self, scenario: Scenario, result: ScenarioResult, played: Played, records: Records) -> Judged:
        unplayed, record = self.standing.unplayed, records.get(self.provider_for(scenario))
        if unplayed:
            played = {sdk: one for sdk, one in played.items() if sdk != unplayed}
            if record and record.script == script_digest(scenario.fixture):
                with _unjudgeable(result, [unplayed]):
                    both = {**played, unplayed: played_in(record.current[unplayed])}
                    played = {sdk: both[sdk] for sdk in SDKS if sdk in both}
        judged = Judged(
            result, scenario.fixture, {sdk: one for sdk, one in played.items() if not isinstance(one, list)}
        )
        with _unjudgeable(result, played):
            result.outcomes = {sdk: packed(outcome) for sdk, outcome in judged.outcomes.items()}
            found = findings_of(self.conventions, self.known, scenario, played, self.standing.left_out)
            result.differences, result.breaches, judged.views = found.differences, found.breaches, found.views
            if found.views:
                result.normalisations = found.views.normalisations
                result.rewrites = {name: self.known.rewrites[name] for name in found.views.rewrites}
            self._hold(scenario, result, played, found, records)
        if len(played) == len(SDKS) and not judged.outcomes:  # neither played it, which no gap excuses
            for breach in result.breaches:
                breach.gap = None
        if unplayed and unplayed not in played and not (result.errors or result.unexplained):
            result.errors[unplayed] = _NO_RECORD.format(played=SDK_NAMES[OTHER[unplayed]], other=SDK_NAMES[unplayed])
        result.verdict = verdict_of(result)
        return judged

    def _hold(self, scenario: Scenario, result: ScenarioResult, played: Played, found: Found, records: Records) -> None:
        provider = self.provider_for(scenario)
        if None in records and any(one.is_in_the_fixture for one in found.breaches):
            Recorded(self.conventions, self.known, scenario, records[None]).drop_what_it_reached(found.breaches)
        plain = (
            Recorded(self.conventions, self.known, scenario, records[None]) if provider and None in records else None
        )
        if provider in records:
            recorded = Recorded(self.conventions, self.known, scenario, records[provider], plain)
            result.record = hold_to_record(recorded, self.standing, provider, played, found)
            result.fixed = [gap for gap, fate in result.record.gaps.items() if fate == "fixed"]
        elif plain and result.unexplained:
            carry_unchanged(plain.findings(), found.findings, self.known.may_explain)
        # A provider class may well hide a gap, and an unexplained finding may be that gap in another shape.
        if provider or not found.views or result.unexplained:
            return
        missing = self.known.missing(scenario, found.findings, found.parents)
        if not result.record:
            spread = {gap: sdk for gap in missing if (sdk := self._took_on(gap))}
            result.breaches += [Breach(sdk, "gap", f"/gaps/{gap}", _MENDED, _SPREAD) for gap, sdk in spread.items()]
            result.fixed = [] if spread else missing
        elif not (result.record.moves or result.record.upcoming or self.standing.left_out):
            result.record.gaps |= dict.fromkeys(missing, "mislisted")

    def _took_on(self, gap: str) -> Sdk | None:
        """Without a record: the only SDK that can have moved, if a gap is gone that the other should have mended."""
        moved = [sdk for sdk in SDKS if sdk not in self.standing.pinned]
        blamed = self.known.all[gap].sdk
        return moved[0] if len(moved) == 1 and blamed in (OTHER[moved[0]], "both") else None
