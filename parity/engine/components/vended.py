"""The loopback server behind `vended.pages`. Each SDK has a site of its own, which notes what it is asked."""

import base64
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from http.server import BaseHTTPRequestHandler
from typing import Any

import msgspec

from parity.model.components.vended import Page
from parity.model.outcome import Json
from parity.model.sdks import SDKS, Sdk
from parity.runners.protocol import Job, Player, Reply
from parity.wire.headers import unusual_headers
from parity.wire.loopback import Loopback

_ECHOED = ("content-type", "authorization", "x-")  # the rest are the HTTP library's own
_LIBRARIES = re.compile(r"node|python-httpx\d?/[\w.]+")  # as they call themselves


class PageServer(Loopback):
    def __init__(self) -> None:
        self.sites: list[tuple[dict[str, Page], list[Json]]] = []  # each with its requests since the last step
        super().__init__(_Handler, "The server of pages")

    def add(self, pages: dict[str, Page]) -> str:
        self.sites.append((pages, []))
        return f"{self.url}/site{len(self.sites) - 1:06}"


class _Handler(BaseHTTPRequestHandler):
    server: PageServer

    def _answer(self) -> None:
        site, _, path = self.path[1:].partition("/")
        number = site.removeprefix("site")
        sites = self.server.sites
        pages, requests = sites[int(number)] if number.isdecimal() and int(number) < len(sites) else ({}, [])
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if path == "_parity":
            page, requests[:] = Page(body=json.dumps(sorted(requests, key=str))), []
        else:
            page = pages.get(f"/{path}".partition("?")[0], Page(status=404))
            requests.append(self._request(f"/{path}", sent))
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

    def _request(self, path: str, sent: bytes) -> Json:
        headers = {name.lower(): value for name, value in self.headers.items()}
        own = unusual_headers(headers)
        if not _LIBRARIES.fullmatch(agent := headers.get("user-agent", "node")):
            own["user-agent"] = agent
        given = {"headers": own, "body": sent.decode(errors="replace")}
        return {"method": self.command, "path": path} | {key: value for key, value in given.items() if value}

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
    script = msgspec.json.decode(job.script)
    if "pages" not in (settings := script["agent"].get("vended", {})):
        return job
    settings["urls"] = {sdk: server.add(msgspec.convert(settings["pages"], dict[str, Page])) for sdk in SDKS}
    script["reaches"] = [*script.get("reaches", ()), server.url]
    return msgspec.structs.replace(job, script=msgspec.Raw(msgspec.json.encode(script)))
