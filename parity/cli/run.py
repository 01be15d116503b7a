"""parity run"""

import importlib
import shlex
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from parity.cli.options import baseline_option, out_option, selection_options, setup_options
from parity.cli.publish import clear, publish
from parity.cli.shard_option import shard_option
from parity.common.files import as_text
from parity.engine import INTERRUPTED, Engine, Setup, one_gap, saved_by_in
from parity.model.result import Result, Shard
from parity.model.scenario import Scenario
from parity.model.sdks import SDKS, Sdk
from parity.suite.suite import Selection, Suite

if TYPE_CHECKING:
    from parity.report.page import Drawings


@click.command("run")
@selection_options
@setup_options
@click.option("--only", type=click.Choice(SDKS), help="Play this SDK alone, against the other's records.")
@click.option("--without-gap", metavar="GAP", help="Play this gap's scenarios, and let it explain nothing.")
@click.option(
    "--saved-by",
    multiple=True,
    metavar="SDK=VERSION",
    help="Play each scenario that restarts on this release up to the restart, and go on in the build under test.",
)
@click.option("--watch", is_flag=True, help="Play again whenever a checkout, a fixture or the matrix is saved.")
@click.option(
    "--repeat",
    type=click.IntRange(min=1),
    default=1,
    metavar="N",
    help="Play everything N times, each in fresh runners.",
)
@baseline_option
@shard_option
@out_option
def command(
    selection: Selection,
    setup: Setup,
    only: Sdk | None,
    without_gap: str | None,
    saved_by: tuple[str, ...],
    watch: bool,
    repeat: int,
    baseline_path: Path | None,
    shard: Shard | None,
    out: Path,
) -> int:
    """Play scenarios on both SDKs, judge them and write the reports.

    PATH is a fixture or a folder of them, inside the suite or not. Without one, the whole suite runs.
    """

    def play() -> Result:
        baseline = clear(out, baseline_path)
        asked = replace(setup, only=only, without_gap=without_gap, saved_by=saved_by_in(saved_by))
        result, drawings = _played(selection, asked, repeat, shard)
        click.echo(publish(result, out, baseline, drawings))
        if watch and result.stopped == INTERRUPTED:
            raise KeyboardInterrupt
        return result

    if watch:
        from parity.cli.watch import on_each_save

        on_each_save(play, setup, selection, out)
    return play().exit_status


def _played(selection: Selection, setup: Setup, repeat: int, shard: Shard | None) -> tuple[Result, "Drawings"]:
    suite, gap = Suite(setup.matrix), setup.without_gap
    scenarios: list[Scenario] = []
    if gap is not None:
        scenarios, provider = one_gap.showing(gap, suite, suite.select(selection), setup.provider)
        setup = replace(setup, provider=provider)
        if not setup.saved_by and (of_files := [one for one in suite.matrix.gaps if one.id == gap and one.saved_by]):
            from parity.engine.saved_by import newest_saver

            setup = replace(setup, saved_by=newest_saver(of_files[0]))
    if setup.saved_by:
        from parity.engine.saved_by import restarting

        scenarios = restarting(scenarios or suite.select(selection))
    with Engine(setup, suite) as engine:
        # Imported only now, while the runners import their SDKs.
        for module in ("export", "report.outputs", "report.terminal"):
            importlib.import_module(f"parity.{module}")
        from parity.report.page import Drawings

        drawings = Drawings()
        scenarios = scenarios or suite.select(selection)
        api = None
        if suite.is_whole(selection) and (shard is None or shard.index == 1):
            from parity.api.comparing import api_of_whole_run

            api = api_of_whole_run(engine, scenarios)
        # What a gap leaves unexplained is settled last, so nothing can be drawn before then.
        result = engine.run(shard.of(scenarios) if shard else scenarios, repeat, None if gap else drawings.draw)
    result.api = api
    if narrowed := as_text(shlex.join(selection.arguments())):
        result.selection = narrowed
        result.command += f" {narrowed}"
    if gap:
        result.selection = as_text(shlex.join([*selection.arguments(), "--without-gap", gap]))
    if shard:
        from parity.nightly.shards import plan_of

        result.shard, result.plan = shard, plan_of(scenarios)
    return result, drawings
