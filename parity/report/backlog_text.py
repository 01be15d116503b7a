"""The backlog for a terminal, as JSON and as Markdown."""

import json
import shlex
from collections import Counter
from collections.abc import Iterator, Sequence

from parity.common.text import count, printable, some, styled
from parity.model.matrix import GAP_KINDS, Gap
from parity.model.sdks import SDK_NAMES
from parity.report.backlog import AT_FAULT, LABELS_NOTE, SEVERITY_MEANINGS, CanExport, Item
from parity.report.markup import code, escaped

_COLOURS = {"high": "red", "medium": "yellow"}


def labels(gap: Gap) -> str:
    """Such as `high bug, TypeScript`."""
    return " ".join(filter(None, [gap.severity, gap.kind])) + (f", {AT_FAULT[gap.sdk]}" if gap.sdk else "")


def kinds_tally(gaps: Sequence[Gap]) -> str:
    kinds = Counter(gap.kind for gap in gaps)
    return ", ".join(f"{kinds[kind]:,} {kind}" for kind in GAP_KINDS if kinds[kind])


def listing(items: Sequence[Item], total: int) -> Iterator[str]:
    for item in items:
        yield _heading(item)
        yield f"    {printable(item.gap.title)}"
    if items:
        yield ""
    yield _tally(items, total)
    if items:
        yield LABELS_NOTE
        yield f"For a gap's cause and commands, name it: {printable(shlex.join(['parity', 'gaps', items[0].gap.id]))}"


def details(item: Item, can_export: CanExport) -> Iterator[str]:
    gap = item.gap
    facts = {
        **{name: getattr(gap, sdk) for sdk, name in SDK_NAMES.items()},
        "Cause": gap.reason,
        "Unverified": gap.unverified,
        "Versions": ", ".join(f"{SDK_NAMES[sdk]} {versions}" for sdk, versions in gap.versions.items()),
        "Features": ", ".join(item.features),
        "Scenarios": some([one.scenario for one in item.showings], 5),
        "Upstream": gap.link,
    }
    commands = [
        ("Make it red", item.red_command),
        *(("Program", command) for command in item.program_commands(can_export).values()),
        ("Draft", item.draft_command),
    ]
    yield _heading(item)
    yield f"    {printable(gap.title)}"
    yield from (f"    {name:<12} {printable(text.strip())}" for name, text in facts.items() if text)
    yield from (f"    {name:<12} {styled(command, fg='cyan')}" for name, command in commands)


def as_json(items: Sequence[Item], can_export: CanExport) -> str:
    """In ASCII, so that no character of a gap can act on a terminal."""
    told = ("id", "kind", "severity", "sdk", "title", "python", "typescript", "reason", "link", "versions")
    entries = [
        {
            **{key: getattr(item.gap, key) for key in told},
            "unverified": item.gap.unverified,
            "fixedBy": item.gap.fixed_by,
            "features": item.features,
            "scenarios": [one.scenario for one in item.showings],
            "commands": {
                "red": item.red_command,
                "program": item.program_commands(can_export),
                "draft": item.draft_command,
            },
        }
        for item in items
    ]
    return json.dumps(entries, indent=2)


def as_markdown(items: Sequence[Item], total: int, command: str) -> str:
    lines = ["# Known gaps", "", f"{_tally(items, total)} {LABELS_NOTE}", ""]
    lines.append(f"This page is the output of {code(command)}.")
    lines.append("`parity gaps` lists every gap, and `parity gaps GAP` gives one's cause and the commands for it.")
    for severity in dict.fromkeys(item.gap.severity for item in items):
        lines += ["", f"## Severity: {severity or 'not given'}", ""]
        lines += [f"{SEVERITY_MEANINGS[severity]}.", ""] if severity else []
        lines += ["| Gap | Kind | Should change | What happens |", "|---|---|---|---|"]
        for gap in (item.gap for item in items if item.gap.severity == severity):
            cells = [code(gap.id, in_table=True), gap.kind, AT_FAULT[gap.sdk or "undecided"], escaped(gap.title)]
            lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines)


def _heading(item: Item) -> str:
    gap = item.gap
    extent = count(len(item.showings), "scenario") if item.showings else "in no record"
    if providers := sorted({one.provider for one in item.showings if one.provider}):
        extent += f" through {' or '.join(providers)}"
    tagged = styled(labels(gap), fg=_COLOURS.get(gap.severity or ""))
    return f"{styled(printable(gap.id), bold=True)} ({tagged}; {extent})"


def _tally(items: Sequence[Item], total: int) -> str:
    if not items:
        return f"None of the {count(total, 'known gap')} fits." if total else "This suite has no known gap."
    part = f"{len(items):,} of " if len(items) < total else ""
    return f"{part}{count(total, 'known gap')}, worst first: {kinds_tally([item.gap for item in items])}."
