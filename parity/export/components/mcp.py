"""MCP clients in a program, with a server of its own that looks its answers up in a table."""

from functools import cache, partial
from pathlib import Path
from typing import Any

import jinja2
from msgspec import convert, to_builtins

from parity.export.dialect import Lines
from parity.export.mcp_answers import Answers
from parity.export.mcp_phrases import PHRASES
from parity.export.program import Actor, entries
from parity.export.setup import Setup
from parity.export.syntax import Code, snake_case
from parity.export.words import NotExportable
from parity.model.components.mcp import Mcp, McpServer, McpUse
from parity.model.outcome import Json
from parity.model.sdks import SDKS
from parity.strands.mcp_config import configuration
from parity.wire.mcp.answers import actions_of

KNOWN = {
    "Mcp": "servers load after pythonLibrary=installed pythonLibrary=1.x",
    "McpServer": "name transport=http transport=stdio transport=sse modern instructions tools pageSize on client"
    " entry=disabled entry=noFolder entry=empty entry=twoPlaces entry=noPlace entry=unknownTransport"
    " entry=unknownKey entry=text entry=list entry=noProgram entry=authAsText",
    "McpTool": "name description inputSchema outputSchema annotations execution hidden do",
    "McpAction": "calls return error status fail=drop fail=die fail=expire task notify ask write",
    "McpError": "code message data",
    "McpMessage": "method params",
    "McpTask": "statuses=working statuses=input_required statuses=completed statuses=failed statuses=cancelled result"
    " statusMessage ask pollIntervalMs",
    "McpClient": "prefix toolFilters applicationName applicationVersion continueOnError headers elicit tasks listed"
    " autoReconnect meta mistake",
    "McpFilters": "allowed rejected",
    "McpMatcher": "pattern callback",
    "McpTasksConfig": "pollTimeoutMs",
    "McpLoad": "from=object from=wrappedObject from=file from=missingFile from=listFile prefixWithServerName"
    " continueOnError variables",
    "McpUse": "step server with do=close do=connect do=describe do=listTools do=callTool do=listPrompts do=getPrompt"
    " do=listResources do=readResource do=listResourceTemplates do=submitTool do=getTask do=updateTask do=cancelTask"
    " do=dispose do=reconnect do=read sync",
}
NOT_YET = {
    "McpServer": "hosted oauth entry=unknownAuthKey",
    "McpLoad": "from=homeFile from=fileUrl from=list",
    "McpAction": "fail=hang delayMs waitFor cancelAgent",
    "McpClient": "auth bearer env timeoutMs startupTimeoutMs progress onToolsChanged",
    "McpCredentials": "clientId clientSecret",
    "McpAuth": "clientId clientSecret scopes issuer",
    "McpUse": "do=offer cancel meta progress timeoutMs when",
}
IMPORTS = {
    "python": {
        "importlib.metadata": "version",
        "mcp": "StdioServerParameters stdio_client",
        "mcp.client.sse": "sse_client",
        "mcp.types": "ElicitResult",
        "strands.tools.mcp": "MCPClient",
    },
    "typescript": {
        "node:events": "once",
        "node:http": "createServer",
        "node:stream/consumers": "json",
        "@modelcontextprotocol/sdk/client/sse.js": "SSEClientTransport",
        "@modelcontextprotocol/sdk/client/stdio.js": "StdioClientTransport",
        "@strands-agents/sdk": "McpClient",
    },
}
_PARAMETERS = ("cursor", "uri", "name", "arguments", "taskId", "inputResponses")  # in the order of Python's methods


def define(setup: Setup, actor: Actor, settings: Json) -> None:
    _Definitions(setup, actor, convert(settings, Mcp)).define()


@cache
def _template(suffix: str) -> jinja2.Template:
    text = (Path(__file__).parents[1] / "templates" / f"mcp_server{suffix}.jinja").read_text()
    template: jinja2.Template = jinja2.Template(text, trim_blocks=True)
    return template


def _server_function(setup: Setup) -> Lines:
    """One serves the whole program. It can send messages of its own only if some server has to."""
    used = [convert(actor.components["mcp"], Mcp) for actor in setup.program.actors if "mcp" in actor.components]
    actions = [action for mcp in used for server in mcp.servers for action in actions_of(server)]
    speaks = any(action.ask or action.notify or (action.task and action.task.ask) for action in actions)
    template = _template(setup.dialect.suffix)
    transports = {server.transport for mcp in used for server in mcp.servers}
    if others := transports - {"http"}:
        setup.dialect.lingers = True
        if speaks:
            raise NotExportable(f"a server's own messages, beside `{min(others)}`")
    return template.render(speaks=speaks, relays="stdio" in transports, streams="sse" in transports).split("\n")


class _Definitions:
    def __init__(self, setup: Setup, actor: Actor, mcp: Mcp) -> None:
        self._setup, self._actor, self._mcp = setup, actor, mcp
        self._syntax, self._sdk = setup.syntax, setup.dialect.sdk
        self._lines: Lines = []
        if mcp.after or actor.watches("mcpClient") or any(server.client.elicit for server in mcp.servers):
            self._seen = self._list("mcpClient", "seen")

    def define(self) -> None:
        setup, actor, mcp = self._setup, self._actor, self._mcp
        if (server := _server_function(setup)) not in setup.definitions:
            self._syntax.name("serve")
            self._syntax.name("relay")
            setup.definitions.append(server)
        if mcp.python_library == "1.x" and self._sdk == "python":
            setup.shared.append('assert version("mcp").startswith("1."), "This needs version 1 of the mcp package."')
        if any(one.get("event") == "started" for expect in actor.expects for one in entries(expect.get("mcpServer"))):
            raise NotExportable("the event `started` of `mcpServer`")
        received = self._list("mcpServer", "received")
        urls = [self._served(index, received) for index in range(len(mcp.servers))]
        if mcp.load:
            tools = [self._say("spread", given=self._named("clients", self._loaded(urls)))]
        else:
            clients = list(map(self._client, mcp.servers, urls))
            tools = list(map(self._tools_of, mcp.servers, clients))
            if mcp.after:
                setup.after_step.append(partial(self._after, clients))
        if len(mcp.servers) > 1 and actor.watches("mcpServer"):
            names = self._syntax.literal([server.name for server in mcp.servers])
            setup.after_step.append(lambda _: [self._say("by server", list=received, names=names)])
        setup.definitions.append(self._lines)
        actor.options["tools"] = [*actor.options.get("tools", ()), *tools]

    def _say(self, phrase: str, **parts: object) -> Code:
        return Code(PHRASES[phrase][SDKS.index(self._sdk)].format(**parts))

    def _list(self, channel: str, stem: str) -> Code:
        name = self._actor.variables[channel] = self._syntax.name(self._actor.name, stem)
        self._setup.shared.append(self._setup.dialect.say("list", name=name))
        self._setup.per_step[name] = (self._actor, channel)
        return Code(name)

    def _let(self, stem: str, value: str) -> Code:
        name = self._syntax.name(stem)
        self._lines.append(self._setup.dialect.say("let", name=name, value=value))
        return Code(name)

    def _named(self, stem: str, value: Code) -> Code:
        """What may fail in the set-up is left where the agent is built."""
        return value if self._setup.program.root.watches("setupError") else self._let(stem, value)

    def _served(self, index: int, received: Code) -> Code:
        server, after = self._mcp.servers[index], [use for use in self._mcp.after if use.server == index]
        uses = [block for turn in self._actor.spec["model"] for block in turn["blocks"]]
        uses += [step.get("call", {}) for step in self._setup.program.steps] + [use.with_ for use in after]
        older = self._sdk == "typescript" or self._mcp.python_library == "1.x"
        table = Answers(server, [use["name"] for use in uses if "name" in use], after, older=older).table
        answers = self._let("answers", self._syntax.literal(table))
        return self._let(
            "url",
            self._setup.dialect.say("awaited", it=f"serve({self._syntax.arguments(server.name, answers, received)})"),
        )

    def _place(self, server: McpServer, url: Code) -> Json:
        if server.transport != "stdio":
            return {"url": url, "control": url}
        return {"command": self._say("interpreter"), "args": [self._say("inline"), Code("relay"), url], "control": url}

    def _loaded(self, urls: list[Code]) -> Code:
        load = to_builtins(self._mcp.load)
        if "variables" in load:
            self._lines.append(self._say("variables", given=self._syntax.literal(load["variables"])))
        servers = configuration(self._mcp, list(map(self._place, self._mcp.servers, urls)), self._sdk)
        if load.get("from", "").lower().endswith("file"):
            servers = self._written(None if load["from"] == "missingFile" else servers)
        defaults, naming = ({key: True} if key in load else {} for key in ("continueOnError", "prefixWithServerName"))
        if self._sdk == "python":
            return self._say("load", given=self._syntax.arguments(servers, **self._spelt(defaults | naming)))
        return self._say("load", given=self._syntax.arguments(servers, defaults, naming))

    def _written(self, servers: Any) -> Code:
        say = self._setup.dialect.say
        file = self._let("configuration", self._say("file", folder=say("folder")))
        if servers is not None:
            self._lines.append(say("writeJson", file=file, value=self._syntax.literal(servers)))
        return self._say("path", given=file)

    def _callback(self, answer: Json) -> Code:
        name, syntax = self._syntax.name("elicit"), self._syntax
        question = syntax.literal({"elicitation": self._say("question")})
        ending = "throw" if "throw" in answer else "answer"
        body = [self._setup.dialect.say("append", list=self._seen, value=question)]
        body.append(self._say(ending, given=syntax.literal(answer.get("throw", answer))))
        self._setup.definitions.append(syntax.block(self._say("callback head", name=name), body))
        return Code(name)

    def _client(self, server: McpServer, url: Code) -> Code:
        options = {key: value for key, value in to_builtins(server.client).items() if key not in ("listed", "tasks")}
        if "elicit" in options:
            options["elicitationCallback"] = self._callback(options.pop("elicit"))
        if tasks := server.client.tasks:
            limit = tasks.poll_timeout_ms
            wait = Code(f"timedelta(milliseconds={limit})") if self._sdk == "python" else limit
            options["tasksConfig"] = self._spelt({"pollTimeout": wait} if limit else {})
        place, mistake = self._connection(server, url, options), options.pop("mistake", None)
        mistaken: Json = {
            "noPlace": {},
            "noScheme": {"url": "/mcp"},
            "twoPlaces": place | {"url": url},
            "strayHeaders": place | {"headers": {"x-tenant": "acme"}},
        }
        given = self._syntax.arguments(**mistaken.get(mistake, place), **self._spelt(options))
        return self._named("client", self._say("client", given=given or "{}" * (self._sdk == "typescript")))

    def _connection(self, server: McpServer, url: Code, options: Json) -> Json:
        """It takes from `options` those that go to the transport."""
        if server.transport == "http":
            return {"url": url}
        if server.transport == "sse":
            transport = self._say("sse", url=url, given=self._syntax.literal(options.pop("headers", {})))
        else:
            place = self._place(server, url)
            del place["control"]
            transport = self._say("stdio", given=self._syntax.arguments(**place))
        return {"transport_callable" if self._sdk == "python" else "transport": transport}

    def _tools_of(self, server: McpServer, client: Code) -> Code:
        if not server.client.listed:
            return client
        return self._say("spread", given=self._named("tools", self._say("listed", client=client)))

    def _spelt(self, options: Json) -> Json:
        if "toolFilters" in options:
            filters = {kind: list(map(self._matcher, some)) for kind, some in options["toolFilters"].items()}
            options = options | {"toolFilters": filters}
        return {snake_case(key) if self._sdk == "python" else key: value for key, value in options.items()}

    def _matcher(self, matcher: Any) -> Any:
        if isinstance(matcher, str):
            return matcher
        ((kind, value),) = matcher.items()
        return self._say(kind, given=self._syntax.literal(value))

    def _after(self, clients: list[Code], step: int) -> Lines:
        dialect, lines = self._setup.dialect, []
        for use in (use for use in self._mcp.after if use.step == step):
            endings = {"result": self._doing(use, clients[use.server]), "error": self._say("caught")}
            done, failed = (
                dialect.say("append", list=self._seen, value=self._syntax.literal({"did": use.do, key: value}))
                for key, value in endings.items()
            )
            lines += dialect.catching([done], failed)
        return lines

    def _doing(self, use: McpUse, client: Code) -> Code:
        parts = {"agent": self._actor.variables["it"], "client": client}
        if self._sdk == "python":
            self._setup.dialect.is_async |= not use.sync
            parts |= {"waits": "", "mode": "sync"} if use.sync else {"waits": "await ", "mode": "async"}
        if use.do == "read":
            name = use.with_["property"]
            return Code(f"{client}.{snake_case(name) if self._sdk == 'python' else name}")
        if use.do == "callTool":
            name, given = map(self._syntax.literal, (use.with_["name"], use.with_.get("arguments")))
            return self._say(use.do, name=name, given=given, **parts)
        if use.do not in PHRASES and self._sdk == "python":
            given = self._syntax.arguments(*(use.with_[key] for key in _PARAMETERS if key in use.with_))
            given += ", None" * (use.do == "getPrompt" and "arguments" not in use.with_)
            return self._say(
                "request" if use.sync else "request async", method=snake_case(use.do), given=given, **parts
            )
        if use.do not in PHRASES:
            return self._say("request", method=use.do, given=self._syntax.arguments(**use.with_), **parts)
        phrase = "close listed" if use.do == "close" and self._mcp.servers[use.server].client.listed else use.do
        return self._say(phrase, given=self._syntax.arguments(**self._spelt(use.with_)), **parts)
