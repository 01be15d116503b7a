"""Says on stderr what is being installed: under a spinner on a terminal, in plain lines elsewhere."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress

# A terminal has room for one live display, so installs in all threads share it.
_guard = threading.Lock()
_display: "Progress | None" = None


def say(line: str) -> None:
    sys.stderr.write(f"{line}\n")
    sys.stderr.flush()


@contextmanager
def step(doing: str, done: str) -> Iterator[None]:
    started = time.monotonic()
    if sys.stderr.isatty():
        with _spinner(doing):
            yield
    else:
        say(f"{doing}...")
        yield
    say(f"{done} in {time.monotonic() - started:.1f} s.")


@contextmanager
def _spinner(text: str) -> Iterator[None]:
    from rich.console import Console
    from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

    global _display
    with _guard:
        if _display is None:
            columns = SpinnerColumn("line"), TextColumn("{task.description}", markup=False), TimeElapsedColumn()
            _display = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
            _display.start()
        display, task = _display, _display.add_task(text, total=None)
    try:
        yield
    finally:
        with _guard:
            display.remove_task(task)
            if not display.tasks:
                display.stop()
                _display = None
