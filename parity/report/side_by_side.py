"""One scenario in the terminal: the two conversations in columns, with each finding where it arose."""

import sys

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from parity.common.text import brief, count, printable
from parity.model.findings import Difference, Finding
from parity.model.outcome import Outcome
from parity.model.pointers import keys_of, value_at
from parity.model.result import Result, ScenarioResult
from parity.model.sdks import SDKS
from parity.report.conversation import Step, as_compared, conversation, decoded
from parity.report.overview import Overview
from parity.report.terminal import COLOURS
from parity.report.text import hints, problems, sides
from parity.report.verdicts import SYMBOLS

_FINDINGS = 10  # at one line


def show(result: Result, scenario: ScenarioResult, *, everything: bool) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    verdict, overview = scenario.verdict, Overview(result)
    badge = (f"{SYMBOLS[verdict]} {verdict} ", f"bold {COLOURS.get(verdict, 'red')}")
    console.print(Text.assemble(badge, (printable(scenario.id), "bold"), "\n", printable(scenario.title)))
    for problem in problems(scenario):
        console.print(problem, style="red")

    table = Table(box=box.SIMPLE_HEAD, expand=True, pad_edge=False, show_edge=False)
    table.add_column(overflow="fold", max_width=18)
    for sdk in SDKS:
        table.add_column(Text(overview.build(sdk)), ratio=1, overflow="fold")
    played = decoded(scenario)
    steps, findings = conversation(scenario, played), scenario.findings
    outcomes = [scenario.outcome(sdk) for sdk in SDKS] if everything else None
    hidden = sum(_add_step(table, step, findings, outcomes) for step in steps)
    console.print("", table, "")

    named = [*scenario.gaps, *([result.without_gap or ""] * scenario.shows_the_gap)]
    gaps = {gap.id: gap for gap in result.matrix.gaps}
    notes = [f"◐ {gap.id} ({gap.kind}): {gap.title}. {gap.reason}" for gap in map(gaps.get, named) if gap]
    for label, names in (
        ("Rewritten before comparing", scenario.rewrites),
        ("Normalised", scenario.normalisations),
        ("Left out on both sides", scenario.left_out),
        ("Findings with values as compared, not as the SDK gave them", sorted(as_compared(scenario, played))),
    ):
        notes += [f"{label}: {', '.join(names)}"] if names else []
    notes += [f"{count(hidden, 'bookkeeping line')} with no finding: --all shows them."] if hidden else []
    notes += [f"First seen {scenario.first_seen}"] if scenario.first_seen else []
    notes += [f"Fixture: {scenario.file}"] if scenario.file else []
    notes += hints(scenario)
    notes += [overview.next_steps[verdict]] if verdict in overview.next_steps else []
    for note in notes:
        console.print(printable(note.strip(), keep_lines=True))
    console.print(f"$ {printable(scenario.command)}", style="cyan", soft_wrap=True)


def _add_step(table: Table, step: Step, findings: list[Finding], outcomes: list[Outcome | None] | None) -> int:
    """Returns how many lines it left out. With the `outcomes` that is none, and each request is whole."""
    everything = outcomes is not None
    table.add_section()
    table.add_row("▶ step", *[printable(step.title)] * 2, style="bold")
    lines = [line for line in step.lines if everything or not line.quiet]
    for line in lines:
        cells = ["—" if text is None else printable(text) for text in (line.python, line.typescript)]
        if outcomes and line.whole and line.label.endswith("request"):
            cells = [_whole(outcome, pointer) for outcome, pointer in zip(outcomes, line.whole, strict=True)]
        aside = " (set aside)" if line.aside else ""
        table.add_row(printable(line.label) + aside, *cells, style="dim" if line.quiet else None)
        _add_findings(table, [findings[number] for number in line.findings], everything)
    _add_findings(table, [findings[number] for number in step.findings], everything)
    return len(step.lines) - len(lines)


def _whole(outcome: Outcome | None, pointer: str | None) -> str:
    return brief(value_at(outcome, keys_of(pointer)), sys.maxsize) if pointer else "—"


def _add_findings(table: Table, findings: list[Finding], everything: bool) -> None:
    findings.sort(key=lambda finding: finding.gap is not None)
    shown = findings if everything else findings[:_FINDINGS]
    for finding in shown:
        (_, first), (_, second) = sides(finding, 400)
        if isinstance(finding, Difference):
            label, cells = "differs", [first, second]
        else:
            label = "lacks" if finding.check == "needs" else "breaks"
            cells = [f"{first}\nexpected {second}" if sdk == finding.sdk else "" for sdk in SDKS]
        symbol, colour, gap = ("◐", "blue", f"known: {finding.gap}") if finding.gap else ("✗", "red", "")
        table.add_row(f"  {symbol} {label}", printable(finding.path), printable(gap), style=f"dim {colour}")
        table.add_row("", *cells, style=colour)
    if len(shown) < len(findings):
        table.add_row("", f"and {len(findings) - len(shown):,} more here: --all shows them")
