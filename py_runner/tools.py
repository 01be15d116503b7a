"""A fixture's tools, built as users build them: a typed signature under @tool."""

import asyncio
import inspect
import json
from collections.abc import AsyncIterator
from functools import lru_cache
from typing import Any

from py_runner import compat
from py_runner.actions import perform
from py_runner.errors import described
from py_runner.scene import Scene
from py_runner.schema import docstring_of, parameters_of
from py_runner.values import Json, plain, revived


def build_tool(spec: Json) -> Any:
    """`spec["slot"]` is its place in the script's tools."""
    yields = any("yield" in action for action in spec["do"])
    return _decorated(spec["slot"], spec["name"], spec["description"], json.dumps(spec["parameters"]), yields)


# Decorating costs as much as playing a scenario, and a tool holds nothing of the scenario that it was built for.
@lru_cache(maxsize=512)
def _decorated(slot: int, name: str, description: str, parameters: str, yields: bool) -> Any:
    async def returning(**arguments: Any) -> Any:
        return [value async for value in _run(slot, arguments)][-1]

    async def yielding(**arguments: Any) -> AsyncIterator[Any]:
        async for value in _run(slot, arguments):
            yield value

    schema = json.loads(parameters)
    signature = inspect.Signature([*parameters_of(schema), *compat.CONTEXT_PARAMETERS])
    body: Any = yielding if yields else returning
    body.__signature__ = signature
    body.__annotations__ = {parameter.name: parameter.annotation for parameter in signature.parameters.values()}
    body.__doc__ = docstring_of(schema)
    return compat.decorate(body, name, description)


async def _run(slot: int, arguments: Json) -> AsyncIterator[Any]:
    """Yields the tool's progress, and last its result."""
    scene = Scene.current
    spec = scene.script["tools"][slot]
    context = compat.pop_context(arguments)
    given = context.tool_use.get("input")
    # A signature has no way to leave an optional argument out: None stands in for it.
    received = {key: value for key, value in arguments.items() if value is not None or given is None or key in given}
    record = {"id": context.tool_use.get("toolUseId"), "name": spec["name"], "input": plain(received), "answers": []}
    scene.step["toolRuns"].append(record)
    result = None
    for action in scene.due(spec):
        if "return" in action:
            result = revived(action["return"])
            break
        if "returnState" in action:
            result = context.agent.state.get(action["returnState"])
            break
        if "yield" in action:
            yield revived(action["yield"])
        elif "wait" in action:
            for _ in range(action["wait"]):
                await asyncio.sleep(0)
        elif "invoke" in action:
            record["invoked"] = await _invoke(context.agent, action["invoke"])
        else:
            perform(scene, action, context, record)
    yield result


async def _invoke(agent: Any, prompt: str) -> Json:
    try:
        return {"stopReason": (await agent.invoke_async(prompt)).stop_reason}
    except Exception as error:
        return {"error": described(error)}
