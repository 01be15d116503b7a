"""parity diff"""

from pathlib import Path

import click

from parity.common.errors import ParityError
from parity.model.result import Result
from parity.nightly.compare import compare
from parity.report.changes import changes_markdown, changes_text
from parity.report.overview import Overview
from parity.report.result_file import read_result, result_file


@click.command("diff")
@click.argument("old_path", type=click.Path(path_type=Path), metavar="OLD")
@click.argument("new_path", type=click.Path(path_type=Path), metavar="NEW")
@click.option("--markdown", is_flag=True, help="Print Markdown, for a job summary or a pull request.")
def command(old_path: Path, new_path: Path, markdown: bool) -> int:
    """Say what changed between two results, and which SDK moved.

    OLD and NEW are result files or output folders. Exits 1 if NEW has an unexplained finding, an unrecorded change
    or a flake that OLD lacks. Exits 2 if NEW has errors, or did not play and judge all that OLD did, or if a scenario
    is flaky in both.
    """
    old, new = read_result(old_path), read_result(new_path)
    side_by_side = result_file(old_path).resolve().parent == result_file(new_path).resolve().parent
    if new.exit_status == 1 and side_by_side and _is_same_run(old, new):
        mend = "Give an earlier result. The baseline.json that a run leaves is its own result, kept for the next run."
        raise ParityError("OLD and NEW are the same run, so none of its findings could count as new.", mend)
    new.comparison, new.port_requests = compare(old, new), []
    if any(build.commit for build in new.targets.values()):
        from parity.nightly.commits import add_uncovered_commits

        add_uncovered_commits(new.comparison, new, fetch=False)
    if errors := new.counts["error"]:
        new.comparison.notices.append(f"The later run could not judge {errors:,} of its scenarios.")
    # Neither result says what such a scenario does, so it may have got worse unseen.
    flaky = [{one.id for one in result.scenarios if one.verdict == "flaky"} for result in (old, new)]
    if unsteady := sorted(flaky[0] & flaky[1]):
        new.comparison.notices.append(f"Flaky in both runs, and so not compared: {', '.join(unsteady)}.")
    if not new.can_follow(old):
        new.comparison.notices.append(
            "The later run did not play and judge all that the earlier did, so it cannot pass."
        )
    click.echo((changes_markdown if markdown else changes_text)(Overview(new), alone=True))
    is_unjudged = old.incomplete or unsteady or new.exit_status == 2 or not new.can_follow(old)
    return 2 if is_unjudged else int(new.comparison.regressed)


def _is_same_run(old: Result, new: Result) -> bool:
    return (old.started, old.scenarios, old.api) == (new.started, new.scenarios, new.api)
