"""Shortens the fixed pauses of an MCP client, which no option sets, as the runner does with back-off delays."""

import asyncio
import inspect
import threading
import time
import traceback
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

BEFORE_REFRESH = (300,)  # milliseconds
BETWEEN_RECONNECTS = (500, 1000, 2000)
_GRACE = 1  # seconds, for which a call that is given up still waits for its answer


@contextmanager
def skipped(pauses: Collection[int], note: Callable[[int], None]) -> Iterator[None]:
    """Each is noted in place of being waited out. A sleep of any other length, or not the SDK's, is left alone."""
    in_seconds = {pause / 1000: pause for pause in pauses}

    def shortened(one: Any) -> Any:
        if not (isinstance(one, int | float) and one in in_seconds):
            return one
        note(in_seconds[one])
        return 0

    def through(sleep: Any) -> Any:
        def sleeping(*arguments: Any, **options: Any) -> Any:
            return sleep(*(map(shortened, arguments) if _called_by_the_sdk() else arguments), **options)

        return sleeping

    with ExitStack() as restoring:
        for owner, name in ((asyncio, "sleep"), (time, "sleep"), (threading.Event, "wait")):
            restoring.enter_context(_replaced(owner, name, through))
        yield


@contextmanager
def without_grace() -> Iterator[None]:
    """For a call whose answer is held back until the call has ended, so that it could only wait in vain."""

    def through(wait: Any) -> Any:
        return lambda tasks, timeout=None, **options: wait(
            tasks, timeout=0 if timeout == _GRACE else timeout, **options
        )

    with _replaced(asyncio, "wait", through):
        yield


def _called_by_the_sdk() -> bool:
    """Whatever replacements of this module stand between."""
    callers = (str(frame.f_globals.get("__name__")) for frame, _ in traceback.walk_stack(inspect.currentframe()))
    return next(name for name in callers if name != __name__).startswith("strands.")


@contextmanager
def _replaced(owner: Any, name: str, through: Callable[[Any], Any]) -> Iterator[None]:
    usual = getattr(owner, name)
    setattr(owner, name, through(usual))
    try:
        yield
    finally:
        setattr(owner, name, usual)
