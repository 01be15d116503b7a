"""Mistakes in `mcp`: words that could never take effect, and scripts whose order would be a race."""

import re
from collections.abc import Sequence

from msgspec import UNSET, to_builtins

from parity.common.errors import suggest
from parity.model.agents import AgentOrTeam
from parity.model.components.mcp import Mcp, McpAction, McpFilters, McpReading, McpServer, McpUse
from parity.suite.document import Document, Place
from parity.suite.fixture_team_rules import only
from parity.wire.mcp.answers import actions_of

_ENDINGS = {"return", "error", "status", "fail"}
_IN_AN_ENTRY = (
    *("prefix", "toolFilters", "continueOnError", "headers", "auth", "env"),
    *("applicationName", "applicationVersion", "autoReconnect", "tasks"),
)
_TRANSPORTS = {"headers": ("http", "sse"), "auth": ("http",), "bearer": ("http",), "env": ("stdio",)}
# The keys of `with`. Those that end in ? may be left out.
_WITH = {
    **dict.fromkeys(("close", "dispose", "connect", "reconnect", "describe"), ""),
    **dict.fromkeys(("listPrompts", "listResources", "listResourceTemplates"), "cursor?"),
    **dict.fromkeys(("callTool", "getPrompt", "submitTool"), "name arguments?"),
    **dict.fromkeys(("getTask", "cancelTask"), "taskId"),
    "offer": "tools until?",
    "read": "property",
    "listTools": "prefix? toolFilters?",
    "readResource": "uri",
    "updateTask": "taskId inputResponses",
}
# The operations to which each of an entry's own options applies.
_APPLIES_TO = {
    "sync": ("callTool", "submitTool", "getTask", "updateTask", "cancelTask"),
    "cancel": ("callTool", "offer"),
    "when": ("offer",),
    **dict.fromkeys(("meta", "progress", "timeoutMs"), ("callTool", "submitTool")),
}


def check(document: Document, mcp: Mcp, part: AgentOrTeam, place: Place) -> None:
    names = [server.name for server in mcp.servers]
    for index, server in enumerate(mcp.servers):
        at = (*place, "servers", index)
        if server.name in names[:index]:
            raise document.error(at, f"'{server.name}' is already the name of a server", 'Give each its own "name".')
        _check_server(document, server, at)
        if server.hosted:
            _check_hosted(document, mcp, server, at)
        _check_client(document, mcp, server, at)
        _check_calls(document, server, part, (*place[:-2], "model"))
    _check_order(document, mcp, place)
    if mcp.python_library == "1.x" and "agents" in document.data:
        raise document.error((*place, "pythonLibrary"), "applies only to a lone agent", 'Remove it, or "agents".')
    if mcp.load and mcp.after:
        raise document.error((*place, "after"), "cannot tell loaded clients apart", 'Remove it, or "load".')
    for index, use in enumerate(mcp.after):
        _check_use(document, mcp, use, (*place, "after", index))


def _check_order(document: Document, mcp: Mcp, place: Place) -> None:
    usable = [one for one in mcp.servers if one.tools and not (one.entry or "initialize" in one.on)]
    fails = "setupError" in document.data["steps"][0].get("expect", ())
    if sum(not server.client.listed for server in usable) > 1 and not fails:
        problem = "TypeScript asks them all at once, and the first to answer would decide the order of the tools"
        raise document.error((*place, "servers"), problem, 'Give all clients but one "listed": true.')


def _check_server(document: Document, server: McpServer, place: Place) -> None:
    if server.oauth and server.transport != "http":
        raise document.error((*place, "oauth"), "needs the http transport", 'Remove it, or "transport".')
    for method, actions in server.on.items():
        _check_actions(document, server, actions, (*place, "on", method))
    for index, tool in enumerate(server.tools):
        at = (*place, "tools", index)
        _check_actions(document, server, tool.do, (*at, "do"))
        if tool.do and not _is_named(tool.name, _without_servers(document.data)):
            raise document.error(at, f"nothing calls '{tool.name}'", 'Ask for it in "model", or remove "do".')


def _check_hosted(document: Document, mcp: Mcp, server: McpServer, place: Place) -> None:
    only(document, server, ("name", "hosted", "tools", "client"), place, "a hosted server")
    only(document, server.client, ("prefix", "toolFilters", "listed", "meta"), (*place, "client"), "a hosted server")
    for index, tool in enumerate(server.tools):
        only(document, tool, ("name", "description", "inputSchema"), (*place, "tools", index), "a hosted server")
    if mcp.python_library != "1.x" or mcp.load:
        problem = "applies only to a client that is built with version 1 of the library"
        raise document.error((*place, "hosted"), problem, 'Add "pythonLibrary": "1.x", and remove any "load".')


def _without_servers(value: object) -> object:
    if isinstance(value, dict):
        return {key: _without_servers(item) for key, item in value.items() if key not in ("servers", "expect")}
    return list(map(_without_servers, value)) if isinstance(value, list) else value


def _is_named(tool: str, value: object) -> bool:
    """Perhaps with a prefix."""
    if isinstance(value, dict | list):
        return any(_is_named(tool, item) for item in (value.values() if isinstance(value, dict) else value))
    return isinstance(value, str) and (value == tool or value.endswith(f"_{tool}"))


def _check_actions(document: Document, server: McpServer, actions: Sequence[McpAction], place: Place) -> None:
    ended: set[int] | None = set()  # the calls that an earlier action has ended; None for all of them
    for index, action in enumerate(actions):
        at, words = (*place, index), to_builtins(action).keys() - {"calls"}
        if len(words) != 1:
            problem = f"has both {' and '.join(sorted(words))}" if words else "does nothing"
            raise document.error(at, problem, "Give each entry exactly one action.")
        if ended is None or (action.calls and ended.issuperset(action.calls)):
            mend = 'Move it before that action or remove it, or limit that action with "calls".'
            raise document.error(at, "is never reached: an earlier action ends the request", mend)
        if words <= _ENDINGS:
            ended = ended.union(action.calls) if action.calls else None
        if server.transport != "http" and (action.status or action.fail in ("drop", "expire")):
            raise document.error(at, "needs the http transport", 'Use "error", or "fail": "die".')
        if action.status and any(one.notify or one.ask or one.write is not UNSET for one in actions[:index]):
            raise document.error(at, "comes after the answer has begun", "Put it first.")
        if action.task and ("input_required" in action.task.statuses) != bool(action.task.ask):
            raise document.error((*at, "task"), 'has only one of "ask" and input_required', "Give both or neither.")


def _check_client(document: Document, mcp: Mcp, server: McpServer, place: Place) -> None:
    client, at = server.client, (*place, "client")
    if server.transport != "stdio" and (server.entry == "noFolder" or client.mistake in ("twoPlaces", "strayHeaders")):
        raise document.error(place, "makes a mistake that needs a stdio server", 'Add "transport": "stdio".')
    if mcp.load:
        only(document, client, _IN_AN_ENTRY, at, "a client that is loaded")
        if client.tasks and client.tasks.poll_timeout_ms:
            raise document.error((*at, "tasks"), "can only be turned on in a configuration", "Write {}.")
        matchers = (client.tool_filters.allowed, client.tool_filters.rejected) if client.tool_filters else ()
        if any(not isinstance(one, str) for some in matchers for one in some or ()):
            raise document.error((*at, "toolFilters"), "holds only text in a configuration", "Write the pattern alone.")
        return
    if server.entry:
        raise document.error((*place, "entry"), "applies only to a configuration", 'Add "load": {}.')
    for word in to_builtins(client).keys() & _TRANSPORTS.keys():
        if server.transport not in _TRANSPORTS[word]:
            raise document.error((*at, word), f"does not apply to {server.transport}", 'Remove it, or set "transport".')
    if client.timeout_ms and not client.listed:
        raise document.error((*at, "timeoutMs"), "is set on each tool in Python", 'Add "listed": true.')
    if client.tool_filters:
        _check_filters(document, client.tool_filters, (*at, "toolFilters"))


def _check_filters(document: Document, filters: McpFilters, place: Place) -> None:
    for matcher in (*(filters.allowed or ()), *(filters.rejected or ())):
        if isinstance(matcher, str):
            continue
        if len(to_builtins(matcher)) != 1:
            raise document.error(place, "has a matcher of no one kind", 'Give it a "pattern" or a "callback".')
        try:
            re.compile(matcher.pattern or "")
        except re.error as error:
            raise document.error(place, f"has a pattern with a mistake: {error}", "Correct it.") from None


def _check_calls(document: Document, server: McpServer, part: AgentOrTeam, place: Place) -> None:
    for index, turn in enumerate(part.model if part.agent.executor != "sequential" else ()):
        uses = [use for use in turn.tool_uses if any(_is_named(tool.name, use.name) for tool in server.tools)]
        if len(uses) > 1:
            problem = f"calls the server '{server.name}' twice at once, and the network would decide the order"
            mend = 'Use another turn or another server, or add "executor": "sequential".'
            raise document.error((*place, index, "toolUses"), problem, mend)


def _check_use(document: Document, mcp: Mcp, use: McpUse, place: Place) -> None:
    for key, given, limit in (
        ("step", use.step, len(document.data["steps"])),
        ("server", use.server, len(mcp.servers)),
    ):
        if given >= limit:
            raise document.error((*place, key), f"there is no {key} {given}", f"Give a number from 0 to {limit - 1}.")
    for key in to_builtins(use).keys() & _APPLIES_TO.keys():
        if use.do not in _APPLIES_TO[key]:
            raise document.error((*place, key), f"does not apply to {use.do}", "Remove it.")
    if use.cancel == "task" and use.sync:
        raise document.error((*place, "cancel"), "needs an asynchronous call", 'Add "sync": false.')
    if use.do == "offer" and use.cancel not in (UNSET, "close"):
        raise document.error((*place, "cancel"), "can only close the client in an offer", 'Write "close".')
    if use.when is not UNSET and (use.cancel or "until" in use.with_):
        raise document.error((*place, "when"), "does not go with cancel or until", "Remove one of them.")
    cues = any(one.cancel_agent for one in actions_of(mcp.servers[use.server]))
    if use.cancel not in (UNSET, "before") and not cues:
        raise document.error((*place, "cancel"), "has nothing to set it off", 'Give the server a "cancelAgent" action.')
    keys = [key.rstrip("?") for key in _WITH[use.do].split()]
    for key in use.with_.keys() - keys:
        raise document.error((*place, "with", key), f"'{key}' is not a key of {use.do}", suggest(key, keys))
    for key in _WITH[use.do].split():
        if not (key.endswith("?") or key in use.with_):
            raise document.error((*place, "with"), f"'{key}' is missing", "Add it.")
    if use.do == "read":
        document.typed(McpReading, (*place, "with"))
    if "until" in use.with_:
        document.typed(str, (*place, "with", "until"))
    if "toolFilters" in use.with_:
        at = (*place, "with", "toolFilters")
        _check_filters(document, document.typed(McpFilters, at), at)
    if use.do in ("offer", "callTool"):
        known = [tool.name for tool in mcp.servers[use.server].tools]
        named = document.typed(list[str], (*place, "with", "tools")) if use.do == "offer" else [use.with_["name"]]
        for name in (one for one in named if one not in known):
            raise document.error((*place, "with"), f"the server has no tool '{name}'", suggest(str(name), known))
