"""parity sweep"""

import shlex
from pathlib import Path

import click

from parity.cli.options import announced, default_out, matrix_option, selection_options, timeout_option
from parity.cli.shard_option import shard_option
from parity.common.files import as_text
from parity.engine import Setup
from parity.engine.saved_by import restarting
from parity.history.builds import releases_between
from parity.history.saved_by_sweeping import SavedBySweeper
from parity.history.sweep_outputs import publish
from parity.history.sweep_text import progress_line
from parity.history.sweeping import ReleaseSweeper, Sweeper
from parity.model.result import Shard
from parity.model.sdks import SDKS, Sdk
from parity.report.folder import clear_reports
from parity.suite.suite import Selection, Suite
from parity.targets import Lock, provision
from parity.targets.spec import exact_version


@click.command("sweep")
@selection_options
@click.option("--sdk", type=click.Choice(SDKS, case_sensitive=False), required=True, help="The SDK to sweep.")
@click.option("--from", "first", metavar="VERSION", help="The oldest release.  [default: the first]")
@click.option("--to", "last", metavar="VERSION", help="The newest release.  [default: the latest, or --read-by]")
@click.option("--against", metavar="SPEC", help="The other SDK's build, to find gaps against.  [default: the matrix's]")
@click.option("--saved-by", is_flag=True, help="Have each release save, and one build go on from its files.")
@click.option("--read-by", metavar="SPEC", help="With --saved-by, the build that goes on.  [default: the matrix's]")
@matrix_option
@timeout_option
@click.option("--jobs", type=click.IntRange(min=1), metavar="N", help="Releases at a time.  [default: cores + 1]")
@shard_option
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="The output folder, which also holds what resuming needs.  [default: reports/sweep-SDK, or saved-by-SDK]",
)
def command(
    selection: Selection,
    sdk: Sdk,
    first: str | None,
    last: str | None,
    against: str | None,
    saved_by: bool,
    read_by: str | None,
    matrix: Path | None,
    timeout: float,
    jobs: int | None,
    shard: Shard | None,
    out: Path | None,
) -> int:
    """Play the suite on a range of one SDK's releases, and draw a behaviour-by-version grid.

    Run it again to resume: only what is new or has changed is played.

    Exit status: 1 if the newest release breaks something that no gap explains, or with --saved-by if any release's
    files lose something that none does; 2 if something was not judged.
    """
    out = out or default_out(f"saved-by-{sdk}" if saved_by else f"sweep-{sdk}")
    clear_reports(out)
    if saved_by and against is not None:
        raise click.UsageError("--saved-by plays one SDK alone. Name the build that goes on with --read-by.")
    if read_by is not None and not saved_by:
        raise click.UsageError("--read-by needs --saved-by.")
    suite = announced(Suite(matrix))
    specs = {other: against for other in SDKS if against is not None and other != sdk}
    setup = Setup(matrix, specs, timeout=timeout, jobs=jobs)
    scenarios, kept = suite.select(selection), out / ".played"
    sweeper: Sweeper
    if saved_by:
        scenarios = restarting(scenarios)
        spec = suite.targets[sdk] if read_by is None else read_by
        reader = provision(sdk, spec, fix_refs=suite.fix_refs[sdk], lock=Lock(suite.path))
        versions = releases_between(sdk, first, last or exact_version(reader.info.spec))
        sweeper = SavedBySweeper(setup, suite, scenarios, reader, kept)
    else:
        versions = releases_between(sdk, first, last)
        sweeper = ReleaseSweeper(setup, suite, scenarios, sdk, kept)
    sweep = sweeper.sweep(versions, shard, lambda *done: click.echo(progress_line(*done), err=True))
    sweep.selection = as_text(shlex.join(selection.arguments()))
    text, status = publish(sweep, out)
    click.echo(text)
    return status
