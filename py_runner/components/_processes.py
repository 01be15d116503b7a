"""Stands in for the operating system's processes, so that a sandbox's own code plays and nothing is started."""

import asyncio
import os
import signal
import subprocess
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any
from unittest.mock import patch

from py_runner.errors import ScriptFault
from py_runner.values import Json

_NO_PID = 2**31 - 1  # above every system's limit


def scripted_processes(
    answer: Callable[[str, list[str]], Json], on_kill: Callable[[], None], note: Callable[[str, Any], None]
) -> ExitStack:
    """Until it is closed. Any other way to start a process is refused. `note` is told what the script ignores."""
    started: list[_Process] = []

    async def start(program: str, *arguments: str, **options: Any) -> _Process:
        note("spawn", options)
        reply = answer(program, list(arguments))
        if reply.get("ends") == "missing":
            raise FileNotFoundError(program)
        started.append(_Process(reply, on_kill))
        return started[-1]

    def kill_group(group: int, number: int) -> None:
        note("killGroup", {"own": group == _NO_PID, "signal": int(number)})
        started[-1].kill()

    def refuse(*_given: Any, **_options: Any) -> None:
        raise ScriptFault("The SDK starts a process in a way that is not scripted.")

    patches = ExitStack()
    patches.enter_context(patch.object(asyncio, "create_subprocess_exec", start))
    patches.enter_context(patch.object(subprocess.Popen, "_execute_child", refuse))
    patches.enter_context(patch.object(os, "killpg", kill_group, create=True))
    return patches


class _Process:
    pid, stdin = _NO_PID, None

    def __init__(self, reply: Json, on_kill: Callable[[], None]) -> None:
        self._on_kill, self._ended = on_kill, asyncio.Event()
        self.returncode: int | None = None
        self.stdout, self.stderr = (_Pipe(reply.get(name, []), self._ended) for name in ("stdout", "stderr"))
        if reply.get("ends") != "never":
            self._end(-signal.Signals[reply["signal"]] if "signal" in reply else reply.get("exitCode", 0))

    def _end(self, code: int) -> None:
        self.returncode = code
        self._ended.set()

    def kill(self) -> None:
        if self.returncode is None:
            self._on_kill()
            self._end(-signal.SIGKILL)

    async def wait(self) -> int | None:
        await self._ended.wait()
        return self.returncode


class _Pipe:
    """Gives one piece for each read."""

    def __init__(self, pieces: list[str | bytes], ended: asyncio.Event) -> None:
        self._pieces = [piece.encode() if isinstance(piece, str) else piece for piece in pieces if piece]
        self._ended = ended

    async def read(self, _size: int = -1) -> bytes:
        if self._pieces:
            return self._pieces.pop(0)
        await self._ended.wait()
        return b""
