"""--saved-by: plays each scenario on an earlier build up to its first restart, and goes on in the build under test."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from msgspec import structs
from packaging.specifiers import SpecifierSet

from parity.common.errors import ParityError
from parity.engine import replies_to
from parity.engine.jobs import jobs_for
from parity.engine.serving import with_extras
from parity.judge.gaps import KnownGaps
from parity.judge.recording import played_in
from parity.judge.saved_by import explain, losses, shared_faults, shared_losses
from parity.judge.verdict import Judge, Judged, verdict_of
from parity.judge.versions import release_of
from parity.model.findings import Breach
from parity.model.handover import EARLIER_BEHAVIOUR, handover_in, left_behind, restarts_in, with_handover
from parity.model.matrix import Gap
from parity.model.outcome import Outcome
from parity.model.record import Mark
from parity.model.result import ScenarioResult, TargetInfo
from parity.model.scenario import Scenario
from parity.model.sdks import SDK_NAMES, Sdk
from parity.runners.pool import Pool
from parity.runners.protocol import Player, Reply
from parity.strands.conventions import STRANDS
from parity.strands.releases import left_out
from parity.suite.records import RecordStore
from parity.targets import releases

_NEVER_SAVED = "an error before anything is saved"


class Plays(NamedTuple):
    handed: Reply  # from the earlier build to the one under test
    new: Reply  # the one under test alone
    old: Reply  # the earlier one alone


def restarting(scenarios: Sequence[Scenario]) -> list[Scenario]:
    if found := [scenario for scenario in scenarios if restarts_in(scenario.fixture)]:
        return found
    raise ParityError("None of these scenarios restarts, so nothing is saved.", "Select one with a `restart` step.")


def alone(scenarios: Sequence[Scenario], pool: Player, provider: str | None = None) -> list[Reply]:
    """Each scenario's reply from the pool's one build, which also plays what the fixture hands to the other SDK."""
    within = [replace(one, fixture=with_handover(one.fixture, None)) for one in scenarios]
    return _in_order(replies_to(within, pool, provider))


def handed(scenarios: Sequence[Scenario], old: Player, new: Player, provider: str | None = None) -> list[Reply]:
    return _in_order(replies_to(_split(scenarios), new, provider, saver=old))


def _split(scenarios: Sequence[Scenario]) -> list[Scenario]:
    return [replace(one, fixture=with_handover(one.fixture, restarts_in(one.fixture)[0])) for one in scenarios]


def _in_order(replies: Iterable[tuple[int, dict[Sdk, Reply]]]) -> list[Reply]:
    return [reply for _, one in sorted(replies, key=lambda pair: pair[0]) for reply in one.values()]


def lacked_by(old: Pool, scenarios: Sequence[Scenario]) -> Iterator[list[str]]:
    """For each scenario, the words that keep the earlier build from saving it."""
    (sdk,) = old.sdks
    jobs = zip(scenarios, jobs_for(_split(scenarios), old.targets), strict=True)
    lacks = [left_behind(one.fixture) or with_extras(job, {}).lacked_by(sdk, old.hello(sdk)) for one, job in jobs]
    tried = iter(handed([one for one, words in zip(scenarios, lacks, strict=True) if not words], old, old))
    for scenario, words in zip(scenarios, lacks, strict=True):
        yield words or ([_NEVER_SAVED] if _stopped_before_saving(scenario, sdk, next(tried)) else [])


def _stopped_before_saving(scenario: Scenario, sdk: Sdk, reply: Reply) -> bool:
    """The build under test would then play nothing, and so lose nothing."""
    outcome, at = Judge(STRANDS).judged(scenario, {sdk: reply}).outcomes.get(sdk), restarts_in(scenario.fixture)[0]
    if outcome is None:
        return False  # the run reports the error
    return len(outcome["steps"]) <= at or (at > 0 and "saved" not in outcome["steps"][at - 1])


@dataclass(frozen=True)
class Upgrade:
    """From one build of an SDK to another."""

    sdk: Sdk
    old: TargetInfo
    new: TargetInfo
    gaps: Sequence[Gap]

    def judged(self, scenario: Scenario, plays: Plays) -> Judged:
        sdk, fixture = self.sdk, with_handover(scenario.fixture, None)
        is_as_written, scenario = handover_in(scenario.fixture) is None, replace(scenario, fixture=fixture)
        judged, new, old = (Judge(STRANDS).judged(scenario, {sdk: reply}) for reply in plays)
        result, broken = judged.result, [one.result.breaches for one in (judged, new, old)]
        result.saved_by = f"{SDK_NAMES[sdk]} {self.old.version}"
        result.errors |= new.result.errors
        if old.result.errors:
            result.errors[sdk] = f"On {result.saved_by}: {old.result.errors[sdk]}"
        result.breaches = _needs(new.result) or _needs(result)
        if not (result.errors or result.breaches):
            outcomes = [STRANDS.masked(fixture, one.outcomes[sdk]) for one in (judged, new, old)]
            at, predated = restarts_in(fixture)[0], left_out({sdk: self.old})
            result.breaches, as_before = losses(STRANDS, sdk, at, outcomes, predated)
            result.breaches += shared_losses(sdk, at, outcomes, _recorded(scenario, sdk))
            result.normalisations = [EARLIER_BEHAVIOUR] if as_before else []
            gone = explain(self.known, scenario, result.breaches)
            if is_as_written and new.result.breaches:  # a handover's checks are of the other SDK's files
                KnownGaps(self.gaps, {sdk: self.new}).explain(new.result.breaches)
                result.breaches += shared_faults(at, broken, _marks_of(scenario))
            result.fixed = [] if result.unexplained else gone
        result.verdict = verdict_of(result)
        return judged

    @cached_property
    def known(self) -> KnownGaps:
        """Those of the files of the old build."""
        saver = release_of(self.old)
        ranged = (gap for gap in self.gaps if self.sdk in gap.saved_by)
        own = (gap for gap in ranged if SpecifierSet(gap.saved_by[self.sdk]).contains(saver, prereleases=True))
        return KnownGaps((structs.replace(gap, saved_by={}) for gap in own), {self.sdk: self.new})


def newest_saver(gap: Gap) -> tuple[Sdk, str]:
    """Of the releases whose files show a gap with `savedBy`."""
    sdk, versions = next(iter(gap.saved_by.items()))
    if not (found := list(SpecifierSet(versions).filter(releases(sdk)))):
        raise ParityError(f"No release is in the `savedBy` range of '{gap.id}'.", "Name a build with --saved-by.")
    return sdk, found[-1]


def _marks_of(scenario: Scenario) -> set[Mark]:
    return {mark for one in RecordStore().of(scenario).values() for marks in one.marks.values() for mark in marks}


def _recorded(scenario: Scenario, sdk: Sdk) -> Outcome | None:
    record = RecordStore([None]).of(scenario).get(None)
    played = played_in(record.current[sdk]) if record else []
    return None if isinstance(played, list) else played


def _needs(result: ScenarioResult) -> list[Breach]:
    return [breach for breach in result.breaches if breach.check == "needs"]
