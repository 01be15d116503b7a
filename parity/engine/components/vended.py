"""The loopback server behind `vended.pages`. It keeps no state, so both SDKs can share a scenario's address."""

import base64
from collections.abc import Iterator, Sequence
from contextlib import closing
from http.server import BaseHTTPRequestHandler
from typing import Any

import msgspec

from parity.model.components.vended import SERVER, Page
from parity.model.sdks import Sdk
from parity.runners.protocol import Job, Player, Reply
from parity.wire.loopback import Loopback

_ECHOED = ("content-type", "authorization", "x-")  # the rest are the HTTP library's own


class PageServer(Loopback):
    def __init__(self) -> None:
        self.sites: list[dict[str, Page]] = []
        super().__init__(_Handler, "The server of pages")

    def add(self, pages: dict[str, Page]) -> str:
        self.sites.append(pages)
        return f"{self.url}/site{len(self.sites) - 1:06}"


class _Handler(BaseHTTPRequestHandler):
    server: PageServer

    def _answer(self) -> None:
        site, _, path = self.path[1:].partition("/")
        number = site.removeprefix("site")
        pages = self.server.sites[int(number)] if number.isdecimal() and int(number) < len(self.server.sites) else {}
        page = pages.get(f"/{path}".partition("?")[0], Page(status=404))
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        body = self._echo(f"/{path}", sent) if page.echo else _bytes(page.body)
        self.send_response_only(302 if page.redirect else page.status)  # with no date
        for name, value in [*page.headers, ("Content-Length", str(len(body)))]:
            self.send_header(name, value)
        if page.redirect:
            self.send_header("Location", f"http://{self.headers['Host']}/{site}{page.redirect}")
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    do_GET = do_POST = do_PUT = do_DELETE = do_PATCH = do_HEAD = do_OPTIONS = _answer

    def _echo(self, path: str, sent: bytes) -> bytes:
        headers = sorted((name.lower(), value) for name, value in self.headers.items())
        lines = [f"{self.command} {path}", *(f"{name}: {value}" for name, value in headers if name.startswith(_ECHOED))]
        return "\n".join([*lines, "", ""]).encode() + sent

    def log_message(self, *_args: Any) -> None:
        pass


def _bytes(body: str | dict[str, Any]) -> bytes:
    return body.encode() if isinstance(body, str) else base64.b64decode(body["$bytes"])


def play(player: Player, jobs: Sequence[Job]) -> Iterator[tuple[int, dict[Sdk, Reply]]]:
    with closing(PageServer()) as server:
        yield from player.play([_served(job, server) if "component.vended" in job.needs else job for job in jobs])


def _served(job: Job, server: PageServer) -> Job:
    pages = msgspec.json.decode(job.script)["agent"].get("vended", {}).get("pages")
    if pages is None:
        return job
    url = server.add(msgspec.convert(pages, dict[str, Page]))
    script = msgspec.json.decode(bytes(job.script).replace(SERVER.encode(), url.encode()))
    script["agent"]["vended"]["url"] = url
    script["reaches"] = [*script.get("reaches", ()), url]
    return msgspec.structs.replace(job, script=msgspec.Raw(msgspec.json.encode(script)))
