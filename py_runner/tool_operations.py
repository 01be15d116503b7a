"""What a user does with a registered tool outside the loop."""

import inspect
from dataclasses import make_dataclass
from types import SimpleNamespace
from typing import Any

from pydantic import ConfigDict, create_model

from py_runner import compat
from py_runner.errors import ScriptFault
from py_runner.schema import output_model
from py_runner.values import Json, fields_of, plain, revived


async def use_tool(agent: Any, word: str, given: Any) -> Any:
    if word == "listTools":
        return agent.tool_names
    name = given if isinstance(given, str) else given["name"]
    if (tool := agent.tool_registry.registry.get(name)) is None:
        raise ScriptFault(f"The agent has no tool named '{name}'.")
    if word == "describeTool":
        return {"display": plain(tool.get_display_properties()), "dynamic": tool.is_dynamic}
    if word == "readToolSpec":
        return _unwrapped(tool.tool_spec)
    if word == "streamTool":
        return plain(await _streamed(agent, tool, given))
    if word == "invokeTool":
        return plain(await _invoked(agent, tool, given))
    tool.tool_spec = revived(given["spec"])
    return None


def normalized(spec: Json) -> Any:
    return plain(compat.find("tools", "normalize_tool_spec")(revived(spec)))


def converted(given: Json) -> Any:
    model = output_model(given["output"])
    if "deprecated" not in given:
        return _unwrapped(compat.find("tools", "convert_pydantic_to_tool_spec")(model, given.get("description")))
    from strands.tools.structured_output.structured_output_tool import StructuredOutputTool

    tool = StructuredOutputTool(model)
    return _unwrapped(tool.tool_spec) | {"model": tool.structured_output_model.__name__}


def _unwrapped(spec: Any) -> Any:
    return plain(spec | {"inputSchema": spec["inputSchema"].get("json", spec["inputSchema"])})


async def _streamed(agent: Any, tool: Any, call: Json) -> Json:
    """As a tool that wraps another runs it, with no executor between them."""
    given = {key: _as_object(one, call.get("objects")) for key, one in revived(call.get("input", {})).items()}
    use = {"toolUseId": "streamed", "name": call["name"], "input": given}
    state = {} if tool.tool_type == "agent" else {"agent": agent}  # a scripted tool needs its agent
    last = [event async for event in tool.stream(use, state)][-1]
    return {"result": last.get("tool_result", last), "input": fields_of(given)}


def _as_object(value: Any, kind: str | None) -> Any:
    if not (kind and isinstance(value, dict)):
        return value
    if kind == "dataclass":
        return make_dataclass("Given", list(value))(**value)
    fields: Json = {} if kind == "openModel" else dict.fromkeys(value, (Any, ...))
    config = ConfigDict(extra="allow" if kind == "openModel" else "ignore")
    return create_model("Given", __config__=config, **fields)(**value)


async def _invoked(agent: Any, tool: Any, call: Json) -> Any:
    """As a unit test calls a tool: with a context of its own making."""
    arguments = revived(call.get("input", {}))
    context = SimpleNamespace(agent=agent, tool_use={"toolUseId": "invoked", "input": arguments})
    result = tool(**arguments, tool_context=context)
    if inspect.isasyncgen(result):
        return [value async for value in result][-1]
    return await result if inspect.isawaitable(result) else result
