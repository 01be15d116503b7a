"""Decides what of a run can be recorded, and what must first be given a gap."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property

import msgspec
from msgspec.structs import replace

from parity.common.errors import ParityError, suggest
from parity.common.text import some
from parity.engine.hints import Hints
from parity.engine.judging import judge_for
from parity.judge.findings_of import Played
from parity.judge.patterns import path_matches
from parity.judge.recording import script_digest
from parity.judge.verdict import Judge
from parity.model import ids
from parity.model.findings import Breach, Finding
from parity.model.fixture import Fixture
from parity.model.record import NO_GAP
from parity.model.result import FORMAT, Result, ScenarioResult
from parity.model.scenario import Scenario
from parity.model.sdks import OTHER, SDK_NAMES, Sdk
from parity.report.causes import Cause, causes_of
from parity.suite.suite import Suite
from parity.upkeep.recording import PLAY_BOTH, RecordFiles, Unrecordable, played_of, record


@dataclass
class Acceptance:
    changes: list[Cause] = field(default_factory=list)  # what is recorded of the scenarios that were red
    first_records: list[str] = field(default_factory=list)  # green scenarios that had no record
    reworded: list[str] = field(default_factory=list)
    given_the_gap: set[str] = field(default_factory=set)
    waiting: list[Cause] = field(default_factory=list)  # each needs a gap
    left_out: dict[str, ParityError] = field(default_factory=dict)  # by scenario


@dataclass(frozen=True)
class _Entry:
    scenario: Scenario
    played: Played
    result: ScenarioResult  # judged again, by the matrix and the records as they are now


class Accepter:
    def __init__(self, suite: Suite, scenarios: list[Scenario], files: RecordFiles, judge: Judge | None = None) -> None:
        """Without a judge, builds count as pinned if they are the matrix's targets."""
        self._suite, self._files, self._judge = suite, files, judge
        self._scenarios = {scenario.id: scenario for scenario in scenarios}

    def accept(
        self, run: Result, patterns: Sequence[str] = (), gap: str | None = None, only: Sequence[str] = ()
    ) -> Acceptance:
        if run.saved_by:
            mend = "Describe a known loss as a gap with `savedBy` and a rule."
            raise ParityError("A run with --saved-by is judged by a restart within one build, and has no record.", mend)
        judge = self._judge or judge_for(self._suite, run.targets, run.pinned, run.provider, only=run.only)
        self._check(run, judge, gap)
        acceptance = Acceptance()
        entries = {entry.result.id: entry for entry in self._entries(run, patterns, judge, acceptance)}
        causes = causes_of(_copy(entry.result) for entry in entries.values())  # as they stand before any gap is given
        # A change that is news in one scenario is no shift of a known gap in the next.
        news = [cause for cause in causes if any(map(_is_news, cause.scenarios))]
        news += [Cause([one]) for cause in causes for one in cause.scenarios if one.unexplained]
        undecided = {one.id for cause in news for one in cause.scenarios if _new_findings(one)}
        if gap:
            _explain(
                [one.result for one in entries.values() if patterns or one.result.id in undecided], gap, only, judge
            )
            acceptance.given_the_gap = {name for name, entry in entries.items() if gap in entry.result.gaps}
        if gap or patterns:
            undecided = {name for name, entry in entries.items() if entry.result.unexplained}
        for name, entry in entries.items():
            # With --only, what is left stays unexplained in the record, for the next command.
            divided = bool(only) and gap in entry.result.gaps
            if name not in undecided or divided:
                self._record(judge, entry, acceptance, divided=divided)
        for name in run.not_carried.keys() & self._scenarios.keys() if run.provider and not patterns else ():
            self._files.of(self._scenarios[name]).pop(run.provider, None)
        if patterns and acceptance.left_out:
            name, error = next(iter(acceptance.left_out.items()))
            raise ParityError(f"'{name}' {error.problem}.", error.mend)
        acceptance.changes = _narrowed(causes, entries.keys() - undecided - acceptance.left_out.keys())
        acceptance.waiting = _narrowed(causes, undecided)
        for result in (one for cause in acceptance.waiting for one in cause.scenarios):
            self._hints.add_to(result)
        return acceptance

    @cached_property
    def _hints(self) -> Hints:
        return Hints.of(self._suite)

    def _check(self, run: Result, judge: Judge, gap: str | None) -> None:
        if gap is not None and gap not in judge.known.all:
            mend = f"Add it with its reason under `gaps` in {self._suite.path} first. {suggest(gap, judge.known.all)}"
            raise ParityError(f"The matrix has no gap '{gap}'.", mend)
        if run.format != FORMAT or run.search:
            raise ParityError("This result holds too little for a record.", "Play the scenarios with `parity run`.")
        for sdk in judge.standing.older:
            problem = (
                f"{SDK_NAMES[sdk]} {run.targets[sdk].version} is older than the pinned {self._suite.targets[sdk]}."
            )
            raise ParityError(problem, "Records are of the pinned releases and of later builds. Run on one of those.")

    def _entries(self, run: Result, patterns: Sequence[str], judge: Judge, acceptance: Acceptance) -> Iterator[_Entry]:
        for ran in scenarios_named(run.scenarios, patterns):
            if fault := self._fault(ran, run.only):
                acceptance.left_out[ran.id] = fault
                continue
            scenario, played = self._scenarios[ran.id], played_of(ran)
            result = judge.judge_again(scenario, played, self._files.of(scenario))
            result.command = ran.command
            if result.record and result.record.has_leftovers:
                self._hints.refile(result)
            if result.errors:
                acceptance.left_out[ran.id] = Unrecordable("cannot be judged", next(iter(result.errors.values())))
            else:
                yield _Entry(scenario, played, result)

    def _fault(self, ran: ScenarioResult, only: Sdk | None) -> ParityError | None:
        if only and ran.errors.keys() == {OTHER[only]}:
            return Unrecordable(f"has no record of {SDK_NAMES[OTHER[only]]}", PLAY_BOTH)
        if ran.verdict in ("error", "flaky"):
            return Unrecordable(f"is {ran.verdict}, which no gap excuses", f"Fix that first: {ran.command}")
        if not ran.outcomes:
            mend = "Run it on a build that has what it needs, or remove it."
            return Unrecordable("was played by neither SDK, which no gap excuses", mend)
        if ran.id not in self._scenarios:
            return Unrecordable("is not in the suite", f"Move its fixture into {self._suite.folder}, and run it again.")
        if script_digest(self._scenarios[ran.id].fixture) != script_digest(
            msgspec.json.decode(ran.fixture, type=Fixture)
        ):
            return Unrecordable("has changed since it ran", f"Run it again: {ran.command}")
        return None

    def _record(self, judge: Judge, entry: _Entry, acceptance: Acceptance, *, divided: bool) -> None:
        result = entry.result
        try:
            record(judge, entry.scenario, entry.played, result, self._files.of(entry.scenario))
        except Unrecordable as error:
            if divided or result.verdict not in ("match", "known"):  # a green one needs no record
                acceptance.left_out[result.id] = error
        else:
            if result.record is None and result.verdict in ("match", "known"):
                acceptance.first_records.append(result.id)
            elif result.record and set(result.record.reworded) & set(judge.standing.pinned):
                acceptance.reworded.append(result.id)


def scenarios_named(scenarios: Sequence[ScenarioResult], patterns: Sequence[str]) -> list[ScenarioResult]:
    known = [scenario.id for scenario in scenarios]
    for pattern in patterns:
        if not any(ids.names(pattern, one) for one in known):
            raise ParityError(f"The result has no scenario '{pattern}'.", suggest(pattern, known))
    return [one for one in scenarios if not patterns or any(ids.names(pattern, one.id) for pattern in patterns)]


def withdraw(files: RecordFiles, scenarios: list[Scenario], gap: str, patterns: Sequence[str]) -> list[str]:
    """Leaves unexplained what this gap explains in the named scenarios' records, and returns their ids."""
    named = [one for one in scenarios if any(gap in kept.gaps for kept in files.of(one).values())]
    for pattern in patterns:
        if not any(ids.names(pattern, one.id) for one in named):
            problem = f"No record of '{pattern}' names the gap '{gap}'."
            raise ParityError(problem, suggest(pattern, [one.id for one in named]))
    named = [one for one in named if not patterns or any(ids.names(pattern, one.id) for pattern in patterns)]
    for kept in (each for one in named for each in files.of(one).values()):
        for pair, marks in kept.marks.items():
            begun = {mark._replace(gap=NO_GAP) for mark in marks if mark.gap == gap and mark.path and not mark.sdk}
            kept.marks[pair] = frozenset(begun | {mark for mark in marks if mark.gap != gap})
    return [one.id for one in named]


def _is_news(result: ScenarioResult) -> bool:
    """Not where an SDK has only taken on the other's known fault, which says nothing of other scenarios."""
    return bool(result.unexplained) and not (result.record and "spread" in result.record.gaps.values())


def _copy(result: ScenarioResult) -> ScenarioResult:
    return replace(result, differences=list(map(copy, result.differences)), breaches=list(map(copy, result.breaches)))


def _new_findings(result: ScenarioResult) -> list[Finding]:
    return [finding for finding in result.findings if not finding.gap or finding.basis == "shifted"]


def _explain(results: list[ScenarioResult], gap: str, only: Sequence[str], judge: Judge) -> None:
    """`only` can also take findings from another gap."""
    if only:
        open_to_it = [one for result in results for one in result.findings if one.basis or not one.gap]
        for pattern in only:
            if not any(_is_named(pattern, finding) for finding in open_to_it):
                paths = some(list(dict.fromkeys(finding.path for finding in open_to_it)), 5) or "none"
                raise ParityError(f"--only '{pattern}' matches no finding.", f"Their paths: {paths}.")
        chosen = [one for one in open_to_it if any(_is_named(pattern, one) for pattern in only)]
    else:
        chosen = [one for result in results for one in result.unexplained or _new_findings(result)]
    for finding in chosen:
        if not judge.known.may_explain(gap, finding):
            mend = "Change its `versions` or `fixedBy`, or choose another gap."
            raise ParityError(f"The gap '{gap}' does not hold for the builds that ran.", mend)
        finding.gap, finding.basis = gap, "record"


def _is_named(pattern: str, finding: Finding) -> bool:
    """By its path, which `python:` or `typescript:` before it narrows to the checks that this SDK breaks."""
    sdk, _, path = pattern.partition(":")
    if sdk not in SDK_NAMES:
        return path_matches(pattern, finding.path)
    return isinstance(finding, Breach) and finding.sdk == sdk and path_matches(path, finding.path)


def _narrowed(causes: list[Cause], kept: set[str]) -> list[Cause]:
    return [cause.among(kept) for cause in causes if any(one.id in kept for one in cause.scenarios)]
