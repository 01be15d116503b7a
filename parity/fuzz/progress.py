"""One line on the terminal that says how the search is going; in a log, a line now and then."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_TERMINAL_SECONDS = 0.2
_LOG_SECONDS = 30


@contextmanager
def live_line(text: Callable[[], str]) -> Iterator[Callable[[], None]]:
    terminal = sys.stderr.isatty()
    shown = time.monotonic()

    def refresh() -> None:
        nonlocal shown
        if time.monotonic() - shown > (_TERMINAL_SECONDS if terminal else _LOG_SECONDS):
            shown = time.monotonic()
            print(f"\r{text()}\x1b[K" if terminal else f"{text()}\n", end="", file=sys.stderr, flush=True)

    try:
        yield refresh
    finally:
        if terminal:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
