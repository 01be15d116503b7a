"""What the benchmarks share: their scenarios, and timing commands."""

import json
import os
import random
import subprocess
import sys
import time
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from parity.common import bundled
from parity.common.components import components_in
from parity.engine import Engine, Setup
from parity.model.handover import handover_in
from parity.model.outcome import Json
from parity.model.result import GREEN
from parity.model.scenario import Scenario, as_json
from parity.runners.process import minimal_environment
from parity.runners.script import script_of
from parity.suite.fixture_options import options_in
from parity.suite.suite import Selection

PARITY = [sys.executable, "-m", "parity"]


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float  # the peak of the largest single process
    cpu_seconds: float


def timed(*commands: list[str], cwd: Path, env: dict[str, str] | None = None, status: int = 0) -> Cost:
    """Runs the commands at the same time, and stops the benchmark unless each exits with `status`."""
    environment = {**os.environ} if env is None else {**minimal_environment(str(cwd)), **env}
    with (cwd / "output.txt").open("wb") as output:
        started = time.perf_counter()
        running = [subprocess.Popen(one, cwd=cwd, env=environment, stdout=output, stderr=output) for one in commands]
        ended = [os.wait4(process.pid, 0) for process in running]
        seconds = time.perf_counter() - started
    for process, (_, code, _) in zip(running, ended, strict=True):
        process.returncode = os.waitstatus_to_exitcode(code)
        if process.returncode != status:
            raise SystemExit(
                f"{process.args!r} exited {process.returncode}:\n{(cwd / 'output.txt').read_text()[-3000:]}"
            )
    usages = [usage for _, _, usage in ended]
    return Cost(
        seconds, max(one.ru_maxrss for one in usages) / 1024, sum(one.ru_utime + one.ru_stime for one in usages)
    )


def _needs_only_a_runner(scenario: Scenario) -> bool:
    fixture = scenario.fixture
    needs_harness = fixture.agent.provider or components_in(fixture) or any(options_in(fixture))
    # TypeScript warns of an unbounded team once in a process, so a second copy of such a scenario would be red.
    plays_once = '"maxSteps": null' in json.dumps(as_json(fixture))
    return not (needs_harness or plays_once or scenario.expects_per_sdk) and handover_in(fixture) is None


@cache
def _portable_cases() -> list[Json]:
    """The bundled scenarios that are green without their records, and that the twin suites can play."""
    with Engine(Setup(matrix=bundled.MATRIX), records=False) as engine:
        scenarios = [one for one in engine.suite.select(Selection()) if _needs_only_a_runner(one)]
        played = sorted(engine.play(scenarios), key=lambda pair: pair[0])
    return [
        {
            "fixture": as_json(scenarios[index].fixture),
            "script": script_of(scenarios[index].fixture),
            "toolRuns": [[run["name"] for run in step["toolRuns"]] for step in outcome["steps"]],
        }
        for index, result in played
        if result.verdict in GREEN and len(result.outcomes) == 2 and "polluted" not in str(result.differences)
        if (outcome := result.outcome("python"))
    ]


def write_scenarios(folder: Path, count: int, seed: int) -> None:
    """A random draw of `count`: as fixtures in `fixtures/`, and as `cases.json` for the twin suites."""
    (folder / "fixtures").mkdir(parents=True)
    cases = []
    for index, case in enumerate(random.Random(seed).choices(_portable_cases(), k=count)):
        (folder / f"fixtures/{index:05}.json").write_text(json.dumps(case["fixture"]))
        cases.append({"id": f"{index:05}", "script": case["script"], "toolRuns": case["toolRuns"]})
    (folder / "cases.json").write_text(json.dumps(cases))
