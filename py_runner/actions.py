"""The actions that tools and hooks share."""

import asyncio
from typing import Any

from py_runner.errors import ScriptFault, thrown
from py_runner.scene import Scene
from py_runner.values import Json, plain, revived, snake_keys


def perform(scene: Scene, action: Json, source: Any, record: Json) -> None:
    """`source` is a tool's context or a hook's event; `record` is its entry in the outcome."""
    if "throw" in action:
        raise thrown(action["throw"]["kind"], action["throw"]["message"])
    if "interrupt" in action:
        answer = _interrupt(scene, action["interrupt"], source)
        record.setdefault("answers", []).append(
            plain(answer.response if record.get("on") == "aroundToolCall" else answer)
        )
    elif "setState" in action:
        for key, value in action["setState"].items():
            source.agent.state.set(key, revived(value))
    elif "setSystem" in action:
        source.agent.system_prompt = action["setSystem"]
    elif "deleteState" in action:
        source.agent.state.delete(action["deleteState"])
    elif "cancelAgent" in action:
        source.agent.cancel(**({} if action["cancelAgent"] is True else snake_keys(action["cancelAgent"])))
    elif "abortSignal" in action:
        _abort(Scene.current.signal, action["abortSignal"])
    elif "increment" in action:
        source.agent.state.set(action["increment"], (source.agent.state.get(action["increment"]) or 0) + 1)
    elif "storeNonJson" in action:
        source.agent.state.set("value", _non_json(action["storeNonJson"]))
    elif "copyInvocationState" in action:
        key = action["copyInvocationState"]
        source.agent.state.set(key, plain(source.invocation_state.get(key)))
    elif "setInvocationState" in action:
        source.invocation_state.update(revived(action["setInvocationState"]))
    elif "addTool" in action:
        from py_runner.tools import add_tool

        add_tool(scene, source.agent.tool_registry, _later(scene, action["addTool"]))
    elif "replaceTool" in action:
        from py_runner.tools import build_tool

        source.agent.tool_registry.replace(build_tool(scene, _later(scene, action["replaceTool"])))
    elif "removeTool" in action:
        source.agent.tool_registry.remove(action["removeTool"])


def call_directly(agent: Any, call: Json) -> Any:
    options = {"record_direct_tool_call": call["record"]} if "record" in call else {}
    options |= {"user_message_override": call["message"]} if "message" in call else {}
    return getattr(agent.tool, call["name"])(**revived(call.get("input", {})), **options)


def _later(scene: Scene, name: str) -> Any:
    return next(one for one in scene.script["tools"] if "later" in one and one["name"] == name)


def _abort(signal: Any, when: str) -> None:
    if signal is None:
        raise ScriptFault("This step has passed no signal.")
    if when == "now":
        signal.set()
    else:
        asyncio.get_running_loop().call_soon(signal.set)


def _non_json(kind: str) -> Json:
    value: Json = {}
    value["items"] = [{"function": lambda: None, "undefined": ..., "cycle": value}[kind]]
    return value


def _interrupt(scene: Scene, request: Json, source: Any) -> Any:
    try:
        return source.interrupt(**revived(request))
    except Exception as error:
        if interrupt := getattr(error, "interrupt", None):
            scene.raised_by[interrupt.id] = getattr(source, "tool_use", {}).get("toolUseId")
        raise
