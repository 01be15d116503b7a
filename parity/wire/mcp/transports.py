"""Carries scripted servers over Streamable HTTP, the older HTTP with SSE, and stdio. Each has the address /KEY."""

import gzip
import json
import secrets
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from http.server import BaseHTTPRequestHandler
from itertools import chain
from pathlib import Path
from threading import Event, Lock, Thread
from typing import Any

from parity.model.outcome import Json
from parity.wire.loopback import Loopback
from parity.wire.mcp import oauth
from parity.wire.mcp.answers import ENVELOPE
from parity.wire.mcp.scripted import SESSION_NOT_FOUND, Dropped, Refusal, Request, ScriptedServer, Sent

_SESSION = "Mcp-Session-Id"
_VERSION = "mcp-protocol-version"
_METADATA = "/.well-known/oauth-authorization-server"
_NO_SESSION = Refusal(400, {"code": -32600, "message": "Bad Request: Missing session ID"})


class McpServers(Loopback):
    def __init__(self) -> None:
        self.scripted: dict[str, ScriptedServer] = {}
        self.streams: dict[str, _Stream] = {}  # of the older transport, by its server's key
        self.relays: dict[socket.socket, tuple[str, Event]] = {}  # of stdio: the key, and whether its end is noted
        super().__init__(_Handler, "The MCP server")

    def add(self, server: ScriptedServer) -> str:
        """Returns its key."""
        key = secrets.token_hex(8)
        self.scripted[key] = server
        return key

    def command(self, key: str) -> list[str]:
        return [sys.executable, "-I", "-S", str(Path(__file__).with_name("stdio.py")), str(self.server_address[1]), key]

    def remove(self, key: str) -> None:
        self.scripted.pop(key).close()
        self.streams.pop(key, None)

    def close(self) -> None:
        for key in list(self.scripted):
            self.remove(key)
        super().close()


class _Stream:
    """A connection that carries the answers to all requests, in whatever order they are ready."""

    def __init__(self, connection: socket.socket, framed: Callable[[Sent], bytes]) -> None:
        self._connection, self._framed = connection, framed
        self._writing = Lock()

    def serve(self, server: ScriptedServer, message: Json, beside: Json | None = None) -> None:
        replies = server.receive(message, beside)
        if message.get("method") == "notifications/initialized" and server.changes:
            replies = server.announcements()
        Thread(target=self._send, args=(replies,), daemon=True).start()

    def _send(self, replies: Iterator[Sent]) -> None:
        with suppress(OSError):  # the client has gone
            try:
                for reply in replies:
                    with self._writing:
                        self._connection.sendall(self._framed(reply))
            except Dropped:
                self._connection.shutdown(socket.SHUT_RDWR)


def _has_more(connection: socket.socket) -> bool:
    """Whether there is input to read, or its end."""
    try:
        connection.recv(1, socket.MSG_PEEK | socket.MSG_DONTWAIT)
    except OSError as error:
        return not isinstance(error, BlockingIOError)
    return True


def _line(sent: Sent) -> bytes:
    return f"{sent if isinstance(sent, str) else json.dumps(sent)}\n".encode()


def _event(sent: Sent) -> bytes:
    return b"event: message\ndata: %b\n" % _line(sent)


class _Handler(BaseHTTPRequestHandler):
    server: McpServers
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    wbufsize = -1

    def _route(self) -> None:
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        path = f"{self.path.removeprefix(_METADATA)}/metadata" if self.path.startswith(_METADATA) else self.path
        self.key, _, place = path[1:].partition("/")
        route = _ROUTES.get((self.command, place))
        if not (route and (scripted := self.server.scripted.get(self.key))):
            self._respond(404)
        elif scripted.dead and route not in _OF_THE_RUNNER:
            raise Dropped
        else:
            self.scripted, self.url = scripted, f"{self.server.url}/{self.key}"
            route(self)

    do_GET = do_POST = do_DELETE = _route

    def post(self) -> None:
        message = json.loads(self.body)
        if not self._authorised():
            return
        request = Request(message.get("id"), message.get("method", ""), message.get("params") or {})
        replies = self.scripted.receive(message, self._own_headers() | self._wrong_headers(request))
        headers = {}
        if request.method == "initialize":
            headers[_SESSION] = f"session-{len(self.scripted.sessions) + 1}"
            self.scripted.sessions[headers[_SESSION]] = True
        elif not request.modern and not self.scripted.sessions.get(self.headers.get(_SESSION, "")):
            replies = iter([SESSION_NOT_FOUND if _SESSION in self.headers else _NO_SESSION])
        first = next(replies, None)
        if first is None:
            self._respond(202)
        elif isinstance(first, Refusal):
            self._respond(first.status, first.error and {"jsonrpc": "2.0", "id": request.id, "error": first.error})
        elif isinstance(first, dict) and "method" not in first:
            self._respond(200, first, headers)
        else:
            self._stream(chain([first], replies), headers)

    def listen(self) -> None:
        """It is not noted, as it races the next request. A stream that is refused shows when a change is missed."""
        if not self.scripted.changes:
            self._respond(405)
        elif not self._has_token():
            self._respond(401)
        elif _SESSION not in self.headers:
            self._respond(400)
        else:
            self._stream(self.scripted.announcements(), {})

    def end_session(self) -> None:
        if not self._authorised():
            return
        self.scripted.note({"event": "sessionDeleted", **self._own_headers()})
        known = self.scripted.sessions.get(session := self.headers.get(_SESSION, ""))
        self.scripted.sessions[session] = False
        self._respond(200 if known else 404)

    def open_sse(self) -> None:
        self.scripted.note({"event": "opened", **self._own_headers()})
        self.server.streams[self.key] = _Stream(self.connection, _event)
        self._stream(iter(()), {})
        self.connection.sendall(f"event: endpoint\ndata: /{self.key}/messages\n\n".encode())
        self.rfile.read()  # until the client hangs up

    def post_beside_sse(self) -> None:
        self.server.streams[self.key].serve(self.scripted, json.loads(self.body), self._own_headers())
        self._respond(202)

    def relay_stdio(self) -> None:
        self.close_connection = True
        variables = filter(None, bytes.fromhex(self.headers["Variables"]).decode().split("\0"))
        self.scripted.note({"event": "started", "env": dict(one.split("=", 1) for one in variables)})
        stream = _Stream(self.connection, _line)
        self.server.relays[self.connection] = self.key, (ended := Event())
        try:
            with suppress(ConnectionError):  # a process that is killed with output unread resets the connection
                for line in self.rfile:
                    stream.serve(self.scripted, json.loads(line))
            if not self.scripted.dead:
                self.scripted.note({"event": "inputClosed"})
        finally:
            del self.server.relays[self.connection]
            ended.set()

    def describe_resource(self) -> None:
        self._respond(200, oauth.resource_metadata(self.url))

    def describe_authorisation(self) -> None:
        self._respond(200, oauth.server_metadata(self.url))

    def grant_token(self) -> None:
        self.scripted.note({"event": "token", "form": oauth.form_of(self.body), **self._own_headers()})
        if not (known := self.scripted.script.oauth):
            self._respond(404)
            return
        # Compressed, as behind most gateways: an SDK that passes the response on must not decode it twice.
        self._respond(*oauth.grant(known, self.headers["Authorization"]), {"Content-Encoding": "gzip"})

    def tell_received(self) -> None:
        # A client that kills its process can ask this before the thread that reads from the process has woken.
        for connection, (key, ended) in self.server.relays.copy().items():
            while key == self.key and _has_more(connection) and not ended.wait(0.001):
                pass
        self._respond(200, self.scripted.take_received())

    def offer(self) -> None:
        self.scripted.offer(json.loads(self.body))
        self._respond(200, True)

    def offer_until_taken(self) -> None:
        self.scripted.offer_until_taken(json.loads(self.body))
        self._respond(200, True)

    def cue(self) -> None:
        self._respond(200, self.scripted.wait_for_cue())

    def _has_token(self) -> bool:
        return not self.scripted.script.oauth or self.headers["Authorization"] == f"Bearer {oauth.TOKEN}"

    def _authorised(self) -> bool:
        if self._has_token():
            return True
        self.scripted.note({"event": "unauthorized"})
        self._respond(401, None, {"WWW-Authenticate": f'Bearer resource_metadata="{self.url}/resource"'})
        return False

    def _own_headers(self) -> Json:
        """Those that a fixture can set."""
        lowered = {name.lower(): value for name, value in self.headers.items()}
        own = {name: value for name, value in lowered.items() if name.startswith("x-") or name == "authorization"}
        return {"headers": own} if own else {}

    def _wrong_headers(self, request: Request) -> Json:
        """Those of MCP's own that a strict server would refuse, as they came."""
        due: Json = {_VERSION: self.scripted.version}
        if request.modern:
            name = next(filter(None, map(request.params.get, ("name", "uri", "taskId"))), None)
            due = {_VERSION: request.meta[f"{ENVELOPE}protocolVersion"], "mcp-method": request.method, "mcp-name": name}
        elif request.method == "initialize":
            due = {_SESSION.lower(): None}
        wrong = {name: self.headers[name] for name, value in due.items() if self.headers[name] != value}
        return {"wrongHeaders": wrong} if wrong else {}

    def _respond(self, status: int, value: Any = None, headers: dict[str, str] | None = None) -> None:
        body = b"" if value is None else json.dumps(value).encode()
        body = gzip.compress(body) if "Content-Encoding" in (headers or {}) else body
        kind = {"Content-Type": "application/json"} if body else {}
        self._begin(status, {**kind, "Content-Length": str(len(body)), **(headers or {})})
        self.wfile.write(body)

    def _stream(self, replies: Iterator[Sent], headers: dict[str, str]) -> None:
        self._begin(200, {"Content-Type": "text/event-stream", "Connection": "close", **headers})
        self.wfile.flush()
        for reply in replies:
            self.connection.sendall(_event(reply))

    def _begin(self, status: int, headers: dict[str, str]) -> None:
        self.send_response_only(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        pass


_OF_THE_RUNNER = (_Handler.tell_received, _Handler.offer, _Handler.offer_until_taken, _Handler.cue)
_ROUTES: dict[tuple[str, str], Callable[[_Handler], None]] = {
    ("POST", "mcp"): _Handler.post,
    ("GET", "mcp"): _Handler.listen,
    ("DELETE", "mcp"): _Handler.end_session,
    ("GET", "sse"): _Handler.open_sse,
    ("POST", "messages"): _Handler.post_beside_sse,
    ("GET", "stdio"): _Handler.relay_stdio,
    ("GET", "resource"): _Handler.describe_resource,
    ("GET", "metadata"): _Handler.describe_authorisation,
    ("POST", "token"): _Handler.grant_token,
    ("POST", "received"): _Handler.tell_received,
    ("POST", "offer"): _Handler.offer,
    ("POST", "offer-until-taken"): _Handler.offer_until_taken,
    ("POST", "cue"): _Handler.cue,
}
