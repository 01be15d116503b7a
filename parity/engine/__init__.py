"""Load, provision, run, judge: what every command that plays scenarios goes through."""

import os
import shlex
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from parity.common.errors import ParityError
from parity.common.files import as_text
from parity.engine import one_gap, reproduce
from parity.engine.jobs import jobs_for
from parity.engine.serving import served
from parity.judge.repeats import note_repeat
from parity.judge.verdict import Judge, Judged, verdict_of
from parity.model.handover import handover_in
from parity.model.ids import Claims, file_id
from parity.model.result import FORMAT, GREEN, Result, ScenarioResult, TargetInfo
from parity.model.scenario import Scenario
from parity.model.sdks import OTHER, SDK_NAMES, SDKS, Sdk
from parity.model.target import Target
from parity.runners.pool import Pool
from parity.runners.protocol import TIMEOUT_SECONDS, Player, Reply
from parity.runners.script import script_of
from parity.strands.conventions import STRANDS
from parity.strands.releases import left_out, no_older_than_it_is
from parity.suite.consistency import behaviour_claims
from parity.suite.records import RecordStore
from parity.suite.suite import Suite
from parity.targets import Lock, provision, provision_all
from parity.targets.spec import exact_version

if TYPE_CHECKING:
    from parity.engine.hints import Hints
    from parity.engine.saved_by import Upgrade

INTERRUPTED = "The run was interrupted."
_UNHELD = """\
{sdk} differs from its record at {path} without a provider, and the scenario has no record through {provider}.
Run it without --provider to see the change."""
_PLAYED_AGAIN = ("diverged", "failed", "fixed", "changed")
# A runner takes about as long to start as to play this many scenarios, so fewer are not worth another.
# Python's are forks, which import nothing.
_SCENARIOS_PER_RUNNER: dict[Sdk, int] = {"python": 15, "typescript": 1500}


@dataclass(frozen=True)
class Setup:
    """What to play on and how to judge, as the command line gives it."""

    matrix: Path | None = None
    specs: dict[Sdk, str] = field(default_factory=dict)
    counts_as: dict[Sdk, str] = field(default_factory=dict)
    runners: dict[Sdk, list[str]] = field(default_factory=dict)  # a command to use instead of the bundled runner
    gaps: bool = True
    provider: str | None = None
    timeout: float = TIMEOUT_SECONDS
    jobs: int | None = None
    only: Sdk | None = None  # the other SDK is not played: its records stand in for it
    without_gap: str | None = None
    saved_by: tuple[Sdk, str] | None = None  # the one SDK to play, and the build of it that saves

    def __post_init__(self) -> None:
        if self.without_gap and not self.gaps:
            raise ParityError("--no-gaps already leaves every gap unexplained.", "Give it or --without-gap, not both.")
        for sdk in sorted(self.specs.keys() & self.runners.keys()):
            problem = f"--runner {sdk}=... brings its own build, so the one that --{sdk} names would not be played."
            raise ParityError(problem, "Give one of them.")
        if self.saved_by:
            self._check_saved_by(self.saved_by[0])
        if not self.only:
            return
        if (other := OTHER[self.only]) in {*self.specs, *self.counts_as, *self.runners}:
            problem = f"--only {self.only} does not play {SDK_NAMES[other]}, and its records are of the pinned release."
            raise ParityError(problem, "Leave out --only, or the options that choose a build of the other SDK.")
        if self.provider:
            problem = f"Through {self.provider}, records keep only digests of the requests, too little to compare with."
            raise ParityError(problem, "Leave out --only.")

    def _check_saved_by(self, sdk: Sdk) -> None:
        if self.only:
            raise ParityError("--only goes by the records, which --saved-by does not use.", "Leave one of them out.")
        if (other := OTHER[sdk]) in {*self.specs, *self.counts_as, *self.runners}:
            problem = f"--saved-by {sdk}=... does not play {SDK_NAMES[other]}."
            raise ParityError(problem, "Leave out the options that choose a build of it.")

    def cannot_carry(self, scenario: Scenario) -> list[str]:
        """The words of a scenario that `provider` has no way to say, or that take both SDKs. A run leaves it out."""
        if self.only and handover_in(scenario.fixture) is not None:
            return ["a handover"]
        if not self.provider or scenario.fixture.agent.provider:
            return []
        from parity.wire.providers import lacks

        return sorted({word for _, word in lacks(self.provider, script_of(scenario.fixture))})


def saved_by_in(given: Sequence[str]) -> tuple[Sdk, str] | None:
    """From the values of the option."""
    if len(given) > 1:
        raise ParityError("--saved-by is given twice.", "Make a run for each, or use: parity sweep --saved-by")
    for name, _, spec in (one.partition("=") for one in given):
        if name not in SDKS or not spec.strip():
            mend = "Write python=VERSION or typescript=VERSION, such as python=1.54.0."
            raise ParityError(f"--saved-by '{given[0]}' names no build of an SDK.", mend)
        return SDKS[SDKS.index(name)], spec
    return None


def grow_for(scenarios: int, pool: Pool, most: int | None = None) -> None:
    """Starts as many runners as are worth starting, up to `most` or one a core for each SDK."""
    most = most or (len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()) or 1
    for sdk in pool.sdks:
        pool.grow(sdk, min(most, scenarios // _SCENARIOS_PER_RUNNER[sdk]))


def replies_to(
    scenarios: Sequence[Scenario], pool: Player, provider: str | None = None, saver: Player | None = None
) -> Iterator[tuple[int, dict[Sdk, Reply]]]:
    """As `Pool.play`, through each fixture's own provider if it names one, or else through the one given.

    A pool of one SDK needs a `saver` for a handover: the build whose files it goes on from.
    """
    jobs = jobs_for(scenarios, pool.targets)
    if any("handover" in job.needs for job in jobs):
        from parity.engine.handover import Handover

        pool = Handover(pool, saver)
    pool = served(pool, jobs)
    providers = [scenario.fixture.agent.provider or provider for scenario in scenarios]
    if not any(providers):
        return pool.play(jobs)
    from parity.engine import on_the_wire

    return on_the_wire.play(pool, jobs, providers)


class Engine:
    """Starts the runners at once, so that they import their SDKs while the caller loads fixtures."""

    def __init__(self, setup: Setup, suite: Suite | None = None, *, records: bool = True) -> None:
        self._started = time.time()
        self.setup = setup
        self.suite = suite or Suite(setup.matrix)
        self.lock = Lock(self.suite.path)
        alone = setup.saved_by[0] if setup.saved_by else setup.only
        played = [alone] if alone else SDKS
        self._unplayed = {OTHER[setup.only]: self._as_recorded(OTHER[setup.only])} if setup.only else {}
        specs = {sdk: (self.suite.targets | setup.specs)[sdk] for sdk in played if sdk not in setup.runners}
        # Only a checkout can hold a fix, and finding the references means reading the whole matrix first.
        fix_refs = {} if all(map(exact_version, specs.values())) else self.suite.fix_refs
        provisioned = provision_all(specs, setup.counts_as, fix_refs, self.lock)
        self.targets = {sdk: provisioned.get(sdk) or Target(sdk, TargetInfo(""), setup.runners[sdk]) for sdk in played}
        self._earlier = provision(*setup.saved_by, lock=self.lock) if setup.saved_by else None
        self.pool = Pool(self.targets, setup.timeout)
        self._saver = self._earlier and Pool({self._earlier.sdk: self._earlier}, setup.timeout)
        # A third SDK is tried with its own runner and --no-gaps, and the records are not of it.
        wanted = setup.only or (records and (setup.gaps or not setup.runners))
        self.records = RecordStore([setup.provider]) if wanted else None

    def _as_recorded(self, sdk: Sdk) -> TargetInfo:
        if not (release := exact_version(self.suite.targets[sdk].strip())):
            problem = f"{self.suite.path} pins no release of {SDK_NAMES[sdk]}, so its records are of no known version."
            raise ParityError(problem, "Give an exact version under `targets`, or leave out --only.")
        if earlier := self.lock.recorded_instead(sdk, release):
            problem = f"The records are of {SDK_NAMES[sdk]} {earlier[0]}, but {self.suite.path} now pins {release}."
            raise ParityError(problem, "Run it without --only, and accept that run.")
        return TargetInfo(release, spec=release)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.pool.close()
        if self._saver:
            self._saver.close()

    @cached_property
    def builds(self) -> dict[Sdk, TargetInfo]:
        played = {
            sdk: TargetInfo(self.pool.hello(sdk).version, counts_as=self.setup.counts_as.get(sdk))
            if sdk in self.setup.runners
            else target.info
            for sdk, target in self.targets.items()
        }
        for sdk, build in played.items():
            if not build.is_release and left_out({sdk: build}):
                played[sdk] = no_older_than_it_is(sdk, build, self.pool.hello(sdk).capabilities)
        builds = played | self._unplayed
        return {sdk: builds[sdk] for sdk in SDKS if sdk in builds}

    @property
    def saver(self) -> TargetInfo | None:
        """The build that --saved-by names."""
        return self._earlier.info if self._earlier else None

    @cached_property
    def judge(self) -> Judge:
        from parity.engine.judging import judge_for

        unnamed = [sdk for sdk in SDKS if sdk not in self.setup.specs and sdk not in self.setup.runners]
        return judge_for(
            self.suite, self.builds, unnamed, self.setup.provider, gaps=self.setup.gaps, only=self.setup.only
        )

    def play(self, scenarios: Sequence[Scenario], pool: Pool | None = None) -> Iterator[tuple[int, ScenarioResult]]:
        """Plays each scenario once, and yields its index and result as they finish."""
        return ((index, judged.result) for index, judged in self.judged(scenarios, pool))

    def judged(self, scenarios: Sequence[Scenario], pool: Pool | None = None) -> Iterator[tuple[int, Judged]]:
        """As `play`, for a caller that also needs the decoded outcomes."""
        pool = pool or self.pool
        grow_for(len(scenarios), pool, self.setup.jobs)
        claims = self._claims
        played = self._upgraded(scenarios, self._saver, pool) if self._saver else self._compared(scenarios, pool)
        for index, judged in played:
            scenario, result = scenarios[index], judged.result
            result.command = reproduce.command_for(scenario, self.options)
            if scenario.in_suite:
                result.behaviours = claims.of(scenario.id)
                result.file = f"{self.suite.folder.name}/{file_id(scenario.id)}.json"
            else:
                result.file = as_text(scenario.relative_path)
            yield index, judged

    def _compared(self, scenarios: Sequence[Scenario], pool: Pool) -> Iterator[tuple[int, Judged]]:
        judge = self.judge
        for index, replies in replies_to(scenarios, pool, self.setup.provider):
            scenario = scenarios[index]
            judged = judge.judged(scenario, replies, self.records.of(scenario) if self.records else None)
            judged.result.seconds = round(max(reply.seconds for reply in replies.values()), 3)
            yield index, judged

    def _upgraded(self, scenarios: Sequence[Scenario], old: Pool, new: Pool) -> Iterator[tuple[int, Judged]]:
        from parity.engine.saved_by import Plays, alone, handed

        provider = self.setup.provider
        each_alone = [alone(scenarios, pool, provider) for pool in (new, old)]
        for index, plays in enumerate(map(Plays, handed(scenarios, old, new, provider), *each_alone)):
            judged = self._upgrade.judged(scenarios[index], plays)
            judged.result.seconds = round(plays.handed.seconds, 3)
            yield index, judged

    @cached_property
    def _upgrade(self) -> "Upgrade":
        from parity.engine.saved_by import Upgrade

        ((sdk, build),) = self.builds.items()
        return Upgrade(sdk, self.saver or build, build, list(self.judge.known.all.values()))

    def cannot_carry(self, scenarios: Sequence[Scenario]) -> list[list[str]]:
        """For each scenario, the words for which a run leaves it out."""
        words = list(map(self.setup.cannot_carry, scenarios))
        if not self._saver:
            return words
        from parity.engine.saved_by import lacked_by

        return [own + lacked for own, lacked in zip(words, lacked_by(self._saver, scenarios), strict=True)]

    def repeat(self, scenarios: Sequence[Scenario], results: Sequence[ScenarioResult]) -> None:
        """Plays the scenarios again in fresh runners, and marks as flaky each result that they do not repeat."""
        with Pool(self.targets, self.setup.timeout, like=self.pool) as fresh:
            for index, again in self.play(scenarios, fresh):
                note_repeat(STRANDS, scenarios[index].fixture, results[index], again)

    def run(
        self,
        scenarios: Sequence[Scenario],
        repeats: int = 1,
        on_judged: Callable[[Judged], object] | None = None,
    ) -> Result:
        """Plays everything `repeats` times, and a new finding at least twice. Keeps what finished if it is stopped."""
        from parity.common.progress import counted

        sorted_out = list(zip(scenarios, self.cannot_carry(scenarios), strict=True))
        not_carried = {one.id: words for one, words in sorted_out if words}
        scenarios = [one for one, words in sorted_out if not words]
        finished: dict[int, ScenarioResult] = {}
        stopped, halves = None, []
        try:
            halves = list(self._moved_before_a_handover([one for one, words in sorted_out if words]))
            for index, judged in counted(self.judged(scenarios), len(scenarios), "Playing"):
                finished[index] = judged.result
                if on_judged:
                    on_judged(judged)
            for _ in range(max(repeats - 1, 1)):
                doubted = [i for i, one in finished.items() if one.verdict in _PLAYED_AGAIN]
                again = [i for i, one in finished.items() if one.verdict != "error"] if repeats > 1 else doubted
                if again:
                    self.repeat([scenarios[index] for index in again], [finished[index] for index in again])
            self._hold_without_the_provider([(scenarios[index], one) for index, one in finished.items()])
        except KeyboardInterrupt:
            stopped = INTERRUPTED
        except ParityError as error:
            stopped = str(error)
        for half in halves:
            del not_carried[half.id]
        result = self.result([*(finished[index] for index in sorted(finished)), *halves])
        result.planned, result.stopped, result.not_carried = len(scenarios) + len(halves), stopped, not_carried
        return result

    def _moved_before_a_handover(self, uncarried: Sequence[Scenario]) -> Iterator[ScenarioResult]:
        if not (uncarried and (sdk := self.setup.only) and self.records):
            return
        from parity.judge.own_half import unless_as_recorded

        for index, replies in replies_to(uncarried, self.pool):
            scenario = uncarried[index]
            record = self.records.of(scenario).get(None)
            if result := unless_as_recorded(self.judge, scenario, sdk, replies[sdk], record):
                result.command = reproduce.command_for(scenario, self.options)
                yield result

    def _hold_without_the_provider(self, played: Sequence[tuple[Scenario, ScenarioResult]]) -> None:
        """Where a scenario has no record through the provider, a build that has moved must not pass for that."""
        if not (self.setup.provider and self.records) or self._saver or len(self.judge.standing.pinned) == len(SDKS):
            return
        unheld = [(one, ran) for one, ran in played if ran.verdict in GREEN and not ran.record]
        unheld = [(one, ran) for one, ran in unheld if None in self.records.of(one)]
        judge = replace(self.judge, provider=None)
        for index, replies in replies_to([one for one, _ in unheld], self.pool):
            scenario, ran = unheld[index]
            plain = judge.judge(scenario, replies, self.records.of(scenario))
            ran.errors = plain.errors | {
                move.sdk: _UNHELD.format(sdk=SDK_NAMES[move.sdk], path=move.path, provider=self.setup.provider)
                for move in reversed(plain.record.moves if plain.record else [])
            }
            ran.verdict = verdict_of(ran)

    def result(self, scenarios: list[ScenarioResult]) -> Result:
        for scenario in scenarios:
            if scenario.unexplained and scenario.verdict != "error" and not scenario.saved_by:
                self.hints.add_to(scenario)
            elif scenario.record and scenario.record.has_leftovers:
                self.hints.refile(scenario)
            if self.setup.without_gap:
                one_gap.unexplain(self.setup.without_gap, scenario)
        return Result(
            FORMAT,
            self.builds,
            scenarios,
            started=time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(self._started)),
            seconds=round(time.time() - self._started, 2),
            command=as_text(shlex.join(["parity", "run", *self.options])),
            suite=self.suite.name,
            planned=len(scenarios),
            dependency_drift=self.lock.drift(self.builds, self.suite.targets),
            provider=self.setup.provider,
            only=self.setup.only,
            saved_by=self.saver,
            without_gap=self.setup.without_gap,
            build_options=list(map(as_text, reproduce.build_options(self.setup, self.builds, self.suite.targets))),
            gaps_applied=self.setup.gaps,
            active_gaps=list((self._upgrade if self._saver else self.judge).known.gaps),
            pinned=list(self.judge.standing.pinned),
            older=list(self.judge.standing.older),
            matrix=self.suite.matrix,
        )

    @cached_property
    def options(self) -> list[str]:
        """The options that make another run play on the same builds and judge alike."""
        exact = (self._earlier.sdk, self._earlier.info.spec) if self._earlier else None
        return reproduce.options_for(replace(self.setup, saved_by=exact), self.builds, self.suite.targets)

    @cached_property
    def hints(self) -> "Hints":
        from parity.engine.hints import Hints

        return Hints.of(self.suite)

    @cached_property
    def _claims(self) -> Claims[str]:
        return behaviour_claims(self.suite)
