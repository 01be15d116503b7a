"""Checks that the suite catches every planted fault. Give ids to try only those."""

import subprocess
import sys
import tempfile
from pathlib import Path

import click

from parity.common import bundled
from parity.model.result import GREEN, Result
from parity.report.result_file import read_result
from scripts.planting import faults, planted


def run(*options: str) -> Result:
    with tempfile.TemporaryDirectory() as out:
        command = [sys.executable, "-m", "parity", "run", "--matrix", str(bundled.MATRIX), "--out", out, *options]
        subprocess.run(command, stdout=subprocess.DEVNULL, check=False)
        return read_result(Path(out))


@click.command(help=__doc__)
@click.argument("wanted", nargs=-1, metavar="[ID]...", type=click.Choice([fault.id for fault in faults()]))
def main(wanted: tuple[str, ...]) -> None:
    chosen = [fault for fault in faults() if not wanted or fault.id in wanted]
    if run(*(f"--feature={fault.feature}" for fault in chosen)).exit_status:
        raise SystemExit("The suite is red without any fault, so nothing can be learnt from planting one.")
    missed = 0
    for fault in chosen:
        with planted(fault) as options:
            result = run("--feature", fault.feature, *options)
        red = [one.id for one in result.scenarios if one.verdict not in GREEN]
        # Status 2 would mean that the copy is broken, not that the fault was seen.
        caught = result.exit_status == 1
        missed += not caught
        word = "caught" if caught else "MISSED"
        print(f"{word}  {fault.sdk:<10}  {fault.id:<28}  {len(red):>3} red  {''.join(red[:1])}", flush=True)
    print(f"{len(chosen) - missed} of {len(chosen)} faults caught.")
    sys.exit(1 if missed else 0)


if __name__ == "__main__":
    main()
