"""Shortens the fixed pauses of an MCP client, which no option sets, as the runner does with back-off delays."""

import asyncio
import threading
import time
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

BEFORE_REFRESH = (0.3,)  # seconds
BETWEEN_RECONNECTS = (0.5, 1, 2)


@contextmanager
def skipped(pauses: Collection[float]) -> Iterator[None]:
    """A sleep of any other length is waited out."""
    with ExitStack() as restoring:
        for owner, name in ((asyncio, "sleep"), (time, "sleep"), (threading.Event, "wait")):
            sleep = getattr(owner, name)
            restoring.callback(setattr, owner, name, sleep)
            setattr(owner, name, _shortened(sleep, pauses))
        yield


def _shortened(sleep: Any, pauses: Collection[float]) -> Any:
    def shortened(*arguments: Any, **options: Any) -> Any:
        return sleep(*(0 if one in pauses else one for one in arguments), **options)

    return shortened
