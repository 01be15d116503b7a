"""The summary that a run prints."""

from collections.abc import Iterator
from pathlib import Path

from parity.report.causes import Cause
from parity.report.changes import changes_text
from parity.report.overview import NEXT_STEPS, SYMBOLS, Overview, cause_details
from parity.report.text import count, printable, some, styled
from parity.result import Result, Verdict

_CAUSES = 8  # of each verdict
COLOURS: dict[Verdict, str] = {"match": "green", "known": "blue", "fixed": "yellow", "unsupported": "yellow"}


def summary(result: Result, out: Path) -> str:
    overview = Overview(result)
    blocks = [changes_text(result).splitlines(), *_unmet(overview), *_causes(overview)]
    blocks += [_next_steps(overview), _totals(overview, out)]
    return "\n\n".join("\n".join(block) for block in blocks if block)


def _unmet(overview: Overview) -> Iterator[list[str]]:
    for heading, rows in overview.unmet.items():
        lines = [styled(f"{heading}:", bold=True)]
        for row, broken in rows:
            where = f"{printable(row.id)}, {len(broken)} of {count(len(row.scenarios), 'scenario')}"
            lines.append(f"  {styled('✗', fg='red')} {printable(row.behaviour.title)} {styled(f'({where})', dim=True)}")
        yield lines


def _causes(overview: Overview) -> Iterator[list[str]]:
    for verdict in NEXT_STEPS:
        causes = [cause for cause in overview.causes if cause.verdict == verdict]
        yield from map(cause_lines, causes[:_CAUSES])
        if rest := causes[_CAUSES:]:
            scenarios = count(sum(len(cause.scenarios) for cause in rest), "scenario")
            yield [f"... and {count(len(rest), f'more {verdict} cause')}, in {scenarios}: see the report."]


def cause_lines(cause: Cause) -> list[str]:
    label = styled(f"{SYMBOLS[cause.verdict]} {cause.verdict}", fg=COLOURS.get(cause.verdict, "red"), bold=True)
    *details, command = cause_details(cause)
    heading = f"{label} {styled(cause.title, bold=True)} ({cause.extent})"
    return [heading, *(f"    {line}" for line in details), f"    {styled(command, fg='cyan')}"]


def _next_steps(overview: Overview) -> list[str]:
    steps = [f"  {verdict}: {advice}" for verdict, advice in NEXT_STEPS.items() if verdict in overview.counts]
    return ["Next: `parity show ID` sets the two outcomes side by side.", *steps] if steps else []


def _totals(overview: Overview, out: Path) -> list[str]:
    symbol, colour = ("✓", "green") if overview.green else ("✗", "red")
    lines = [f"{overview.builds}, {overview.result.seconds:.1f} s", overview.tally]
    if overview.gaps:
        lines.append(overview.gap_tally)
    if overview.green:
        lines += [f"  bug {printable(gap.id)}: {printable(gap.title)}" for gap in overview.gaps if gap.kind == "bug"]
    if overview.rewrites:
        lines.append(f"Rewritten before comparing: {', '.join(printable(gap.id) for gap in overview.rewrites)}")
    lines += [styled(caveat, fg="yellow") for caveat in overview.caveats]
    if drafts := [printable(str(out / draft)) for draft in overview.result.port_requests]:
        lines.append(f"Drafts of port requests: {some(drafts, 3)}")
    lines.append(f"Report: {printable(str(out / 'index.html'))}")
    return [*lines, styled(f"{symbol} {overview.headline}", fg=colour, bold=True)]
