"""The configuration from which each SDK loads MCP clients: the same entries, under that SDK's keys."""

from collections.abc import Sequence
from typing import Any

from msgspec import to_builtins

from parity.model.components.mcp import Mcp, McpServer
from parity.model.outcome import Json
from parity.model.sdks import Sdk

_PYTHON_KEYS = {
    "toolFilters": "tool_filters",
    "continueOnError": "continue_on_error",
    "applicationName": "application_name",
    "applicationVersion": "application_version",
    "autoReconnect": "auto_reconnect",
    "tasksConfig": "tasks_config",
    "clientId": "client_id",
    "clientSecret": "client_secret",
}
_TRANSPORTS = {"http": "streamable-http", "stdio": "stdio", "sse": "sse"}


def configuration(mcp: Mcp, places: Sequence[Json], sdk: Sdk) -> Any:
    assert mcp.load
    entries = {server.name: _entry(server, place, sdk) for server, place in zip(mcp.servers, places, strict=True)}
    if mcp.load.from_ in ("listFile", "list"):
        return list(entries.values())
    return entries if mcp.load.from_ == "object" else {"mcpServers": entries}


def _entry(server: McpServer, place: Json, sdk: Sdk) -> Any:
    options = to_builtins(server.client) | ({"auth": place["auth"]} if "auth" in place else {})
    if "tasks" in options:
        options["tasksConfig"] = options.pop("tasks")
    if sdk == "python":
        options = _for_python(options | ({"auth": _for_python(options["auth"])} if "auth" in options else {}))
    where = {key: place[key] for key in ("url", "command", "args") if key in place}
    entry = where | options | ({"transport": "sse"} if server.transport == "sse" else {})
    odd = {
        "disabled": entry | {"disabled": True},
        "empty": options,
        "twoPlaces": {"url": place["control"], "command": "never-started"} | entry,
        "noPlace": options | {"transport": _TRANSPORTS[server.transport]},
        "unknownTransport": entry | {"transport": "pigeon"},
        "unknownKey": entry | {"colour": "blue"},
        "unknownAuthKey": entry | {"auth": options.get("auth", {}) | {"colour": "blue"}},
        "authAsText": entry | {"auth": "a token"},
        "noProgram": options | {"command": "./not-there"},
        "noFolder": entry | {"cwd": "./not-there"},
        "text": "not an entry",
        "list": [entry],
    }
    return odd[server.entry] if server.entry else entry


def _for_python(options: Json) -> Json:
    return {_PYTHON_KEYS.get(key, key): value for key, value in options.items()}
