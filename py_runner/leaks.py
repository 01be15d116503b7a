"""What one scenario could leave behind for the next."""

import asyncio
import gc
import sys
import threading
from collections.abc import Iterator
from pathlib import Path
from types import FrameType
from typing import Any

from py_runner.errors import SDK

_ASYNCIO = f"{Path(asyncio.__file__).parent}/"
_TICKS = 30  # enough for a task that has been cancelled to end
_GRACE = 1  # seconds, spent only where something is still running after those
_tasks: list[asyncio.Task[Any]] = []
_of_the_sdk: list[asyncio.Task[Any]] = []


def noted_task(loop: asyncio.AbstractEventLoop, coroutine: Any, **options: Any) -> asyncio.Task[Any]:
    _tasks.append(asyncio.Task(coroutine, loop=loop, **options))
    caller: FrameType | None = sys._getframe(1)
    while caller and caller.f_code.co_filename.startswith(_ASYNCIO):
        caller = caller.f_back
    # How soon a pool's thread ends is up to the server that it reads from.
    if caller and caller.f_code.co_filename.startswith(SDK) and _name_of(coroutine) != "to_thread":
        _of_the_sdk.append(_tasks[-1])
    return _tasks[-1]


async def left_running(threads_before: list[threading.Thread]) -> list[str]:
    """The SDK's unfinished tasks, and the new threads that would keep a user's program from exiting."""

    def running() -> list[str]:
        tasks = [f"task {_name_of(task.get_coro())}" for task in _of_the_sdk if not task.done()]
        threads = (one for one in threading.enumerate() if not (one.daemon or one in threads_before or _is_pooled(one)))
        return sorted([*tasks, *(f"thread {type(one).__name__}" for one in threads)])

    for _ in range(_TICKS):
        if not running():
            return []
        await asyncio.sleep(0)
    gc.collect(1)  # a stream that its caller has left cleans up only then
    for _ in range(_GRACE * 100):
        if running():
            await asyncio.sleep(0.01)
    return running()


def _name_of(coroutine: Any) -> str:
    return str(getattr(coroutine, "__qualname__", type(coroutine).__name__))


def _is_pooled(thread: threading.Thread) -> bool:
    return getattr(vars(thread).get("_target"), "__module__", "") == "concurrent.futures.thread"


def lost_errors() -> Iterator[str]:
    """What asyncio logs of a failed task that nobody awaited. It waits for the garbage collector, so too long."""
    for task in [one for one in _tasks if one.done()]:
        _tasks.remove(task)
        if getattr(task, "_log_traceback", False):
            yield f"Task exception was never retrieved: {task.exception()!r}"


async def cancel_strays() -> None:
    """Ends the tasks that the SDK left running."""
    _of_the_sdk.clear()
    strays = asyncio.all_tasks() - {asyncio.current_task()}
    for task in strays:
        task.cancel()
    await asyncio.gather(*strays, return_exceptions=True)


async def collect_clients() -> None:
    """An HTTP client that is collected later would close a socket whose number another scenario has by then."""
    _tasks.clear()
    gc.collect(1)
    await cancel_strays()
