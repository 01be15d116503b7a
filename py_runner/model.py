"""The scripted model: the one part of the agent that is not the SDK's own."""

from collections.abc import AsyncIterator, Iterator
from typing import Any

from strands.models.model import Model
from strands.types.exceptions import ContextWindowOverflowException, ModelThrottledException

from py_runner.errors import ScriptFault
from py_runner.scene import Scene
from py_runner.values import Json, plain

_ERRORS = {"throttled": ModelThrottledException, "overflow": ContextWindowOverflowException, "other": Exception}


def build_model(scene: Scene) -> Model:
    return ScriptedModel(scene)


class ScriptedModel(Model):
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.config: Json = {"model_id": "scripted", "context_window_limit": 200_000}

    def get_config(self) -> Json:
        return self.config

    def update_config(self, **model_config: Any) -> None:
        self.config.update(model_config)

    def structured_output(self, *_args: Any, **_kwargs: Any) -> Any:
        raise ScriptFault("The scripted model gives structured output only through a tool.")

    async def stream(
        self, messages: Any, tool_specs: Any = None, system_prompt: Any = None, *_args: Any, **options: Any
    ) -> AsyncIterator[Any]:
        call = {
            "messages": plain(messages),
            "tools": plain(tool_specs or []),
            "system": system_prompt,
            "toolChoice": plain(options.get("tool_choice")),
        }
        self._scene.step["modelCalls"].append(call)
        turn = next(self._scene.turns, None)
        if turn is None:
            call["unscripted"] = True
            raise Exception("The model has no turn left.")
        if turn.get("cancelAgent"):
            self._scene.agent.cancel()
        for chunk in _chunks(turn):
            yield chunk


def _chunks(turn: Json) -> Iterator[Json]:
    if turn["blocks"] or "error" not in turn:
        yield {"messageStart": {"role": "assistant"}}
    for block in turn["blocks"]:
        start = {"toolUse": {"toolUseId": block["id"], "name": block["name"]}} if "rawInput" in block else {}
        yield {"contentBlockStart": {"start": start}}
        for delta in _deltas(block):
            yield {"contentBlockDelta": {"delta": delta}}
        yield {"contentBlockStop": {}}
    if "error" in turn:
        raise _ERRORS[turn["error"]](f"The model failed: {turn['error']}.")
    stop_reason = "".join(f"_{letter.lower()}" if letter.isupper() else letter for letter in turn["stopReason"])
    yield {"messageStop": {"stopReason": stop_reason}}
    yield {"metadata": {"usage": dict(turn["usage"]), "metrics": {"latencyMs": 0}}}


def _deltas(block: Json) -> list[Json]:
    if "rawInput" in block:
        return [{"toolUse": {"input": block["rawInput"]}}]
    if "reasoning" in block:
        return [{"reasoningContent": {part: value}} for part, value in block["reasoning"].items()]
    return [{"text": block["text"]}]
