"""Plays a script step by step, and reports what happened."""

import asyncio
import threading
from contextlib import AsyncExitStack

from py_runner import compat, fence, logs, saved
from py_runner.agents import build_agent
from py_runner.components import add_packages, components_of
from py_runner.errors import described, own_faults
from py_runner.invoke import call_tool, invoke
from py_runner.leaks import cancel_strays, collect_clients, left_running
from py_runner.operations import operate
from py_runner.scene import Scene
from py_runner.values import Json, plain


async def play(script: Json) -> Json:
    own_faults.clear()
    was_on_the_wire = hasattr(Scene, "current") and "wire" in Scene.current.script
    scene = Scene.current = Scene(script)
    if was_on_the_wire:
        await collect_clients()
    logs.drain()
    fence.allow_only(script.get("wire", {}).get("url"), *script.get("reaches", ()))
    add_packages(script)
    threads = threading.enumerate()
    try:
        async with AsyncExitStack() as started:
            for one in (scene, *scene.below.values()):
                one.components = components_of(one)
                for component in one.components:
                    started.push_async_callback(component.close)
                    await component.start()
            outcome = await _play_steps(scene)
        if outcome["steps"] and not _has_background(scene) and (left := await left_running(threads)):
            outcome["steps"][-1]["leftRunning"] = left
        if own_faults:
            raise own_faults[0]
        return outcome
    finally:
        await cancel_strays()
        scene.close()


def _has_background(scene: Scene) -> bool:
    """Such tasks are meant to outlast an invocation."""
    return any("background" in one.script["agent"] for one in (scene, *scene.below.values()))


async def _play_steps(scene: Scene) -> Json:
    try:
        scene.agent = None if "load" in scene.script["steps"][0] else build_agent(scene)
    except Exception as error:
        return {"setupError": described(error), "steps": []}
    steps = []
    for number, step in enumerate(scene.script["steps"], 1):
        try:
            if "restart" in step:
                _save(scene, step["restart"])
                _load(scene, step["restart"])
            elif "save" in step:
                _save(scene, step["save"])
                scene.step["progress"] = scene.progress()
            elif "load" in step:
                scene.go_on_from(step["progress"])
                _load(scene, step["load"])
            elif "do" in step:
                await operate(scene, step["do"])
            elif "call" in step:
                call_tool(scene, step["call"])
            else:
                await invoke(scene, step, scene.script["steps"][number:])
        except (Exception, asyncio.CancelledError) as error:
            scene.step["error"] = described(error)
        for one in (scene, *scene.below.values()):
            for component in one.components:
                one.step |= await component.observed()
        steps.append({**scene.step, **_observed(scene, step), **logs.drain(), **fence.drain()})
        if scene.agent is None:
            break
        scene.begin_step()
    return {"steps": steps}


def _save(scene: Scene, restart: Json) -> None:
    """Leaves in the folder all that a restart goes on from."""
    old, scene.agent = scene.agent, None
    if restart["from"] == "snapshot":
        saved.write_snapshot(scene, old, restart)
    elif "edit" in restart or "layout" in restart:
        saved.edit_session(scene, restart)


def _load(scene: Scene, restart: Json) -> None:
    snapshot = saved.read_snapshot(scene) if restart["from"] == "snapshot" else None
    saved.redeploy(scene, restart)
    agent = build_agent(scene, restarted="seeded" not in restart)
    if snapshot:
        agent.load_snapshot(snapshot)
    scene.agent = agent


def _observed(scene: Scene, step: Json) -> Json:
    observed: Json = {"stored": saved.stored_messages(scene)}
    if scene.members:
        observed["agents"] = {
            name: {**one.step, "stored": saved.stored_messages(one)} for name, one in scene.below.items()
        }
    if scene.agent is None or scene.is_team:
        return {**observed, "history": None, "state": None, "pending": None, "usage": scene.step.get("usage")}
    if step.get("metrics"):
        observed["metrics"] = plain(compat.metrics(scene.agent))
    return {**observed, **saved.held_by(scene.agent), "usage": plain(compat.usage(scene.agent))}
