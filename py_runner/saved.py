"""What the SDK saves: sessions on disk and snapshots, and the neutral view of their interrupt state."""

import json
from pathlib import Path
from typing import Any

import strands

from py_runner import compat
from py_runner.errors import ScriptFault
from py_runner.patch import apply_edit
from py_runner.scene import Scene
from py_runner.values import Json, plain

SESSION_ID = "parity"
_SNAPSHOT = "snapshot.json"
_NEUTRAL_KEYS = {"assistant_message": "message", "completed_tool_results": "results"}
_SAVED_KEYS = {neutral: saved for saved, neutral in _NEUTRAL_KEYS.items()}


def session_manager(scene: Scene) -> Any:
    if scene.bucket:
        return scene.bucket.session_manager(SESSION_ID)
    return compat.session_manager(scene.script["agent"], SESSION_ID, str(scene.folder))


def session_id(scene: Scene) -> str:
    return str(scene.script["agent"].get("store", {}).get("id", SESSION_ID))


async def delete_session(scene: Scene) -> None:
    if scene.script["agent"]["session"] == "file":
        scene.session.delete_session(session_id(scene))
    else:
        await scene.session.delete_session()


def redeploy(scene: Scene, restart: Json) -> None:
    """The application has changed between the two processes."""
    gone = restart.get("without", [])
    if scene.is_team:
        team = scene.script.get("graph") or scene.script["swarm"]
        team["nodes"] = [name for name in team.get("nodes", (one.name for one in scene.members)) if name not in gone]
        team["edges"] = [edge for edge in team.get("edges", ()) if edge["from"] not in gone and edge["to"] not in gone]
        return
    for word in gone:
        settings = scene.script["agent"].pop(word, None)
        scene.components = [one for one in scene.components if one.settings is not settings]


def own_id(scene: Scene) -> str | None:
    """Of the agent or team, if it is not left to the SDK."""
    settings = scene.script["agent"]
    return "shared" if "sameId" in settings else settings.get("store", {}).get("ownId")


def _state_file(scene: Scene) -> Path | None:
    if scene.script["agent"]["session"] == "file":
        return next(scene.folder.rglob("agent.json"), None)
    agent_id = own_id(scene) or "default"  # a folder that was handed over may hold another's
    return next((file for file in scene.folder.rglob("snapshot_latest.json") if file.parts[-3] == agent_id), None)


def stored_messages(scene: Scene) -> Any:
    kind = None if scene.is_team or scene.unreadable else scene.script["agent"].get("session")
    if kind == "file":
        files = sorted(scene.folder.rglob("message_*.json"), key=lambda file: int(file.stem.removeprefix("message_")))
        records = [json.loads(file.read_bytes()) for file in files]
        return plain([record.get("redact_message") or record["message"] for record in records])
    if kind == "snapshot":
        file = _state_file(scene)
        return plain(json.loads(file.read_bytes())["data"]["messages"]) if file else []
    return None


def held_by(agent: Any) -> Json:
    state = compat.interrupt_state(agent)
    pending = plain(_neutral(state)) if state else None
    return {"history": plain(agent.messages), "state": plain(agent.state.get()), "pending": pending}


def write_snapshot(scene: Scene, agent: Any, restart: Json) -> None:
    snapshot = json.loads(json.dumps(agent.take_snapshot(preset="session").to_dict()))
    if "edit" in restart or "layout" in restart:
        _edit_state(snapshot["data"], restart)
    (scene.folder / _SNAPSHOT).write_text(json.dumps(snapshot))


def read_snapshot(scene: Scene) -> Any:
    return vars(strands)["Snapshot"].from_dict(json.loads((scene.folder / _SNAPSHOT).read_bytes()))


def edit_session(scene: Scene, restart: Json) -> None:
    file = _state_file(scene)
    if file is None:
        raise ScriptFault("The session has saved nothing to edit.")
    saved = json.loads(file.read_bytes())
    _edit_state(saved.get("data") or saved["_internal_state"], restart)
    file.write_text(json.dumps(saved))


def _edit_state(holder: Json, restart: Json) -> None:
    state = holder["interrupt_state"]
    neutral = _neutral(state)
    for edit in restart.get("edit", ()):
        apply_edit(neutral, edit)
    state.pop("activated")
    if "activated" in neutral:
        state["activated"] = neutral["activated"]
    execution = _renamed(neutral.get("pending"), _SAVED_KEYS)
    if isinstance(execution, dict) and isinstance(execution.get("completed_tool_results"), dict):
        execution["completed_tool_results"] = list(execution["completed_tool_results"].values())
    compat.put_pending_execution(state, execution, legacy=restart.get("layout") == "legacy")


def _neutral(state: Json) -> Json:
    neutral = {"activated": state.get("activated")}
    execution = _renamed(compat.pending_execution(state), _NEUTRAL_KEYS)
    if isinstance(execution, dict) and isinstance(execution.get("results"), list):
        execution["results"] = _by_id(execution["results"])
    return neutral if execution is None else {**neutral, "pending": execution}


def _by_id(results: list[Any]) -> Any:
    """Stays a list where ids are missing or repeated, so that no result is hidden."""
    by_id = {result["toolUseId"]: result for result in results if isinstance(result, dict) and "toolUseId" in result}
    return by_id if len(by_id) == len(results) else results


def _renamed(execution: Any, names: dict[str, str]) -> Any:
    return (
        {names.get(key, key): value for key, value in execution.items()} if isinstance(execution, dict) else execution
    )
