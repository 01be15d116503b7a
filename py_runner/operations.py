"""What a user does to an agent between invocations."""

import dataclasses
import json
from types import SimpleNamespace
from typing import Any

from py_runner import compat, mistakes, parts
from py_runner.actions import perform
from py_runner.errors import ScriptFault
from py_runner.saved import delete_session
from py_runner.scene import Scene
from py_runner.schema import output_model
from py_runner.tool_operations import converted, normalized, use_tool
from py_runner.values import Json, fields_of, plain, snake_case

_FIELDS = {"systemPrompt": "system_prompt", "modelState": "model_state", "interrupts": "interrupt_state"}
_HEADER = {"schemaVersion": "schema_version", "scope": "scope"}
_NEUTRAL_FIELDS = {own: neutral for neutral, own in _FIELDS.items()}


async def operate(scene: Scene, operations: list[Json]) -> None:
    scene.step["returned"] = []
    for operation in operations:
        scene.step["returned"].append(await _operate(scene, operation))


async def _operate(scene: Scene, operation: Json) -> Any:
    agent, session = scene.agent, scene.session
    ((word, given),) = operation.items()
    match word:
        case "takeSnapshot":
            fields = {key: [_FIELDS.get(one, one) for one in given[key]] for key in given.keys() - {"preset"}}
            scene.snapshot = agent.take_snapshot(**given | fields)
            return sorted(_NEUTRAL_FIELDS.get(one, one) for one in scene.snapshot.data)
        case "loadSnapshot":
            if scene.snapshot is None:
                raise ScriptFault("No snapshot has been taken.")
            agent.load_snapshot(dataclasses.replace(scene.snapshot, **{_HEADER[key]: given[key] for key in given}))
        case "saveSnapshot":
            await session.save_snapshot(agent, is_latest=given == "latest")
        case "listSnapshots":
            after = await _snapshot_id(scene, given.get("startAfter"))
            listed = await session.list_snapshot_ids(agent, limit=given.get("limit"), start_after=after)
            every = await session.list_snapshot_ids(agent)
            return [every.index(one) + 1 for one in listed]
        case "restoreSnapshot":
            wanted = None if given == "latest" else await _snapshot_id(scene, given)
            return await session.restore_snapshot(agent, snapshot_id=wanted)
        case "deleteSession":
            await delete_session(scene)
        case "callModel":
            from py_runner.providers.direct import call_model

            return await call_model(scene, given)
        case "cutSession":
            for file in scene.folder.rglob("*.json"):
                file.write_bytes(file.read_bytes()[:10])
            scene.unreadable = True
        case "listTools" | "invokeTool" | "streamTool" | "readToolSpec" | "describeTool" | "setToolSpec":
            return await use_tool(agent, word, given)
        case "normalizeSpec":
            return normalized(given)
        case "convertOutput":
            return converted(given)
        case "mistake":
            await mistakes.make(scene, given)
        case "usePart":
            return plain(await parts.USES[given](scene))
        case "teamState" if given == "save":
            scene.snapshot = json.dumps(agent.serialize_state())
        case "teamState":
            agent.deserialize_state(json.loads(scene.snapshot))
        case "read":
            return plain(await _read(scene, given))
        case "setExecutor":
            agent.tool_executor = compat.executor_options(given)["tool_executor"]
        case "structuredOutput":
            arguments = (output_model(given["output"]), given.get("prompt"))
            if "blocking" in given:
                return plain(fields_of(agent.structured_output(*arguments)))
            return plain(fields_of(await agent.structured_output_async(*arguments)))
        case "shutdown":
            return await _shut_down(agent, given)
        case _:
            perform(scene, operation, SimpleNamespace(agent=agent), {})
    return None


async def _read(scene: Scene, name: str) -> Any:
    agent = scene.agent
    match name:
        case "isInvoking":
            return agent.is_invoking
        case "isCancelled":
            return agent.cancel_signal.is_set()
        case "stateKeys":
            return list(agent.state.get())
        case "historyTokens":
            return await agent.model.count_tokens(agent.messages, system_prompt=agent.system_prompt)
        case "modelsUsed":
            return [{"provider": one.provider_name, "modelId": one.model_id} for one in scene.request.usage_by_model]
        case "requestUsage":
            return {"total": scene.request.usage, "byModel": [one.usage for one in scene.request.usage_by_model]}
    if scene.result is None:
        raise ScriptFault("No step has returned a result.")
    return getattr(scene.result, snake_case(name))


async def _shut_down(agent: Any, how: str) -> bool | None:
    """A block gives whether it was entered with the agent itself."""
    match how:
        case "sync":
            agent.shutdown()
        case "async":
            await agent.shutdown_async()
        case "with":
            with agent as entered:
                return entered is agent
        case "asyncWith":
            async with agent as entered:
                return entered is agent
    return None


async def _snapshot_id(scene: Scene, given: int | str | None) -> Any:
    if not isinstance(given, int):
        return given
    every = await scene.session.list_snapshot_ids(scene.agent)
    if given > len(every):
        raise ScriptFault(f"The session has no snapshot {given}.")
    return every[given - 1]
