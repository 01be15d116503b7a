"""parity draft"""

from dataclasses import replace
from typing import Literal

import click

from parity.cli.options import setup_options
from parity.common.errors import ParityError
from parity.engine import Engine, Setup, one_gap
from parity.model.sdks import SDKS, Sdk
from parity.suite.suite import Selection, Suite


@click.command("draft")
@click.argument("gap", metavar="GAP")
@click.option("--sdk", type=click.Choice(SDKS), help="The SDK that should change.  [default: the gap's `sdk`]")
@click.option(
    "--as",
    "form",
    type=click.Choice(["bug", "port"]),
    help="A bug report or a port request.  [default: a report for a gap of kind bug, else a request]",
)
@setup_options
def command(gap: str, sdk: Sdk | None, form: Literal["bug", "port"] | None, setup: Setup) -> None:
    """Print a draft of the upstream issue for a known gap, with a program that shows it.

    Plays the gap's scenarios, and leaves the last run's reports as they are. Nothing is posted anywhere.
    """
    suite = Suite(setup.matrix)
    scenarios, provider = one_gap.showing(gap, suite, suite.select(Selection()), setup.provider)
    with Engine(replace(setup, provider=provider), suite) as engine:
        from parity.export.drafts import draft_gap

        result = engine.run(scenarios)
    if problem := result.stopped or next((error for one in result.scenarios for error in one.errors.values()), None):
        raise ParityError(f"The gap's scenarios could not all be played. {problem}", "Fix that, and try again.")
    text = draft_gap(result, next(one for one in suite.matrix.gaps if one.id == gap), sdk, form)
    # Bytes, since Markdown is UTF-8 whatever the terminal's encoding.
    click.echo(text.encode(), nl=False)
