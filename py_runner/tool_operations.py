"""What a user does with a registered tool outside the loop."""

import inspect
from types import SimpleNamespace
from typing import Any

from py_runner.errors import ScriptFault
from py_runner.values import Json, plain, revived


async def use_tool(agent: Any, word: str, given: Any) -> Any:
    if word == "listTools":
        return agent.tool_names
    name = given if word == "describeTool" else given["name"]
    if (tool := agent.tool_registry.registry.get(name)) is None:
        raise ScriptFault(f"The agent has no tool named '{name}'.")
    if word == "describeTool":
        return {"display": plain(tool.get_display_properties()), "dynamic": tool.is_dynamic}
    if word == "invokeTool":
        return plain(await _invoked(agent, tool, given))
    tool.tool_spec = revived(given["spec"])
    return None


async def _invoked(agent: Any, tool: Any, call: Json) -> Any:
    """As a unit test calls a tool: with a context of its own making."""
    arguments = revived(call.get("input", {}))
    context = SimpleNamespace(agent=agent, tool_use={"toolUseId": "invoked", "input": arguments})
    result = tool(**arguments, tool_context=context)
    if inspect.isasyncgen(result):
        return [value async for value in result][-1]
    return await result if inspect.isawaitable(result) else result
