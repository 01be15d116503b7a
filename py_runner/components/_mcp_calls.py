"""The requests that a caller makes through an MCP client, with their options."""

import asyncio
from collections.abc import Callable
from contextlib import nullcontext
from datetime import timedelta
from threading import Event
from typing import Any

from py_runner.components._mcp_pauses import without_grace
from py_runner.values import Json, snake_case

Note = Callable[[Json], None]
# The keys of `with`, in the order of the method's parameters.
_PARAMETERS = {
    **dict.fromkeys(("listPrompts", "listResources", "listResourceTemplates"), ("cursor",)),
    **dict.fromkeys(("getPrompt", "callTool", "submitTool"), ("name", "arguments")),
    **dict.fromkeys(("getTask", "cancelTask"), ("taskId",)),
    "readResource": ("uri",),
    "updateTask": ("taskId", "inputResponses"),
}


def dumped(model: Any) -> Json:
    """One of the MCP library's values, as it was on the wire."""
    return dict(model.model_dump(mode="json", by_alias=True, exclude_unset=True))


def progress_callback(note: Note, key: str) -> Any:
    async def noted(progress: float, total: float | None, message: str | None) -> None:
        note({key: {"progress": progress, "total": total, "message": message}})

    return noted


class Call:
    def __init__(self, client: Any, use: Json, note: Note) -> None:
        self._client, self._use, self._note = client, use, note
        self._given = use.get("with", {})
        self._signal = Event()
        self._task: asyncio.Task[Any] | None = None

    async def result(self, *, held: bool) -> Any:
        """`held` says that the server holds an answer back."""
        name = self._use["do"]
        arguments = list(map(self._given.get, _PARAMETERS[name]))
        if name == "callTool":
            # A caller whose own task is cancelled does not wait for the grace to end.
            with without_grace() if held and self._use.get("cancel") != "task" else nullcontext():
                return await self._made(["direct", *arguments])
        return dumped(await self._made(arguments))

    def cancel(self) -> None:
        """From any thread."""
        if self._task and self._use.get("cancel") == "task":
            self._task.get_loop().call_soon_threadsafe(self._task.cancel)
        else:
            self._signal.set()

    async def _made(self, arguments: list[Any]) -> Any:
        name = snake_case(self._use["do"])
        if self._use.get("sync", True):
            return getattr(self._client, f"{name}_sync")(*arguments, **self._options())
        self._task = asyncio.create_task(getattr(self._client, f"{name}_async")(*arguments, **self._options()))
        return await self._task

    def _options(self) -> Json:
        use, options = self._use, {}
        if "meta" in use:
            options["meta"] = use["meta"]
        if "progress" in use:
            options["progress_callback"] = progress_callback(self._note, "callProgress")
        if "timeoutMs" in use:
            options["read_timeout_seconds"] = timedelta(milliseconds=use["timeoutMs"])
        if use.get("cancel") in ("before", "signal"):
            options["cancel_signal"] = self._signal
        if use.get("cancel") == "before":
            self.cancel()
        return options
