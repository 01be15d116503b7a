"""Plants seeded random faults in copies of the pinned SDKs, one at a time, and counts those that the suite catches."""

import random
import tempfile
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import click

from parity.common import bundled
from parity.common.components import components_in
from parity.common.errors import ParityError
from parity.coverage.figures import Line
from parity.coverage.measure import METERS, measured, unplayable
from parity.engine import Engine, Setup
from parity.model.handover import handover_in
from parity.model.result import GREEN
from parity.model.scenario import Scenario
from parity.model.sdks import SDK_NAMES, SDKS, Sdk
from parity.model.target import Target
from parity.runners.pool import Pool
from parity.suite.suite import Selection
from parity.targets import package_dir
from scripts.fault_sites import AREAS, RandomFault, draw, read
from scripts.planting import copy_of

_BATCH = 50
_LIKELIEST = 400


@dataclass(frozen=True)
class Trial:
    fault: RandomFault
    scenarios: list[str]  # green ones that reach its line


@cache
def _engine(sdk: Sdk) -> Engine:
    with Engine(Setup(matrix=bundled.MATRIX, only=sdk, jobs=1)) as engine:
        return engine  # it plays on pools of the caller's


@cache
def _scenarios(sdk: Sdk) -> dict[str, Scenario]:
    """A handover takes both SDKs."""
    return {one.id: one for one in _engine(sdk).suite.select(Selection()) if handover_in(one.fixture) is None}


@cache
def _copy(sdk: Sdk, scratch: Path) -> tuple[Target, Path]:
    """One for each process."""
    return copy_of(_engine(sdk).targets[sdk], Path(tempfile.mkdtemp(dir=scratch)))


def trials_of(sdk: Sdk, seed: int, count: int, areas: Sequence[str], most: int | None) -> list[Trial]:
    """Draws the faults, and plays the suite once to learn which scenarios reach each."""
    engine = _engine(sdk)
    package = package_dir(engine.targets[sdk])
    faults = draw(sdk, package, seed, count, areas)
    files = sorted({package / fault.file for fault in faults})
    with measured(engine.targets, {sdk: files}) as (targets, scratch):
        with Pool(targets, engine.setup.timeout) as pool:
            turns = list(_turns(sdk, pool))
        lines = dict(zip(files, METERS[sdk].lines_of(files, scratch), strict=True))
    trials = []
    for fault in faults:
        own = lines[package / fault.file]
        line = own[bisect_right(own, fault.line, key=lambda one: one.number) - 1]
        # What a runner does as it starts can matter to any scenario.
        reaching = {turn: name for turn, name in enumerate(turns, 1) if name and line.turns & {0, turn}}
        function = [one for one in own if one.function == line.function]
        trials.append(Trial(fault, most_varied_first(reaching, function)[:most]))
    return trials


def most_varied_first(reaching: Mapping[int, str], function: Sequence[Line]) -> list[str]:
    """A scenario for each way through the function, then one for each way and feature, then a second, and so on."""
    of_way: Counter[tuple[bool, ...]] = Counter()
    of_feature: Counter[tuple[tuple[bool, ...], str]] = Counter()
    ranks = {}
    for turn, name in random.Random(0).sample(sorted(reaching.items()), len(reaching)):
        way, feature = tuple(turn in one.turns for one in function), name.partition("/")[0]
        ranks[name] = (of_way[way] > 0, of_feature[way, feature])
        of_way[way] += 1
        of_feature[way, feature] += 1
    return sorted(ranks, key=ranks.__getitem__)


def _turns(sdk: Sdk, pool: Pool) -> Iterator[str | None]:
    """Each scenario that the one runner plays, in order. One that is red without a fault can catch none."""
    for _, judged in _engine(sdk).judged(list(_scenarios(sdk).values()), pool):
        result = judged.result
        if sdk in result.errors:
            raise SystemExit(unplayable(result.id, result.errors[sdk]))
        if result.verdict not in GREEN:
            click.echo(f"Left out, as it is {result.verdict} without a fault: {result.id}", err=True)
        if sdk in judged.outcomes:
            yield result.id if result.verdict in GREEN else None


def catcher(trial: Trial, scratch: Path, timeout: float) -> str | None:
    """What shows the fault, if anything does."""
    fault = trial.fault
    if not trial.scenarios:
        return None
    target, package = _copy(fault.sdk, scratch)
    source = read(package / fault.file)
    _write(package / fault.file, fault.put_into(source))
    try:
        with Pool({fault.sdk: target}, timeout) as pool:
            return _first_red(fault.sdk, trial.scenarios, pool)
    except ParityError as error:
        if " runner " not in str(error):
            raise
        return "the runner does not start"
    finally:
        _write(package / fault.file, source)


def _write(file: Path, source: str) -> None:
    file.write_bytes(source.encode())
    for compiled in file.parent.glob(f"__pycache__/{file.stem}.*"):
        compiled.unlink()  # Python would go by size and second alone


def _first_red(sdk: Sdk, names: Sequence[str], pool: Pool) -> str | None:
    scenarios = [_scenarios(sdk)[name] for name in names]
    # A provider's client or a component can take seconds to import.
    scenarios[:_LIKELIEST] = sorted(
        scenarios[:_LIKELIEST], key=lambda one: (bool(one.fixture.agent.provider), bool(components_in(one.fixture)))
    )
    for first in range(0, len(scenarios), _BATCH):
        batch = scenarios[first : first + _BATCH]
        for index, result in _engine(sdk).play(batch, pool):
            if result.verdict not in GREEN and _is_red_again(sdk, batch[index], pool):
                return f"{result.id} {result.verdict}"
    return None


def _is_red_again(sdk: Sdk, scenario: Scenario, pool: Pool) -> bool:
    """Thousands of scenarios are played for a fault that survives, and one red by chance must not count."""
    with Pool(pool.targets, pool.timeout, like=pool) as fresh:
        return any(result.verdict not in GREEN for _, result in _engine(sdk).play([scenario], fresh))


def _described(trial: Trial, red: str | None) -> str:
    fault = trial.fault
    code = read(package_dir(_engine(fault.sdk).targets[fault.sdk]) / fault.file)[fault.start : fault.end]
    word = "caught" if red else "MISSED" if trial.scenarios else "UNREACHED"
    place = f"{fault.sdk} {fault.area} {fault.file}:{fault.line}"
    return f"{word:<9} {place} {fault.change}: {' '.join(code.split())[:70]}{f'  <- {red}' if red else ''}"


def _summary(sdk: Sdk, tried: Sequence[tuple[Trial, str | None]]) -> Iterator[str]:
    planted: Counter[str] = Counter()
    caught: Counter[str] = Counter()
    for trial, red in tried:
        groups = [trial.fault.area, "statements" if trial.fault.change == "dropped" else "conditions", "all"]
        planted.update(groups)
        caught.update(groups if red else ())
    unreached = sum(not trial.scenarios for trial, _ in tried)
    yield f"{SDK_NAMES[sdk]}: {caught['all']} of {len(tried)} faults caught; {unreached} were on unreached lines."
    yield from (f"  {one:<14}{caught[one]:>4} of {planted[one]}" for one in (*AREAS, "conditions", "statements"))


@click.command(help=__doc__)
@click.option("--seed", type=int, required=True)
@click.option("--count", type=click.IntRange(min=1), default=200, show_default=True, help="Faults for each SDK.")
@click.option("--only", type=click.Choice(SDKS), help="Only this SDK.")
@click.option("--area", "areas", multiple=True, type=click.Choice(AREAS), default=AREAS, help="Only this area.")
@click.option(
    "--most", type=click.IntRange(min=1), help="Scenarios played for one fault.  [default: all that reach it]"
)
@click.option("--timeout", type=float, default=8, show_default=True, help="Seconds until a scenario counts as hung.")
@click.option("--jobs", type=click.IntRange(min=1), help="Faults tried at once.  [default: the number of cores]")
def main(
    seed: int, count: int, only: Sdk | None, areas: Sequence[str], most: int | None, timeout: float, jobs: int | None
) -> None:
    sdks = [only] if only else SDKS
    with tempfile.TemporaryDirectory(prefix="parity-faults-") as scratch, ProcessPoolExecutor(jobs) as workers:
        drawing = [workers.submit(trials_of, sdk, seed, count, areas, most) for sdk in sdks]
        trials = [trial for drawn in drawing for trial in drawn.result()]
        trying = [workers.submit(catcher, trial, Path(scratch), timeout) for trial in trials]
        for trial, future in zip(trials, trying, strict=True):
            click.echo(_described(trial, future.result()))
    for sdk in sdks:
        tried = [
            (trial, future.result()) for trial, future in zip(trials, trying, strict=True) if trial.fault.sdk == sdk
        ]
        click.echo("\n".join(_summary(sdk, tried)))


if __name__ == "__main__":
    main()
