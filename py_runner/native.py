"""What the SDK streams, returns, prints and saves, in its own form. Only its own record is held to this."""

import copy
import dataclasses
import enum
import io
import json
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import Any

from py_runner.scene import Scene
from py_runner.values import Json, plain

# Each streamed event repeats these, which other channels hold.
_REPEATED = ("messages", "tool_config", "system_prompt")


@contextmanager
def noting(scene: Scene) -> Iterator[None]:
    """Around a step that has `native`."""
    noted: list[Json] = scene.step.setdefault("native", [])
    printed = io.StringIO()
    try:
        with redirect_stdout(printed):
            yield
    except Exception as error:
        note(scene, "error", {key: one for key, one in vars(error).items() if key != "fixture_kind"})
        raise
    finally:
        note(scene, "history", getattr(scene.agent, "messages", None))
        noted.append({"printed": printed.getvalue()})
        for file in sorted(scene.folder.rglob("*.json")):
            noted.append({"file": str(file.relative_to(scene.folder)), "holds": plain(json.loads(file.read_bytes()))})


def note(scene: Scene, kind: str, value: Any) -> None:
    if "native" in scene.step:
        scene.step["native"].append({kind: _own(value)})


def note_hook(scene: Scene, event: Any) -> None:
    """Its simple fields: `hookEvents` has the rest."""
    if "native" in scene.step:
        fields = {key: one for key, one in vars(event).items() if key[0] != "_"}
        simple = {key: one if isinstance(one, str | int | None) else "..." for key, one in fields.items()}
        whole = {key: fields[key] for key in fields.keys() & {"stop_response"}}
        note(scene, "hook", {"class": type(event).__name__, **simple, **whole})


def note_options(scene: Scene, options: Json) -> None:
    """Those of a model call that `modelCalls` does not have."""
    if "native" in scene.step:
        given = {key: one for key, one in options.items() if key not in ("system_prompt_content", "tool_choice")}
        if isinstance(state := given.get("invocation_state"), dict):
            given["invocation_state"] = {key: one for key, one in state.items() if key not in _REPEATED}
        note(scene, "modelOptions", given)


def note_result(scene: Scene, result: Any) -> None:
    if "native" in scene.step:
        note(scene, "text", str(result))
    if "native" in scene.step and hasattr(result, "to_dict"):
        note(scene, "json", written := result.to_dict())
        read = type(result).from_dict(copy.deepcopy(written)).to_dict()
        note(scene, "readBack", read == written or read)
        if scene.is_team:
            note(scene, "replies", {name: len(node.get_agent_results()) for name, node in result.results.items()})


def _own(value: Any) -> Any:
    if isinstance(value, dict):
        left_out = _REPEATED if "agent" in value else ()
        return {str(key): _own(item) for key, item in value.items() if key not in left_out}
    if isinstance(value, list | tuple):
        return [_own(item) for item in value]
    if isinstance(value, enum.Enum):
        return value.value
    if hasattr(value, "executor"):  # a node, which leads back to itself
        return value.node_id
    if hasattr(value, "get_summary"):
        return _own(value.get_summary())
    if dataclasses.is_dataclass(value):
        return {one.name: _own(getattr(value, one.name)) for one in dataclasses.fields(value) if one.name[0] != "_"}
    return plain(value)
