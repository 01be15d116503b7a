"""Plays scenarios in instrumented runners, and reads what those recorded."""

import tempfile
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import msgspec

from parity.common.errors import ParityError
from parity.common.progress import counted
from parity.coverage import python_lines, typescript_lines
from parity.coverage.areas import files_of
from parity.coverage.figures import SdkFigures, file_figures, totals
from parity.engine import Engine
from parity.model.scenario import Scenario
from parity.model.sdks import SDKS, Sdk
from parity.model.target import Target
from parity.runners.pool import Pool
from parity.runners.protocol import FORKS_VARIABLE
from parity.targets import package_dir

METERS = {"python": python_lines, "typescript": typescript_lines}


class Measurement(msgspec.Struct):
    verdicts: dict[str, int]
    sdks: dict[Sdk, SdkFigures]


@contextmanager
def measured(
    targets: Mapping[Sdk, Target], files: Mapping[Sdk, Sequence[Path]]
) -> Iterator[tuple[dict[Sdk, Target], Path]]:
    """Targets whose runners note what they reach of these files, and the folder in which they do."""
    with tempfile.TemporaryDirectory(prefix="parity-coverage-") as folder:
        env = {"PARITY_MEASURED": folder, FORKS_VARIABLE: ""}  # a fork would write to its parent's measurements
        ready = {sdk: METERS[sdk].instrumented(one, files[sdk], Path(folder)) for sdk, one in targets.items()}
        yield {sdk: replace(one, env=one.env | env) for sdk, one in ready.items()}, Path(folder)


def unplayable(scenario: str, reason: str) -> str:
    return f"'{scenario}' could not be played, so the figures would be wrong. {reason}"


def measure(engine: Engine, scenarios: Sequence[Scenario], wanted: Collection[str] = ()) -> Measurement:
    packages = {sdk: package_dir(engine.targets[sdk]) for sdk in SDKS}
    areas = {sdk: {file: area for area, file in files_of(sdk, packages[sdk], wanted)} for sdk in SDKS}
    for sdk in SDKS:
        if not areas[sdk]:
            raise ParityError(f"{packages[sdk]} has none of the measured modules.", "Measure another build of the SDK.")
    with measured(engine.targets, {sdk: list(areas[sdk]) for sdk in SDKS}) as (targets, scratch):
        with Pool(targets, engine.setup.timeout) as pool:
            verdicts = _play(engine, scenarios, pool)
        sdks = {}
        for sdk, meter in ((sdk, METERS[sdk]) for sdk in SDKS):
            files = [
                file_figures(str(meter.source_of(file).relative_to(packages[sdk])), area, lines)
                for (file, area), lines in zip(
                    areas[sdk].items(), meter.lines_of(list(areas[sdk]), scratch), strict=True
                )
            ]
            sdks[sdk] = SdkFigures(engine.builds[sdk].version, str(packages[sdk]), *totals(files), files)
    return Measurement(verdicts, sdks)


def _play(engine: Engine, scenarios: Sequence[Scenario], pool: Pool) -> dict[str, int]:
    verdicts: Counter[str] = Counter()
    for _, result in counted(engine.play(scenarios, pool), len(scenarios), "Measuring"):
        if result.errors:
            problem = unplayable(result.id, " ".join(result.errors.values()))
            raise ParityError(problem, f"Fix that first: {result.command}")
        verdicts[result.verdict] += 1
    return dict(verdicts.most_common())
