"""Values and findings as short, harmless text."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

from parity.sdks import SDK_NAMES

if TYPE_CHECKING:
    from parity.findings import Finding
    from parity.result import ScenarioResult


def printable(text: str, *, keep_lines: bool = False) -> str:
    """Shows control characters as escapes, so that a terminal cannot act on them."""
    if text.isprintable():
        return text
    return "".join(one if one.isprintable() or (keep_lines and one == "\n") else ascii(one)[1:-1] for one in text)


def styled(text: str, **style: Any) -> str:
    return text if os.environ.get("NO_COLOR") else click.style(text, **style)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def some(names: Sequence[str], most: int) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")


def clipped(text: str, limit: int) -> str:
    return printable(text if len(text) <= limit else f"{text[: limit - 3]}...")


def brief(value: Any, limit: int = 160) -> str:
    return clipped(_spelled(value), limit)


def contrasted(left: Any, right: Any, limit: int = 160) -> tuple[str, str]:
    """Two values in brief. Long ones start near where they part, so that the two never read the same."""
    texts = [_spelled(left), _spelled(right)]
    shared = len(os.path.commonprefix(texts))  # noqa: RUF071  these are not paths
    if shared > limit // 2 and max(map(len, texts)) > limit:
        texts = [f"...{text[shared - limit // 4 :]}" for text in texts]
    return clipped(texts[0], limit), clipped(texts[1], limit)


def _spelled(value: Any) -> str:
    from msgspec import UNSET, json

    return "nothing" if value is UNSET else json.format(json.encode(value), indent=0).decode()


def sides(finding: "Finding", limit: int = 160) -> list[tuple[str, str]]:
    """A finding as two labelled values."""
    from parity.findings import Difference

    if isinstance(finding, Difference):
        return list(zip(SDK_NAMES.values(), contrasted(finding.python, finding.typescript, limit), strict=True))
    actual, expected = contrasted(finding.actual, finding.expected, limit)
    if finding.expected in ({"$absent": True}, {"$absent": False}):
        expected = "nothing" if finding.expected["$absent"] else "some value"
    elif finding.check not in ("expect", "needs"):
        expected = f"{clipped(str(finding.expected), limit)} ({printable(finding.check)})"
    return [(SDK_NAMES[finding.sdk], actual), ("expected", expected)]


def problems(scenario: "ScenarioResult") -> list[str]:
    """What is wrong with a scenario besides its findings."""
    return [
        *(f"{SDK_NAMES[sdk]}: {printable(error[:4000], keep_lines=True)}" for sdk, error in scenario.errors.items()),
        *(f"{SDK_NAMES[sdk]} did not repeat itself at {printable(path)}" for sdk, path in scenario.flaky.items()),
        *(f"The gap {printable(gap)} no longer shows" for gap in scenario.fixed),
    ]


def describe(finding: "Finding", limit: int = 160) -> str:
    from parity.findings import Difference

    path = printable(finding.path)
    if isinstance(finding, Difference):
        python, typescript = contrasted(finding.python, finding.typescript, limit)
        return f"{path}: Python has {python}, TypeScript has {typescript}"
    sdk = SDK_NAMES[finding.sdk]
    if finding.check == "needs":
        return f"{sdk} lacks {printable(finding.actual)}"
    actual, expected = contrasted(finding.actual, finding.expected, limit)
    return f"{path}: {sdk} breaks {finding.check} with {actual}; expected {expected}"
