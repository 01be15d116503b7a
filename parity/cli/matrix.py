"""parity matrix"""

from pathlib import Path

import click

from parity.cli.options import last_run, matrix_option
from parity.cli.trace import traceability_options
from parity.model.result import Result

COMMENT_LIMIT = 65_536
_LEAST_LIMIT = 8_000  # the verdict and the gates are never cut


@click.command("matrix")
@click.argument("result_path", metavar="[RESULT]", type=click.Path(path_type=Path), required=False)
@traceability_options
@click.option("--gap", metavar="GAP", help="Print this gap before and after a fix, for the fix's pull request.")
@click.option(
    "--limit",
    type=click.IntRange(min=0),
    metavar="BYTES",
    help=f"Shorten to this size; 0 for none.  [default: {COMMENT_LIMIT} for a feature, change or gap, else none]",
)
@click.option(
    "--check",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Print nothing, but exit 1 if FILE differs, or the suite has changed since the run.",
)
@matrix_option
def command(
    result_path: Path | None,
    python_junit: tuple[Path, ...],
    typescript_junit: tuple[Path, ...],
    features: tuple[str, ...],
    changes: tuple[str, ...],
    gap: str | None,
    limit: int | None,
    check: Path | None,
    matrix: Path | None,
) -> int:
    """Print the traceability matrix as Markdown, for a port's pull request.

    RESULT is a result.json or its folder, by default reports/latest. The matrix shown is the one stored in it, so
    run again after an edit. A feature or a change fits one GitHub comment; the whole suite is printed in full.
    """
    from parity.report.result_file import read_result
    from parity.trace.fit import size
    from parity.trace.gap_page import gap_page
    from parity.trace.markdown import MatrixPage
    from parity.trace.upstream import read_runs

    if matrix and not check:
        raise click.UsageError("--matrix needs --check: what is printed is the matrix stored in the result.")
    if gap is not None and (features or changes or python_junit or typescript_junit):
        raise click.UsageError("--gap prints one gap's scenarios, and goes with no feature, change or test results.")
    if limit and limit < _LEAST_LIMIT:
        raise click.BadParameter(f"give at least {_LEAST_LIMIT}, or 0 for no limit.", param_hint="--limit")
    result = read_result(result_path or last_run())
    most = COMMENT_LIMIT if limit is None and (features or changes or gap) else limit or None
    if gap is not None:
        text = gap_page(result, gap, most)
    else:
        runs = read_runs({"python": python_junit, "typescript": typescript_junit})
        text = MatrixPage(result, features, changes, runs).render(most)
    if check:
        return _check(check, text) or _check_suite(result, matrix)
    # Bytes, since Markdown is UTF-8 whatever the terminal's encoding.
    click.echo(text.encode(), nl=False)
    if limit is None and size(text) > COMMENT_LIMIT:
        click.echo(f"Too long for a GitHub comment: give --feature, --change or --limit {COMMENT_LIMIT}.", err=True)
    return 0


def _check_suite(result: Result, matrix: Path | None) -> int:
    from parity.common.text import printable
    from parity.trace.stale import changed_since

    if changed := changed_since(result, matrix):
        click.echo(printable(f"{changed} since the run. Run it again: {result.command}"), err=True)
    return 1 if changed else 0


def _check(file: Path, text: str) -> int:
    from difflib import unified_diff
    from itertools import islice

    from parity.common.files import read_limited
    from parity.common.text import clipped, printable

    saved = read_limited(file, 100).decode("utf-8-sig", errors="replace").splitlines()
    if saved == text.splitlines():
        return 0
    for line in islice(unified_diff(saved, text.splitlines(), str(file), "this result", n=0, lineterm=""), 20):
        click.echo(clipped(line, 300), err=True)
    click.echo(printable(f"{file} is out of date. Write it again with: parity matrix > {file}"), err=True)
    return 1
