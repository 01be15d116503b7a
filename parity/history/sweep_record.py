"""The one typed record of a sweep. The grid, the regressions and the gaps' spans are drawn from it alone."""

from pathlib import Path
from typing import Literal

import msgspec

from parity.common.errors import InputError
from parity.common.files import read_limited
from parity.model.result import Shard, TargetInfo
from parity.model.sdks import Sdk
from parity.report.result_file import MAX_MEGABYTES

FILE_NAME = "sweep.json"

# `unchecked` ran and broke no rule, but states no expectation.
Status = Literal["holds", "breaks", "unsupported", "unchecked", "error"]
# What a gap's scenarios say of it: `traces` is only some of its recorded findings, `differs` is other unexplained
# findings, and `unknown` is that none could run.
GapState = Literal["shows", "traces", "gone", "differs", "unknown"]


class Cell(msgspec.Struct, frozen=True, omit_defaults=True):
    status: Status
    note: str = ""  # the first check that is broken, what is lacking, or why there is no outcome
    gap: str | None = None  # the known gap, if gaps explain every broken check


class Column(msgspec.Struct):
    """One release."""

    version: str
    build: TargetInfo | None = None
    problem: str | None = None  # why it could not be installed or started
    scenarios: dict[str, Cell] = {}
    gaps: dict[str, GapState] = {}


class ScenarioRow(msgspec.Struct):
    title: str
    command: str  # plays it, once a release is added


class Behaviour(msgspec.Struct):
    feature: str
    id: str
    title: str
    scenarios: list[str]


class GapRow(msgspec.Struct):
    id: str
    title: str
    versions: str  # the range that the matrix gives for this SDK


class Sweep(msgspec.Struct):
    format: Literal[1, 2]
    sdk: Sdk
    releases: list[str]  # of the whole sweep, whichever shard this is
    against: TargetInfo  # the other SDK's build, which gaps are looked for against; or the one that reads
    plan: str  # a digest of the fixtures, the gaps, the records and the runners
    scenarios: dict[str, ScenarioRow]
    behaviours: list[Behaviour]
    gaps: list[GapRow]
    columns: list[Column] = []
    shard: Shard | None = None
    saved_by: bool = False  # each release saved, and `against` went on from its files
    left_out: list[str] = []  # selected scenarios that this kind of sweep cannot play
    selection: str = ""  # what narrowed it, as arguments
    started: str = ""
    seconds: float = 0

    @property
    def planned(self) -> list[str]:
        return self.shard.of(self.releases) if self.shard else self.releases

    @property
    def missing(self) -> list[str]:
        """Releases that an interrupted sweep did not reach."""
        done = {column.version for column in self.columns}
        return [version for version in self.planned if version not in done]


def sweep_file(path: Path) -> Path | None:
    """If this is a sweep's file or its folder."""
    file = path / FILE_NAME if path.is_dir() else path
    return file if file.name == FILE_NAME and file.exists() else None


def read_sweep(path: Path) -> Sweep:
    mend = f"Give a {FILE_NAME} as `parity sweep` wrote it."
    try:
        sweep = msgspec.json.decode(read_limited(path, MAX_MEGABYTES).decode("utf-8-sig"), type=Sweep)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(path, "", f"is not a whole sweep in UTF-8: {error}", mend) from None
    gaps = {gap.id for gap in sweep.gaps}
    for index, column in enumerate(sweep.columns):
        whole = column.scenarios.keys() == sweep.scenarios.keys() and column.gaps.keys() == gaps
        if not whole or column.version not in sweep.planned:
            raise InputError(path, f"columns[{index}]", "does not fit the sweep's scenarios and releases", mend)
    return sweep
