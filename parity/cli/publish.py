"""Clears the output folder before a command's work, and fills it afterwards."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from parity.common.errors import ParityError
from parity.model.result import GREEN, Result
from parity.report.folder import DRAFTS, clear_reports, sealed

if TYPE_CHECKING:
    from parity.nightly.baseline import Baseline
    from parity.report.page import Drawings


def clear(out: Path, baseline_path: Path | None = None) -> "Baseline | None":
    """Returns the baseline, which may lie in `out` and so is read first."""
    try:
        if baseline_path is None:
            return None
        from parity.nightly.baseline import Baseline

        return Baseline.read(baseline_path, out)
    finally:
        clear_reports(out)
        for path in (out / DRAFTS).glob("*.md"):
            with suppress(FileNotFoundError):  # another run is clearing the same folder
                if (text := path.read_bytes()) == sealed(text[: -len(sealed(b""))]):
                    path.unlink()


def clear_after_usage_error(command: click.Command, arguments: list[str]) -> None:
    """A job whose command line is wrong must not go on to publish the last green report as its own."""
    with suppress(ParityError, OSError):
        given = command.make_context(None, arguments, resilient_parsing=True, ignore_unknown_options=True).params
        out = given["out"]
        if out and out.is_dir() and not (command.name == "merge" and holds_a_shard(out, given["paths"] or ())):
            clear(out, given.get("baseline_path"))


def holds_a_shard(out: Path, paths: Sequence[Path]) -> bool:
    files = ("result.json", "sweep.json")
    return any(out.resolve() == (path.parent if path.name in files else path).resolve() for path in paths)


def publish(result: Result, out: Path, baseline: "Baseline | None" = None, drawings: "Drawings | None" = None) -> str:
    """Writes the reports, and returns the summary for the terminal."""
    from parity.export.exportable import can_export
    from parity.report.outputs import write_reports
    from parity.report.terminal import summary

    if baseline:
        baseline.compare(result, out)
    if not result.shard and (result.api_findings or not result.counts.keys() <= GREEN):
        from parity.export.drafts import write_drafts

        result.port_requests = write_drafts(result, out)
    write_reports(result, out, can_export, drawings=drawings)
    return summary(result, out)
