"""The summary that a run prints."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from parity.common.text import count, printable, some, styled
from parity.model.result import Result, Verdict
from parity.report import api_text
from parity.report.backlog_text import labels
from parity.report.cause_text import cause_details
from parity.report.causes import RANKS, Cause
from parity.report.changes import changes_text, since_baseline
from parity.report.overview import WORST_BUGS, Overview
from parity.report.search_text import search_advice
from parity.report.verdicts import SYMBOLS

_CAUSES = 8  # of each rank
COLOURS: dict[Verdict, str] = {
    "match": "green",
    "known": "blue",
    "fixed": "yellow",
    "changed": "yellow",
    "unsupported": "yellow",
}


def summary(result: Result, out: Path) -> str:
    overview = Overview(result)
    blocks = [[styled(line, bold=True) for line in overview.who_moved], changes_text(overview).splitlines()]
    # What an SDK does differently says more than the behaviours that suffer from it.
    sections = (_causes, _unmet) if overview.who_moved else (_unmet, _causes)
    blocks += [block for section in sections for block in section(overview)]
    blocks += [api_lines(result), _still_open(overview), _next_steps(overview), _totals(overview, out)]
    return "\n\n".join("\n".join(block) for block in blocks if block)


def _unmet(overview: Overview) -> Iterator[list[str]]:
    for heading, rows in overview.unmet.items():
        lines = [styled(f"{heading}:", bold=True)]
        for row, broken in rows:
            where = f"{printable(row.id)}, {len(broken)} of {count(len(row.scenarios), 'scenario')}"
            lines.append(f"  {styled('✗', fg='red')} {printable(row.behaviour.title)} {styled(f'({where})', dim=True)}")
        yield lines


def _causes(overview: Overview) -> Iterator[list[str]]:
    for _, group in groupby(overview.new_causes, key=lambda cause: RANKS[cause.verdict]):
        causes = list(group)
        yield from (cause_lines(cause, since_baseline(overview, cause)) for cause in causes[:_CAUSES])
        if rest := causes[_CAUSES:]:
            scenarios = count(sum(len(cause.scenarios) for cause in rest), "scenario")
            yield [f"... and {count(len(rest), 'more cause')}, in {scenarios}: see the report."]


def cause_lines(cause: Cause, news: Sequence[str] = ()) -> list[str]:
    label = styled(f"{SYMBOLS[cause.verdict]} {cause.verdict}", fg=COLOURS.get(cause.verdict, "red"), bold=True)
    *details, command = cause_details(cause)
    heading = f"{label} {styled(cause.title, bold=True)} ({cause.extent})"
    return [heading, *(f"    {line}" for line in (*news, *details)), f"    {styled(command, fg='cyan')}"]


def api_lines(result: Result) -> list[str]:
    if not result.api_findings:
        return []
    # What is new since a baseline has been listed above.
    told = {one.key for one in result.comparison.api} if result.comparison else ()
    lines = api_text.finding_lines([one for one in result.api_findings if one.key not in told])
    lines += [*[api_text.NEXT_STEP] * (not result.older), styled(f"$ {api_text.command(result)}", fg="cyan")]
    return [styled(f"Δ {api_text.heading(result)}", fg="yellow", bold=True), *(f"    {line}" for line in lines)]


def _still_open(overview: Overview) -> list[str]:
    lines = [
        f"  {SYMBOLS[cause.verdict]} {cause.verdict} {cause.title} ({cause.extent}): {printable(cause.example.command)}"
        for cause in overview.standing_causes
    ]
    return [styled("Still open:", bold=True), *lines] if lines else []


def _next_steps(overview: Overview) -> list[str]:
    if search := overview.result.search:
        return [search_advice(search)] if overview.counts else []
    steps = [f"  {verdict}: {advice}" for verdict, advice in overview.next_steps.items()]
    return ["Next: `parity show ID` sets the two outcomes side by side.", *steps] if overview.causes else []


def _bugs(overview: Overview) -> list[str]:
    worst = overview.bugs[:WORST_BUGS]
    lines = [f"  {printable(gap.id)} ({labels(gap)}): {printable(gap.title)}" for gap in worst]
    playable = [gap for gap in (*worst, *overview.gaps) if overview.can_be_played(gap)]
    lines += [f"To see one: {overview.gap_command(gap.id)}" for gap in playable[:1]]
    if playable and len(overview.gaps) > len(worst):
        lines.append(f"All of them, worst first: {overview.backlog_command}")
    return lines


def _totals(overview: Overview, out: Path) -> list[str]:
    symbol, colour = ("✓", "green") if overview.green else ("✗", "red")
    lines = [f"{overview.builds}, {overview.result.seconds:.1f} s", overview.tally]
    if overview.gaps:
        lines.append(overview.gap_tally)
    if overview.green and overview.changed is None:
        lines += _bugs(overview)
    if overview.rewrites:
        lines.append(f"Rewritten before comparing: {some([printable(gap.id) for gap in overview.rewrites], 3)}")
    lines += [styled(caveat, fg="yellow") for caveat in overview.caveats]
    if drafts := overview.result.port_requests:
        lines.append(f"{count(len(drafts), 'port request')} drafted in {printable(str((out / drafts[0]).parent))}")
    if overview.result.suite:
        lines.append(f"Suite: {printable(overview.result.suite)}")
    lines.append(f"Report: {printable(str(out / 'index.html'))}")
    return [*lines, styled(f"{symbol} {overview.headline}", fg=colour, bold=True)]
