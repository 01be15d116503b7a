"""What a build needs for `mcp`, its outcomes without idiom, and the differences that nearly every scenario has."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from parity.model.fixture import Fixture
from parity.model.outcome import Json, View, agent_steps
from parity.model.sdks import Sdk
from parity.strands.setting import Rewrite, Setting
from parity.strands.varying import UUID, masked, numbered

# The public name behind each word, in Python and in TypeScript. One that TypeScript lacks is Python's, re-cased.
_NAMES = {
    "prefix": ("MCPClient(prefix)", "McpClient(prefix)"),
    "toolFilters": ("MCPClient(tool_filters)", "McpClient(toolFilters)"),
    "applicationName": ("MCPClient(application_name)", "McpClient(applicationName)"),
    "applicationVersion": ("MCPClient(application_version)", "McpClient(applicationVersion)"),
    "continueOnError": ("MCPClient(continue_on_error)", "McpClient(continueOnError)"),
    "auth": ("MCPClient(auth)", "McpClient(auth)"),
    "bearer": ("MCPClient(auth_provider)", "McpClient(authProvider)"),
    "elicit": ("MCPClient(elicitation_callback)", "McpClient(elicitationCallback)"),
    "tasks": ("MCPClient(tasks_config)", "McpClient(tasksConfig)"),
    "timeoutMs": ("MCPAgentTool(timeout)", "McpClient(requestTimeouts)"),
    "startupTimeoutMs": ("MCPClient(startup_timeout)", "McpClient(startupTimeout)"),
    "autoReconnect": ("MCPClient(auto_reconnect)", "McpClient(autoReconnect)"),
    "progress": ("MCPClient(progress_callback)", "McpClient(progressCallback)"),
    "meta": ("MCPClient(meta)", "McpClient(meta)"),
    "load": ("MCPClient.load_servers", "McpClient.loadServers"),
    "offer": ("MCPClient(on_tools_changed)", "McpClient.onToolsChanged"),
    "onToolsChanged": ("MCPClient.on_tools_changed", "McpClient.onToolsChanged"),
    "hosted": ("MCPClient(transport_callable)", "mcpInstrumentation"),
    "mistake": ("MCPClient(url)", "McpClient(url)"),
    "clientName": ("MCPClient.client_name", "McpClient.clientName"),
    "serverCapabilities": ("MCPClient.server_capabilities", "McpClient.serverCapabilities"),
    "serverVersion": ("MCPClient.server_version", "McpClient.serverVersion"),
    "issuer": ("MCPClientCredentials.issuer", "McpClientCredentials.issuer"),
    "describe": ("MCPClient.server_instructions", "McpClient.serverInstructions"),
    "listResources": ("MCPClient.list_resources_sync", "McpClient.client"),
    "readResource": ("MCPClient.read_resource_sync", "McpClient.client"),
    "listResourceTemplates": ("MCPClient.list_resource_templates_sync", "McpClient.client"),
    "submitTool": ("MCPClient.submit_tool_sync", "McpClient.submitTool"),
    "getTask": ("MCPClient.get_task_sync", "McpClient.getTask"),
    "updateTask": ("MCPClient.update_task_sync", "McpClient.updateTask"),
    "cancelTask": ("MCPClient.cancel_task_sync", "McpClient.cancelTask"),
}
_DISCOVER = {"method": "server/discover", "protocolVersion": "2026-07-28"}
# In Python and in TypeScript: the `clientInfo` without a name, and the version that goes with a name alone.
_DEFAULT_IDENTITIES = (
    ({"name": "mcp", "version": "0.1.0"}, "<version>"),
    ({"name": "strands-agents-ts-sdk", "version": "0.0.1"}, "0.0.1"),
)
_WITH_RESULTS = ("hookEvents", "modelCalls", "history", "stored", "pending", "toolResult", "stream", "reply")
_PROGRAM = r"(?<=spawn )/[^\"]+?(?= ENOENT)"  # that of a stdio server, as Node names it
_ADDRESS = r"http://127\.0\.0\.1:\d+/[0-9a-f]{16}"


def needs(settings: Json) -> Iterator[str]:
    if settings.get("pythonLibrary") == "1.x":
        yield "extra.mcp-1"
    words = list(settings)
    for use in settings.get("after", ()):
        words += [*use, use["do"], use.get("with", {}).get("property")]
    for server in settings["servers"]:
        words += [*server, *server.get("client", ()), *server.get("client", {}).get("auth", ())]
        if "listed" not in server.get("client", ()):
            yield "python:MCPClient.load_tools"
        scripts = [*server.get("on", {}).values(), *(tool.get("do", ()) for tool in server.get("tools", ()))]
        if any("cancelAgent" in action for actions in scripts for action in actions):
            yield "cancelAgent"
    for python, typescript in (_NAMES[word] for word in words if word in _NAMES):
        yield from (f"python:{python}", f"typescript:{typescript}")


def neutral(outcome: Json, sdk: Sdk, fixture: Fixture) -> Any:
    for _, step in agent_steps(outcome):
        for call in step["modelCalls"] if sdk == "python" else ():
            for spec in call["tools"]:
                if "outputSchema" in spec:  # in the Converse form, as its input schema is
                    spec["outputSchema"] = spec["outputSchema"].get("json", spec["outputSchema"])
    outcome = masked(outcome, fixture, {"<server>": f"{_ADDRESS}|{_PROGRAM}"})
    return numbered(outcome, fixture, "connection", f"session_id=<({UUID})>", UUID)


def without_discover(python: View, typescript: View, _setting: Setting) -> bool:
    """Python asks for the newer protocol first. That goes only where the same client then shakes hands as before."""
    if any(entry.get("method") == "server/discover" for entry in _received(typescript)):
        return False
    before = len(_received(python))
    for step in _steps(python):
        pairs: Iterator[tuple[Json, Json]] = pairwise([*step["mcpServer"], {}])
        step["mcpServer"] = [entry for entry, following in pairs if not _only_asks_first(entry, following)]
    return len(_received(python)) < before


def _only_asks_first(entry: Json, following: Json) -> bool:
    return following.get("method") == "initialize" and entry == following | _DISCOVER


def default_identity(python: View, typescript: View, _setting: Setting) -> bool:
    """Each SDK has a name and a version of its own for a client that was given none."""
    changed = False
    for view, names in zip((python, typescript), _DEFAULT_IDENTITIES, strict=True):
        for step in _steps(view):
            entries = [_unnamed(entry, *names) for entry in step["mcpServer"]]
            changed |= entries != step["mcpServer"]
            step["mcpServer"] = entries
    return changed


def _unnamed(entry: Json, unnamed: Json, version: str) -> Json:
    info = entry.get("clientInfo")
    if info == unnamed:
        return entry | {"clientInfo": {}}
    if isinstance(info, dict) and "name" in info and info.get("version") == version:
        return entry | {"clientInfo": {key: value for key, value in info.items() if key != "version"}}
    return entry


def without_is_error(python: View, _typescript: View, _setting: Setting) -> bool:
    """Python keeps MCP's flag beside the status of a tool result. It goes only where the two say the same."""
    changed = False
    for step in _steps(python):
        own = {key: value for key, value in step.items() if key in _WITH_RESULTS}
        changed |= (unflagged := _unflagged(own)) != own
        step |= unflagged
    return changed


def _unflagged(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_unflagged, value))
    if not isinstance(value, dict):
        return value
    if "toolUseId" in value and "status" in value:
        return {key: one for key, one in value.items() if key != "isError" or one is not (value["status"] == "error")}
    return {key: one if key in ("input", "json") else _unflagged(one) for key, one in value.items()}


def _steps(view: View) -> list[Json]:
    return [step for step in view["steps"] if "mcpServer" in step]


def _received(view: View) -> list[Json]:
    return [entry for step in _steps(view) for entry in step["mcpServer"]]


REWRITES: dict[str, Rewrite] = {
    "mcp-discover": without_discover,
    "mcp-identity": default_identity,
    "mcp-is-error": without_is_error,
}
