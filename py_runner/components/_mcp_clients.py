"""The SDK's MCP clients, built as its guide says."""

import json
import os
import re
from datetime import timedelta
from importlib import import_module
from pathlib import Path
from typing import Any

from mcp import StdioServerParameters, stdio_client
from mcp.client import sse, streamable_http
from mcp.types import ElicitResult
from strands.tools.mcp import MCPAgentTool, MCPClient

from py_runner.compat import accepts
from py_runner.components._mcp_auth import provider_for
from py_runner.components._mcp_calls import Note, dumped, progress_callback
from py_runner.errors import thrown
from py_runner.values import Json, snake_keys

_AS_GIVEN = ("prefix", "applicationName", "applicationVersion", "continueOnError", "autoReconnect", "meta")
_HOSTED = "py_runner.components._mcp_hosted"  # which needs version 1 of the library


def build_client(server: Json, place: Json, note: Note) -> Any:
    settings = server.get("client", {})
    connection = _hosted(server, note) if "hosted" in server else _connection(server.get("transport"), place, settings)
    options = snake_keys(settings, *_AS_GIVEN) | _mistaken(connection, settings.get("mistake"), place)
    if "toolFilters" in settings:
        options["tool_filters"] = filters_of(settings["toolFilters"])
    if "startupTimeoutMs" in settings:
        options["startup_timeout"] = settings["startupTimeoutMs"] / 1000
    if "tasks" in settings:
        limit = settings["tasks"].get("pollTimeoutMs")
        options["tasks_config"] = {"poll_timeout": timedelta(milliseconds=limit)} if limit else {}

    async def elicit(_context: Any, params: Any) -> Any:
        note({"elicitation": dumped(params)})
        if "throw" in settings["elicit"]:
            raise thrown("runtime", settings["elicit"]["throw"])
        return ElicitResult(**settings["elicit"])

    def changed(before: list[str], tools: list[Any]) -> None:
        note({"toolsChanged": {"before": before, "after": [tool.tool_name for tool in tools]}})
        if settings["onToolsChanged"] == "throw":
            raise thrown("runtime", "boom")

    if "elicit" in settings:
        options["elicitation_callback"] = elicit
    if "progress" in settings:
        options["progress_callback"] = progress_callback(note, "progress")
    client = MCPClient(**options)
    if "onToolsChanged" in settings:
        client.on_tools_changed = changed
    return client


def _mistaken(connection: Json, mistake: str | None, place: Json) -> Json:
    mistakes: Json = {
        "noPlace": {},
        "noScheme": {"url": "/mcp"},
        "twoPlaces": connection | {"url": place["control"]},
        "strayHeaders": connection | {"headers": {"x-tenant": "acme"}},
    }
    return dict(mistakes[mistake] if mistake else connection)


def _hosted(server: Json, note: Note) -> Json:
    return {"transport_callable": lambda: import_module(_HOSTED).hosted_transport(server, note)}


def _connection(transport: str | None, place: Json, settings: Json) -> Json:
    options = snake_keys(settings, "headers")
    if transport == "stdio":
        parameters = StdioServerParameters(command=place["command"], args=place["args"], env=settings.get("env"))
        return {"transport_callable": lambda: stdio_client(parameters)}
    if transport == "sse":
        return {"transport_callable": lambda: sse.sse_client(place["url"], **options)}
    if not accepts(MCPClient, "url"):
        connect = vars(streamable_http)["streamablehttp_client"]  # such releases have version 1 of the library
        return {"transport_callable": lambda: connect(place["url"], **options)}
    if "auth" in settings:
        options["auth"] = snake_keys(place["auth"])
    if "bearer" in settings:
        options["auth_provider"] = provider_for(settings["bearer"], place)
    return {"url": place["url"], **options}


def filters_of(filters: Json) -> Json:
    return {kind: list(map(_matcher, matchers)) for kind, matchers in filters.items()}


def _matcher(matcher: Any) -> Any:
    if isinstance(matcher, str):
        return matcher
    if "pattern" in matcher:
        return re.compile(matcher["pattern"])
    return lambda tool, **_: tool.tool_name in matcher["callback"]


def listed_tools(client: Any, settings: Json) -> list[Any]:
    """The guide's other way: the caller enters the client, and gives the agent its tools."""
    tools = list(client.__enter__().list_tools_sync())
    if "timeoutMs" not in settings:
        return tools
    timeout = timedelta(milliseconds=settings["timeoutMs"])
    return [MCPAgentTool(tool.mcp_tool, client, name_override=tool.tool_name, timeout=timeout) for tool in tools]


def load_clients(load: Json, configuration: Any, folder: Path) -> list[Any]:
    source, file = load.get("from", "object"), folder / "mcp.json"
    if source != "missingFile":
        file.write_text(json.dumps(configuration))
    given = {
        **dict.fromkeys(("object", "wrappedObject", "list"), configuration),
        "homeFile": f"~/{os.path.relpath(file, Path.home())}",
        "fileUrl": f"file://{file}",
    }
    options = snake_keys(load, "continueOnError", "prefixWithServerName")
    return list(MCPClient.load_servers(given.get(source, str(file)), **options))
