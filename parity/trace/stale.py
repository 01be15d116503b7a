"""Whether a result still speaks of the suite as it is now."""

import shlex
from collections.abc import Collection
from itertools import pairwise
from pathlib import Path

import msgspec

from parity.common.errors import ParityError
from parity.judge.recording import record_digest
from parity.model.equality import same
from parity.model.result import Result
from parity.model.scenario import as_json
from parity.suite.records import RecordStore
from parity.suite.root import find_matrix
from parity.suite.suite import BUNDLED_NAME, Selection, Suite
from parity.suite.surface_file import read_surface_record, surface_path


def changed_since(result: Result, matrix: Path | None) -> str | None:
    """What has changed, if anything. Without `matrix`, the suite is the one that the run was given, or would find."""
    given = dict(pairwise(shlex.split(result.command))).get("--matrix")
    path = matrix or (Path(given) if given else find_matrix())
    if path is None:
        if result.suite in ("", BUNDLED_NAME):
            return None  # away from any suite, that one cannot have been edited
        problem = f"The run's suite, {result.suite}, is not here, so it may have changed since."
        raise ParityError(problem, "Run this in its folder, or name it with --matrix.")
    suite = Suite(path)
    if not same(*(msgspec.json.decode(msgspec.json.encode(one)) for one in (suite.matrix, result.matrix))):
        return f"{suite.path} or a file that it includes has changed"
    scenarios = {one.id: one for one in suite.select(Selection())}
    now = {name: as_json(one.fixture) for name, one in scenarios.items()}
    then = {one.id: msgspec.json.decode(one.fixture) for one in result.scenarios}
    for name in sorted((now.keys() & then.keys()) | (_to_play(suite, result, scenarios) ^ then.keys())):
        if not same(now.get(name), then.get(name)):
            return f"The scenario {name} has been added, changed or removed"
    store = RecordStore([result.provider])
    for ran in result.scenarios:
        if (scenario := scenarios.get(ran.id)) and ran.verdict != "error" and not (result.saved_by or result.search):
            record = store.of(scenario).get(None if scenario.fixture.agent.provider else result.provider)
            if (record and record_digest(record)) != (ran.record and ran.record.digest):
                return f"The record of {ran.id} has been added, changed or removed"
    if result.api:
        names = read_surface_record(surface_path(suite.folder))
        if (names.digest if names else "") != result.api.record:
            return "The record of public names has changed"
    return None


def _to_play(suite: Suite, result: Result, whole: Collection[str]) -> set[str]:
    """The ids that the same command would play now, where its selection alone decides that."""
    if result.shard or result.without_gap or result.saved_by or result.incomplete or result.search:
        return {one.id for one in result.scenarios}
    if result.selection:
        whole = [one.id for one in suite.read(Selection.from_arguments(shlex.split(result.selection)))]
    return set(whole) - result.not_carried.keys()
