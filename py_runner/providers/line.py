"""What the providers share: a model's line to the server, and the subclass that observes its calls."""

import importlib
import json
import re
import ssl
import threading
import time
import uuid
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Iterator
from contextlib import aclosing, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from strands import models
from strands.models.model import Model

from py_runner import fence
from py_runner.pacing import in_turn
from py_runner.scene import Scene
from py_runner.values import Json, options_of, snake_case, snake_keys

# Stated, so that the SDKs' tables of models do not decide them.
# A release that does not know the setting warns of it.
WINDOW = {"context_window_limit": 200_000} if hasattr(Model, "context_window_limit") else {}
LIMITS = {"max_tokens": 1024, **WINDOW}
# A request for a count takes no turn. Unless the fixture gives an answer, the server says 404 and the SDK estimates.
_COUNTS_TOKENS = re.compile(r"(/count[-_]tokens|/input_tokens|:countTokens)(\?|$)")
# Loading certificates would take longer than the scenario, and the server speaks plain HTTP.
NO_CERTIFICATES = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
NoteCall = Callable[..., Json | None]
_PATIENCE = 3  # seconds for a class to give up a stalled request, once it is cancelled


def provider_class(module: str, name: str) -> Any:
    """From the package, as the guides import it. Older releases have it only in its module."""
    holder = models if "__getattr__" in vars(models) else importlib.import_module(f"strands.models.{module}")
    return getattr(holder, name)


def _spelt_options(settings: Json, key: str) -> Json:
    options = options_of(settings, key)
    if isinstance(info := options.get("model_info"), dict):
        capabilities = models.ModelCapabilities(**snake_keys(info.get("capabilities", {})))
        limits = models.ModelLimits(**snake_keys(info.get("limits", {})))
        options["model_info"] = models.ModelInfo(capabilities=capabilities, limits=limits)
    if isinstance(tools := options.get("gemini_tools"), list):
        options["gemini_tools"] = [importlib.import_module("google.genai.types").Tool(**tool) for tool in tools]
    return options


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
        self._stalled: list[Path] = []
        self._cancel: Callable[[], object] = lambda: scene.agent.cancel()

    def options(self, **usual: Any) -> Json:
        omitted = {snake_case(word) for word in self.client.get("omit", ())}
        kept = {key: value for key, value in usual.items() if key not in omitted}
        return kept | self.given_options(self.scene.script["wire"], "providerOptions")

    def given_options(self, settings: Json, key: str) -> Json:
        """For the constructor, or for a change of its settings."""
        unknown = {"colour": "red"} if "unknownOption" in self.client.get("given", ()) else {}
        return _spelt_options(settings, key) | unknown

    @contextmanager
    def cancelled_by(self, cancel: Callable[[], object]) -> Iterator[None]:
        """Around a direct call, whose signal is not the agent's."""
        usual, self._cancel = self._cancel, cancel
        try:
            yield
        finally:
            self._cancel = usual
            self._end_stalls()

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
                fence.note("a count of tokens")
                return {}
            ticket = self._ticket_for(self.client)
            self.scene.step["tokenCounts"][-1]["request"] = ticket
            return {"x-parity-ticket": ticket}
        ticket, turn = self._due.pop() if self._due else self._leave(next(self.scene.turns, None))
        if turn and turn.keys() & {"errorLater", "paced"}:
            self._held.append((self._file(ticket), "paced" in turn))
        if turn and "stalls" in turn:
            self._stalled.append(self._file(ticket))
            threading.Thread(target=self._cancel_in_stall, args=[self._file(ticket)], daemon=True).start()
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
            self._end_stalls()

    def _cancel_in_stall(self, turn: Path) -> None:
        """On a thread, as a user's cancel would come."""
        while turn.exists() and not turn.with_suffix(".stalled").exists():
            time.sleep(0.002)
        time.sleep(0.02)  # for the class to read what it has been sent
        if turn.exists():
            self._cancel()
        deadline = time.monotonic() + _PATIENCE
        while turn.exists() and time.monotonic() < deadline:
            time.sleep(0.002)
        with suppress(FileNotFoundError):
            turn.rename(turn.with_suffix(".waited"))

    def _end_stalls(self) -> None:
        while self._stalled:
            self._stalled.pop().unlink(missing_ok=True)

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
def observed(base: Any) -> Any:
    class Observed(base):  # type: ignore[misc]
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
    headers = {"default_headers": line.client["headers"]} if "headers" in line.client else {}
    http = labelling(library.DefaultAsyncHttpxClient, line)
    return {"api_key": "parity", "base_url": line.url, "http_client": http, **retries, **headers}


def labelling(client_class: Any, line: Line) -> Any:
    async def label(request: Any) -> None:
        request.headers.update(line.headers(str(request.url)))

    return client_class(verify=NO_CERTIFICATES, trust_env=False, event_hooks={"request": [label]})
