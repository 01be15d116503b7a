"""One server of one scenario, for one SDK. It plays its script whatever the transport, and notes what it receives."""

import time
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from threading import Condition
from typing import Any

from msgspec import UNSET, to_builtins

from parity.model.components.mcp import McpAction, McpMessage, McpServer, McpTask
from parity.model.outcome import Json
from parity.wire.mcp import answers
from parity.wire.mcp.answers import ENVELOPE
from parity.wire.mcp.tasks import Task

_PATIENCE = 2  # seconds, for a message that a client sends without waiting for it to arrive
_LIST_CHANGED = "notifications/tools/list_changed"
_GREETINGS = {"protocolVersion": "protocolVersion", "clientInfo": "clientInfo", "clientCapabilities": "capabilities"}


@dataclass
class Refusal:
    """An HTTP status in place of an answer."""

    status: int
    error: Json | None = None


class Dropped(ConnectionError):
    """The script ends the connection."""


Sent = Json | str | Refusal  # a message, or text that is written as it is
SESSION_NOT_FOUND = Refusal(404, {"code": -32600, "message": "Session not found"})


@dataclass
class Request:
    id: Any
    method: str
    params: Json

    @property
    def meta(self) -> Json:
        return self.params.get("_meta") or {}

    @property
    def modern(self) -> bool:
        return f"{ENVELOPE}protocolVersion" in self.meta

    @property
    def label(self) -> str:
        return f"{self.method} {self.params.get('name')}" if self.method == "tools/call" else self.method

    @property
    def takes_a_task(self) -> bool:
        extensions = self.meta.get(f"{ENVELOPE}clientCapabilities", {}).get("extensions", ())
        return answers.TASKS_EXTENSION in extensions if self.modern else "task" in self.params


class ScriptedServer:
    def __init__(self, script: McpServer, *, changes: bool = False) -> None:
        """With `changes`, it says that its list of tools may change."""
        self.script, self.changes = script, changes
        self.dead = False
        self.sessions: dict[str, bool] = {}  # whether each is still known
        self.version: str | None = None  # of the protocol, as the last handshake agreed on it
        self._changed = Condition()
        self._closed = False
        self._received: list[Json] = []
        self._offered: Collection[str] = [tool.name for tool in script.tools if not tool.hidden]
        self._calls: Counter[str] = Counter()
        self._requests: dict[Any, str] = {}  # the label of each, by its id
        self._awaited: set[Any] = set()  # events to come, and requests that a notification is still to follow
        self._answered: set[Any] = set()
        self._held: list[tuple[Request, str]] = []  # each with the method that it waits for
        self._tasks: dict[str, Task] = {}
        self._announced = self._announced_before = 0
        self._cues = self._cues_given = self._cues_obeyed = 0

    def receive(self, message: Json, beside: Json | None = None) -> Iterator[Sent]:
        """Notes a message at once, with what came `beside` it. What is to be sent back may be a while in coming."""
        request = Request(message.get("id"), message.get("method", ""), message.get("params") or {})
        with self._changed:
            self.note(self._entry(message, request) | (beside or {}))
            if not request.method:
                self._answered.add(request.id)
            if not (request.method and "id" in message):
                return iter(())
            self._requests[request.id] = request.label
            self._answered.discard(request.id)  # a new session counts from the start
            self._release(request.method)
            # A client that was asked for input repeats its request, with the place in the script to go on from.
            call, _, resumed_at = str(request.params.get("requestState", "")).partition(".")
            if not (call.isdecimal() and resumed_at.isdecimal()):
                self._calls[request.label] += 1
                return self._play(request, self._calls[request.label], 0)
            return self._play(request, int(call), int(resumed_at))

    def note(self, entry: Json) -> None:
        with self._changed:
            self._received.append(entry)
            self._awaited.discard(entry.get("event") or entry["method"])
            if entry.get("event") in ("inputClosed", "sessionDeleted"):
                self._answered.update(self._requests)  # a client that has left cancels nothing
                self._awaited.difference_update(self._requests)
            self._changed.notify_all()

    def take_received(self) -> list[Json]:
        with self._changed:
            self._wait(lambda: not self._awaited, _PATIENCE)
            received, self._received, self._awaited = self._received, [], set()
            return received

    def offer(self, names: Collection[str]) -> None:
        with self._changed:
            self._offered = names
            self._announced += 1
            self._changed.notify_all()

    def offer_until_taken(self, names: Collection[str]) -> None:
        """Twice: a client has only one refresh under way, so its second listing shows that the first has ended."""
        for _ in range(2):
            with self._changed:
                listings = self._calls["tools/list"]
                self.offer(names)
                self._wait(lambda: self._calls["tools/list"] > listings, _PATIENCE)  # noqa: B023  it is called at once

    def announcements(self, params: Json | None = None) -> Iterator[Sent]:
        """A notification for each change of the tools since the client's greeting, until the scenario ends."""
        sent = self._announced_before
        while self._wait(lambda: self._announced > sent):  # noqa: B023  it is called at once
            sent += 1
            yield _message(method=_LIST_CHANGED, **({"params": params} if params else {}))

    def wait_for_cue(self) -> bool:
        """True when the script wants the agent cancelled, and false when the scenario has ended."""
        with self._changed:
            self._cues_obeyed = self._cues_given  # a runner asks again once it has acted
            self._changed.notify_all()
            cued = self._wait(lambda: self._cues > self._cues_given)
            self._cues_given += cued
            return cued

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def _wait(self, condition: Callable[[], bool], timeout: float | None = None) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: self._closed or condition(), timeout) and not self._closed

    def _entry(self, message: Json, request: Request) -> Json:
        """Without the numbers that only pair messages up."""
        if not request.method:
            return {"event": "answer", **{key: message[key] for key in ("result", "error") if key in message}}
        entry = {"method": request.method, **request.params}
        meta = entry.pop("_meta", None) or {}
        if request.method == "server/discover":
            entry |= {name: meta.get(ENVELOPE + key) for key, name in _GREETINGS.items()}
        own = {key: True if key == "progressToken" else one for key, one in meta.items() if ENVELOPE not in key}
        if request.method == "notifications/cancelled":
            cancelled = entry.pop("requestId", None)
            self._wait(lambda: cancelled in self._requests, _PATIENCE)  # over HTTP it can overtake the request
            entry["request"] = self._requests.get(cancelled)
            self._awaited.discard(cancelled)
            self._answered.add(cancelled)
        return entry | ({"_meta": own} if own else {})

    def _play(self, request: Request, call: int, first: int) -> Iterator[Sent]:
        remaining = list(enumerate(self._actions(request)))[first:]
        actions = {index: action for index, action in remaining if action.calls is UNSET or call in action.calls}
        self._held += [(request, action.wait_for) for action in actions.values() if action.wait_for]
        for index, action in actions.items():
            if action.cancel_agent and any(one.fail == "hang" for one in actions.values()):
                self._expect_cancellation(request)  # the step may be over before the hang begins
            if action.ask and request.modern:
                asked = {"inputRequests": {"question": to_builtins(action.ask)}, "requestState": f"{call}.{index + 1}"}
                yield self._reply(request, {"result": {"resultType": "input_required", **asked}})
                return
            if action.fail:
                yield from self._fail(request, action.fail)
                return
            if ending := self._ending(request, action):
                yield ending
                return
            yield from self._meanwhile(request, action, f"ask-{call}.{index}")
        task = self._tasks.get(request.params.get("taskId", ""))
        if request.method == "tasks/result" and task and (question := task.question()):
            yield from self._ask(f"ask-{call}", question)
        if request.method == "subscriptions/listen" and self.script.modern:
            yield from self._subscription(request)
        else:
            yield self._reply(request, self._usual(request))

    def _release(self, method: str) -> None:
        for request in [request for request, awaited in self._held if awaited == method]:
            self._held.remove((request, method))
            makes_a_task = request.takes_a_task and any(action.task for action in self._actions(request))
            if makes_a_task and request.id not in self._answered:
                self._awaited.add("tasks/cancel")  # of a caller who has gone on to something else
        self._changed.notify_all()

    def _actions(self, request: Request) -> list[McpAction]:
        if request.method != "tools/call":
            return next((actions for method, actions in self.script.on.items() if method == request.method), [])
        name = request.params.get("name")
        return next((tool.do for tool in self.script.tools if tool.name == name and name in self._offered), [])

    def _ending(self, request: Request, action: McpAction) -> Sent | None:
        if action.return_ is not UNSET:
            return self._reply(request, {"result": answers.tool_result(action.return_)})
        if action.error:
            if request.method == "initialize" and self.script.transport == "stdio":
                self._awaited.add("inputClosed")  # TypeScript's library does not wait for the process to end
            return self._reply(request, {"error": to_builtins(action.error)})
        if action.task and request.takes_a_task:
            return self._reply(request, {"result": self._new_task(request, action.task)})
        return Refusal(action.status) if action.status else None

    def _new_task(self, request: Request, script: McpTask) -> Json:
        task_id = f"job-{len(self._tasks) + 1}"
        self._tasks[task_id] = Task(task_id, script, modern=request.modern)
        return self._tasks[task_id].created()

    def _fail(self, request: Request, how: str) -> Iterator[Sent]:
        if how == "expire":
            self.sessions = dict.fromkeys(self.sessions, False)
            yield SESSION_NOT_FOUND
        elif how == "hang":
            self._expect_cancellation(request)
            self._wait(lambda: False)
        else:
            self.dead = how == "die"
            raise Dropped

    def _expect_cancellation(self, request: Request) -> None:
        with self._changed:
            # From 2026-07-28 on, a client cancels over HTTP by hanging up.
            if request.id not in self._answered and not (request.modern and self.script.transport == "http"):
                self._awaited.add(request.id)

    def _meanwhile(self, request: Request, action: McpAction, ask_id: str) -> Iterator[Sent]:
        if action.notify:
            yield from _notification(request, action.notify)
        elif action.ask:
            yield from self._ask(ask_id, to_builtins(action.ask))
        elif action.write is not UNSET:
            yield action.write
        elif action.delay_ms:
            time.sleep(action.delay_ms / 1000)
        elif action.wait_for:
            self._wait(lambda: (request, action.wait_for) not in self._held)
        elif action.cancel_agent:
            with self._changed:
                self._cues += 1
                self._changed.notify_all()
                self._wait(lambda: self._cues_obeyed >= self._cues, _PATIENCE)

    def _ask(self, ask_id: str, question: Json) -> Iterator[Sent]:
        yield _message(id=ask_id, **question)
        self._wait(lambda: ask_id in self._answered)
        self._answered.discard(ask_id)

    def _subscription(self, request: Request) -> Iterator[Sent]:
        meta = {"_meta": {f"{ENVELOPE}subscriptionId": request.id}}
        honoured = {"toolsListChanged": True} if self.changes else {}
        yield _message(method="notifications/subscriptions/acknowledged", params={**meta, "notifications": honoured})
        yield from self.announcements(meta)

    def _usual(self, request: Request) -> Json:
        method, params = request.method, request.params
        if method == "initialize" or (method == "server/discover" and self.script.modern):
            self._announced_before, modern = self._announced, method != "initialize"
            if not modern:
                self._awaited.add("notifications/initialized")
            version = params.get("protocolVersion")
            return {"result": answers.greeting(self.script, version, changes=self.changes, modern=modern)}
        if method == "tools/list":
            return answers.tools_page(self.script, self._offered, params.get("cursor"))
        if method == "tools/call" and params.get("name") in self._offered:
            return {"result": answers.tool_result(f"{params['name']} ran")}
        if method == "tools/call":
            return {"error": {"code": answers.INVALID_PARAMS, "message": f"Unknown tool: {params.get('name')}"}}
        if method.startswith("tasks/") and params.get("taskId") in self._tasks:
            return self._tasks[params["taskId"]].answer(method)
        if method.startswith("tasks/"):
            return {"error": {"code": answers.INVALID_PARAMS, "message": "Task not found"}}
        return {"result": {}} if method == "ping" else {"error": answers.METHOD_NOT_FOUND}

    def _reply(self, request: Request, answer: Json) -> Json:
        if request.method == "initialize":
            self.version = answer.get("result", {}).get("protocolVersion")
        if request.modern and "result" in answer:
            answer = {"result": answers.modernised(request.method, answer["result"])}
        return _message(id=request.id, **answer)


def _notification(request: Request, notification: McpMessage) -> Iterator[Sent]:
    if notification.method != "notifications/progress":
        yield _message(**to_builtins(notification))
    elif "progressToken" in request.meta:  # only a client that asks is told
        params = {"progressToken": request.meta["progressToken"], **notification.params}
        yield _message(method=notification.method, params=params)


def _message(**fields: Any) -> Json:
    return {"jsonrpc": "2.0", **fields}
