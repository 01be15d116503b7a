"""Options that bisect and sweep share."""

import click

from parity.sdks import SDKS

sdk_option = click.option(
    "--sdk", type=click.Choice(SDKS, case_sensitive=False), required=True, help="The SDK whose history to play."
)
timeout_option = click.option(
    "--timeout",
    type=click.FloatRange(min=0, min_open=True),
    default=20.0,
    show_default=True,
    metavar="SECONDS",
    help="The time that one scenario may take.",
)
