"""Shares a run out over several jobs, and joins their results."""

from collections.abc import Callable, Sequence
from hashlib import sha256
from itertools import zip_longest
from pathlib import Path

from msgspec.structs import replace

from parity.common.errors import InputError
from parity.common.shards import check_alike, check_whole
from parity.model.equality import canonical
from parity.model.result import Result, TargetInfo
from parity.model.scenario import Scenario
from parity.model.sdks import SDK_NAMES
from parity.suite.records import record_path

_ALIKE: dict[str, Callable[[Result], object]] = {
    "played other fixtures or records": lambda result: result.plan,
    "was judged by another matrix": lambda result: (result.matrix, result.pins, result.pinned),
    "ran with other options": lambda result: result.manner,
}


def plan_of(scenarios: Sequence[Scenario]) -> str:
    paths = dict.fromkeys(record_path(one.file) for one in scenarios if one.file and one.in_suite)
    records = [path.read_bytes().split() for path in paths if path.is_file()]  # whatever its line ends
    return sha256(canonical([[(one.id, one.fixture) for one in scenarios], records])).hexdigest()[:16]


def merge_runs(parts: Sequence[tuple[Path, Result]]) -> Result:
    check_whole([(path, result.shard) for path, result in parts])
    for path, result in parts[1:]:
        _check_builds(path, result, *parts[0])
    check_alike(parts, _ALIKE, "Run every shard alike, from the same commit.")
    results = sorted((result for _, result in parts), key=lambda result: result.shard.index if result.shard else 0)
    rounds = zip_longest(*(result.scenarios for result in results))
    scenarios = [replace(one, first_seen=None, first_moved=[]) for dealt in rounds for one in dealt if one]
    return replace(
        results[0],
        scenarios=scenarios,
        started=min(result.started for result in results),
        seconds=max(result.seconds for result in results),
        planned=sum(result.planned for result in results),
        not_carried={name: words for result in results for name, words in result.not_carried.items()},
        stopped=next((f"Shard {result.shard}: {result.stopped}" for result in results if result.stopped), None),
        comparison=None,
        trend=[],
        port_requests=[],
        shard=None,
        plan="",
    )


def _check_builds(path: Path, result: Result, first_path: Path, first: Result) -> None:
    for sdk, build in first.targets.items():
        if sdk in result.targets and (theirs := _identity(result.targets[sdk])) != _identity(build):
            problem = f"ran {SDK_NAMES[sdk]} {theirs}, but {first_path} ran {_identity(build)}"
            mend = "Give every shard the same exact version or commit: `latest` and a branch can move between jobs."
            raise InputError(path, "", problem, mend)


def _identity(build: TargetInfo) -> str:
    details = {"commit": build.commit, "digest": build.digest, "counting as": build.counts_as}
    return ", ".join([build.version, *(f"{name} {value}" for name, value in details.items() if value)])
