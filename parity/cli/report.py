"""parity report"""

from pathlib import Path

import click

from parity.cli.options import default_out
from parity.export.exportable import can_export
from parity.report.folder import clear_reports
from parity.report.outputs import write_reports
from parity.report.result_file import read_result, result_file
from parity.report.terminal import summary


@click.command("report")
@click.argument("source", type=click.Path(path_type=Path), default=default_out, metavar="[RESULT]")
@click.option(
    "--out", type=click.Path(path_type=Path), metavar="DIR", help="The output folder.  [default: the result's own]"
)
def command(source: Path, out: Path | None) -> int:
    """Render a stored result again, without running, and exit as its run did.

    RESULT is a result.json or its folder, by default reports/latest.
    """
    result = read_result(source)
    source = result_file(source)
    if out is None:
        out = source.parent
        if source.name != "result.json":
            # The folder may hold the reports of another run.
            out /= f"{source.stem}-report"
    stored = out / "result.json"
    in_place = stored.exists() and stored.samefile(source)
    clear_reports(out, keep_result=in_place)
    write_reports(result, out, can_export, keep_result=in_place)
    click.echo(summary(result, out))
    return result.exit_status
