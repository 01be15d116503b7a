"""A server of the MCP library's own in the runner's process, which the SDK's instrumentation applies to."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import httpx
from mcp import types
from mcp.client import streamable_http
from mcp.server import lowlevel, streamable_http_manager
from opentelemetry import trace

from py_runner.components._mcp_calls import Note
from py_runner.values import Json


class _WithoutStream(httpx.ASGITransport):
    """The server's stream would leave a task on the client's loop, for which the client waits when it closes."""

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        if request.method == "GET":
            return httpx.Response(httpx.codes.METHOD_NOT_ALLOWED)
        return await super().handle_async_request(request)


@asynccontextmanager
async def hosted_transport(server: Json, note: Note) -> AsyncIterator[Any]:
    """Streamable HTTP without a socket. The session's task starts with the client, so it inherits no call's span."""
    manager = streamable_http_manager.StreamableHTTPSessionManager(_app(server, note), json_response=True)
    connect: Any = streamable_http.streamable_http_client
    async with (
        manager.run(),
        httpx.AsyncClient(transport=_WithoutStream(manager.handle_request)) as client,
        connect("http://127.0.0.1/mcp", http_client=client) as streams,
    ):
        yield streams


def _app(server: Json, note: Note) -> Any:
    """In the words of version 1 of the library."""
    app: Any = lowlevel.Server(server.get("name", "server"))
    tools = server.get("tools", ())

    async def list_tools() -> list[Any]:
        return [types.Tool.model_validate({"inputSchema": {"type": "object"}, **tool}) for tool in tools]

    async def call_tool(name: str, _arguments: Json) -> list[Any]:
        caller = trace.get_current_span().get_span_context()
        note({"served": {"name": name, "inCallersTrace": caller.is_valid and caller.is_remote}})
        return [types.TextContent(type="text", text=f"{name} ran")]

    app.list_tools()(list_tools)
    app.call_tool()(call_tool)
    return app
