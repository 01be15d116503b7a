"""Compares each build with the pinned release of the same SDK, and names the changes that the suite already shows."""

from collections import Counter
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial

from msgspec import structs

from parity.common.errors import ParityError
from parity.engine import Engine, replies_to
from parity.fuzz.trial import Shrink, Trait, Trial
from parity.judge.conventions import MalformedOutcome
from parity.judge.expectations import script_faults
from parity.judge.handover import without_knock_on
from parity.judge.likeness import fixture_words, likeness, place_of, traits_of
from parity.judge.moves import moves_between, one_of_each_kind
from parity.model.equality import canonical
from parity.model.findings import step_of
from parity.model.fixture import Fixture
from parity.model.outcome import Outcome
from parity.model.result import AgainstRecord, Move, ScenarioResult, Search
from parity.model.scenario import Scenario
from parity.model.sdks import SDK_NAMES, SDKS, Sdk
from parity.report.moves_text import move_in_words
from parity.runners.pool import Pool
from parity.runners.protocol import Reply
from parity.strands.conventions import STRANDS
from parity.strands.releases import left_out
from parity.suite.records import RecordStore

_REPEATS = 5  # on each build, before shrinking and again in fresh runners
_MORE_REPEATS = (55, 80, 160)  # for a change that came only some of the time
_SHOWINGS = 8  # of such a change. A race on both builds falls on one of them that often once in 256 times
_ALIKE = 0.6  # the likeness from which two findings are one
_TRIED = 5  # the most scenarios of the suite that are shrunk to compare with one change
_CONTROL_FLOW = ("setupError", "error", "toolRuns", "modelCalls", "interrupts", "pending/activated")


class AgainstPinned:
    def __init__(self, engine: Engine, pinned: Engine, tally: Search, suite: Sequence[Scenario]) -> None:
        self._engine, self._pinned, self._tally, self._suite = engine, pinned, tally, suite
        self._left_out = {*left_out(engine.builds), *left_out(pinned.builds)}
        self._seen: list[tuple[set[str], set[Trait]]] = []  # each shrunk scenario's words, and the traits of its moves
        self._found: list[Trial] = []
        tally.pinned = pinned.builds

    def trials(self, fixtures: Sequence[Fixture], pools: Sequence[Pool] = ()) -> Iterator[tuple[int, Trial]]:
        scenarios = [Scenario("generated", fixture) for fixture in fixtures]
        pools = pools or (self._pinned.pool, self._engine.pool)
        before, after = {}, {}
        plays = (replies_to(scenarios, pool, self._engine.setup.provider) for pool in pools)
        for (i, old), (j, new) in zip(*plays, strict=True):
            before[i], after[j] = old, new
            for index in {i, j} & before.keys() & after.keys():
                yield index, self._compared(fixtures[index], before.pop(index), after.pop(index))

    def _compared(self, fixture: Fixture, before: dict[Sdk, Reply], after: dict[Sdk, Reply]) -> Trial:
        moves: list[Move] = []
        trial = Trial(fixture, moves)
        for sdk in SDKS:
            old, new = (_outcome(fixture, sdk, replies[sdk]) for replies in (before, after))
            if before[sdk].lacks != after[sdk].lacks:
                moves.append(Move(sdk, "/lacks", list(before[sdk].lacks), list(after[sdk].lacks)))
            elif old and new:
                moves += moves_between(STRANDS, sdk, old, new, self._left_out, fixture)[0]
                trial.outcomes[sdk] = old
                trial.left_script |= any(script_faults(old, sdk))
            elif old:
                trial.errors[sdk] = after[sdk].error or "Its outcome is malformed."
        moves[:] = without_knock_on(fixture, moves)
        return trial

    def findings(self, batch: Sequence[Trial], shrink: Shrink) -> Iterator[Trial]:
        uncompared = sum(len(trial.outcomes) < len(SDKS) and not (trial.evidence or trial.errors) for trial in batch)
        self._tally.uncompared += uncompared
        if uncompared == len(batch):
            raise ParityError("The pinned releases could play none of these scenarios.", "See why with: parity run")
        for trial in sorted(batch, key=lambda trial: (trial.left_script, len(trial.evidence))):
            if trial.evidence and not self._news(trial):
                self._tally.passed_over += 1
            elif trial.evidence and not self._repeated(trial).evidence:
                self._tally.unconfirmed += 1
            pursued: set[Trait] = set()
            while trait := next((one for one in self._news(trial) if one not in pursued), None):
                pursued.add(trait)
                smallest = self._repeated(shrink(trial, partial(Trial.shows, trait=trait)))
                yield from self._judged(smallest if smallest.shows(trait) else trial, trait, shrink)

    def _news(self, trial: Trial) -> list[Trait]:
        """The traits of its moves, but for those that were seen in a scenario whose words it has too."""
        words = _words(trial) if trial.evidence else set()
        return _unaccounted(trial, {trait for needed, traits in self._seen if needed <= words for trait in traits})

    def _repeated(self, trial: Trial, pools: Sequence[Pool] = ()) -> Trial:
        """Keeps the moves that come every time, or else often while the pinned release never varies.

        A script that races moves on one build too.
        """
        shown: Counter[bytes] = Counter()
        steady = set(trial.outcomes)

        def play(times: int) -> None:
            for _, again in self.trials([trial.fixture] * times, pools):
                shown.update({_origin(move) for move in _moves(again)})
                steady.intersection_update([sdk for sdk in steady if _is_as_before(sdk, trial, again)])

        play(_REPEATS)
        kept = {origin for origin, times in shown.items() if times == _REPEATS}
        doubted = [move for move in _moves(trial) if _origin(move) not in kept]
        for times in _MORE_REPEATS:
            if not any(move.sdk in steady and shown[_origin(move)] < _SHOWINGS for move in doubted):
                break
            play(times)
            doubted = [move for move in doubted if shown[_origin(move)]]
        kept |= {_origin(move) for move in doubted if move.sdk in steady and shown[_origin(move)] >= _SHOWINGS}
        trial.evidence = [move for move in _moves(trial) if _origin(move) in kept]
        return trial

    def _judged(self, smallest: Trial, trait: Trait, shrink: Shrink) -> Iterator[Trial]:
        keeps: Callable[[Trial], bool] = partial(Trial.shows, trait=trait)
        self._seen.append((_words(smallest), _all_traits(smallest)))
        # A diverted run differs in countless ways, so only the plainest scenario that is diverted is judged.
        if (diverted := _diverted_like(smallest, trait[0]))(smallest):
            plainest = self._repeated(shrink(smallest, diverted))
            smallest, keeps = (plainest, diverted) if diverted(plainest) else (smallest, keeps)
            self._seen.append((_words(smallest), _all_traits(smallest)))
        if scenario := self._showing(smallest, keeps, shrink):
            move = _moves(smallest)[0]
            self._tally.shown.setdefault(f"{SDK_NAMES[move.sdk]} {move_in_words(move)}", scenario)
        elif not any(_alike(smallest, other) for other in self._found):
            self._found.append(smallest)
            yield smallest

    def _showing(self, smallest: Trial, keeps: Callable[[Trial], bool], shrink: Shrink) -> str | None:
        """A scenario of the suite with the same change: the same moves, set off by no word that this one lacks."""
        alike = {name: trial for name, trial in self._moved_in_suite.items() if keeps(trial)}
        words, traits = _words(smallest), _all_traits(smallest)
        if _unaccounted(smallest, set().union(*map(_all_traits, self._moved_in_suite.values()))):
            return None
        nearest = sorted(
            alike, key=lambda name: (len(traits - _all_traits(alike[name])), len(_words(alike[name]) ^ words))
        )
        return next((name for name in nearest[:_TRIED] if _words(shrink(alike[name], keeps)) <= words), None)

    @cached_property
    def _moved_in_suite(self) -> dict[str, Trial]:
        records = RecordStore([None])
        recorded = [scenario for scenario in self._suite if records.of(scenario)]
        moved = {index: trial for index, trial in self.trials([one.fixture for one in recorded]) if trial.evidence}
        return {recorded[index].id: moved[index] for index in sorted(moved)}

    def results(self, found: Sequence[Trial], save: Callable[[Trial], Scenario]) -> list[ScenarioResult]:
        timeout, results = self._engine.setup.timeout, []
        with Pool(self._pinned.targets, timeout) as old, Pool(self._engine.targets, timeout) as new:
            for trial in found:
                if not trial.errors:
                    if not self._repeated(trial, (old, new)).evidence:
                        continue
                elif not any(dict(self.trials([trial.fixture], (old, new)))[0].errors for _ in range(_REPEATS)):
                    continue
                [(_, result)] = self._engine.play([save(trial)])
                # Where the two SDKs differ from each other is not this comparison's business.
                result = structs.replace(result, differences=[], breaches=[], fixed=[], errors=trial.errors)
                result.verdict = "error" if trial.errors else "changed"
                result.record = AgainstRecord(moves=one_of_each_kind(_moves(trial)))
                replay = f"parity fuzz --against-pinned --seed={self._tally.seed}"
                result.command = result.command.replace("parity run", replay, 1)
                results.append(result)
        return results


def _outcome(fixture: Fixture, sdk: Sdk, reply: Reply) -> Outcome | None:
    with suppress(MalformedOutcome):
        if reply.error is None and not reply.lacks:
            return STRANDS.masked(fixture, STRANDS.read(reply.outcome, sdk, fixture))
    return None


def _is_as_before(sdk: Sdk, first: Trial, again: Trial) -> bool:
    """Of the pinned release."""
    return sdk in again.outcomes and not moves_between(STRANDS, sdk, first.outcomes[sdk], again.outcomes[sdk])[0]


def _moves(trial: Trial) -> list[Move]:
    return [one for one in trial.evidence if isinstance(one, Move)]


def _origin(move: Move) -> bytes:
    """Without the new value: a build that puts a random one where the pinned release had a fixed one has moved."""
    return canonical(structs.replace(move, after=None))


def _words(trial: Trial) -> set[str]:
    """A turn of plain text only ends the loop, and sets nothing off."""
    return set(fixture_words(trial.data)) - {"/model", "/model/text"}


def _diverted_like(first: Trial, sdk: str) -> Callable[[Trial], bool]:
    """The earliest move must stay too, or a cut that sets off another change would pass this one off as that."""
    own = (move for move in _moves(first) if move.sdk == sdk)
    earliest = first.traits(min(own, key=lambda move: (step_of(move.path), "/hookEvents" not in move.path)))[0]
    return lambda trial: (
        trial.shows(earliest)
        and any(move.sdk == sdk and place_of(move.path) in _CONTROL_FLOW for move in _moves(trial))
    )


def _all_traits(trial: Trial) -> set[Trait]:
    return {trait for move in trial.evidence for trait in trial.traits(move)}


def _unaccounted(trial: Trial, known: Container[Trait]) -> list[Trait]:
    """Leaves out a known move, the same two texts elsewhere, and all that follows once one has diverted the run."""
    unknown = [(move, [one for one in trial.traits(move) if one not in known]) for move in _moves(trial)]
    causes = [move for move, traits in unknown if not traits]
    return [trait for move, traits in unknown if not any(_follows(move, one) for one in causes) for trait in traits]


def _follows(move: Move, cause: Move) -> bool:
    diverted = place_of(cause.path) in _CONTROL_FLOW and step_of(cause.path) <= step_of(move.path)
    echoed = isinstance(move.after, str) and (move.before, move.after) == (cause.before, cause.after)
    return move.sdk == cause.sdk and (diverted or echoed)


def _alike(*trials: Trial) -> bool:
    ours, theirs = (traits_of(trial.evidence, trial.data, with_fixture=False) for trial in trials)
    return len({_moves(trial)[0].sdk for trial in trials}) == 1 and likeness(ours, theirs) >= _ALIKE
