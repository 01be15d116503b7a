"""The ways to put a tool's body under @tool."""

import functools
import inspect
from collections.abc import Callable
from types import FunctionType
from typing import Annotated, Any

import strands
from pydantic import Field

from py_runner import compat
from py_runner.schema import docstring_of, parameters_of
from py_runner.values import Json, revived

OTHER_CONTEXT = "ctx"
_Parameter = inspect.Parameter
_CONTEXT_ASKED = {"contextNotAsked": False, "contextMisnamed": OTHER_CONTEXT, "contextBlank": " "}
_OF_ANY_RELEASE = "annotated noHints variadic agentParameter returnsModel wrapped bareSchema dynamic"
_OF_ANY_RELEASE += " voidSchema noSchema ownSchema inList emptiesInput textHints markedHints noKeywords"


def decorated(body: Any, spec: Json) -> Any:
    styles, mistake = spec.get("style", ()), spec.get("mistake")
    parameters = [_hinted(one, spec) for one in parameters_of(spec["parameters"])]
    parameters += _special_parameters(styles)
    if "textHints" in styles:
        body, parameters = _postponed(body, parameters)
    body.__signature__ = inspect.Signature(parameters)
    body.__annotations__ = {one.name: one.annotation for one in parameters if one.annotation is not one.empty}
    body.__doc__ = spec.get("docstring", "A tool." if "annotated" in styles else docstring_of(spec["parameters"]))
    if "wrapped" in styles:
        body = wrapped(body)
    if mistake == "undecorated":
        return body
    options: Json = {"context": OTHER_CONTEXT if "namedContext" in styles else True} if compat.TOOL_CONTEXT else {}
    if mistake in _CONTEXT_ASKED:
        options["context"] = _CONTEXT_ASKED[mistake]
    if "docstring" in spec:
        body.__name__ = spec["name"]
    else:
        options |= {"name": spec["name"], "description": spec["description"]}
    if mistake == "nameNotText":
        options["name"] = [spec["name"]]
    if "typedInput" in styles:
        options["typed_input"] = True
    if "ownSchema" in styles:
        options["inputSchema"] = {"json": json_schema(spec)}
    return strands.tool(**options)(body)


def json_schema(spec: Json) -> Json:
    return {"type": "object", "properties": {}, **revived(spec["parameters"])}


def wrapped(function: Callable[..., Any]) -> Callable[..., Any]:
    """As a decorator for logging or timing does, which knows nothing of `async`."""

    @functools.wraps(function)
    def wrapper(*arguments: Any, **keywords: Any) -> Any:
        return function(*arguments, **keywords)

    return wrapper


def provided(tool: Any) -> Any:
    """In a provider of the user's own, with nothing to clean up."""

    async def load_tools(_self: Any, **_options: Any) -> list[Any]:
        return [tool]

    def nothing(_self: Any, _consumer: Any, **_options: Any) -> None:
        return None

    methods = {"load_tools": load_tools, "add_consumer": nothing, "remove_consumer": nothing}
    return type("Provider", (compat.find("tools", "ToolProvider"),), methods)()


def _postponed(body: Any, parameters: list[_Parameter]) -> tuple[Any, list[_Parameter]]:
    """As under `from __future__ import annotations`: each hint is text, which names something in the module."""
    hints = {one.name: one.annotation for one in parameters if one.annotation is not one.empty}
    module = body.__globals__ | {f"Hint_{name}": hint for name, hint in hints.items()}
    parameters = [one.replace(annotation=f"Hint_{one.name}") if one.name in hints else one for one in parameters]
    return FunctionType(body.__code__, module, closure=body.__closure__), parameters


def _hinted(parameter: _Parameter, spec: Json) -> _Parameter:
    styles, description = spec.get("style", ()), spec["parameters"]["properties"][parameter.name].get("description")
    if spec.get("mistake") == "fieldInAnnotated":
        return parameter.replace(annotation=Annotated[parameter.annotation, Field(description=description)])
    if "markedHints" in styles:
        parameter = parameter.replace(annotation=Annotated[parameter.annotation, object()])
    if "annotated" in styles and description:
        return parameter.replace(annotation=Annotated[parameter.annotation, description])
    return parameter.replace(annotation=parameter.empty) if "noHints" in styles else parameter


def _special_parameters(styles: list[str]) -> list[_Parameter]:
    special = [
        one.replace(name=OTHER_CONTEXT) if "namedContext" in styles else one for one in compat.CONTEXT_PARAMETERS
    ]
    if "agentParameter" in styles:
        special.append(_Parameter("agent", _Parameter.KEYWORD_ONLY))
    if "variadic" in styles:
        special.append(_Parameter("kwargs", _Parameter.VAR_KEYWORD))
    return special


def capabilities() -> Json:
    context = compat.TOOL_CONTEXT
    background = compat.find("background_tasks", "BackgroundTasksConfig")
    return {
        **{f"style.{style}": True for style in _OF_ANY_RELEASE.split()},
        "style.namedContext": context,
        "style.typedInput": compat.accepts(strands.tool, "typed_input"),
        "style.provided": compat.find("tools", "ToolProvider"),
        "style.temporary": hasattr(compat.find("tools.registry", "ToolRegistry"), "register_dynamic_tool"),
        "tool.mistake": context,
        **dict.fromkeys(("tool.docstring", "tool.cleanup", "waitForState", "waitForTasks"), True),
        "waitForCancel": context and compat.accepts(context, "cancel_signal"),
        **dict.fromkeys(("do.listTools", "do.invokeTool", "do.describeTool", "do.readToolSpec"), True),
        "do.streamTool": context,
        "do.convertOutput": compat.accepts(strands.Agent, "structured_output_model"),
        "do.normalizeSpec": compat.find("tools", "normalize_tool_spec"),
        "call.message": True,
        "do.setToolSpec": compat.find("tools.tools", "PythonAgentTool").tool_spec.fset,
        "background.manageToolName": "manage_tool_name" in getattr(background, "__annotations__", ()),
    }
