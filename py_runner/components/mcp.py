"""Gives the agent its MCP clients, does what `after` says with them, and asks the servers what they received."""

import asyncio
import importlib
import logging
import os
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from threading import Event, Lock, Thread
from typing import Any

from py_runner import compat, logs
from py_runner.components import Component
from py_runner.components._control import ask
from py_runner.components._mcp_calls import Call
from py_runner.components._mcp_library import first_version
from py_runner.components._mcp_pauses import BEFORE_REFRESH, BETWEEN_RECONNECTS, skipped
from py_runner.errors import described
from py_runner.values import Json, plain, snake_case

_PATIENCE = 3  # seconds, for a client to refresh its tools
_VERSION = compat.version()  # reading it takes a millisecond


class Played(Component):
    async def start(self) -> None:
        self._servers: list[Json] = self.settings["servers"]
        self._places: list[Json] = self.settings["python"]["places"]
        self._clients: list[Any] = []
        self._tools: list[Any] | None = None
        self._agent: Any = None
        self._seen: list[Json] = []
        self._step = 0
        self._pauses: list[int] = []
        self._at_cue: Callable[[], None] | None = None  # in place of cancelling the agent
        self._acting = Lock()
        self._changes = ExitStack()
        if self.settings.get("pythonLibrary") == "1.x":
            self._changes.enter_context(first_version(self.scene.script["packages"]["python"]))
        self._sdk = importlib.import_module("py_runner.components._mcp_clients")  # only now is the library chosen
        logging.getLogger("asyncio").addFilter(self._note_lost)
        self._changes.callback(logging.getLogger("asyncio").removeFilter, self._note_lost)
        pauses = [pause for place in self._places for pause in place["polls"]]
        if any(server.get("client", {}).get("autoReconnect") for server in self._servers):
            pauses += BETWEEN_RECONNECTS
        if pauses:
            self._changes.enter_context(skipped(pauses, self._pauses.append))
        os.environ |= self.settings.get("load", {}).get("variables", {})
        for place in self._places:
            if place["cancels"]:
                Thread(target=self._cancel_on_cue, args=(place,), daemon=True).start()
        self._begin_step()

    def configure(self, options: Json) -> None:
        """An agent that a restart builds gets the same clients."""
        if self._tools is None:
            self._tools = self._connect()
        options["tools"] += self._tools

    def built(self, agent: Any) -> Any:
        replaced, self._agent = self._agent, agent
        if hasattr(replaced, "cleanup"):
            replaced.cleanup()  # or the garbage collector would, at a time of its own choosing
        return agent

    async def observed(self) -> Json:
        self._end_step()
        for use in self.settings.get("after", ()):
            if use["step"] == self._step and "when" not in use:
                try:
                    self._seen.append({"did": use["do"], "result": plain(await self._use(use))})
                except (Exception, asyncio.CancelledError) as error:
                    self._seen.append({"did": use["do"], "error": described(error)})
        self._step += 1
        received = [entry for index in range(len(self._servers)) for entry in self._received(index)]
        seen, self._seen = self._seen, []
        pauses, self._pauses[:] = list(self._pauses), []
        self._begin_step()
        return {"mcpServer": received, "mcpClient": seen} | ({"mcpPauses": pauses} if pauses else {})

    async def close(self) -> None:
        self._end_step()
        for name in self.settings.get("load", {}).get("variables", ()):
            del os.environ[name]
        with self._changes:
            for client in self._clients:
                with suppress(RuntimeError):  # it tells again of a connection that was lost
                    client.stop(None, None, None)

    def _begin_step(self) -> None:
        """On a thread, since a direct call blocks the event loop."""
        self._ended = Event()
        uses = [use for use in self.settings.get("after", ()) if use["step"] == self._step and "when" in use]
        self._offering = Thread(target=self._offer_meanwhile, args=(uses,), daemon=True) if uses else None
        if self._offering:
            self._offering.start()

    def _end_step(self) -> None:
        self._ended.set()
        if self._offering:
            self._offering.join()

    def _offer_meanwhile(self, uses: list[Json]) -> None:
        for use in uses:
            while not (self._holds(use["when"]) or self._ended.wait(0.001)):
                pass
            if self._holds(use["when"]):
                with skipped(BEFORE_REFRESH, self._pauses.append):
                    _ask(self._places[use.get("server", 0)], "offer-until-taken", use["with"]["tools"])
                self._note({"did": "offer", "result": None})
                self._agent.state.set("offered", True)

    def _holds(self, key: str) -> bool:
        return self._agent is not None and self._agent.state.get(key) is not None

    def _connect(self) -> list[Any]:
        if "load" in self.settings:
            configuration = self.settings["python"]["configuration"]
            self._clients = self._sdk.load_clients(self.settings["load"], configuration, self.scene.folder)
            return list(self._clients)
        tools: list[Any] = []
        for server, place in zip(self._servers, self._places, strict=True):
            self._clients.append(client := self._sdk.build_client(server, place, self._note))
            listed = "listed" in server.get("client", ())
            tools += self._sdk.listed_tools(client, server["client"]) if listed else [client]
        return tools

    def _note(self, entry: Json) -> None:
        self._seen.append(entry)

    def _note_lost(self, record: logging.LogRecord) -> bool:
        """An error in a callback on a client's own event loop, which would end a Node process."""
        if record.exc_info and record.exc_info[1] and record.getMessage().startswith("Exception in callback"):
            self._note({"error": described(record.exc_info[1])})
        return True

    def _received(self, index: int) -> list[Json]:
        entries = _ask(self._places[index], "received")
        for entry in entries:
            if (entry.get("clientInfo") or {}).get("version") == _VERSION:
                entry["clientInfo"]["version"] = "<version>"
        named = {"server": self._servers[index].get("name", "server")} if len(self._servers) > 1 else {}
        return [named | entry for entry in entries]

    def _cancel_on_cue(self, place: Json) -> None:
        with suppress(OSError, ValueError):  # the scenario has ended
            while _ask(place, "cue"):
                with self._acting:
                    (self._at_cue or self._agent.cancel)()

    @contextmanager
    def _given_up(self, use: Json, cancel: Callable[[], None] | None = None) -> Iterator[None]:
        """By a cue, in the way that `use` names."""
        if "cancel" in use:
            self._at_cue = partial(self._stop, use.get("server", 0)) if use["cancel"] == "close" else cancel
        try:
            yield
        finally:
            with self._acting:
                self._at_cue = None

    def _stop(self, index: int) -> None:
        try:
            self._clients[index].stop(None, None, None)
        except Exception as error:
            self._note({"did": "close", "error": described(error)})

    async def _use(self, use: Json) -> Any:
        index, given = use.get("server", 0), use.get("with", {})
        client = self._clients[index]
        match use["do"]:
            case "offer":
                with skipped(BEFORE_REFRESH, self._pauses.append), self._given_up(use):
                    return await self._offer(self._places[index], given["tools"], given.get("until"))
            case "close" if "listed" in self._servers[index].get("client", ()):
                return client.stop(None, None, None)
            case "close":
                return self._agent.cleanup()
            case "dispose":
                return client.__exit__(None, None, None)
            case "connect" | "reconnect":
                if use["do"] == "reconnect":
                    client.stop(None, None, None)
                client.start()
                return None
            case "read":
                value = getattr(client, snake_case(given["property"]))
                return callable(value) if given["property"] == "onToolsChanged" else value
            case "describe":
                failed = getattr(client, "connection_failed", False)
                return {"instructions": client.server_instructions, "failed": failed}
            case "listTools":
                options = {"prefix": given["prefix"]} if "prefix" in given else {}
                if "toolFilters" in given:
                    options["tool_filters"] = self._sdk.filters_of(given["toolFilters"])
                return [tool.tool_name for tool in client.list_tools_sync(**options)]
        call = Call(client, use, self._note)
        with self._given_up(use, call.cancel):
            return await call.result(held=self._places[index]["holds"])

    async def _offer(self, place: Json, names: list[str], until: str | None) -> list[str]:
        """The agent's tools, once it has the awaited one or, without that, the client has shown some sign."""
        before = self._signs()
        _ask(place, "offer", names)
        deadline = time.monotonic() + _PATIENCE
        while time.monotonic() < deadline:
            if until in self._agent.tool_names if until else self._signs() != before:
                break
            await asyncio.sleep(0.001)
        return list(self._agent.tool_names)

    def _signs(self) -> tuple[Any, ...]:
        return list(self._agent.tool_registry.registry.values()), logs.count(), len(self._seen)


def _ask(place: Json, what: str, value: Any = None) -> Any:
    return ask(f"{place['control']}/{what}", value)
