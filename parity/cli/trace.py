"""parity trace"""

from pathlib import Path

import click

from parity.cli.options import Command, announced, matrix_option
from parity.model.sdks import SDKS

_SECTIONS = ("links", "unclaimed", "suggestions")


def traceability_options(command: Command) -> Command:
    """What `trace` and `matrix` share: the SDKs' test results, and the part of the matrix to show."""
    options = [
        *(
            click.option(
                f"--{sdk}-junit",
                multiple=True,
                type=click.Path(path_type=Path),
                metavar="FILE",
                help=f"JUnit XML from {framework}. Repeat it for shards.",
            )
            for sdk, framework in zip(SDKS, ("pytest", "vitest"), strict=True)
        ),
        click.option("--feature", "features", multiple=True, metavar="NAME", help="Only this feature."),
        click.option("--change", "changes", multiple=True, metavar="ID", help="Only what traces back to this change."),
    ]
    for option in reversed(options):
        command = option(command)
    return command


@click.command("trace")
@traceability_options
@click.option(
    "-k",
    "--text",
    "texts",
    multiple=True,
    metavar="TEXT",
    help="Only unclaimed tests and suggestions with this text in an id.",
)
@click.option("--show", multiple=True, type=click.Choice(_SECTIONS), help="Only this section.")
@click.option("--allow-missing", is_flag=True, help="Exit 0 although some linked tests were skipped or not run.")
@click.option("--draft", is_flag=True, help="Print only the suggestions, as commented-out YAML.")
@click.option("--json", "as_json", is_flag=True, help="Print everything as JSON.")
@matrix_option
def command(
    python_junit: tuple[Path, ...],
    typescript_junit: tuple[Path, ...],
    features: tuple[str, ...],
    changes: tuple[str, ...],
    texts: tuple[str, ...],
    show: tuple[str, ...],
    allow_missing: bool,
    draft: bool,
    as_json: bool,
    matrix: Path | None,
) -> int:
    """Join the SDKs' own test results to the matrix.

    Shows each linked test's result, the tests in the linked files that nothing claims, and likely pairs among
    unclaimed tests. Exits 1 if a linked test failed, was skipped or is not in this run.
    """
    import msgspec

    from parity.suite.suite import Suite
    from parity.trace import terminal
    from parity.trace.join import join
    from parity.trace.scope import narrowed
    from parity.trace.upstream import read_runs

    if not (python_junit or typescript_junit):
        raise click.UsageError("Give --python-junit FILE, --typescript-junit FILE or both.")
    if draft and (as_json or not (python_junit and typescript_junit)):
        raise click.UsageError("--draft needs both --python-junit and --typescript-junit, and no --json.")
    suite = announced(Suite(matrix))
    for stray in suite.not_included():
        raise stray
    whole = suite.matrix
    chosen = narrowed(whole, features, changes)
    trace = join(whole, chosen, read_runs({"python": python_junit, "typescript": typescript_junit}), texts)
    if draft:
        click.echo(terminal.draft(trace))
        return 0
    click.echo(
        msgspec.json.format(msgspec.json.encode(trace)) if as_json else terminal.render(trace, show or _SECTIONS)
    )
    for sdk in trace.untried() if allow_missing else ():
        click.echo(
            f"No linked test ran in --{sdk}-junit, which --allow-missing does not excuse. Check the file.", err=True
        )
    return trace.exit_status(allow_missing=allow_missing)
