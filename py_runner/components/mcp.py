"""Gives the agent its MCP clients, does what `after` says with them, and asks the servers what they received."""

import asyncio
import os
import time
from contextlib import ExitStack, suppress
from threading import Thread
from typing import Any

from py_runner import compat, logs
from py_runner.components import Component
from py_runner.components._control import ask
from py_runner.components._mcp_clients import build_client, dumped, filters_of, listed_tools, load_clients
from py_runner.components._mcp_pauses import BEFORE_REFRESH, BETWEEN_RECONNECTS, skipped
from py_runner.errors import described
from py_runner.values import Json, plain, snake_case

_PATIENCE = 3  # seconds, for a client to refresh its tools
_VERSION = compat.version()  # reading it takes a millisecond
# The keys of `with`, in the order of the method's parameters.
_PARAMETERS = {
    **dict.fromkeys(("listPrompts", "listResources", "listResourceTemplates"), ("cursor",)),
    **dict.fromkeys(("getPrompt", "submitTool"), ("name", "arguments")),
    **dict.fromkeys(("getTask", "cancelTask"), ("taskId",)),
    "readResource": ("uri",),
    "updateTask": ("taskId", "inputResponses"),
}


class Played(Component):
    async def start(self) -> None:
        self._servers: list[Json] = self.settings["servers"]
        self._places: list[Json] = self.settings["python"]["places"]
        self._clients: list[Any] = []
        self._tools: list[Any] | None = None
        self._agent: Any = None
        self._seen: list[Json] = []
        self._step = 0
        self._changes = ExitStack()
        if any(server.get("client", {}).get("autoReconnect") for server in self._servers):
            self._changes.enter_context(skipped(BETWEEN_RECONNECTS))
        os.environ |= self.settings.get("load", {}).get("variables", {})
        for place in self._places:
            if place["cancels"]:
                Thread(target=self._cancel_on_cue, args=(place,), daemon=True).start()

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
        for use in self.settings.get("after", ()):
            if use["step"] == self._step:
                try:
                    self._seen.append({"did": use["do"], "result": plain(await self._use(use))})
                except Exception as error:
                    self._seen.append({"did": use["do"], "error": described(error)})
        self._step += 1
        received = [entry for index in range(len(self._servers)) for entry in self._received(index)]
        seen, self._seen = self._seen, []
        return {"mcpServer": received, "mcpClient": seen}

    async def close(self) -> None:
        self._changes.close()
        for name in self.settings.get("load", {}).get("variables", ()):
            del os.environ[name]
        for client in self._clients:
            with suppress(RuntimeError):  # it tells again of a connection that was lost
                client.stop(None, None, None)

    def _connect(self) -> list[Any]:
        if "load" in self.settings:
            configuration = self.settings["python"]["configuration"]
            self._clients = load_clients(self.settings["load"], configuration, self.scene.folder)
            return list(self._clients)
        tools = []
        for server, place in zip(self._servers, self._places, strict=True):
            self._clients.append(client := build_client(server, place, lambda entry: self._seen.append(entry)))
            tools += listed_tools(client, server["client"]) if "listed" in server.get("client", ()) else [client]
        return tools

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
                self._agent.cancel()

    async def _use(self, use: Json) -> Any:
        index, given = use.get("server", 0), use.get("with", {})
        client = self._clients[index]
        match use["do"]:
            case "offer":
                with skipped(BEFORE_REFRESH):
                    return await self._offer(self._places[index], given["tools"])
            case "close" if "listed" in self._servers[index].get("client", ()):
                return client.stop(None, None, None)
            case "close":
                return self._agent.cleanup()
            case "connect":
                client.start()
                return None
            case "describe":
                failed = getattr(client, "connection_failed", False)
                return {"instructions": client.server_instructions, "failed": failed}
            case "listTools":
                options = {"prefix": given["prefix"]} if "prefix" in given else {}
                options |= {"tool_filters": filters_of(given["toolFilters"])} if "toolFilters" in given else {}
                return [tool.tool_name for tool in client.list_tools_sync(**options)]
            case "callTool":
                return await _call(client, use, "direct", given["name"], given.get("arguments"))
        return dumped(await _call(client, use, *map(given.get, _PARAMETERS[use["do"]])))

    async def _offer(self, place: Json, names: list[str]) -> list[str]:
        """The agent's tools, once they have been replaced or the client has said why not."""
        registry = self._agent.tool_registry
        before, warnings = list(registry.registry.values()), logs.count()
        _ask(place, "offer", names)
        deadline = time.monotonic() + _PATIENCE
        while list(registry.registry.values()) == before and logs.count() == warnings and time.monotonic() < deadline:
            await asyncio.sleep(0.001)
        return list(self._agent.tool_names)


async def _call(client: Any, use: Json, *arguments: Any) -> Any:
    if use.get("sync", True):
        return getattr(client, f"{snake_case(use['do'])}_sync")(*arguments)
    return await getattr(client, f"{snake_case(use['do'])}_async")(*arguments)


def _ask(place: Json, what: str, value: Any = None) -> Any:
    return ask(f"{place['control']}/{what}", value)
