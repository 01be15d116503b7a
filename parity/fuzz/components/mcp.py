"""Moves a scenario's tools to an MCP server, and varies what that answers and how its client is set up."""

from parity.fuzz import values
from parity.fuzz.choices import Choices
from parity.fuzz.mutations import mutation, some_use
from parity.fuzz.one_agent import tool_uses
from parity.model.agents import AgentOrTeam
from parity.model.components.mcp import Mcp
from parity.model.outcome import Json

_OF_THE_SUITE = {
    # Each waits on a clock, is only Python's, always shows a known gap, or needs a script that fits it exactly.
    "Mcp": "load after python_library",
    "McpServer": "name transport modern hosted instructions oauth on entry",
    "McpTool": "execution hidden",
    "McpError": "code message data",
    "McpAction": "error status fail task write delay_ms wait_for cancel_agent",
    "McpTask": "statuses result status_message ask poll_interval_ms",
    "McpClient": "auth bearer env tasks timeout_ms startup_timeout_ms auto_reconnect progress meta"
    " on_tools_changed mistake",
    "McpCredentials": "client_id client_secret",
    "McpAuth": "client_id client_secret scopes issuer",
    "McpTasksConfig": "poll_timeout_ms",
    "McpLoad": "from_ prefix_with_server_name continue_on_error variables",
    "McpUse": "step do server with_ sync cancel meta progress timeout_ms when",
}
LEFT_OUT = {f"{owner}.{word}" for owner, words in _OF_THE_SUITE.items() for word in words.split()}
_PNG = {"mimeType": "image/png"}
_CONTENT = [
    *({"type": "text", "text": text} for text in values.TEXTS),
    {"type": "image", "data": "iVBORw0KGgo=", **_PNG},
    {"type": "resource", "resource": {"uri": "docs://a", "text": "# A"}},
    {"type": "resource", "resource": {"uri": "docs://a", "blob": "iVBORw0KGgo=", **_PNG}},
]
_QUESTION = {"mode": "form", "message": "Sure?", "requestedSchema": {"type": "object", "properties": {}}}
_OPTIONS = [
    {"listed": True},
    {"continueOnError": True},
    {"applicationName": "shop", "applicationVersion": "2.1"},
    {"headers": {"x-tenant": "acme"}},
]


def can_play(settings: Mcp, owner: AgentOrTeam) -> bool:
    """A call that takes real time races any other in its batch, and a background task."""
    if settings.python_library == "1.x":
        return False  # an added member could not share it
    if any(server.client.listed and server.page_size for server in settings.servers):
        return False  # Python lists one page, which is known
    batches = any(len(turn.tool_uses) > 1 for turn in owner.model)
    return not owner.agent.background and (owner.agent.executor == "sequential" or not batches)


def _served(rng: Choices, fixture: Json) -> tuple[Json, Json]:
    """The server, and one of its tools that the model calls. That takes the place of the agent's own."""
    fixture["agent"]["executor"] = "sequential"
    server = fixture["agent"].setdefault("mcp", {"servers": [{}]})["servers"][0]
    tools, use = server.setdefault("tools", []), some_use(rng, fixture)
    prefix = server.setdefault("client", {}).get("prefix")
    use["name"] = f"{prefix}_remote" if prefix else "remote"
    if all(tool["name"] != "remote" for tool in tools):
        tools.append({"name": "remote"})
    return server, next(tool for tool in tools if tool["name"] == "remote")


@mutation("mcp", 3)
def _answer_with_content(rng: Choices, fixture: Json) -> None:
    result: Json = {"content": [rng.pick(_CONTENT) for _ in range(1 + rng.below(3))]}
    _served(rng, fixture)[1]["do"] = [{"return": result | rng.pick([{}, {}, {"isError": True}])}]


@mutation("mcp")
def _describe_the_tool(rng: Choices, fixture: Json) -> None:
    tool, (schema, _, _) = _served(rng, fixture)[1], rng.choice(values.PARAMETERS)
    tool |= {"description": rng.pick(values.TEXTS), "inputSchema": {"type": "object", "properties": {"value": schema}}}
    tool |= rng.pick([{}, {"annotations": {"readOnlyHint": True}}], [{"outputSchema": {"type": "object"}}], 4)


@mutation("mcp")
def _do_more_in_a_call(rng: Choices, fixture: Json) -> None:
    server, tool = _served(rng, fixture)
    server["client"]["elicit"] = {"action": rng.pick(["decline", "cancel"])}
    usual = [
        {"ask": {"method": "elicitation/create", "params": _QUESTION}},
        {"notify": {"method": "notifications/message", "params": {"level": "info", "data": "Working"}}},
    ]
    tool["do"] = [{"calls": rng.pick([[1], [2]]), **rng.pick(usual)}]


@mutation("mcp", 2)
def _list_in_another_way(rng: Choices, fixture: Json) -> None:
    server, _ = _served(rng, fixture)
    if all(tool["name"] != "remove" for tool in server["tools"]):
        server["tools"].insert(0, {"name": "remove"})
    matchers = ["remove", {"pattern": "remo"}, {"pattern": "mote"}, {"callback": ["remote", "far_remote"]}]
    server["client"]["toolFilters"] = {rng.choice(["allowed", "rejected"]): [rng.pick(matchers)]}
    server |= rng.pick([{}, {"pageSize": 1}])


@mutation("mcp")
def _set_the_client_up(rng: Choices, fixture: Json) -> None:
    client = _served(rng, fixture)[0]["client"]
    client |= rng.pick(_OPTIONS)
    if "prefix" not in client and rng.one_in(2):
        client["prefix"] = "far"
        for use in (use for use in tool_uses(fixture) if use["name"] == "remote"):
            use["name"] = "far_remote"
