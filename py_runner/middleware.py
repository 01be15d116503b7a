"""The fixture's middleware, in the phase that it names."""

import asyncio
from collections.abc import AsyncIterator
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
            handler: Any = {"input": _input, "output": _output}.get(phase, _wrap)
            agent.add_middleware(getattr(stage, phase.title()) if phase else stage, partial(handler, scene, spec))


async def _input(scene: Scene, spec: Json, context: Any) -> Any:
    return _changed(context, await _act(scene, spec, context))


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


async def _output(scene: Scene, spec: Json, ended: Any) -> Any:
    writes, last = await _act(scene, spec, None), ended.result
    if "returns" in spec:
        return last if spec["returns"] == "unwrapped" else None
    if "reply" in writes:
        return type(ended)(_reply_event(last.stop_reason, writes["reply"], last.usage, last.metrics))
    if "result" in writes:
        return type(ended)(_result_event(last.tool_result | writes["result"]))
    return ended


async def _act(scene: Scene, spec: Json, context: Any) -> Json:
    """Gives what the actions have set."""
    record = {"on": spec["on"], **({"toolUse": plain(context.tool_use)} if hasattr(context, "tool_use") else {})}
    scene.step["hookEvents"].append(record)
    writes: Json = {}
    for action in scene.due(spec):
        writes |= revived(action.get("set", {}))
        if "sleep" in action:
            await asyncio.sleep(action["sleep"] / 1000)
        perform(scene, action, context, record)
    return writes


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
