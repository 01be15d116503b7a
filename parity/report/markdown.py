"""summary.md, for a job summary or a comment."""

from parity.common.text import clipped, count, some
from parity.model.result import GREEN
from parity.report import api_text
from parity.report.backlog_text import labels
from parity.report.cause_text import cause_details
from parity.report.causes import Cause
from parity.report.changes import changes_markdown, since_baseline
from parity.report.markup import code, escaped, fenced, within
from parity.report.overview import WORST_BUGS, Overview
from parity.report.verdicts import SYMBOLS

# In bytes. Together they stay below the 65,536 characters of a GitHub comment, and none can crowd out another.
_CAVEATS, _CHANGES, _UNMET, _CAUSES = 2_000, 12_000, 3_000, 16_000
_STILL_OPEN, _FEATURES, _GAPS = 6_000, 2_000, 12_000


def summary_markdown(overview: Overview) -> str:
    result = overview.result
    blocks = [
        f"<!-- parity -->\n## {'✅' if overview.green else '❌'} {overview.headline}",
        f"{escaped(clipped(overview.builds, 400))}. {overview.tally}.",
        *within((f"> ⚠️ {escaped(clipped(' '.join(one.split()), 600))}" for one in overview.caveats), _CAVEATS),
        *(escaped(clipped(line, 400)) for line in overview.who_moved),
        changes_markdown(overview, _CHANGES),
    ]
    for heading, rows in overview.unmet.items():
        items = (
            f"- {escaped(row.behaviour.title)} ({code(row.id)}, {len(broken)} of {len(row.scenarios)})"
            for row, broken in rows
        )
        blocks += [f"### {escaped(clipped(heading, 200))}", "\n".join(within(items, _UNMET))]
    if overview.new_causes:
        blocks += ["### Findings by cause", *within((_cause(overview, one) for one in overview.new_causes), _CAUSES)]
    if findings := result.api_findings:
        lines = [*(clipped(line, 200) for line in api_text.finding_lines(findings, 15)), api_text.command(result)[:400]]
        blocks += [f"### {api_text.heading(result)}", fenced("\n".join(lines)), api_text.NEXT_STEP]
    if overview.standing_causes:
        items = (f"- {_heading(cause)} {code(cause.example.command)}" for cause in overview.standing_causes)
        blocks += ["### Still open", "\n".join(within(items, _STILL_OPEN))]
    if overview.next_steps:
        blocks.append("### What to do next")
        blocks.append("\n".join(f"- **{one}**: {advice}" for one, advice in overview.next_steps.items()))
    if result.port_requests:
        blocks.append(f"Drafts of port requests: {some([code(clipped(one, 150)) for one in result.port_requests], 5)}")
    blocks += [*_gaps(overview), _features(overview)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _heading(cause: Cause) -> str:
    return f"**{SYMBOLS[cause.verdict]} {cause.verdict}: {escaped(cause.title)}** ({escaped(cause.extent)})"


def _cause(overview: Overview, cause: Cause) -> str:
    return _heading(cause) + "\n\n" + fenced("\n".join([*since_baseline(overview, cause), *cause_details(cause)]))


def _gaps(overview: Overview) -> list[str]:
    if not overview.gaps:
        return []
    worst = overview.bugs[:WORST_BUGS] if overview.changed is None else []
    bugs: list[str] = []
    rest: list[str] = []
    for gap in overview.gaps:
        extent = count(len(overview.gap_scenarios[gap.id]), "scenario")
        line = f"- **{labels(gap)}**: {escaped(gap.title)} ({code(gap.id)}, {extent})"
        (bugs if gap in worst else rest).append(line)
    named = "\n".join(within(bugs, _GAPS // 2))
    commands = [overview.gap_command(gap.id) for gap in overview.gaps if overview.can_be_played(gap)]
    see = [f"To see one, give its id as in {code(clipped(command, 600))}" for command in commands[:1]]
    blocks = [f"### {overview.gap_tally}", *see, named]
    if overview.rewrites:
        blocks.append(f"Rewritten before comparing: {some([code(clipped(g.id, 80)) for g in overview.rewrites], 10)}")
    return [
        *blocks,
        _folded("Other gaps" if bugs else "The gaps", within(rest, _GAPS - len(named.encode()))) if rest else "",
    ]


def _features(overview: Overview) -> str:
    rows = [
        f"| {escaped(feature or 'no feature')} | {counts['match']} | {counts['known']} "
        f"| {sum(number for verdict, number in counts.items() if verdict not in GREEN)} |"
        for feature, counts in overview.features.items()
    ]
    head = ["| Feature | ✓ match | ◐ known | ✗ need attention |", "|---|--:|--:|--:|"]
    return _folded("By feature", [*head, *within(rows, _FEATURES)]) if len(rows) > 1 else ""


def _folded(label: str, lines: list[str]) -> str:
    return "\n".join([f"<details><summary>{label}</summary>", "", *lines, "", "</details>"])
