"""parity upgrade"""

import dataclasses
import difflib
import shlex
from pathlib import Path

import click
from packaging.version import Version

from parity.api.accepting import accept_surface
from parity.api.comparing import api_of_whole_run, lost_names
from parity.cli.options import default_out, matrix_option, out_option
from parity.cli.publish import clear, publish
from parity.common.errors import ParityError
from parity.common.text import printable
from parity.engine import Engine, Setup
from parity.engine.judging import judge_for
from parity.judge.recorded import Standing
from parity.model.result import Result
from parity.model.scenario import Scenario
from parity.model.sdks import SDK_NAMES, SDKS, Sdk
from parity.nightly.compare import compare, date_findings
from parity.report.overview import Overview
from parity.suite.suite import Selection, Suite
from parity.targets import latest
from parity.targets.spec import exact_version
from parity.upkeep.acceptance_text import left_lines, recorded_lines
from parity.upkeep.accepting import Acceptance, Accepter
from parity.upkeep.locking import write_lock
from parity.upkeep.obsolete import find_obsolete
from parity.upkeep.recording import RecordFiles
from parity.upkeep.upgrade import Upgrade, plan_upgrade


@click.command("upgrade")
@click.option("--python", metavar="VERSION", help="The Python release to move to, or latest.")
@click.option("--typescript", metavar="VERSION", help="Likewise. With neither, both move to the latest.")
@click.option("--bound", is_flag=True, help="Keep a fixed gap for older releases: bound its versions instead.")
@click.option("--write", is_flag=True, help="Make the changes. Without it they are only shown.")
@matrix_option
@out_option
def command(
    python: str | None, typescript: str | None, bound: bool, write: bool, matrix: Path | None, out: Path
) -> int:
    """Move the matrix to newer releases, record what they do, and clear what has become obsolete.

    It records all that `parity accept` would, through each provider that has records too, and promotes the upcoming
    records that the releases show. Gaps that no longer show are removed; nothing new is ever excused. Exits 1 if
    something is left that needs a gap.
    """
    clear(out)
    suite = Suite(matrix)
    suite.check_writable()
    given: dict[Sdk, str | None] = {"python": python, "typescript": typescript}
    asked = {sdk: spec for sdk, spec in given.items() if spec is not None}
    asked = asked or {sdk: "latest" for sdk in SDKS if exact_version(suite.targets[sdk])}
    targets = _newer(suite, asked)
    scenarios, setup = suite.select(Selection()), Setup(matrix)
    old = _play(setup, suite, scenarios)
    files = RecordFiles(scenarios)
    providers = sorted({provider for one in scenarios for provider in files.of(one) if provider})
    recorded_before = _recorded_gaps(files)
    runs = [_play(dataclasses.replace(setup, specs=targets), suite, scenarios) if targets else old]
    for provider in providers:
        recorded = [one for one in scenarios if provider in files.of(one)]
        runs.append(_play(dataclasses.replace(setup, specs=targets, provider=provider), suite, recorded))
    new = runs[0]
    new.comparison = compare(old, new)
    if unjudged := next((run for run in runs if run.exit_status == 2), None):
        click.echo(publish(unjudged, out))
        raise ParityError("Not every scenario could be judged, so nothing was changed.", "Fix that first.")

    acceptances = [_accept(suite, scenarios, files, run) for run in runs]
    undecided = {one.id for each in acceptances for cause in each.waiting for one in cause.scenarios}
    undecided |= {name for each in acceptances for name in each.left_out}
    found = find_obsolete(suite, scenarios, old, runs, undecided, _recorded_gaps(files), recorded_before)
    upgrade = plan_upgrade(suite, targets, found, files, bound=bound)
    surface = accept_surface(suite, new.api, SDKS, ()) if new.api else None
    upgrade.steps += ["Write the record of public names."] if surface and surface.changed else []
    lost = [str(error) for error in lost_names(suite, surface.record.current, surface.record)] if surface else []
    if write and surface:
        surface.write()
    backup = upgrade.write() if write else None
    if write and upgrade.steps:
        for line in write_lock(suite.path, new.targets, suite.targets | targets):
            click.echo(printable(line))
        new = _play(setup, Suite(matrix), scenarios)
        new.comparison = compare(old, new)
    date_findings(old, new)
    publish(new, out)

    options = ["--matrix", str(matrix)] if matrix else []
    for run, acceptance in zip(runs, acceptances, strict=True):
        folder = out / f"through-{run.provider}" if run.provider else out
        if run.provider and (acceptance.waiting or acceptance.left_out):
            clear(folder)
            publish(run, folder)
        _tell(
            run, acceptance, [*options, *(["--result", str(folder)] if folder != default_out() else [])], acceptances[0]
        )
    if surface and surface.lines:
        click.secho("\nPublic names, options and defaults", bold=True)
        click.echo("\n".join(surface.lines))
    _show(upgrade, write=write)
    for problem in lost:
        click.echo(printable(f"Left to mend: {problem}", keep_lines=True))
    for gap, why in found.kept.items():
        click.echo(printable(f"Kept {gap}: {why}."))
    if backup:
        click.echo(printable(f"The matrix as it was is kept in {backup}."))
    if not write and upgrade.steps:
        versions = [word for sdk in asked for word in (f"--{sdk}", new.targets[sdk].version)]
        again = shlex.join(["parity", "upgrade", *versions, *["--bound"] * bound, *options, "--write"])
        click.echo(f"\nNothing was changed. To apply this, before any `parity accept`: {again}")
        return int(bool(undecided or found.kept or lost))
    if undecided and len(runs) > 1:
        click.echo("After those decisions, run this upgrade again: it carries them over to the providers' records.")
    click.echo(f"\nReport: {printable(str(out / 'index.html'))}")
    return max(new.exit_status, int(bool(undecided or found.kept or lost)))


def _recorded_gaps(files: RecordFiles) -> set[str]:
    return {gap for records in files.opened for record in records.values() for gap in record.gaps}


def _accept(suite: Suite, scenarios: list[Scenario], files: RecordFiles, run: Result) -> Acceptance:
    """As if these releases were the pinned ones already."""
    judge = judge_for(suite, run.targets, provider=run.provider)
    judge = dataclasses.replace(judge, standing=Standing(left_out=judge.standing.left_out))
    return Accepter(suite, scenarios, files, judge).accept(run)


def _tell(run: Result, acceptance: Acceptance, options: list[str], plain: Acceptance) -> None:
    """Through a provider, only what the plain run has not shown."""
    if run.provider:
        told = {one.id for cause in plain.changes for one in cause.scenarios}
        changes = [cause for cause in acceptance.changes if any(one.id not in told for one in cause.scenarios)]
        asked = {one.id for cause in plain.waiting for one in cause.scenarios}
        waiting = [cause for cause in acceptance.waiting if any(one.id not in asked for one in cause.scenarios)]
        acceptance = dataclasses.replace(acceptance, changes=changes, waiting=waiting, reworded=[])
    if blocks := [block for block in (recorded_lines(acceptance), left_lines(acceptance, options)) if block]:
        click.secho(f"\n{Overview(run).builds}", bold=True)
        click.echo("\n\n".join(map("\n".join, blocks)))


def _newer(suite: Suite, asked: dict[Sdk, str]) -> dict[Sdk, str]:
    """The releases asked for, without those that the matrix already names."""
    targets = {}
    for sdk, spec in asked.items():
        version = latest(sdk) if spec.strip().lower() == "latest" else exact_version(spec.strip())
        if version is None:
            mend = "Give a version or `latest`. For a fix that is not released yet, set the gap's fixedBy."
            raise ParityError(f"--{sdk} is not a release.", mend)
        pinned = exact_version(suite.targets[sdk])
        if pinned and Version(version) < Version(pinned):
            mend = f"To try it, run: parity run --{sdk} {version}"
            raise ParityError(f"{SDK_NAMES[sdk]} {version} is older than the matrix's {pinned}.", mend)
        if version != pinned:
            targets[sdk] = version
    return targets


def _play(setup: Setup, suite: Suite, scenarios: list[Scenario]) -> Result:
    with Engine(setup, suite) as engine:
        api = api_of_whole_run(engine, scenarios, strict=False)
        result = engine.run(scenarios)
    result.api = api
    if result.incomplete:
        raise ParityError(result.stopped or "The run did not finish.", "Run the upgrade again.")
    return result


def _show(upgrade: Upgrade, *, write: bool) -> None:
    for path, (before, after) in upgrade.texts.items() if not write else ():
        click.echo()
        for line in difflib.unified_diff(before.splitlines(), after.splitlines(), str(path), str(path), lineterm=""):
            click.echo(printable(line))
    click.echo(f"\n{'Done:' if write else 'The upgrade will:'}" if upgrade.steps else "\nNothing to move or to clear.")
    for step in upgrade.steps:
        click.echo(f"  {printable(step)}")
