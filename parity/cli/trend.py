"""parity trend"""

from collections.abc import Iterator, Sequence
from pathlib import Path

import click
import msgspec

from parity.cli.options import default_out, last_run, matrix_option
from parity.common.errors import InputError, ParityError
from parity.common.text import printable
from parity.history.sweep_record import read_sweep, sweep_file
from parity.history.sweep_trend import points_of
from parity.model.result import TrendPoint
from parity.report.overview import Overview
from parity.report.result_file import read_result
from parity.report.trend import distinct, trends_of
from parity.report.trend_outputs import trend_text, write_trend_page
from parity.suite.suite import Suite


@click.command("trend")
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path), metavar="[RESULT|SWEEP]...")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON, and write no page.")
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="The folder for the page.  [default: reports/trend in the suite]",
)
@matrix_option
def command(paths: tuple[Path, ...], as_json: bool, out: Path | None, matrix: Path | None) -> None:
    """Draw whether parity is improving, over pairs of releases and over nights. Nothing is run.

    Each argument is a result.json, a sweep.json or the folder of one, by default reports/latest. A run with
    --baseline brings the figures of the runs before it.
    """
    points = distinct(_points(paths or [last_run()], matrix))
    if as_json:
        click.echo(msgspec.json.format(msgspec.json.encode(points)))
        return
    if not (trends := trends_of(points)):
        mend = "Give more results or a sweep, or run with --baseline, which keeps the figures of earlier runs."
        raise ParityError("A trend needs two runs, or two pairs of releases.", mend)
    page = write_trend_page(trends, out or default_out("trend"))
    click.echo(f"{trend_text(trends)}\nCharts: {printable(str(page))}")


def _points(paths: Sequence[Path], matrix: Path | None) -> Iterator[TrendPoint]:
    firsts: dict[str, tuple[Path, object]] = {}

    def check_alike(path: Path, problem: str, asked: object) -> None:
        first_path, first = firsts.setdefault(problem, (path, asked))
        if asked != first:
            mend = "Give runs and sweeps that differ only in their builds."
            raise InputError(path, "", f"{problem} than {first_path}", mend)

    for path in paths:
        if file := sweep_file(path):
            sweep = read_sweep(file)
            check_alike(path, "played other scenarios", sweep.selection)
            yield from points_of(sweep, Suite(matrix).matrix)
            continue
        result = read_result(path)
        check_alike(path, "played other scenarios", result.scope)
        check_alike(path, "ran with other options", result.manner)
        overview = Overview(result)
        if not overview.is_whole:
            click.echo(
                printable(f"Left out: {path}, as it is no finished comparison of both SDKs without errors."), err=True
            )
        yield from overview.trend_points
