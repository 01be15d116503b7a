"""Writes a result and its reports."""

from pathlib import Path

import msgspec

from parity.files import write_atomically
from parity.report.folder import locked
from parity.result import Result


def write_reports(result: Result, out: Path) -> None:
    with locked(out):
        write_atomically(out / "result.json", msgspec.json.encode(result))
