"""Plays scenarios ahead of the items that ask for them, so that the runners work side by side and never wait."""

from collections.abc import Sequence

from parity.api.comparing import compare_api
from parity.common.errors import ParityError
from parity.engine import INTERRUPTED, Engine, Setup
from parity.model.result import Result, ScenarioResult, carrier_of
from parity.model.scenario import Scenario
from parity.report.junit import why_left_out
from parity.suite.suite import Suite

# A batch is played to its end, because a runner's deadline would pass while pytest ran other tests.
_BATCH = 1000
# A pytest-xdist worker is not told which items will be its own, but mostly gets them in stretches.
_SHARED_BATCH = 32


class Player:
    """Starts the runners when the first scenario is asked for, and keeps them warm."""

    def __init__(self, setup: Setup, suite: Suite, *, shared: bool) -> None:
        self._setup, self._suite = setup, suite
        self._batch = _SHARED_BATCH if shared else _BATCH
        self._engine: Engine | None = None
        self._fault: ParityError | None = None
        self._expected: Sequence[Scenario] = ()
        self._order: Sequence[Scenario] = ()
        # By identity: fixtures in two folders outside the suite may share an id.
        self._places: dict[int, int] = {}
        self._not_carried: dict[int, list[str]] | None = None
        self._ready: dict[int, ScenarioResult] = {}

    def expect(self, scenarios: Sequence[Scenario]) -> None:
        self._expected = scenarios

    def left_out(self, scenario: Scenario) -> str | None:
        """Why the scenario is not played, if it is not."""
        if self._not_carried is None:
            self._sort_out()
        if not (words := (self._not_carried or {}).get(id(scenario))):
            return None
        # Under --only, a handover is still held to its record up to where the other SDK would go on.
        if self._setup.only and (moved := self._run([scenario]).scenarios):
            self._ready[id(scenario)] = moved[0]
            return None
        carrier = carrier_of(self._setup.provider, self._engine.saver if self._engine else None)
        if not self._order:
            problem = f"Nothing was played: {carrier} can carry none of these scenarios."
            raise ParityError(problem, "Select others, or leave out the --parity-* option that narrows the run.")
        return why_left_out(carrier, words)

    def _sort_out(self) -> None:
        """What an earlier release lacks is known only once its runner has started."""
        if self._fault:
            raise self._fault.with_traceback(None)
        try:
            self._engine = self._engine or Engine(self._setup, self._suite)
            words = self._engine.cannot_carry(self._expected)
        except ParityError as fault:
            self._fault = fault
            raise
        self._not_carried = {id(one): own for one, own in zip(self._expected, words, strict=True) if own}
        self._order = [one for one in self._expected if id(one) not in self._not_carried]
        self._places = {id(scenario): place for place, scenario in enumerate(self._order)}

    def result_of(self, scenario: Scenario) -> ScenarioResult:
        if id(scenario) not in self._ready:
            if self._fault:
                raise self._fault.with_traceback(None)
            # Asked for a second time, as by a plugin that reruns tests, it is played alone.
            start = self._places.pop(id(scenario), len(self._order)) + 1
            ahead = self._order[start : start + self._batch - 1]
            try:
                self._play([scenario, *(one for one in ahead if self._places.pop(id(one), None) is not None)])
            except ParityError as fault:
                self._fault = fault
                raise
        return self._ready.pop(id(scenario))

    def api(self) -> Result:
        """A result that holds only the public names."""
        self._engine = self._engine or Engine(self._setup, self._suite)
        result = self._engine.result([])
        result.api = compare_api(self._engine, ())
        return result

    def close(self) -> None:
        if self._engine:
            self._engine.close()

    def _play(self, scenarios: list[Scenario]) -> None:
        self._ready.update(zip(map(id, scenarios), self._run(scenarios).scenarios, strict=True))

    def _run(self, scenarios: list[Scenario]) -> Result:
        self._engine = self._engine or Engine(self._setup, self._suite)
        result = self._engine.run(scenarios)
        if result.stopped == INTERRUPTED:
            raise KeyboardInterrupt
        if result.stopped:
            raise ParityError(result.stopped, "No further scenario is played.")
        return result
