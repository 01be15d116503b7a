"""The scripted MCP server against the official client library, and what `mcp` refuses or sets aside."""

import asyncio
import json
import subprocess
import time
from contextlib import closing
from http.client import HTTPConnection

import pytest
from mcp import Client, MCPError, StdioServerParameters
from mcp.client.sse import sse_client
from mcp.types import ElicitResult
from msgspec import convert

from parity.common.errors import InputError
from parity.model.components.mcp import McpServer
from parity.model.fixture import Fixture
from parity.strands.components.mcp import default_identity, without_discover, without_is_error
from parity.suite.document import Document
from parity.suite.fixture_rules import check_fixture
from parity.wire.mcp.scripted import ScriptedServer
from parity.wire.mcp.transports import McpServers

QUESTION = {"mode": "form", "message": "Sure?", "requestedSchema": {"type": "object", "properties": {}}}
TOOLS = [
    {"name": "ask", "do": [{"ask": {"method": "elicitation/create", "params": QUESTION}}, {"return": "asked"}]},
    {"name": "fail", "do": [{"calls": [1], "error": {"code": -32603, "message": "Not today"}}]},
    {"name": "third"},
]


@pytest.fixture(scope="module")
def servers():
    started = McpServers()
    yield started
    started.close()


def place_of(servers, key, transport):
    if transport == "stdio":
        command, *arguments = servers.command(key)
        return StdioServerParameters(command=command, args=arguments)
    return sse_client(f"{servers.url}/{key}/sse") if transport == "sse" else f"{servers.url}/{key}/mcp"


def test_a_killed_process_is_noted_before_the_runner_is_told_what_was_received(servers):
    class Slow(ScriptedServer):
        def note(self, entry):
            time.sleep(0.1 * (entry.get("event") == "inputClosed"))
            super().note(entry)

    key = servers.add(Slow(convert({"transport": "stdio"}, McpServer)))
    with subprocess.Popen(servers.command(key), stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
        process.stdin.write(b'{"jsonrpc": "2.0", "id": 1, "method": "tools/list"}\n')
        assert process.stdout.readline()
        process.kill()
    with closing(HTTPConnection(*servers.server_address)) as connection:
        connection.request("POST", f"/{key}/received")
        assert json.load(connection.getresponse())[-1] == {"event": "inputClosed"}


@pytest.mark.parametrize(
    ("transport", "version"),
    [*((one, "2025-11-25") for one in ("http", "stdio", "sse")), *((one, "2026-07-28") for one in ("http", "stdio"))],
)
def test_the_official_client_accepts_every_answer(servers, transport, version):
    script = {"transport": transport, "modern": version == "2026-07-28", "pageSize": 2, "tools": TOOLS}
    server = ScriptedServer(convert(script, McpServer))

    async def decline(_context, _params):
        return ElicitResult(action="decline")

    async def use():
        async with Client(place_of(servers, servers.add(server), transport), elicitation_callback=decline) as client:
            assert client.protocol_version == version
            first = await client.list_tools()
            second = await client.list_tools(cursor=first.next_cursor)
            assert [tool.name for tool in first.tools + second.tools] == ["ask", "fail", "third"]
            assert second.next_cursor is None
            assert (await client.call_tool("ask", {"city": "Rome"})).content[0].text == "asked"
            with pytest.raises(MCPError, match="Not today"):
                await client.call_tool("fail")
            assert (await client.call_tool("fail")).content[0].text == "fail ran"
            with pytest.raises(MCPError, match="Unknown tool"):
                await client.call_tool("other")

    asyncio.run(use())
    received = server.take_received()
    assert {"method": "tools/call", "name": "ask", "arguments": {"city": "Rome"}} in received
    assert '{"action": "decline"}' in json.dumps(received)
    assert not any("wrongHeaders" in entry for entry in received)


def send(servers, key, verb, message=None, **headers):
    with closing(HTTPConnection(*servers.server_address)) as connection:
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request(verb, f"/{key}/mcp", message and json.dumps({"jsonrpc": "2.0", "id": 1, **message}), named)
        return connection.getresponse().status


def test_a_missing_or_mistaken_header_of_the_protocol_is_noted(servers):
    key = servers.add(server := ScriptedServer(McpServer(modern=True)))
    send(servers, key, "POST", {"method": "initialize", "params": {"protocolVersion": "2025-06-18"}})
    server.note({"method": "notifications/initialized"})
    for version in ("2025-06-18", "2025-11-25"):
        send(servers, key, "POST", {"method": "ping"}, mcp_session_id="session-1", mcp_protocol_version=version)
    call = {"name": "lookup", "_meta": {"io.modelcontextprotocol/protocolVersion": "2026-07-28"}}
    send(servers, key, "POST", {"method": "tools/call", "params": call}, mcp_protocol_version="2026-07-28")
    wrong = [entry.get("wrongHeaders") for entry in server.take_received()]
    assert wrong == [None, None, None, {"mcp-protocol-version": "2025-11-25"}, {"mcp-method": None, "mcp-name": None}]


@pytest.mark.parametrize("verb", ["GET", "DELETE"])
def test_every_kind_of_request_needs_the_token(servers, verb):
    script = convert({"oauth": {"clientId": "shop", "clientSecret": "open-sesame"}}, McpServer)
    assert send(servers, servers.add(ScriptedServer(script, changes=True)), verb, mcp_session_id="session-1") == 401


@pytest.mark.parametrize(
    ("mcp", "problem"),
    [
        ({"servers": [{}, {}]}, "already the name"),
        ({"servers": [{"tools": [{"name": "lokup", "do": [{"return": "x"}]}]}]}, "nothing calls 'lokup'"),
        ({"servers": [{"on": {"initialize": [{"status": 500}, {"return": {}}]}}]}, "never reached"),
        ({"servers": [{"transport": "stdio", "on": {"initialize": [{"status": 500}]}}]}, "needs the http"),
        ({"servers": [{"client": {"env": {"PATH": "."}}}]}, "MCP_"),
        ({"servers": [{"client": {"toolFilters": {"allowed": [{"pattern": "("}]}}}]}, "pattern with a mistake"),
        ({"servers": [{"entry": "disabled"}]}, "only to a configuration"),
        ({"servers": [{"tools": [{"name": "lookup"}, {"name": "ship"}]}]}, "twice at once"),
        ({"servers": [{}], "after": [{"step": 1, "do": "close"}]}, "no step 1"),
        ({"servers": [{}], "after": [{"step": 0, "do": "offer", "with": {"tools": ["x"]}}]}, "no tool 'x'"),
        ({"servers": [{}], "after": [{"step": 0, "do": "readResource"}]}, "'uri' is missing"),
        ({"servers": [{}], "after": [{"step": 0, "do": "read", "with": {"property": "_meta"}}]}, "_meta"),
        ({"servers": [{}], "after": [{"step": 0, "do": "close", "cancel": "signal"}]}, "does not apply to close"),
        ({"servers": [{}], "after": [{"step": 0, "do": "callTool", "cancel": "task"}]}, "an asynchronous call"),
        ({"servers": [{}], "after": [{"step": 0, "do": "callTool", "cancel": "signal"}]}, "nothing to set it off"),
        ({"servers": [{}], "after": [{"step": 0, "do": "offer", "cancel": "signal"}]}, "can only close"),
        ({"servers": [{"hosted": True}]}, "version 1 of the library"),
        ({"servers": [{"hosted": True, "pageSize": 1}], "pythonLibrary": "1.x"}, "does not apply to a hosted server"),
        ({"servers": [{"client": {"mistake": "twoPlaces"}}]}, "needs a stdio server"),
        ({"servers": [{"client": {"auth": {"issuer": "https://example.com"}}}]}, "issuer"),
    ],
)
def test_a_mistake_is_refused(tmp_path, mcp, problem):
    uses = [{"id": name, "name": name} for name in ("lookup", "ship")]
    data = {"title": "A", "agent": {"mcp": mcp}, "model": [{"toolUses": uses}], "steps": [{"prompt": "Go"}]}
    document = Document(tmp_path / "a.json", data)
    with pytest.raises(InputError, match=problem):
        check_fixture(document, document.typed(Fixture))


def view(*received, **channels):
    return {"steps": [{"mcpServer": list(received), **channels}]}


def test_a_discovery_is_set_aside_only_before_the_same_clients_handshake():
    hello = {"method": "initialize", "protocolVersion": "2025-11-25", "clientInfo": {"name": "a"}}
    discover = hello | {"method": "server/discover", "protocolVersion": "2026-07-28"}
    python = view(discover, discover, hello, discover | {"clientInfo": {"name": "b"}}, hello)
    assert without_discover(python, view(hello), None)
    assert python == view(discover, hello, discover | {"clientInfo": {"name": "b"}}, hello)
    assert not without_discover(view(discover, hello), view(discover, hello), None)


def test_only_an_sdks_own_default_identity_is_set_aside():
    python = view({"clientInfo": {"name": "mcp", "version": "0.1.0"}})
    typescript = view({"clientInfo": {"name": "mcp", "version": "0.1.0"}})
    assert default_identity(python, typescript, None)
    assert python != typescript


def test_an_identity_without_a_name_is_not_taken_for_the_default():
    python = view({"clientInfo": {"name": "mcp", "version": "0.1.0"}})
    typescript = view({"clientInfo": {"version": "0.0.1"}})
    default_identity(python, typescript, None)
    assert python != typescript


@pytest.mark.parametrize(("status", "flag", "goes"), [("error", True, True), ("success", True, False)])
def test_is_error_is_set_aside_only_where_it_agrees_with_the_status(status, flag, goes):
    python = view(toolResult={"toolUseId": "t1", "status": status, "isError": flag})
    assert without_is_error(python, view(), None) == goes
    assert ("isError" not in python["steps"][0]["toolResult"]) == goes
