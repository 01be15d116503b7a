"""Values as short, harmless text."""

import os
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import click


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


@lru_cache(4096)
def camel_case(literal: str) -> str:
    return re.sub(r"_([a-z])", lambda found: found[1].upper(), literal)
