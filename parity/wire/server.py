"""The loopback server.

A runner leaves the turn that is due in a file, and gives the file's name as the request's ticket.
So the server keeps no place in any script, and the order in which requests arrive decides nothing.
"""

import json
import shutil
import tempfile
import time
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from parity.common.errors import ParityError
from parity.model.outcome import Json
from parity.wire.loopback import Loopback
from parity.wire.providers import DIALECTS, answer, request_from

TICKET_HEADER = "x-parity-ticket"
_LONGEST_WAIT = 10  # seconds
_NO_TURN = {"blocks": [], "error": "other", "errorText": "The model has no turn left."}


class Server(Loopback):
    def __init__(self) -> None:
        try:
            self.turns = Path(tempfile.mkdtemp(prefix="parity-"))
        except OSError as error:
            mend = "Check that the temporary folder (TMPDIR) has room."
            raise ParityError(f"The providers' loopback server cannot be started: {error}", mend) from None
        self.requests: dict[str, tuple[str, Json]] = {}  # by ticket, each path and body
        self.headers: dict[str, dict[str, str]] = {}  # by ticket
        super().__init__(_Handler, "The providers' loopback server")

    def url_for(self, provider: str) -> str:
        return f"{self.url}/{provider}"

    def was_waited_for(self, ticket: str) -> bool:
        """Whether the class went on waiting for a stalled reply after it was cancelled."""
        return (self.turns / f"{ticket}.waited").exists()

    def close(self) -> None:
        super().close()
        shutil.rmtree(self.turns, ignore_errors=True)


class _Handler(BaseHTTPRequestHandler):
    server: Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    wbufsize = -1

    def do_POST(self) -> None:
        provider, ticket = self.path[1:].partition("/")[0], self.headers.get(TICKET_HEADER, "")
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if provider not in DIALECTS or not (ticket.isalnum() and (self.server.turns / ticket).exists()):
            self.send_error(404)
            return
        request = request_from(body)
        self.server.requests[ticket] = unquote(self.path.removeprefix(f"/{provider}")), request
        self.server.headers[ticket] = {name.lower(): value for name, value in self.headers.items()}
        turn = json.loads((self.server.turns / ticket).read_bytes()) or _NO_TURN
        response = answer(provider, request, turn, self.path)
        if "stalls" in turn and not turn["blocks"]:
            self._stall(ticket)
        self.send_response(response.status)
        self.send_header("Content-Type", response.content_type)
        self.send_header("Transfer-Encoding", "chunked")
        self.send_header("Connection", "close")
        for name, value in response.headers.items():
            self.send_header(name, value)
        self.end_headers()
        self._chunk(response.body)
        if "stalls" in turn and turn["blocks"]:
            self._stall(ticket)
        held = response.ending and turn.keys() & {"errorLater", "paced"}
        # A class that passes nothing on until the stream has ended never gets a paced turn's end.
        if held and not self._is_read(ticket) and "paced" in turn:
            return
        self._chunk(response.ending)
        # A connection that closes before the last, empty chunk is one that was lost.
        if turn.get("error") != "dropped" or response.status != 200:
            self.wfile.write(b"0\r\n\r\n")

    def _chunk(self, data: bytes) -> None:
        if data:
            self.wfile.write(b"%x\r\n%b\r\n" % (len(data), data))

    def _stall(self, ticket: str) -> None:
        """The runner cancels the call when it sees this file."""
        self.wfile.flush()
        (self.server.turns / f"{ticket}.stalled").touch()
        self._is_read(ticket)

    def _is_read(self, ticket: str) -> bool:
        """A runner then removes the turn's file. After a mere pause, it might read both writes as one."""
        self.wfile.flush()
        deadline = time.monotonic() + _LONGEST_WAIT
        while (self.server.turns / ticket).exists() and time.monotonic() < deadline:
            time.sleep(0.002)
        return not (self.server.turns / ticket).exists()

    def log_message(self, format: str, *args: Any) -> None:
        pass
