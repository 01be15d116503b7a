"""parity debug"""

from collections.abc import Iterator

import click

from parity.cli.options import build_options
from parity.common.errors import ParityError
from parity.common.text import clipped, printable, some, styled
from parity.engine import Setup
from parity.engine.debugging import debug
from parity.model.handover import handover_in
from parity.model.result import ScenarioResult
from parity.model.sdks import OTHER, SDK_NAMES, SDKS, Sdk
from parity.report.text import describe
from parity.suite.suite import Selection, Suite
from parity.targets import Lock, provision


@click.command("debug")
@click.argument("pattern", metavar="ID")
@click.option("--sdk", type=click.Choice(SDKS), required=True, help="The side to play.")
@click.option("--inspect", is_flag=True, help="Wait until a debugger is attached to Node's inspector.")
@click.option("--port", type=click.IntRange(0, 65535), default=9229, show_default=True, help="The inspector's port.")
@build_options
def command(pattern: str, sdk: Sdk, inspect: bool, port: int, setup: Setup) -> int:
    """Play one scenario on one SDK in the foreground, with no time limit.

    Prints, breakpoint() and Node's inspector work, each error is shown with its whole stack, and all point at the
    checkout's own lines. ID may also be a fixture's path. No report is written.

    Exit status: 1 if the SDK breaks an expectation or a provider rule, even one that a gap explains.
    """
    if inspect and sdk == "python":
        raise click.UsageError("--inspect is for TypeScript. In Python, write breakpoint() where it should stop.")
    suite = Suite(setup.matrix)
    scenario, *more = suite.read(Selection([pattern]))
    if more:
        names = some([one.id for one in (scenario, *more)], 8)
        raise ParityError(f"'{pattern}' names {len(more) + 1} scenarios.", f"Give one of them: {names}")
    if words := setup.cannot_carry(scenario):
        raise ParityError(f"{setup.provider} cannot carry: {', '.join(words)}.", "Leave out --provider.")
    specs, lock = suite.targets | setup.specs, Lock(suite.path)
    target = provision(sdk, specs[sdk], counts_as=setup.counts_as.get(sdk), lock=lock)
    click.echo(styled(printable(f"{scenario.id} on {SDK_NAMES[sdk]} {target.info.version}"), bold=True))
    other = None
    if (at := handover_in(scenario.fixture)) is not None:
        other = provision(OTHER[sdk], specs[OTHER[sdk]], lock=lock)
        click.echo(printable(f"At step {at} it goes on from what {SDK_NAMES[other.sdk]} {other.info.version} saved."))
    result = debug(scenario, target, setup.provider, port if inspect else None, other)
    if result.errors:
        raise ParityError(result.errors[sdk], "Fix the cause, which is shown above, and play it again.")
    click.echo("\n".join(["", *_ending(result, sdk)]))
    return int(bool(result.breaches))


def _ending(result: ScenarioResult, sdk: Sdk) -> Iterator[str]:
    outcome = result.outcome(sdk)
    for number, step in enumerate(outcome["steps"] if outcome else ()):
        error = step.get("error")
        ending = f"raises {error['class']}: {error['message']}" if error else step.get("stopReason", "done")
        yield clipped(f"Step {number}: {ending}", 300)
        yield from (clipped(f"  warns: {warning}", 300) for warning in step["warnings"])
    yield from (f"{styled('✗', fg='red')} {describe(breach)}" for breach in result.breaches)
    if not result.breaches:
        yield f"{SDK_NAMES[sdk]} passes its own checks. It was not compared with the other SDK."
