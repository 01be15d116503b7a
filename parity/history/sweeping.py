"""Plays scenarios on many releases of one SDK, installing some while others play."""

import os
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor, as_completed
from hashlib import sha256
from pathlib import Path

from parity.common.errors import ParityError
from parity.engine import Setup, replies_to
from parity.engine.judging import judge_for
from parity.engine.reproduce import command_for
from parity.history.gap_watch import GapWatch
from parity.history.kept_replies import KeptReplies, job_key, runner_digest
from parity.history.sweep_record import Behaviour, Cell, Column, GapRow, ScenarioRow, Sweep
from parity.judge.recording import record_digest
from parity.judge.verdict import Judge
from parity.model.equality import canonical
from parity.model.handover import handover_in
from parity.model.record import Records
from parity.model.result import ScenarioResult, Shard
from parity.model.scenario import Scenario
from parity.model.sdks import OTHER, SDKS, Sdk
from parity.model.target import Target
from parity.report.text import describe
from parity.runners.pool import Pool
from parity.runners.protocol import Reply
from parity.strands.capabilities import job_for
from parity.strands.conventions import STRANDS
from parity.strands.releases import left_out
from parity.suite.consistency import behaviour_claims
from parity.suite.records import RecordStore
from parity.suite.suite import Suite
from parity.targets import Lock, provision

# Each release is one runner or installer at a time, and one more than there are cores covers waits for the network.
_MOST_WORKERS = 8


class Sweeper(ABC):
    """What every kind of sweep does around its columns."""

    saved_by = False
    _against: Target

    def __init__(self, setup: Setup, suite: Suite, scenarios: Sequence[Scenario], sdk: Sdk, kept: Path) -> None:
        self._setup, self._suite, self._sdk, self._kept = setup, suite, sdk, kept
        self._scenarios = [scenario for scenario in scenarios if self._can_play(scenario)]
        self._left_out = [scenario.id for scenario in scenarios if not self._can_play(scenario)]
        if not self._scenarios:
            raise ParityError("This sweep can play none of these scenarios.", "Use `parity run`, or select others.")
        self._keys = {scenario.id: job_key(job_for(scenario.fixture)) for scenario in self._scenarios}
        self._lock = Lock(suite.path)
        self._records: dict[str, Records] = {}
        self._gap_rows: list[GapRow] = []
        self._stopped = threading.Event()

    @abstractmethod
    def _can_play(self, scenario: Scenario) -> bool: ...

    @abstractmethod
    def _prepare(self) -> None:
        """Plays what every column needs."""

    @abstractmethod
    def _column_of(self, version: str, target: Target) -> Column: ...

    def sweep(self, versions: list[str], shard: Shard | None, tell: Callable[[Sweep, Column], None]) -> Sweep:
        """Keeps the releases that finished if it is interrupted."""
        started = time.time()
        self._prepare()
        sweep = self._planned(versions, shard)
        with ThreadPoolExecutor(self._setup.jobs or min((os.cpu_count() or 1) + 1, _MOST_WORKERS)) as workers:
            try:
                for finished in as_completed([workers.submit(self._column, version) for version in sweep.planned]):
                    sweep.columns.append(finished.result())
                    tell(sweep, sweep.columns[-1])
            except KeyboardInterrupt:
                pass
            finally:
                self._stopped.set()
                workers.shutdown(cancel_futures=True)
        sweep.columns.sort(key=lambda column: versions.index(column.version))
        sweep.started = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(started))
        sweep.seconds = round(time.time() - started, 1)
        return sweep

    def _planned(self, versions: list[str], shard: Shard | None) -> Sweep:
        fixtures = [(scenario.id, scenario.fixture) for scenario in self._scenarios]
        records = [record_digest(one[None]) for one in self._records.values() if one]
        plan = canonical([fixtures, self._suite.matrix, records, [runner_digest(sdk) for sdk in SDKS]])
        options = ["--matrix", str(self._setup.matrix)] if self._setup.matrix else []
        return Sweep(
            format=2,
            sdk=self._sdk,
            releases=versions,
            against=self._against.info,
            plan=sha256(plan).hexdigest()[:16],
            scenarios={one.id: ScenarioRow(one.fixture.title, command_for(one, options)) for one in self._scenarios},
            behaviours=list(_behaviours(self._suite, self._scenarios)),
            gaps=self._gap_rows,
            shard=shard,
            saved_by=self.saved_by,
            left_out=self._left_out,
        )

    def _column(self, version: str) -> Column:
        try:
            return self._column_of(version, provision(self._sdk, version, lock=self._lock))
        except ParityError as error:
            cells = dict.fromkeys(self._keys, Cell("error", "The release could not be played."))
            return Column(version, None, str(error), cells, {row.id: "unknown" for row in self._gap_rows})

    def _check_stopped(self) -> None:
        if self._stopped.is_set():
            raise CancelledError


class ReleaseSweeper(Sweeper):
    """Judges each release by itself, and looks for gaps against the other SDK."""

    def __init__(self, setup: Setup, suite: Suite, scenarios: Sequence[Scenario], sdk: Sdk, kept: Path) -> None:
        super().__init__(setup, suite, scenarios, sdk, kept)
        store = RecordStore([None])
        self._records = {scenario.id: store.of(scenario) for scenario in self._scenarios}
        self._watch = GapWatch(suite, self._scenarios, self._records, sdk)
        self._gap_rows = self._watch.rows
        self._other = OTHER[sdk]
        spec = (suite.targets | setup.specs)[self._other]
        self._against = provision(self._other, spec, fix_refs=suite.fix_refs[self._other], lock=self._lock)
        self._other_replies: dict[str, Reply] = {}

    def _can_play(self, scenario: Scenario) -> bool:
        return handover_in(scenario.fixture) is None

    def _prepare(self) -> None:
        self._other_replies = self._played(self._against, self._watch.scenarios, Judge(STRANDS))[0]

    def _column_of(self, version: str, target: Target) -> Column:
        builds = {self._other: self._against.info, self._sdk: target.info}
        judge = judge_for(self._suite, builds)
        replies, results = self._played(target, self._scenarios, judge)
        # Since the pinned release, a known check that breaks in another way is news.
        for result in () if self._sdk in judge.standing.older else results.values():
            for breach in (one for one in result.breaches if one.basis == "shifted"):
                breach.gap = None
        both = {one: {self._sdk: replies[one], self._other: reply} for one, reply in self._other_replies.items()}
        return Column(
            version,
            target.info,
            scenarios={one.id: cell_of(results[one.id], one.fixture.has_expectations) for one in self._scenarios},
            gaps=self._watch.states(results, both, left_out(builds)),
        )

    def _played(
        self, target: Target, scenarios: Sequence[Scenario], judge: Judge
    ) -> tuple[dict[str, Reply], dict[str, ScenarioResult]]:
        """Each scenario's reply and its result on this SDK alone. Plays only those with no reply kept."""

        def judged(scenario: Scenario, reply: Reply) -> ScenarioResult:
            result = judge.judge(scenario, {target.sdk: reply})
            # Here a record only says which gap explains a broken check.
            return (
                judge.judge(scenario, {target.sdk: reply}, self._records[scenario.id]) if result.unexplained else result
            )

        store = KeptReplies(self._kept, target)
        kept = store.read()
        replies = {one.id: kept[self._keys[one.id]] for one in scenarios if self._keys[one.id] in kept}
        results = {one.id: judged(one, replies[one.id]) for one in scenarios if one.id in replies}
        if new := [scenario for scenario in scenarios if scenario.id not in replies]:
            with Pool({target.sdk: target}, self._setup.timeout) as pool:
                for scenario, reply in self._replies(pool, new):
                    replies[scenario.id], results[scenario.id] = reply, judged(scenario, reply)
                # A check that breaks only now and then would be drawn as a regression that came and went.
                doubted = [one for one in new if results[one.id].outcomes and results[one.id].breaches]
                for scenario, reply in self._replies(pool, doubted):
                    if not judged(scenario, reply).breaches:
                        results[scenario.id].errors[target.sdk] = "It broke a check once, but not when repeated."
            store.write(kept | {self._keys[one.id]: replies[one.id] for one in new if not results[one.id].errors})
        return replies, results

    def _replies(self, pool: Pool, scenarios: Sequence[Scenario]) -> Iterator[tuple[Scenario, Reply]]:
        for index, replies in replies_to(scenarios, pool):
            self._check_stopped()
            yield scenarios[index], next(iter(replies.values()))


def cell_of(result: ScenarioResult, checked: bool) -> Cell:
    if result.errors:
        return Cell("error", "".join(result.errors.values()))
    if not result.outcomes:
        return Cell("unsupported", f"Lacks {', '.join(breach.actual for breach in result.breaches)}")
    if result.breaches:
        first = (result.unexplained or result.findings)[0]
        return Cell("breaks", describe(first, 80), first.gap)
    return Cell("holds" if checked else "unchecked")


def _behaviours(suite: Suite, scenarios: Sequence[Scenario]) -> Iterator[Behaviour]:
    """Those that claim any of the scenarios, and then a row for each scenario that none claims."""
    claims = behaviour_claims(suite)
    rows = {
        f"{feature.id}/{behaviour.id}": Behaviour(feature.title, f"{feature.id}/{behaviour.id}", behaviour.title, [])
        for feature in suite.matrix.features
        for behaviour in feature.behaviours
    }
    unclaimed = []
    for scenario in scenarios:
        if not (owners := claims.of(scenario.id) if scenario.in_suite else []):
            unclaimed.append(Behaviour("Other scenarios", scenario.id, scenario.fixture.title, [scenario.id]))
        for owner in owners:
            rows[owner].scenarios.append(scenario.id)
    yield from (row for row in rows.values() if row.scenarios)
    yield from unclaimed
