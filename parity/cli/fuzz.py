"""parity fuzz"""

import math
import random
import shlex
import time
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import click

from parity.cli.options import out_option_for, setup_options
from parity.cli.publish import clear, publish
from parity.common.errors import ParityError
from parity.common.text import count, printable
from parity.engine import Engine, Setup
from parity.fuzz.against_pinned import AgainstPinned
from parity.fuzz.dismissed import dismiss, dismissed_file, read_dismissed
from parity.fuzz.exploring import Exploring
from parity.fuzz.generator import batches, scenarios
from parity.fuzz.playable import bare, untitled
from parity.fuzz.progress import live_line
from parity.fuzz.saving import save
from parity.fuzz.search import Budget, Searcher
from parity.fuzz.trial import Comparison
from parity.model.result import Search
from parity.model.sdks import SDK_NAMES
from parity.suite.suite import Selection, Suite
from parity.targets.spec import exact_version

_DEFAULT_SECONDS = 60


@click.command("fuzz")
@click.argument("paths", nargs=-1, type=click.Path(exists=True), metavar="[FIXTURE]...")
@click.option("--against-pinned", is_flag=True, help="Compare each build with its own SDK's pinned release.")
@click.option("--dismiss", "dismissing", is_flag=True, help="Search nothing, and pass over these findings from now on.")
@click.option(
    "--seconds",
    type=click.FloatRange(min=0, min_open=True),
    metavar="N",
    help=f"Stop after this long, shrinking included.  [default: {_DEFAULT_SECONDS}, or no limit with --examples]",
)
@click.option("--examples", type=click.IntRange(min=1), metavar="N", help="Stop after this many scenarios.")
@click.option("--findings", type=click.IntRange(min=1), metavar="N", help="Stop after this many findings.")
@click.option("--seed", type=int, metavar="N", help="Repeat an earlier search.  [default: a random one]")
@click.option("--feature", "features", multiple=True, metavar="NAME", help="Only scenarios about this feature.")
@click.option(
    "--no-fixtures",
    is_flag=True,
    help="Never start from one of the suite's fixtures. With --against-pinned, also report what they show.",
)
@setup_options
@out_option_for("fuzz")
def command(
    paths: tuple[str, ...],
    against_pinned: bool,
    dismissing: bool,
    seconds: float | None,
    examples: int | None,
    findings: int | None,
    seed: int | None,
    features: tuple[str, ...],
    no_fixtures: bool,
    setup: Setup,
    out: Path,
) -> int:
    """Generate scenarios to find differences that no fixture shows.

    Each new cause is shrunk, and saved as a fixture in fixtures/ under the output folder. Given fixtures, it plays
    those in place of generated ones.
    """
    if dismissing and (against_pinned or not paths):
        raise click.UsageError("--dismiss takes the fixtures that a search without --against-pinned has saved.")
    if not dismissing:
        clear(out)
    suite = Suite(setup.matrix)
    given = [one.fixture for one in suite.read(Selection(paths))] if paths else []
    if dismissing:
        suite.check_writable()
        dismiss(file := dismissed_file(suite), given)
        click.echo(printable(f"Dismissed {count(len(given), 'finding')} in {file}."))
        return 0
    for sdk, spec in suite.targets.items() if against_pinned else ():
        if sdk not in (*setup.specs, *setup.runners) and not exact_version(spec.strip()):
            problem = f"{suite.path} pins no release of {SDK_NAMES[sdk]}, so '{spec}' would be compared with itself."
            raise ParityError(problem, f"Give an exact version under `targets`, and the build to try with --{sdk}.")
    tally = Search(random.randrange(1_000_000) if seed is None else seed)
    with ExitStack() as stack:
        engine = stack.enter_context(Engine(setup, suite))
        unnamed = replace(setup, specs={}, counts_as={}, runners={})
        pinned = stack.enter_context(Engine(unnamed, suite)) if against_pinned else None
        limit = seconds or (math.inf if examples or paths else _DEFAULT_SECONDS)
        budget = Budget(limit, examples or math.inf, findings or math.inf)
        recorded = suite.select(Selection())
        own = [] if no_fixtures else recorded
        played = [[untitled(bare(one)) for one in given]] if paths else batches(scenarios(features, own), tally.seed)
        comparison: Comparison = (
            AgainstPinned(engine, pinned, tally, own)
            if pinned
            else Exploring(engine, tally, recorded, read_dismissed(dismissed_file(suite)))
        )
        searcher = Searcher(comparison, tally, budget)

        def status() -> str:
            so_far = f"{count(tally.examples, 'scenario')}, {count(len(searcher.found), 'finding')}"
            return f"Searching with seed {tally.seed}: {time.monotonic() - budget.started:.0f} s, {so_far}"

        with live_line(status) as refresh:
            stopped = searcher.search(played, refresh)
        found = searcher.found and comparison.results(searcher.found, lambda trial: save(trial, out, tally.seed))
        result = engine.result(found or [])
    tally.unconfirmed += len(searcher.found) - len(result.scenarios)
    flags = {"--against-pinned": against_pinned, "--no-fixtures": no_fixtures}
    inputs = [*paths, *(flag for flag in flags if flags[flag]), *(f"--feature={feature}" for feature in features)]
    repeat = ["parity", "fuzz", *inputs, f"--seed={tally.seed}", f"--examples={tally.examples}", *engine.options]
    result.search, result.stopped, result.command = tally, stopped, shlex.join(repeat)
    click.echo(publish(result, out))
    return result.exit_status
