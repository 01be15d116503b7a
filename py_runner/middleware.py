"""The fixture's middleware, in the phase that it names."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from functools import partial
from typing import Any

from py_runner import compat
from py_runner.actions import perform
from py_runner.scene import Scene
from py_runner.values import Json, plain, revived

_OF_THE_MODEL = {"messages": "messages", "system": "system_prompt"}


def add_middleware(scene: Scene, agent: Any) -> None:
    for spec in scene.script["hooks"]:
        if spec["on"].startswith("around"):
            stage, phase = compat.STAGES[spec["on"]], spec.get("phase")
            agent.add_middleware(getattr(stage, phase.title()) if phase else stage, _handler(scene, spec))


def _handler(scene: Scene, spec: Json) -> Any:
    """An input or output handler is a coroutine function only if it sleeps."""
    if spec.get("phase", "wrap") == "wrap":
        return partial(_wrap, scene, spec)
    change = _changed if spec["phase"] == "input" else partial(_changed_result, spec)

    def at_once(given: Any) -> Any:
        writes: Json = {}
        for _ in _acting(scene, spec, given, writes):
            pass
        return change(given, writes)

    async def slowly(given: Any) -> Any:
        return change(given, await _act(scene, spec, given))

    return slowly if any("sleep" in action for action in spec["do"]) else at_once


async def _wrap(scene: Scene, spec: Json, context: Any, proceed: Any) -> AsyncIterator[Any]:
    writes = await _act(scene, spec, context)
    if "result" in writes:
        yield _result_event({"toolUseId": context.tool_use["toolUseId"], **writes["result"]})
    elif "reply" in writes:
        usage = {"inputTokens": 0, "outputTokens": 0, "totalTokens": 0}
        yield _reply_event("end_turn", writes["reply"], usage, {"latencyMs": 0})
    else:
        async for event in proceed(_changed(context, writes)):
            if "returns" not in spec:
                yield event


def _changed_result(spec: Json, ended: Any, writes: Json) -> Any:
    last = ended.result
    if "returns" in spec:
        return last if spec["returns"] == "unwrapped" else None
    if "reply" in writes:
        return type(ended)(_reply_event(last.stop_reason, writes["reply"], last.usage, last.metrics))
    if "result" in writes:
        return type(ended)(_result_event(last.tool_result | writes["result"]))
    return ended


async def _act(scene: Scene, spec: Json, context: Any) -> Json:
    """Gives what the actions have set."""
    writes: Json = {}
    for milliseconds in _acting(scene, spec, context, writes):
        await asyncio.sleep(milliseconds / 1000)
    return writes


def _acting(scene: Scene, spec: Json, context: Any, writes: Json) -> Iterator[int]:
    """Yields each time that is to be slept."""
    record = {"on": spec["on"], **({"toolUse": plain(context.tool_use)} if hasattr(context, "tool_use") else {})}
    scene.step["hookEvents"].append(record)
    for action in scene.due(spec):
        writes |= revived(action.get("set", {}))
        if "sleep" in action:
            yield action["sleep"]
        perform(scene, action, context, record)


def _changed(context: Any, writes: Json) -> Any:
    changes = {name: writes[key] for key, name in _OF_THE_MODEL.items() if key in writes}
    if "input" in writes:
        changes["tool_use"] = {**context.tool_use, "input": writes["input"]}
    if "tool" in writes:
        changes["tool"] = context.agent.tool_registry.registry.get(writes["tool"])
    return context.replace(**changes) if changes else context


def _result_event(result: Json) -> Any:
    return compat.find("middleware", "ToolResultEvent")(result)


def _reply_event(stop_reason: str, content: list[Json], usage: Json, metrics: Json) -> Any:
    message = {"role": "assistant", "content": content}
    return compat.find("middleware", "ModelStopReason")(stop_reason, message, usage, metrics)
