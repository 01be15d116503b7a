"""What `accept` and `upgrade` say of the records: by change, and with the command for whatever needs a gap."""

from collections import defaultdict

from parity.common.text import count, printable, some, styled
from parity.report.cause_text import cause_details
from parity.report.causes import accept_command
from parity.report.verdicts import SYMBOLS
from parity.upkeep.accepting import Acceptance


def recorded_lines(acceptance: Acceptance, gap: str | None = None) -> list[str]:
    lines = []
    for cause in acceptance.changes:
        under = f", under {printable(gap)}" if gap and cause.scenarios[0].id in acceptance.given_the_gap else ""
        lines.append(f"{SYMBOLS[cause.verdict]} {styled(cause.title, bold=True)} ({cause.extent}{under})")
        lines += [f"    {line}" for line in cause_details(cause, advice=False)]
    if names := acceptance.first_records:
        lines.append(f"+ First records of {count(len(names), 'green scenario')}: {printable(some(names, 3))}")
    if names := acceptance.reworded:
        lines.append(f"~ New wording of errors or log lines in {count(len(names), 'scenario')}")
    return lines


def left_lines(acceptance: Acceptance, options: list[str]) -> list[str]:
    """`options` make another `accept` read the same matrix and result."""
    lines = [styled("Not recorded, as it needs a gap:", bold=True)] if acceptance.waiting else []
    for cause in acceptance.waiting:
        lines.append(f"{SYMBOLS[cause.verdict]} {styled(cause.title, bold=True)} ({cause.extent})")
        lines += [f"    {line}" for line in cause_details(cause, advice=False)]
        lines += [f"    Looks like: {printable(gap)}" for gap in cause.looks_like]
        lines.append(f"    {styled(f'$ {printable(accept_command(cause, options))}', fg='cyan')}")
    by_reason = defaultdict(list)
    for name, error in acceptance.left_out.items():
        by_reason[error.problem].append((name, error.mend))
    for problem, members in by_reason.items():
        names = some([name for name, _ in members], 3)
        lines += [printable(f"Not recorded: {names}, which {problem}."), f"    {printable(members[0][1])}"]
    return lines
