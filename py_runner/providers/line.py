"""What the providers share: a model's line to the server, and the subclass that observes its calls."""

import json
import re
import ssl
import uuid
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import aclosing
from functools import cache
from pathlib import Path
from typing import Any

from strands.models.model import Model

from py_runner.pacing import in_turn
from py_runner.scene import Scene
from py_runner.values import Json, options_of

# Stated, so that the SDKs' tables of models do not decide them.
# A release that does not know the setting warns of it.
WINDOW = {"context_window_limit": 200_000} if hasattr(Model, "context_window_limit") else {}
LIMITS = {"max_tokens": 1024, **WINDOW}
# A request for a count takes no turn. Unless the fixture gives an answer, the server says 404 and the SDK estimates.
_COUNTS_TOKENS = re.compile(r"(/count[-_]tokens|/input_tokens|:countTokens)(\?|$)")
# Loading certificates would take longer than the scenario, and the server speaks plain HTTP.
NO_CERTIFICATES = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
NoteCall = Callable[..., Json | None]


class Line:
    """One model's line to the server: labels each request with a ticket, under which it leaves the turn that is due."""

    def __init__(self, scene: Scene, note_call: NoteCall) -> None:
        self.scene = scene
        self.url: str = scene.script["wire"]["url"]
        self.client: Json = scene.script["wire"].get("client", {})
        self.before_call: Callable[[], object] = lambda: None
        self._note_call = note_call
        self._due: list[tuple[str, Json | None]] = []
        self._held: list[tuple[Path, bool]] = []  # turns whose end the server holds back, and whether each is paced

    def options(self, **usual: Any) -> Json:
        return usual | options_of(self.scene.script["wire"], "providerOptions")

    def begin_call(self, *arguments: Any, **options: Any) -> Json | None:
        self.before_call()
        turn = self._note_call(self.scene, *arguments, **options)
        self._due = [self._leave(turn)]
        return turn

    @property
    def has_sent(self) -> bool:
        return not self._due

    def headers(self, url: str) -> dict[str, str]:
        """A further request within one call, as a client's retry or after a paused turn, takes a further turn."""
        if _COUNTS_TOKENS.search(url):
            if "tokenCount" not in self.client:
                return {}
            ticket = self._ticket_for({"tokenCount": self.client["tokenCount"]})
            self.scene.step["tokenCounts"][-1]["request"] = ticket
            return {"x-parity-ticket": ticket}
        ticket, turn = self._due.pop() if self._due else self._leave(next(self.scene.turns, None))
        if turn and turn.keys() & {"errorLater", "paced"}:
            self._held.append((self._file(ticket), "paced" in turn))
        return {"x-parity-ticket": ticket}

    async def heard(self, events: AsyncGenerator[Any, None]) -> AsyncGenerator[Any, None]:
        """The server goes on once a held turn's file is gone: at the first event, or if it is paced the first delta."""
        try:
            async with aclosing(events):
                async for event in events:
                    self._release(paced="contentBlockDelta" in event)
                    yield event
        finally:
            self._release(paced=True)

    def _release(self, *, paced: bool) -> None:
        for held in [one for one in self._held if paced or not one[1]]:
            self._held.remove(held)
            held[0].unlink()

    def _leave(self, turn: Json | None) -> tuple[str, Json | None]:
        ticket = self._ticket_for(turn)
        self.scene.step.setdefault("requests", []).append(ticket)
        return ticket, turn

    def _ticket_for(self, answer: Json | None) -> str:
        ticket = uuid.uuid4().hex
        self._file(ticket).write_text(json.dumps(answer))
        return ticket

    def _file(self, ticket: str) -> Path:
        return Path(self.scene.script["wire"]["turns"], ticket)


@cache
def observed(provider_class: Any) -> Any:
    class Observed(provider_class):  # type: ignore[misc]
        async def stream(self, *arguments: Any, **options: Any) -> AsyncIterator[Any]:
            turn = self.line.begin_call(*arguments, **options)
            cancelling = bool(turn and turn.get("cancelAgent"))
            events = self.line.heard(super().stream(*arguments, **options))
            async with aclosing(in_turn(events) if self.line.scene.name else events) as events:
                try:
                    async for event in events:
                        # Not before the server has answered, or chance would decide whether it heard the request.
                        if cancelling and self.line.has_sent:
                            cancelling = False
                            self.line.scene.agent.cancel()
                        yield event
                finally:
                    if cancelling:
                        self.line.scene.agent.cancel()

        async def count_tokens(self, *arguments: Any, **options: Any) -> Any:
            noted: Json = {}
            if "tokenCount" in self.line.client:
                self.line.before_call()
                self.line.scene.step.setdefault("tokenCounts", []).append(noted)
            noted["tokens"] = await super().count_tokens(*arguments, **options)
            return noted["tokens"]

    return Observed


def client_args(library: Any, line: Line) -> Json:
    retries = {} if "retries" in line.client else {"max_retries": 0}
    http = labelling(library.DefaultAsyncHttpxClient, line)
    return {"api_key": "parity", "base_url": line.url, "http_client": http, **retries}


def labelling(client_class: Any, line: Line) -> Any:
    async def label(request: Any) -> None:
        request.headers.update(line.headers(str(request.url)))

    return client_class(verify=NO_CERTIFICATES, trust_env=False, event_hooks={"request": [label]})
