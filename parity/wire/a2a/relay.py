"""Passes a client's requests to its server, and tells the two when a step begins and ends."""

import uuid
from contextlib import closing
from http.server import BaseHTTPRequestHandler
from typing import Any

from parity.wire.a2a.session import CARD, OtherEndGone, Session
from parity.wire.loopback import Loopback


class Relay(Loopback):
    def __init__(self) -> None:
        self.sessions: dict[str, Session] = {}
        super().__init__(_Handler, "The A2A relay")

    def add(self, session: Session) -> None:
        self.sessions[key := uuid.uuid4().hex] = session
        session.url = f"{self.url}/{key}/"

    def close(self) -> None:
        for session in self.sessions.values():
            session.abort()
        super().close()


class _Handler(BaseHTTPRequestHandler):
    server: Relay
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        self._serve(None)

    def do_POST(self) -> None:
        self._serve(self.rfile.read(int(self.headers.get("Content-Length", 0))))

    def _serve(self, body: bytes | None) -> None:
        key, _, path = self.path[1:].partition("/")
        if not (session := self.server.sessions.get(key)):
            self.send_error(404)
        elif path.startswith("parity/"):
            self._control(session, *path.split("/")[1:])
        else:
            self._forward(session, f"/{path}", body)

    def _control(self, session: Session, word: str, port: str = "") -> None:
        session.port = int(port or session.port)
        try:
            {"meet": session.meet, "cancel": session.cancel}[word]()
        except OtherEndGone:
            self.send_error(410)
        else:
            self.send_response(204)
            self.end_headers()

    def _forward(self, session: Session, path: str, body: bytes | None) -> None:
        session.note(path, body, {name.lower(): value for name, value in self.headers.items()})
        with closing(session.forward(path, body, self.headers.get("Accept", "*/*"))) as response:
            self.send_response(response.status)
            self.send_header("Content-Type", response.getheader("Content-Type", ""))
            self.end_headers()
            for line in [session.card(response)] if path == CARD else session.lines_of(response):
                self.wfile.write(line)

    def log_message(self, format: str, *args: Any) -> None:
        pass
