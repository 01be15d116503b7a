"""What a sweep prints."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from parity.common.text import clipped, count, printable, some, styled
from parity.history.grid import STATES, Grid
from parity.history.sweep_record import Column, Sweep

_MOST = 12  # entries in a list; the page has them all
_GRID_ROWS = 40
_COLOURS = {"holds": "green", "partly": "yellow", "breaks": "red", "error": "red"}


def progress_line(sweep: Sweep, column: Column) -> str:
    tally = Counter(cell.status for cell in column.scenarios.values())
    said = ", ".join(f"{number} {status}" for status, number in tally.most_common())
    said = printable(column.problem.partition("\n")[0]) if column.problem else said
    return f"[{len(sweep.columns)}/{len(sweep.planned)}] {column.version}: {said}"


def summary(grid: Grid, out: Path) -> str:
    # A shard has only every Nth release, so its neighbours are not real ones.
    sections = () if grid.sweep.shard or not grid.versions else (_behaviours, _regressions, _never_held, _gaps)
    blocks = [section(grid) for section in sections]
    symbol, colour = ("✗", "red") if grid.exit_status else ("✓", "green")
    totals = [
        f"{grid.scope}, {grid.sweep.seconds:.1f} s",
        *([printable(grid.left_out)] if grid.left_out else []),
        f"Report: {printable(str(out / 'index.html'))}",
        styled(f"{symbol} {grid.headline}", fg=colour, bold=True),
    ]
    return "\n\n".join(filter(None, ["\n".join(block) for block in (*blocks, _errors(grid), totals)]))


def _heading(title: str, total: int, most: int = _MOST) -> str:
    return styled(title, bold=True) + (f" ({most} of {total}; the report has all)" if total > most else "")


def _behaviours(grid: Grid) -> Iterator[str]:
    rows = [(one.id, [state for state, _ in grid.behaviour_states(one)]) for one in grid.sweep.behaviours]
    if len(rows) > _GRID_ROWS:
        rows = [row for row in rows if len(set(row[1]) - {"unsupported", "error"}) > 1]
    if rows:
        span = f"{grid.versions[0]} to {grid.versions[-1]}"
        shown = rows[:_GRID_ROWS]
        which = "Behaviours that change" if len(rows) < len(grid.sweep.behaviours) else "Behaviours"
        yield _heading(f"{which}, a mark for each release from {span}", len(rows), len(shown))
        for name, states in shown:
            yield f"  {''.join(styled(STATES[one][0], fg=_COLOURS.get(one)) for one in states)}  {printable(name)}"
        used = {state for _, states in shown for state in states}
        yield "  " + "   ".join(" ".join(words) for state, words in STATES.items() if state in used)


def _regressions(grid: Grid) -> Iterator[str]:
    if grid.regressions:
        yield _heading(grid.heading, len(grid.regressions))
    for regression in grid.regressions[:_MOST]:
        yield from _entry(f"{regression.title}: {some(regression.scenarios, 2)}", regression.note, regression.command)


def _never_held(grid: Grid) -> Iterator[str]:
    if grid.never_held:
        yield _heading(grid.never_held_heading, len(grid.never_held))
    for scenario in grid.never_held[:_MOST]:
        yield from _entry(scenario, grid.cells(scenario)[-1].note, grid.command(scenario, grid.versions[-1]))


def _entry(title: str, note: str, command: str) -> list[str]:
    return [f"  {printable(title)}", f"      {printable(note)}", styled(f"      $ {printable(command)}", fg="cyan")]


def _gaps(grid: Grid) -> Iterator[str]:
    # Where a gap's scenarios merely begin to run, nothing has been learnt about the gap.
    moved = [one for one in grid.gaps if one.outside or {span.state for span in one.spans} - {"shows", "unknown"}]
    if grid.gaps:
        steady = f"{len(grid.gaps) - len(moved)} of {count(len(grid.gaps), 'gap')} show wherever their scenarios run"
        yield _heading(f"Gaps: {steady}", len(moved), _GRID_ROWS)
    yield from (printable(f"  {one.gap.id}: {one.summary}") for one in moved[:_GRID_ROWS])


def _errors(grid: Grid) -> Iterator[str]:
    if grid.errors:
        yield _heading("Could not be judged", len(grid.errors))
    for reason, places in list(grid.errors.items())[:_MOST]:
        yield f"  {printable(some(places, 3))}"
        yield from (f"      {clipped(line, 200)}" for line in reason.strip().splitlines()[-6:])
