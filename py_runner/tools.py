"""A fixture's tools, built as users build them: a typed signature under @tool."""

import asyncio
import copy
import json
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import aclosing
from dataclasses import is_dataclass
from functools import lru_cache
from types import ModuleType
from typing import Any

from pydantic import BaseModel
from strands.types.tools import AgentTool

from py_runner import compat
from py_runner.actions import call_directly, perform
from py_runner.errors import described, note_if_own
from py_runner.scene import Scene
from py_runner.schema import model_of
from py_runner.tool_styles import OTHER_CONTEXT, decorated, json_schema, provided, wrapped
from py_runner.values import Json, fields_of, literal, plain, revived

Slot = tuple[str, int]  # the member that has the tool, and its place in that member's tools
_AGENT_OPTIONS = {
    "name": "name",
    "description": "description",
    "preserveContext": "preserve_context",
    "delegate": "delegate",
}


def build_tool(scene: Scene, spec: Json) -> Any:
    if "bare" in spec:
        return scene.below[spec["agent"]].agent
    if "agent" in spec:
        options = {option: spec[key] for key, option in _AGENT_OPTIONS.items() if key in spec}
        return scene.below[spec["agent"]].agent.as_tool(**options)
    tool = _scripted(scene, spec)
    if "dynamic" in spec.get("style", ()):
        tool.mark_dynamic()
    if "provided" in spec.get("style", ()):
        tool = provided(tool)
    return [tool] if "inList" in spec.get("style", ()) else tool


def add_tool(scene: Scene, registry: Any, spec: Json) -> None:
    if "temporary" in spec.get("style", ()):
        registry.register_dynamic_tool(build_tool(scene, spec))
    elif "loader" in scene.script["agent"]:
        loader: Any = next(one for one in scene.components if one.settings is scene.script["agent"]["loader"])
        loader.add(registry, spec)
    else:
        registry.process_tools([build_tool(scene, spec)])


def _scripted(scene: Scene, spec: Json) -> Any:
    slot = (scene.name, spec["slot"])
    if "raw" in spec:
        return (_OlderRawTool if "noKeywords" in spec.get("style", ()) else _RawTool)(slot, spec)
    if "module" in spec:
        module = ModuleType(spec["name"])
        vars(module).update({"__file__": None, **module_members(scene, spec)})
        return module
    form = "sync" if "sync" in spec else "yielding" if any("yield" in one for one in spec["do"]) else "returning"
    operations = [operation for step in scene.script.get("steps", ()) for operation in step.get("do", ())]
    may_change = spec.keys() & {"file", "style"} or any("setToolSpec" in one for one in operations)
    build = _decorated.__wrapped__ if may_change else _decorated
    return build(slot, json.dumps({key: value for key, value in spec.items() if key != "do"}), form)


class _RawTool(AgentTool):
    """No decorator stands between this tool and the executor, to catch its errors or shape its result."""

    def __init__(self, slot: Slot, spec: Json) -> None:
        super().__init__()
        self._slot = slot
        self._spec = spec

    @property
    def tool_name(self) -> str:
        return str(self._spec["name"])

    @property
    def tool_spec(self) -> Any:
        return _tool_spec(self._spec)

    @property
    def tool_type(self) -> str:
        return "raw"

    async def stream(self, tool_use: Any, invocation_state: Json, **_kwargs: Any) -> AsyncGenerator[Any, None]:
        context = compat.raw_context(tool_use, invocation_state)
        results: list[Any] = []
        async with aclosing(_run(self._slot, context, tool_use["input"], results.append)) as values:
            async for value in values:
                if not results:
                    yield value
        if results[0] is not None:
            yield {"toolUseId": tool_use["toolUseId"], **results[0]}


class _OlderRawTool(_RawTool):
    def stream(self, tool_use: Any, invocation_state: Json) -> AsyncGenerator[Any, None]:  # type: ignore[override]
        return super().stream(tool_use, invocation_state)


def _tool_spec(spec: Json) -> Json:
    schema = json_schema(spec) if "bareSchema" in spec.get("style", ()) else {"json": json_schema(spec)}
    return {"name": spec["name"], "description": spec["description"], "inputSchema": schema}


def module_members(scene: Scene, spec: Json) -> Json:
    """What the file of a module tool defines: a TOOL_SPEC, and a function of the file's name."""
    slot = (scene.name, spec["slot"])

    def sync(tool_use: Json, **invocation_state: Any) -> Json:
        content = _run_at_once(slot, compat.raw_context(tool_use, invocation_state), tool_use["input"])
        return {"toolUseId": tool_use["toolUseId"], "status": "success", "content": content}

    async def returning(tool_use: Json, **invocation_state: Any) -> Json:
        context = compat.raw_context(tool_use, invocation_state)
        content = [value async for value in _run(slot, context, tool_use["input"])][-1]
        return {"toolUseId": tool_use["toolUseId"], "status": "success", "content": content}

    function = sync if "sync" in spec else wrapped(returning) if "wrapped" in spec.get("style", ()) else returning
    return {"TOOL_SPEC": _tool_spec(spec), spec["name"]: function}


# Decorating costs as much as playing a scenario, and a tool holds nothing of the scenario that it was built for.
@lru_cache(maxsize=512)
def _decorated(slot: Slot, written: str, form: str) -> Any:
    def sync(*_plugin: Any, **arguments: Any) -> Any:
        try:
            return _run_at_once(slot, *_received(arguments, spec))
        except Exception as error:
            note_if_own(error)
            raise

    async def returning(*_plugin: Any, **arguments: Any) -> Any:
        return [value async for value in yielding(**arguments)][-1]

    async def yielding(*_plugin: Any, **arguments: Any) -> AsyncIterator[Any]:
        try:
            async with aclosing(_run(slot, *_received(arguments, spec))) as values:
                async for value in values:
                    yield value
        except Exception as error:
            note_if_own(error)  # older releases turn it into a result that no hook sees as an error
            raise

    spec = json.loads(written)
    return decorated({"sync": sync, "returning": returning, "yielding": yielding}[form], spec)


def _received(arguments: Json, spec: Json) -> tuple[Any, Json]:
    styles = spec.get("style", ())
    context = arguments.pop(OTHER_CONTEXT) if "namedContext" in styles else compat.pop_context(arguments)
    if "agentParameter" in styles:
        context = copy.copy(context)
        context.agent = arguments.pop("agent", None)
    given = context.tool_use.get("input")
    # A signature has no way to leave an optional argument out: None stands in for it.
    received = {key: value for key, value in arguments.items() if value is not None or given is None or key in given}
    return context, received


def _enter(slot: Slot, context: Any, received: Any) -> tuple[Scene, Json, Json]:
    """Records a run of the tool."""
    owner, index = slot
    scene = Scene.current.below.get(owner, Scene.current)
    spec = scene.script["tools"][index]
    styles = spec.get("style", ())
    values = {key: fields_of(one) for key, one in received.items()} if "typedInput" in styles else received
    record = {"id": context.tool_use.get("toolUseId"), "name": spec["name"], "input": plain(values), "answers": []}
    scene.step["toolRuns"].append(record)
    if "emptiesInput" in styles:
        _empty(received)
    return scene, spec, record


def _empty(value: Any) -> None:
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            _empty(item)
        value.clear()
    elif isinstance(value, BaseModel) or is_dataclass(value):
        for item in vars(value).values():
            _empty(item)
        _empty(getattr(value, "model_extra", None))


def _returned(action: Json, context: Any, spec: Json) -> Any:
    value = revived(action["return"]) if "return" in action else context.agent.state.get(action["returnState"])
    if "returnsModel" in spec.get("style", ()) and isinstance(value, dict):
        return model_of({"properties": {key: {} for key in value}}, "Result")(**value)
    return value


def _run_at_once(slot: Slot, context: Any, received: Any) -> Any:
    scene, spec, record = _enter(slot, context, received)
    for action in scene.due(spec):
        if "return" in action or "returnState" in action:
            return _returned(action, context, spec)
        perform(scene, action, context, record)
    return None


async def _run(
    slot: Slot, context: Any, received: Any, finish: Callable[[Any], Any] = lambda result: result
) -> AsyncGenerator[Any, None]:
    """Yields the tool's progress, and last what `finish` makes of its result."""
    scene, spec, record = _enter(slot, context, received)
    result = None
    try:
        for action in scene.due(spec):
            if "return" in action or "returnState" in action:
                result = _returned(action, context, spec)
                break
            if "yield" in action:
                yield revived(action["yield"])
            else:
                await _act(scene, action, context, record)
    finally:
        cleanup = spec.get("cleanup", {})
        perform(scene, {"setState": cleanup.get("setState", {})}, context, record)
        if "throw" in cleanup:
            perform(scene, {"throw": {"kind": "runtime", "message": "boom", **cleanup["throw"]}}, context, record)
    yield finish(result)


async def _act(scene: Scene, action: Json, context: Any, record: Json) -> None:
    if "wait" in action:
        for _ in range(action["wait"]):
            await asyncio.sleep(0)
    elif "waitFor" in action:
        await _until(lambda: any(event["on"] == action["waitFor"] for event in scene.step["hookEvents"]))
    elif "waitForState" in action:
        await _until(lambda: context.agent.state.get(action["waitForState"]) is not None)
    elif "waitForTasks" in action:
        await _until(lambda: _task_statuses(context.agent) == action["waitForTasks"])
    elif "waitForCancel" in action:
        await _until(context.cancel_signal.is_set)
    elif "sleep" in action:
        await asyncio.sleep(action["sleep"] / 1000)
    elif "call" in action:
        call_directly(context.agent, action["call"])
    elif "invoke" in action:
        record["invoked"] = await _invoke(context.agent, action["invoke"])
    else:
        perform(scene, action, context, record)


def _task_statuses(agent: Any) -> list[str]:
    return [task["status"] for task in agent.state.get("strands.background_tasks") or ()]


async def _until(holds: Callable[[], bool]) -> None:
    while not holds():
        await asyncio.sleep(0.001)  # a background tool runs on another thread, where ticks order nothing


async def _invoke(agent: Any, prompt: str) -> Json:
    try:
        return {"stopReason": literal((await agent.invoke_async(prompt)).stop_reason)}
    except Exception as error:
        return {"error": described(error)}
