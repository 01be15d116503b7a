"""Values and findings as short, harmless text."""

import json
from typing import TYPE_CHECKING, Any

from parity.sdks import SDK_NAMES

if TYPE_CHECKING:
    from parity.findings import Finding


def printable(text: str, *, keep_lines: bool = False) -> str:
    """Shows control characters as escapes, so that a terminal cannot act on them."""
    if text.isprintable():
        return text
    return "".join(one if one.isprintable() or (keep_lines and one == "\n") else ascii(one)[1:-1] for one in text)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def brief(value: Any, limit: int = 160) -> str:
    from msgspec import UNSET

    text = "nothing" if value is UNSET else json.dumps(value, ensure_ascii=False)
    return printable(text if len(text) <= limit else f"{text[: limit - 3]}...")


def describe(finding: "Finding", limit: int = 160) -> str:
    from parity.findings import Difference

    path = printable(finding.path)
    if isinstance(finding, Difference):
        return f"{path}: Python has {brief(finding.python, limit)}, TypeScript has {brief(finding.typescript, limit)}"
    sdk = SDK_NAMES[finding.sdk]
    if finding.check == "needs":
        return f"{sdk} lacks {printable(finding.actual)}"
    actual, expected = brief(finding.actual, limit), brief(finding.expected, limit)
    return f"{path}: {sdk} breaks {finding.check} with {actual}; expected {expected}"
