"""Invokes the agent or team for one step, and notes its result."""

import asyncio
import threading
from contextlib import aclosing, nullcontext
from itertools import takewhile
from typing import Any

from pydantic import BaseModel

from py_runner import native
from py_runner.actions import call_directly
from py_runner.scene import Scene
from py_runner.schema import output_model
from py_runner.stream import streamed
from py_runner.values import Json, fields_of, literal, plain, revived, snake_case, snake_keys

_LIMITS = {
    "turns": "turns",
    "totalTokens": "total_tokens",
    "outputTokens": "output_tokens",
    "outputAttempts": "structured_output_attempts",
}


def call_tool(scene: Scene, call: Json) -> None:
    scene.step["toolResult"] = plain(call_directly(scene.agent, call))


async def invoke(scene: Scene, step: Json, later: list[Json]) -> None:
    """Those of the `later` steps that overlap this one begin as soon as it waits for anything."""
    if "overlaps" in step:
        _note_result(scene, await scene.overlapping.pop(0))
        return
    for one in takewhile(lambda one: "overlaps" in one, later):
        scene.overlapping.append(asyncio.create_task(scene.agent.invoke_async(_prompt(scene, one), **_options(one))))
    try:
        await _invoke(scene, step)
    finally:
        await asyncio.gather(*scene.overlapping, return_exceptions=True)


async def _invoke(scene: Scene, step: Json) -> None:
    prompt, options = _prompt(scene, step), _options(step)
    scene.signal = options.get("cancel_signal")
    if "blocking" in step:
        _note_result(scene, scene.agent(prompt, **options))
    elif step.keys() & {"stream", "cancelAt", "leaveAt", "native"}:
        with native.noting(scene) if "native" in step else nullcontext():
            await _stream(scene, step, prompt, options)
    else:
        _note_result(scene, await scene.agent.invoke_async(prompt, **options))


async def _stream(scene: Scene, step: Json, prompt: Any, options: Json) -> None:
    if step.get("stream"):
        scene.step["stream"] = []
    async with aclosing(scene.agent.stream_async(prompt, **options)) as events:
        async for event in events:
            native.note(scene, "event", event)
            neutral = streamed(scene, event) or {}
            if neutral and step.get("stream"):
                scene.step["stream"].append(neutral)
            if step.get("cancelAt") in neutral:
                scene.agent.cancel()
            if step.get("leaveAt") in neutral:
                scene.step["stopReason"] = "left"
                return
    _note_result(scene, event["result"])


def _prompt(scene: Scene, step: Json) -> Any:
    if "resume" in step:
        return [_response(scene, answer) for answer in step["resume"]]
    if isinstance(block := step.get("resumeCheckpoint"), dict):
        return {"checkpointResume": {key: _own_checkpoint(one) for key, one in block.items()}}
    if "resumeCheckpoint" in step:
        if scene.checkpoint is None:
            raise LookupError("No checkpoint has been returned.")
        return {"checkpointResume": {"checkpoint": scene.checkpoint}}
    return revived(step["prompt"])


def _own_checkpoint(given: Any) -> Any:
    if not isinstance(given, dict):
        return given
    return snake_keys(given) | {key: snake_case(str(given[key])) for key in given.keys() & {"position"}}


def _options(step: Json) -> Json:
    options: Json = revived(step.get("keywords", {}))
    if "token" in step:
        options["idempotency_token"] = step["token"]
    if "limits" in step:
        options["limits"] = {_LIMITS[key]: value for key, value in step["limits"].items()}
    if "output" in step:
        options["structured_output_model"] = output_model(step["output"])
    if "invocationState" in step:
        options["invocation_state"] = revived(step["invocationState"])
    if "signal" in step:
        options["cancel_signal"] = threading.Event()
    if step.get("signal") == "aborted":
        options["cancel_signal"].set()
    return options


def _note_result(scene: Scene, result: Any) -> None:
    scene.result = result
    native.note_result(scene, result)
    for interrupt in getattr(result, "interrupts", None) or ():
        entry = {
            "name": interrupt.name,
            "reason": plain(interrupt.reason),
            "toolUseId": scene.raised_by.get(interrupt.id),
        }
        scene.step["interrupts"].append(entry)
        scene.returned.append({**entry, "id": interrupt.id})
    if scene.is_team:
        from py_runner.teams import result_of

        scene.step |= result_of(result)
        return
    scene.step["stopReason"] = literal(result.stop_reason)
    if checkpoint := getattr(result, "checkpoint", None):
        scene.checkpoint = checkpoint.to_dict()
        scene.step["checkpoint"] = {"position": literal(checkpoint.position), "cycleIndex": checkpoint.cycle_index}
    scene.step["reply"] = plain(result.message)
    if (output := getattr(result, "structured_output", None)) is not None:
        is_model = isinstance(output, BaseModel)  # a dictionary would pass for one, once both are JSON
        scene.step["output"] = plain(fields_of(output)) if is_model else {"$object": type(output).__name__}


def _response(scene: Scene, answer: Json) -> Json:
    wanted = {key: answer[key] for key in ("name", "toolUseId") if key in answer}
    matches = (entry["id"] for entry in reversed(scene.returned) if wanted.items() <= entry.items())
    interrupt_id = answer["id"] if "id" in answer else next(matches, None)
    if interrupt_id is None:
        raise LookupError(f"No interrupt named '{answer['name']}' has been returned.")
    return {"interruptResponse": {"interruptId": interrupt_id, "response": revived(answer["response"])}}
