"""What one scenario could leave behind for the next."""

import asyncio
import gc
from collections.abc import Iterator
from typing import Any

_tasks: list[asyncio.Task[Any]] = []


def noted_task(loop: asyncio.AbstractEventLoop, coroutine: Any, **options: Any) -> asyncio.Task[Any]:
    _tasks.append(asyncio.Task(coroutine, loop=loop, **options))
    return _tasks[-1]


def lost_errors() -> Iterator[str]:
    """What asyncio logs of a failed task that nobody awaited. It waits for the garbage collector, so too long."""
    for task in [one for one in _tasks if one.done()]:
        _tasks.remove(task)
        if getattr(task, "_log_traceback", False):
            yield f"Task exception was never retrieved: {task.exception()!r}"


async def cancel_strays() -> None:
    """Ends the tasks that the SDK left running."""
    strays = asyncio.all_tasks() - {asyncio.current_task()}
    for task in strays:
        task.cancel()
    await asyncio.gather(*strays, return_exceptions=True)


async def collect_clients() -> None:
    """An HTTP client that is collected later would close a socket whose number another scenario has by then."""
    _tasks.clear()
    gc.collect(1)
    await cancel_strays()
