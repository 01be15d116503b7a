"""Calls of the agent's model that a user makes directly."""

import dataclasses
import json
import re
import threading
from functools import cache
from typing import Any

from py_runner.scene import Scene
from py_runner.schema import output_model
from py_runner.values import Json, fields_of, plain, revived

_SETTINGS = ("model_id", "max_tokens", "context_window_limit")


async def call_model(scene: Scene, given: Json) -> Any:
    model = scene.agent.model
    match given["method"]:
        case "updateConfig":
            return model.update_config(**model.line.given_options(given, "options"))
        case "getConfig":
            return _camel_keys({key: model.get_config().get(key) for key in _SETTINGS})
        case "modelInfo":
            return {name: _camel_keys(part) for name, part in dataclasses.asdict(model.model_info).items()}
    signal = threading.Event()
    if given.get("signal") == "aborted":
        signal.set()
    with model.line.cancelled_by(signal.set):
        return await _ask(scene, given, {"cancel_signal": signal} if "signal" in given else {})


async def _ask(scene: Scene, given: Json, options: Json) -> Any:
    agent, model = scene.agent, scene.agent.model
    messages = revived(given["messages"]) if "messages" in given else agent.messages
    options["system_prompt"] = given.get("system")
    if given["method"] == "structuredOutput":
        schema = _output_model(json.dumps(scene.script["agent"]["output"]))
        events = [event async for event in model.structured_output(schema, messages, **options)]
        return plain([fields_of(event["output"]) for event in events if "output" in event])
    options["tool_specs"] = agent.tool_registry.get_all_tool_specs() or None
    match given["method"]:
        case "countTokens":
            return await model.count_tokens(messages, **options)
        case "summarize":
            result = await model.summarize(messages, instructions=given.get("instructions"), **options)
            return plain({"content": result.content, "usage": result.usage})
    if "toolChoice" in given:
        options["tool_choice"] = given["toolChoice"]
    deltas = [event.get("contentBlockDelta", {}).get("delta", {}) async for event in model.stream(messages, **options)]
    # How much had come before a cancel is chance.
    is_cancelled = "signal" in given and options["cancel_signal"].is_set()
    return None if is_cancelled else "".join(delta.get("text", "") for delta in deltas)


def _camel_keys(settings: Json) -> Json:
    return {re.sub(r"_(.)", lambda found: found[1].upper(), key): plain(value) for key, value in settings.items()}


@cache
def _output_model(schema: str) -> Any:
    """One class for each schema, as in a program, since the SDK remembers by class what a model has refused."""
    return output_model(json.loads(schema))
