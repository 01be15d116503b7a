"""What one scenario could leave behind for the next."""

import asyncio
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
