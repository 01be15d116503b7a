"""One client and one server, kept in step, and what passed between them."""

import json
import re
import threading
import uuid
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from http.client import HTTPConnection, HTTPResponse
from typing import Any

from parity.model.components.a2a import Request
from parity.model.outcome import Json
from parity.wire.headers import unusual_headers

CARD = "/.well-known/agent-card.json"
_LONGEST_WAIT = 60  # seconds
_UUID = re.compile(r"[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}")
_IDS = {"taskId": "task", "contextId": "context", "artifactId": "artifact", "interruptId": "interrupt"}
_VARYING = {"messageId": _UUID, "timestamp": re.compile(r"\d{4}-\d\d-\d\dT[\d:.]+(Z|\+00:00)")}


class OtherEndGone(Exception):
    pass


class Session:
    """Both ends call `meet` before and after each step. The first call starts `peer`, which plays one of them."""

    def __init__(self, peer: Callable[["Session"], None]) -> None:
        self.url = ""  # of the relay, for this session
        self.port = 0  # of the server
        self.steps: list[Json] = []
        self._arrivals = 0  # two to a meeting, and two meetings to a step
        self._arrived = threading.Condition()
        self._aborted = False
        self._peer = threading.Thread(target=peer, args=(self,), daemon=True)
        self._labels: dict[str, str] = {}
        self._kinds: Counter[str] = Counter()
        self._has_task = threading.Event()
        self._cancelling = threading.Lock()  # a step does not end before the answer to a cancel

    def meet(self) -> None:
        """Unlike a Barrier's, a meeting that has taken place holds even if the session ends straight after it."""
        if self._peer.ident is None:
            self._peer.start()
        with self._cancelling, self._arrived:
            self._arrivals += 1
            both = self._arrivals + self._arrivals % 2
            if self._arrivals % 4 == 2:
                self.steps.append({"requests": [], "answers": []})
            self._arrived.notify_all()
        with self._arrived:
            self._arrived.wait_for(lambda: self._arrivals >= both or self._aborted)
            if self._arrivals < both:
                raise OtherEndGone

    def abort(self) -> None:
        with self._arrived:
            self._aborted = True
            self._arrived.notify_all()

    def close(self) -> None:
        self.abort()
        if self._peer.ident is not None:
            self._peer.join()

    def note(self, path: str, body: bytes | None, headers: Mapping[str, str]) -> None:
        """A request of the client's."""
        noted: Json = {"method": "card" if path == CARD else f"GET {path}"}
        unusual = unusual_headers(headers)
        if body is not None:
            noted = self._steady({key: json.loads(body).get(key) for key in ("method", "params")})
            if not (kind := headers.get("content-type", "")).startswith("application/json"):
                unusual["content-type"] = kind
        self.steps[-1]["requests"].append(noted | ({"headers": unusual} if unusual else {}))

    def forward(self, path: str, body: bytes | None, accept: str) -> HTTPResponse:
        connection = HTTPConnection("127.0.0.1", self.port, timeout=_LONGEST_WAIT)
        headers = {"Content-Type": "application/json", "Accept": accept, "Connection": "close"}
        connection.request("GET" if body is None else "POST", path, body, headers)
        return connection.getresponse()

    def lines_of(self, response: HTTPResponse) -> Iterator[bytes]:
        """Notes each JSON-RPC answer before it is passed on."""
        is_stream = "text/event-stream" in response.getheader("Content-Type", "")
        for line in response if is_stream else [response.read()]:
            if not is_stream or line.startswith(b"data:"):
                self.steps[-1]["answers"].append(self._answer(line.removeprefix(b"data:"), response.status))
            yield line

    def card(self, response: HTTPResponse) -> bytes:
        """With the relay's address in place of the server's."""
        return re.sub(rf'http://127\.0\.0\.1:{self.port}/?(?=")'.encode(), self.url.encode(), response.read())

    def send(self, request: Request) -> None:
        """As a client of the harness's own."""
        if request.method == "card":
            with closing(self.forward(CARD, None, "application/json")) as response:
                card = self.card(response).replace(self.url.encode(), b"<the server>")
            self.steps[-1]["answers"].append({"card": json.loads(card)})
            return
        given = {"parts": request.parts, "contextId": request.context_id, "taskId": request.task_id}
        message = {key: value for key, value in given.items() if isinstance(value, str | list)}
        message |= {"kind": "message", "role": "user", "messageId": uuid.uuid4().hex}
        params = {"message": message} if request.method.startswith("message/") else {"id": request.task_id}
        body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": request.method, "params": params})
        for real, label in self._labels.items():
            body = body.replace(f'"{label}"', f'"{real}"')
        with closing(self.forward("/", body.encode(), "application/json, text/event-stream")) as response:
            list(self.lines_of(response))

    def cancel(self) -> None:
        """Cancels the first task, as a third party would. Its answer stays apart from those of the task's stream."""
        self._has_task.wait(_LONGEST_WAIT)
        task = next(real for real, label in self._labels.items() if label == "task-1")
        body = {"jsonrpc": "2.0", "id": 1, "method": "tasks/cancel", "params": {"id": task}}
        with self._cancelling, closing(self.forward("/", json.dumps(body).encode(), "application/json")) as response:
            self.steps[-1]["cancel"] = self._answer(response.read(), response.status)

    def _answer(self, text: bytes, status: int) -> Json:
        try:
            answer = json.loads(text)
            read: Json = self._steady(answer["result"] if "result" in answer else {"error": answer["error"]})
        except (ValueError, LookupError, TypeError):
            return {"unreadable": self.labelled(text.decode(errors="replace"))}
        if "task-1" in self._labels.values():
            self._has_task.set()
        return read | ({} if status == 200 else {"(status)": status})

    def _steady(self, value: Any, under: str = "") -> Any:
        """With random ids numbered. A message's id and a status's time stay if malformed, or as null if missing."""
        if isinstance(value, list):
            return [self._steady(item) for item in value]
        if not isinstance(value, dict):
            return self.labelled(value) if isinstance(value, str) else value
        for key, kind in (_IDS | ({"id": "task"} if value.get("kind") == "task" else {})).items():
            if isinstance(real := value.get(key), str) and _UUID.search(real) and real not in self._labels:
                self._kinds[kind] += 1
                self._labels[real] = f"{kind}-{self._kinds[kind]}"
        due = "messageId" if value.get("kind") == "message" else "timestamp" if under == "status" else None
        kept = {key: self._steady(item, key) for key, item in value.items() if key != due}
        may_lack = value.get("state") in ("submitted", "working")  # as a task begins
        if due and (due in value or not may_lack) and not _VARYING[due].fullmatch(str(value.get(due))):
            kept[due] = value.get(due)
        return kept

    def labelled(self, text: str) -> str:
        for real, label in list(self._labels.items()):
            text = text.replace(real, label)
        return text
