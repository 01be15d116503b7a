"""Writes a result and its reports."""

from pathlib import Path

import msgspec

from parity.common.files import write_atomically
from parity.model.result import Result
from parity.report.backlog import CanExport
from parity.report.folder import locked
from parity.report.junit import junit_xml
from parity.report.markdown import summary_markdown
from parity.report.overview import Overview
from parity.report.page import Drawings, page_html


def write_reports(
    result: Result, out: Path, can_export: CanExport, *, keep_result: bool = False, drawings: Drawings | None = None
) -> None:
    """The result goes first, so that it is kept whatever happens to the reports."""
    overview = Overview(result)
    with locked(out):
        if not keep_result:
            write_atomically(out / "result.json", msgspec.json.encode(result))
        write_atomically(out / "junit.xml", junit_xml(overview))
        write_atomically(out / "summary.md", summary_markdown(overview))
        write_atomically(out / "index.html", page_html(overview, can_export, drawings))
