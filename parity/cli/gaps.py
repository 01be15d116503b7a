"""parity gaps"""

import shlex
from collections.abc import Collection
from pathlib import Path

import click

from parity.cli.options import matrix_option
from parity.common.errors import ParityError, suggest
from parity.export.exportable import can_export
from parity.model.ids import feature_of
from parity.model.matrix import GAP_KINDS, SEVERITIES
from parity.report import backlog_text
from parity.report.backlog import AT_FAULT, backlog, showings_in_records
from parity.suite.suite import Selection, Suite


@click.command("gaps")
@click.argument("names", nargs=-1, metavar="[GAP]...")
@click.option(
    "--sdk",
    multiple=True,
    type=click.Choice(list(AT_FAULT), case_sensitive=False),
    help="Only where this SDK should change. A fault that both share counts for each.",
)
@click.option("--severity", multiple=True, type=click.Choice(SEVERITIES), help="Only this severity.")
@click.option("--kind", multiple=True, type=click.Choice(GAP_KINDS), help="Only this kind.")
@click.option("--feature", multiple=True, metavar="NAME", help="Only gaps whose scenarios use this feature.")
@click.option("-k", "--text", default="", metavar="TEXT", help="Only gaps whose id or description has these words.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with each gap's scenarios and commands.")
@click.option("--markdown", is_flag=True, help="Print a Markdown page.")
@matrix_option
def command(
    names: tuple[str, ...], text: str, as_json: bool, markdown: bool, matrix: Path | None, **wanted: tuple[str, ...]
) -> None:
    """List the known gaps, worst first. A GAP that is named is shown with its cause and commands.

    Reads the matrix and the records, and runs nothing. A filter that is given twice takes either value.
    """
    if as_json and markdown:
        raise click.UsageError("Give --json or --markdown, not both.")
    suite = Suite(matrix)
    scenarios = suite.select(Selection())
    options = ["--matrix", str(matrix)] if matrix else []
    every = backlog(suite.matrix, showings_in_records(scenarios), options)
    # Of the gaps that `bundledGaps` brings in, only those that show in this suite are its work.
    own = {gap.id for _, part in suite.files for gap in part.gaps}
    every = [item for item in every if item.showings or item.gap.id in own or item.gap.id in names]
    features = {feature.id for feature in suite.matrix.features} | {feature_of(one.id) for one in scenarios}
    _check_known("feature", wanted["feature"], features)
    _check_known("gap", names, [item.gap.id for item in every])

    items = [item for item in every if item.fits(text, wanted) and (not names or item.gap.id in names)]
    if as_json:
        click.echo(backlog_text.as_json(items, can_export))
    elif markdown:
        filters = [word for key, values in wanted.items() for value in values for word in (f"--{key}", value)]
        again = shlex.join(["parity", "gaps", *names, *filters, *(["-k", text] if text else []), "--markdown"])
        # Bytes, since Markdown is UTF-8 whatever the terminal's encoding.
        click.echo(backlog_text.as_markdown(items, len(every), again).encode())
    elif names and items:
        click.echo("\n\n".join("\n".join(backlog_text.details(item, can_export)) for item in items))
    else:
        click.echo("\n".join(backlog_text.listing(items, len(every))))


def _check_known(noun: str, given: Collection[str], known: Collection[str]) -> None:
    for name in given:
        if name not in known:
            raise ParityError(f"The suite has no {noun} '{name}'.", suggest(name, known))
