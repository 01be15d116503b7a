"""A scripted task, in the words of either protocol: 2025-11-25, or the tasks extension of 2026-07-28."""

from msgspec import to_builtins

from parity.model.components.mcp import McpTask
from parity.model.outcome import Json
from parity.wire.mcp.answers import ENVELOPE, tool_result

_CREATED = "2026-01-01T00:00:00Z"
_TTL_MS = 60_000
_INTERNAL_ERROR = -32603


class Task:
    def __init__(self, task_id: str, script: McpTask, *, modern: bool) -> None:
        self._id, self._script, self._modern = task_id, script, modern
        self._coming = list(script.statuses)
        self._status = "working"

    def created(self) -> Json:
        return {"resultType": "task", **self._state()} if self._modern else {"task": self._state()}

    def question(self) -> Json | None:
        """What the older protocol asks while the client waits for the result."""
        if not (self._status == "input_required" and self._script.ask):
            return None
        related = {"_meta": {f"{ENVELOPE}related-task": {"taskId": self._id}}}
        return {"method": self._script.ask.method, "params": self._script.ask.params | related}

    def answer(self, method: str) -> Json:
        """The `result` or `error` of one of the `tasks/` methods."""
        if method == "tasks/get":
            self._status = self._coming.pop(0) if self._coming else self._status
            return {"result": self._state() | (self._payload() if self._modern else {})}
        if method == "tasks/cancel":
            self._status, self._coming = "cancelled", []
            return {"result": {} if self._modern else self._state()}
        if method == "tasks/result":  # which waits for the task's end
            self._status, self._coming = [self._status, *self._coming][-1], []
            return self._payload() or {"error": {"code": _INTERNAL_ERROR, "message": "The task was cancelled"}}
        return {"result": {}}

    def _state(self) -> Json:
        state: Json = {"taskId": self._id, "status": self._status, "createdAt": _CREATED, "lastUpdatedAt": _CREATED}
        unit = "Ms" if self._modern else ""
        state[f"ttl{unit}"] = _TTL_MS
        if self._script.poll_interval_ms:
            state[f"pollInterval{unit}"] = self._script.poll_interval_ms
        if self._script.status_message and self._status != "working":
            state["statusMessage"] = self._script.status_message
        return state

    def _payload(self) -> Json:
        if self._status == "completed":
            return {"result": tool_result(self._script.result)}
        if self._status == "failed":
            return {"error": {"code": _INTERNAL_ERROR, "message": "The task failed"}}
        if self._status == "input_required":
            return {"inputRequests": {"question": to_builtins(self._script.ask)}}
        return {}
