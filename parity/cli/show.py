"""parity show"""

from pathlib import Path

import click
import msgspec

from parity.cli.options import last_run, result_option
from parity.common.errors import ParityError, suggest
from parity.model.ids import names
from parity.report.result_file import read_result


@click.command("show")
@click.argument("pattern", metavar="ID")
@click.option("--all", "everything", is_flag=True, help="Also show every hook event, history, state and whole request.")
@click.option("--json", "as_json", is_flag=True, help="Print the scenario's whole result, with both raw outcomes.")
@result_option
def command(pattern: str, everything: bool, as_json: bool, result_path: Path | None) -> None:
    """Show what the two SDKs did in one scenario of the last run, side by side.

    A table's id stands for all its cases, and * for any text.
    """
    result_path = result_path or last_run()
    result = read_result(result_path)
    scenarios = [scenario for scenario in result.scenarios if names(pattern, scenario.id)]
    if not scenarios and any(names(pattern, name) for name in result.not_carried):
        problem = f"'{pattern}' was left out, as {result.carrier} cannot carry it."
        raise ParityError(problem, "Run it without --provider, --only and --saved-by.")
    if not scenarios:
        raise ParityError(
            f"{result_path} has no scenario '{pattern}'.",
            f"{suggest(pattern, (scenario.id for scenario in result.scenarios))} If it has not run yet, run it first.",
        )
    for number, scenario in enumerate(scenarios):
        if as_json:
            import json

            whole = msgspec.json.decode(msgspec.json.encode(scenario)) | {"outcomes": scenario.decoded_outcomes()}
            # As ASCII, so that no character in an outcome can act on a terminal.
            click.echo(json.dumps(whole, indent=2))
        else:
            from parity.report.side_by_side import show

            click.echo("\n" if number else "", nl=False)
            show(result, scenario, everything=everything)
