"""Where a suite's records are, and reading them as they are needed."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path

from parity.model.ids import case_of
from parity.model.record import Records
from parity.model.scenario import Scenario
from parity.suite.fixture_files import folders_below

SUFFIX = ".record"


def record_path(fixture_file: Path) -> Path:
    return fixture_file.with_suffix(SUFFIX)


def record_files(folder: Path) -> list[Path]:
    below = folders_below(folder) if folder.is_dir() else ()
    return sorted((Path(parent, name) for parent, names in below for name in names if name.endswith(SUFFIX)), key=str)


def with_renamed(recorded: Mapping[str, Records], cases: Sequence[str]) -> dict[str, Records]:
    """A case that has no record takes that of one which is gone, or renaming it would free it from its record."""
    gone = (case for case in recorded if case not in cases)
    renamed = dict(zip(gone, (case for case in cases if case not in recorded), strict=False))
    return {renamed.get(case, case): records for case, records in recorded.items()}


def _cases_in(fixture_file: Path) -> list[str]:
    from parity.suite.json_file import read_json

    return list(read_json(fixture_file).data.get("cases", [""]))


class RecordStore:
    def __init__(self, providers: Sequence[str | None] | None = None, naming: str = "") -> None:
        """With `providers`, the records through any other are not read. Nor is a file without the text `naming`."""
        from parity.suite.record_file import read_record_file  # only now, when the runners have been started

        def read(path: Path) -> dict[str, Records]:
            wanted = not naming or (path.is_file() and naming.encode() in path.read_bytes().replace(b"\0", b""))
            return read_record_file(path, providers=providers) if wanted else {}

        # A table's cases are played one after another, so a few files are enough to keep.
        self._read = lru_cache(64)(read)
        self._cases_in = lru_cache(64)(_cases_in)

    def of(self, scenario: Scenario) -> Records:
        if not (scenario.in_suite and scenario.file):
            return {}
        recorded, case = self._read(record_path(scenario.file)), case_of(scenario.id)
        if recorded and case not in recorded:
            recorded = with_renamed(recorded, self._cases_in(scenario.file))
        return recorded.get(case, {})
