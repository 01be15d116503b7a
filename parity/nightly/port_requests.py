"""Drafts an issue for each cause that no gap explains. Nothing is posted anywhere."""

import re
import zlib
from pathlib import Path

import msgspec

from parity.files import write_atomically
from parity.findings import Breach, Difference, Finding
from parity.nightly.publish import DRAFTS, sealed
from parity.report.causes import Cause, causes_of, place
from parity.report.markup import code, escaped, fenced
from parity.report.overview import Overview, evidence
from parity.report.text import contrasted, count, some
from parity.result import Result, ScenarioResult
from parity.sdks import SDK_NAMES, SDKS, Sdk

_VALUE_LIMIT = 300


def write_drafts(result: Result, out: Path) -> list[str]:
    """Returns their paths from `out`. A draft that the user has edited stays as it is."""
    names = []
    for cause in causes_of(result.scenarios) if result.gaps_applied else ():
        if cause.verdict in ("diverged", "failed"):
            words = re.sub(r"[^a-z0-9]+", "-", cause.example.id.lower())[:60].strip("-")
            names.append(f"{DRAFTS}/{words}-{zlib.crc32(cause.key.encode()):08x}.md")
            if not (out / names[-1]).exists():
                text = draft(result, cause).encode()
                write_atomically(out / names[-1], sealed(text))
    return names


def draft(result: Result, cause: Cause) -> str:
    example, overview = cause.example, Overview(result)
    targets, why = _targets(cause)
    sources = [sdk for sdk in SDKS if sdk not in targets]
    if len(targets) == 1:
        heading = f"{SDK_NAMES[targets[0]]} should match {SDK_NAMES[sources[0]]}"
        roles = [f"- **Source:** {escaped(overview.build(sources[0]))}"]
        roles += [f"- **Target:** {escaped(overview.build(targets[0]))}"]
    else:
        heading = "Both SDKs should change" if targets else "The SDKs differ"
        roles = [f"- **Source and target:** {'both are targets' if targets else 'to be decided'}"]
        roles += [f"- **Builds:** {escaped(overview.builds)}"]
    facts = [*roles, f"- **Why:** {why}"]
    facts += [f"- **First seen:** {escaped(cause.first_seen)}"] if cause.first_seen else []
    facts += [f"- **Behaviour:** {', '.join(map(code, example.behaviours))}"] if example.behaviours else []
    others = [code(scenario.id) for scenario in cause.scenarios if scenario is not example]
    fixture = msgspec.json.format(bytes(example.fixture), indent=2).decode()
    blocks = [
        f"# {heading}: {escaped(example.title or place(cause.finding.path if cause.finding else ''))}",
        "\n".join(facts),
        "## What each SDK does",
        _table(example, cause),
        "## To reproduce",
        fenced(example.command, "sh"),
        f"The smallest fixture that shows it is {code(example.id)}:",
        fenced(fixture, "json"),
        f"It also shows in {count(len(others), 'other scenario')}: {some(others, 10)}." if others else "",
    ]
    return "\n\n".join(filter(None, blocks)) + "\n\n"


def _targets(cause: Cause) -> tuple[list[Sdk], str]:
    """The SDKs that should change, and the grounds for saying so."""
    example = cause.example
    moved = example.first_moved
    broken = {sdk: [one for one in example.breaches if one.sdk == sdk and one.gap is None] for sdk in SDKS}
    wrong = [sdk for sdk in SDKS if broken[sdk]]
    if len(wrong) == 1:
        check = broken[wrong[0]][0].check
        what = "the scenario's expectation" if check in ("expect", "script") else f"the rule {code(check)}"
        since = " It has done so since it last changed, so this is a regression." * (moved == wrong)
        return wrong, f"Only {SDK_NAMES[wrong[0]]} breaks {what}.{since}"
    if len(moved) == 1 and cause.verdict == "diverged":
        name = SDK_NAMES[moved[0]]
        why = f"{name} changed and the other did not. If that was not meant, the fix belongs in {name} instead."
        return [sdk for sdk in SDKS if sdk not in moved], why
    if wrong:
        return wrong, "Both break the scenario's expectation or a provider's rule."
    return [], "No expectation says which is right, and neither SDK was seen to move alone."


def _table(example: ScenarioResult, cause: Cause) -> str:
    shown = evidence(cause)
    shown += [one for one in example.unexplained if isinstance(one, Difference) and one not in shown][:3]
    rows: dict[str, dict[str, str]] = {}
    for finding in shown:
        row = rows.setdefault(finding.path, {})
        row |= {column: code(value, in_table=True) for column, value in _cells(finding).items() if column not in row}
    lines = ["| Where | Python | TypeScript | Expected |", "|---|---|---|---|"]
    for path, row in rows.items():
        cells = [row.get(sdk, "as expected") for sdk in SDKS]
        lines.append(f"| {' | '.join([code(path, in_table=True), *cells, row.get('expected', '')])} |")
    return "\n".join(lines)


def _cells(finding: Finding) -> dict[str, str]:
    if isinstance(finding, Breach):
        values = contrasted(finding.actual, finding.expected, _VALUE_LIMIT)
        return dict(zip((finding.sdk, "expected"), values, strict=True))
    return dict(zip(SDKS, contrasted(finding.python, finding.typescript, _VALUE_LIMIT), strict=True))
