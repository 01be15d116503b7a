"""Joins the shards of a sweep."""

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from parity.common.shards import check_alike, check_whole
from parity.history.sweep_outputs import publish
from parity.history.sweep_record import Sweep, read_sweep

_ALIKE: dict[str, Callable[[Sweep], object]] = {
    "swept another SDK": lambda sweep: sweep.sdk,
    "is another kind of sweep": lambda sweep: sweep.saved_by,
    "swept another range of versions": lambda sweep: sweep.releases,
    "was compared with another build": lambda sweep: replace(sweep.against, spec="", runtime="", dependencies={}),
    "played other fixtures, gaps or runners": lambda sweep: (sweep.plan, list(sweep.scenarios), sweep.gaps),
}


def merge_sweeps(files: list[Path], out: Path) -> tuple[str, int]:
    """Writes the whole sweep, and returns its summary and exit status."""
    parts = {file: read_sweep(file) for file in files}
    check_whole([(file, parts[file].shard) for file in files])
    first = parts[files[0]]
    check_alike(list(parts.items()), _ALIKE, "Run every shard alike, from the same commit and with an exact --to.")
    columns = {column.version: column for part in parts.values() for column in part.columns}
    whole = replace(
        first,
        columns=[columns[version] for version in first.releases if version in columns],
        shard=None,
        started=min(part.started for part in parts.values()),
        seconds=max(part.seconds for part in parts.values()),
    )
    return publish(whole, out)
