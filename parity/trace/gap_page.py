"""One gap before and after a fix, as Markdown for the fix's pull request."""

from parity.common.errors import ParityError, suggest
from parity.common.text import count
from parity.model.ids import names
from parity.model.matrix import Gap
from parity.model.result import GREEN, Result, ScenarioResult
from parity.model.sdks import SDK_NAMES, SDKS
from parity.report.local_paths import public_command, public_text
from parity.report.markup import code, escaped, fenced, within
from parity.report.moves_text import fate_lines, move_in_words
from parity.report.overview import Overview
from parity.report.text import gap_command, move_sides
from parity.trace import cells
from parity.trace.cells import prose, table_head, table_row

_FIXED, _SHOWS = "fixed", "still shows"
_MOVES = 3


def gap_page(result: Result, name: str, limit: int | None) -> str:
    gaps = {gap.id: gap for gap in result.matrix.gaps}
    if name not in gaps:
        raise ParityError(f"The matrix has no gap '{name}'.", suggest(name, gaps))
    gap, command = gaps[name], gap_command(name, result.build_options)
    scenarios = [one for one in result.scenarios if _belongs(one, gap, result)]
    if not (scenarios and result.gaps_applied):
        raise ParityError(f"This run says nothing of the gap '{name}'.", f"Play its scenarios: {command}")
    afters = {one.id: _after(one, gap, result) for one in scenarios}
    fixed = sum(after == _FIXED for after in afters.values())
    standing = "Fixed" if fixed == len(scenarios) else "Partly fixed" if fixed else "Not fixed"
    pinned = " and ".join(f"{SDK_NAMES[sdk]} {result.matrix.targets.get(sdk, 'as pinned')}" for sdk in SDKS)
    overview = Overview(result)
    head = [
        f"# Before and after: {cells.linked(prose(gap.title), gap.link)}",
        f"**{standing}:** {code(name)} is gone from {fixed:,} of {count(len(scenarios), 'scenario')}.",
        f"Before: as recorded for {escaped(public_text(pinned, result))}. After: {escaped(overview.builds)}.",
        *(f"> {escaped(note)}" for note in _notes(result, gap, afters)),
        "\n".join(f"- **{SDK_NAMES[sdk]} before:** {prose(text)}" for sdk in SDKS if (text := getattr(gap, sdk))),
        fenced(public_command(command), "sh"),
    ]
    ordered = sorted(scenarios, key=lambda one: afters[one.id] == _FIXED)
    rows = [
        table_row(
            f"{prose(one.title, in_table=True)}<br><sub>{code(one.id, in_table=True)}</sub>",
            "shows the gap",
            escaped(afters[one.id]),
            "<br>".join(_changes(one, result)),
        )
        for one in ordered
    ]
    page = "\n\n".join([*filter(None, head), table_head("Scenario", "Before", "After", "What changed")])
    kept = within(rows, limit - len(page.encode()) - 100) if limit else rows
    return "\n".join([page, *kept]) + "\n"


def _belongs(scenario: ScenarioResult, gap: Gap, result: Result) -> bool:
    named = (*scenario.gaps, *scenario.fixed, *(scenario.record.gaps if scenario.record else ()))
    return result.without_gap == gap.id or gap.id in named or any(names(one, scenario.id) for one in gap.scenarios)


def _after(scenario: ScenarioResult, gap: Gap, result: Result) -> str:
    """Anything short of a clean fix is said as it is, so that a pull request cannot claim too much."""
    record = scenario.record
    if scenario.errors or scenario.flaky:
        return f"not judged: {scenario.verdict}"
    if gap.id in scenario.gaps_shown or (scenario.shows_the_gap and result.without_gap == gap.id):
        return _SHOWS
    if scenario.unexplained:
        return "has a finding that no gap explains"
    if record and record.gaps.get(gap.id, _FIXED) not in (_FIXED, "settled"):
        return fate_lines(scenario)[list(record.gaps).index(gap.id)]
    changed = gap.id in scenario.fixed or (record and (record.moves or record.upcoming))
    return _FIXED if changed else "does not show, though neither SDK has changed"


def _changes(scenario: ScenarioResult, result: Result) -> list[str]:
    record, lines = scenario.record, {}
    for move in record.moves if record else ():
        before, after = (
            public_text(value, result, bytes(scenario.fixture).decode()) for _, value in move_sides(move, 80)
        )
        words = escaped(public_text(f"{SDK_NAMES[move.sdk]} {move_in_words(move)}", result))
        lines[words] = f"{words}: {code(before, in_table=True)} → {code(after, in_table=True)}"
    accepted = [f"{SDK_NAMES[sdk]} is as its upcoming record" for sdk in (record.upcoming if record else ())]
    return [*accepted, *list(lines.values())[:_MOVES]] or ["nothing"]


def _notes(result: Result, gap: Gap, own: dict[str, str]) -> list[str]:
    others = [one for one in result.scenarios if one.id not in own]
    red = sum(one.verdict not in GREEN for one in others)
    whole = not (result.incomplete or result.shard) and result.selection in (None, f"--without-gap {gap.id}")
    return [
        *([] if whole else ["The run was partial, and may have left out some of the gap's scenarios."]),
        *([f"Only {SDK_NAMES[result.only]} was played, against the other's records."] if result.only else []),
        f"Of {count(len(others), 'other scenario')} in this run, {red:,} need attention."
        if others
        else "No other scenario ran, so this does not show that the fix breaks none.",
    ]
