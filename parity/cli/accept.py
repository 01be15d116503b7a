"""parity accept"""

from pathlib import Path

import click

from parity.api.accepting import accept_surface
from parity.cli.options import last_run, matrix_option, result_option
from parity.common.text import count, printable, some
from parity.engine.judging import judge_for
from parity.report.result_file import read_result
from parity.suite.suite import Selection, Suite
from parity.targets.lock import Lock
from parity.upkeep.acceptance_text import left_lines, recorded_lines
from parity.upkeep.accepting import Accepter, withdraw
from parity.upkeep.locking import write_lock
from parity.upkeep.recording import RecordFiles


@click.command("accept")
@click.argument("patterns", nargs=-1, metavar="[ID]...")
@click.option("--gap", metavar="GAP", help="The gap in the matrix that explains the new findings.")
@click.option("--only", multiple=True, metavar="PATTERN", help="Give it only findings at such paths: '/steps/1/**'.")
@click.option("--remove", is_flag=True, help="Take the gap out of these scenarios' records instead.")
@click.option("--dry-run", is_flag=True, help="Show what would be recorded, and write nothing.")
@result_option
@matrix_option
def command(
    patterns: tuple[str, ...],
    gap: str | None,
    only: tuple[str, ...],
    remove: bool,
    dry_run: bool,
    result_path: Path | None,
    matrix: Path | None,
) -> int:
    """Record what the SDKs did in the last run.

    Without --gap it records all that needs no new explanation, and prints the command for the rest. A build that is
    not the pinned release gets upcoming records, beside the current ones. The matrix itself is never changed.

    Exit status: 1 if something is left that needs a gap or another run.
    """
    if gap is None and (only or remove):
        raise click.UsageError("--only and --remove need --gap.")
    suite = Suite(matrix)
    if not dry_run:
        suite.check_writable()
    scenarios = suite.select(Selection())
    files, left, surface = RecordFiles(scenarios), [], None
    if gap and remove:
        names = withdraw(files, scenarios, gap, patterns)
        lines = [printable(f"- {gap} no longer explains anything in {some(names, 5) or 'any record'}")]
    else:
        run = read_result(result_path or last_run())
        acceptance = Accepter(suite, scenarios, files).accept(run, patterns, gap, only)
        standing = judge_for(suite, run.targets, run.pinned).standing
        played = [sdk for sdk in standing.pinned if run.only in (None, sdk)]
        if run.api and not (patterns or gap):
            surface = accept_surface(suite, run.api, played, standing.older)
        lock = Lock(suite.path)
        moved = any(lock.recorded_instead(sdk, suite.targets[sdk]) for sdk in played)
        if not dry_run and suite.has_own_fixtures and (moved or any(files.changed()) or (surface and surface.changed)):
            for line in write_lock(suite.path, {sdk: run.targets[sdk] for sdk in played}, suite.targets):
                click.echo(printable(line))
        options = ["--result", str(result_path)] if result_path else []
        options += ["--matrix", str(matrix)] if matrix else []
        lines, left = recorded_lines(acceptance, gap), left_lines(acceptance, options)
    written = [path for path, _ in files.changed()] if dry_run else files.write()
    if surface:
        written += surface.changed if dry_run else surface.write()
        lines, left = [*lines, *surface.lines], [*left, *surface.left]
    where = f"{count(len(written), 'record file')} in {printable(str(suite.folder))}"
    total = f"{'Would write' if dry_run else 'Wrote'} {where}."
    blocks = [lines if written else [], [total if written else "Nothing to record."], left]
    click.echo("\n\n".join("\n".join(block) for block in blocks if block))
    return int(bool(left))
