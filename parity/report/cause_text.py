"""What a report says about one cause of red scenarios."""

from collections import Counter, defaultdict

from parity.common.text import clipped, count, printable, some
from parity.model.findings import Finding
from parity.model.sdks import SDK_NAMES, SDKS
from parity.report.causes import Cause
from parity.report.moves_text import fate_lines
from parity.report.text import move_sides, problems, raised, sides

_NOTES = 4


def evidence(cause: Cause) -> list[Finding]:
    """The finding that names a cause, then each SDK's first broken check, which tells who is wrong.

    Where an SDK has moved, its move says more than the difference that follows from it.
    """
    shown = [cause.finding] if cause.finding and not cause.moves else []
    for sdk in SDKS if cause.finding else ():
        breach = next((one for one in cause.example.breaches if one.sdk == sdk and one.gap is None), None)
        if breach and not any(breach is one for one in shown):
            shown.append(breach)
    return shown


def cause_notes(cause: Cause) -> list[str]:
    """What became of the gaps, each said once with the number of scenarios that it is true of."""
    said = Counter(line for scenario in cause.scenarios for line in fate_lines(scenario))
    notes = [f"{line} ({count(number, 'scenario')})." for line, number in said.most_common(_NOTES)]
    notes += [f"And {len(said) - _NOTES:,} more like these."] if len(said) > _NOTES else []
    return [note for note in notes if not note.startswith(cause.title)]


def cause_details(cause: Cause, *, advice: bool = True) -> list[str]:
    """A cause's example, for a fixed-width font. With `advice`, the last line is the command that reproduces it."""
    example, shown = cause.example, evidence(cause)
    lines = [f"{example.id}: {example.title}"]
    if cause.verdict in ("error", "flaky"):
        lines += [line for problem in problems(example) for line in problem.splitlines()[:12]]
    for move in (move for move in cause.moves if move.path != "/lacks"):
        lines += [f"{SDK_NAMES[move.sdk]} {move.path}", *(f"  {name:<10}  {value}" for name, value in move_sides(move))]
    if cause.verdict != "unsupported":
        values: dict[str, dict[str, str]] = defaultdict(dict)
        for finding in shown:
            values[finding.path].update(
                (name, value) for name, value in sides(finding) if name not in values[finding.path]
            )
        for path, named in values.items():
            in_order = sorted(named.items(), key=lambda entry: entry[0] == "expected")
            lines += [path, *(f"  {name:<10}  {value}" for name, value in in_order)]
    if cause.verdict not in ("error", "flaky"):
        lines += raised(example)
    if shown and (more := len(example.unexplained) - len(shown)) > 0:
        lines.append(f"and {count(more, 'more finding')} in this scenario")
    if rest := [scenario.id for scenario in cause.scenarios if scenario is not example]:
        lines.append(f"Also in {some(rest, 2)}")
    lines = [clipped(line, 400) for line in (*lines, *cause_notes(cause))]
    if advice:
        lines += [*(f"Looks like: {printable(gap)}" for gap in cause.looks_like), f"$ {printable(example.command)}"]
    return lines
