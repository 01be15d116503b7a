"""The actions that tools and hooks share."""

from typing import Any

from py_runner.errors import thrown
from py_runner.scene import Scene
from py_runner.values import Json, plain, revived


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
    elif "deleteState" in action:
        source.agent.state.delete(action["deleteState"])
    elif "cancelAgent" in action:
        source.agent.cancel()


def _interrupt(scene: Scene, request: Json, source: Any) -> Any:
    try:
        return source.interrupt(**revived(request))
    except Exception as error:
        if interrupt := getattr(error, "interrupt", None):
            scene.raised_by[interrupt.id] = getattr(source, "tool_use", {}).get("toolUseId")
        raise
