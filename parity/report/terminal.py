"""The summary that a run prints."""

from pathlib import Path

from parity.report.text import describe, printable
from parity.result import GREEN, Result


def summary(result: Result, out: Path) -> str:
    lines = []
    for scenario in result.scenarios:
        if scenario.verdict not in GREEN:
            lines += [f"{scenario.verdict} {printable(scenario.id)}"]
            lines += [f"    {printable(error, keep_lines=True)}" for error in scenario.errors.values()]
            lines += [f"    {describe(finding)}" for finding in scenario.unexplained]
            lines += [f"    {gap} no longer shows" for gap in scenario.fixed]
    lines += [result.stopped or "", ", ".join(f"{number} {verdict}" for verdict, number in result.counts.items())]
    return "\n".join([*lines, f"Reports: {out}"])
