"""Plays a script step by step, and reports what happened."""

import asyncio
from typing import Any

from py_runner import compat, logs, saved
from py_runner.agents import build_agent
from py_runner.errors import described
from py_runner.scene import Scene
from py_runner.stream import streamed
from py_runner.values import Json, plain, revived

_LIMITS = {"turns": "turns", "totalTokens": "total_tokens", "outputTokens": "output_tokens"}


async def play(script: Json) -> Json:
    logs.drain()
    scene = Scene.current = Scene(script)
    try:
        return await _play_steps(scene)
    finally:
        # A task that the SDK left running must not reach into the next scenario.
        strays = asyncio.all_tasks() - {asyncio.current_task()}
        for task in strays:
            task.cancel()
        await asyncio.gather(*strays, return_exceptions=True)
        scene.close()


async def _play_steps(scene: Scene) -> Json:
    try:
        scene.agent = build_agent(scene)
    except Exception as error:
        return {"setupError": described(error), "steps": []}
    steps = []
    for step in scene.script["steps"]:
        try:
            if "restart" in step:
                _restart(scene, step["restart"])
            else:
                await _invoke(scene, step)
        except Exception as error:
            scene.step["error"] = described(error)
        steps.append({**scene.step, **_observed(scene), **logs.drain()})
        if scene.agent is None:
            break
        scene.begin_step()
    return {"steps": steps}


def _restart(scene: Scene, restart: Json) -> None:
    old, scene.agent = scene.agent, None
    edited = "edit" in restart or "layout" in restart
    if restart["from"] == "session":
        if edited:
            saved.edit_session(scene, restart)
        scene.agent = build_agent(scene, restarted=True)
        return
    snapshot = old.take_snapshot(preset="session")
    if edited:
        saved.edit_state(snapshot.data, restart)
    agent = build_agent(scene, restarted=True)
    agent.load_snapshot(snapshot)
    scene.agent = agent


async def _invoke(scene: Scene, step: Json) -> None:
    prompt = [_response(scene, answer) for answer in step["resume"]] if "resume" in step else revived(step["prompt"])
    options = {"limits": {_LIMITS[key]: value for key, value in step["limits"].items()}} if "limits" in step else {}
    if step.get("stream"):
        events = scene.step["stream"] = []
        async for event in scene.agent.stream_async(prompt, **options):
            if neutral := streamed(event):
                events.append(neutral)
        result = event["result"]
    else:
        result = await scene.agent.invoke_async(prompt, **options)
    _note_result(scene, result)


def _note_result(scene: Scene, result: Any) -> None:
    scene.step["stopReason"] = result.stop_reason
    for interrupt in getattr(result, "interrupts", None) or ():
        entry = {
            "name": interrupt.name,
            "reason": plain(interrupt.reason),
            "toolUseId": scene.raised_by.get(interrupt.id),
        }
        scene.step["interrupts"].append(entry)
        scene.returned.append({**entry, "id": interrupt.id})
    if result.stop_reason != "interrupt":
        scene.step["reply"] = plain(result.message)
    if (output := getattr(result, "structured_output", None)) is not None:
        # As for a tool's input, None stands in for an optional field that was left out.
        fields = output.model_dump()
        given = output.model_fields_set
        scene.step["output"] = plain({key: value for key, value in fields.items() if value is not None or key in given})


def _response(scene: Scene, answer: Json) -> Json:
    wanted = {key: answer[key] for key in ("name", "toolUseId") if key in answer}
    matches = (entry["id"] for entry in reversed(scene.returned) if wanted.items() <= entry.items())
    interrupt_id = answer["id"] if "id" in answer else next(matches, None)
    if interrupt_id is None:
        raise LookupError(f"No interrupt named '{answer['name']}' has been returned.")
    return {"interruptResponse": {"interruptId": interrupt_id, "response": revived(answer["response"])}}


def _observed(scene: Scene) -> Json:
    agent = scene.agent
    observed: Json = {"stored": saved.stored_messages(scene)}
    if agent is None:
        return {**observed, "history": None, "state": None, "pending": None, "usage": None}
    return {
        **observed,
        "history": plain(agent.messages),
        "state": plain(agent.state.get()),
        "pending": saved.pending(agent),
        "usage": plain(compat.usage(agent)),
    }
