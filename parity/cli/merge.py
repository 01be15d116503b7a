"""parity merge"""

from pathlib import Path

import click

from parity.cli.options import baseline_option, out_option
from parity.cli.publish import clear, holds_a_shard, publish
from parity.common.errors import ParityError
from parity.history.sweep_record import sweep_file
from parity.nightly.shards import merge_runs
from parity.report.result_file import read_result


@click.command("merge")
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path), metavar="SHARD...")
@baseline_option
@out_option
def command(paths: tuple[Path, ...], baseline_path: Path | None, out: Path) -> int:
    """Join the shards of a run or a sweep, and write the reports of the whole.

    Each SHARD is the output folder of a job with --shard I/N, or its result.json or sweep.json.
    """
    if holds_a_shard(out, paths):
        raise ParityError(f"{out} holds one of the shards, which merging would replace.", "Choose another --out.")
    sweeps = list(filter(None, map(sweep_file, paths)))
    if len(sweeps) == len(paths):
        if baseline_path:
            raise click.UsageError("A sweep has no --baseline.")
        from parity.history.sweep_merge import merge_sweeps

        clear(out)
        text, status = merge_sweeps(sweeps, out)
        click.echo(text)
        return status
    baseline = clear(out, baseline_path)
    result = merge_runs([(path, read_result(path)) for path in paths])
    click.echo(publish(result, out, baseline))
    return result.exit_status
