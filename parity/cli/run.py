"""parity run"""

import shlex
from pathlib import Path

import click

from parity.cli.options import out_option, selection_options, setup_options
from parity.engine import Engine, Setup
from parity.report.folder import clear_reports
from parity.suite.suite import Selection


@click.command("run")
@selection_options
@setup_options
@click.option(
    "--repeat",
    type=click.IntRange(min=1),
    default=1,
    metavar="N",
    help="Play everything N times, each in fresh runners.",
)
@out_option
def command(selection: Selection, setup: Setup, repeat: int, out: Path) -> int:
    """Play scenarios on both SDKs, judge them and write the reports.

    PATH is a fixture or a folder of them, inside the suite or not. Without one, the whole suite runs.
    """
    clear_reports(out)
    with Engine(setup) as engine:
        # Imported only now, while the runners import their SDKs.
        from parity.report.outputs import write_reports
        from parity.report.terminal import summary

        result = engine.run(engine.suite.select(selection), repeat)
    if narrowed := shlex.join(selection.arguments()):
        result.selection = narrowed
        result.command += f" {narrowed}"
    write_reports(result, out)
    click.echo(summary(result, out))
    return result.exit_status
