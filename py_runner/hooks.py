"""Records every hook event, and registers the fixture's own hooks."""

import asyncio
from functools import partial
from typing import Any

from py_runner import compat, native, saved
from py_runner.actions import perform
from py_runner.errors import ScriptFault, described, kind_of
from py_runner.scene import Scene
from py_runner.values import Json, literal, plain, revived

_REGISTERED_APART = {"plugin", "hint", "also"}


class Hooks:
    def __init__(self, scene: Scene, specs: list[Json]) -> None:
        self._scene = scene
        self._specs = specs
        self._records: dict[int, tuple[Any, Json]] = {}  # holds the event, so that its id is not reused

    def register_hooks(self, registry: Any, **_kwargs: Any) -> None:
        # The recorder must run before a hook that throws. In releases without `order`, after-events run in reverse.
        events = dict(compat.team_events() if self._scene.is_team else compat.EVENTS)
        if any(spec["on"] == "initialized" for spec in self._specs):
            events["initialized"] = compat.INITIALIZED
        for point, event_type in events.items():
            specs = [spec for spec in self._specs if spec["on"] == point and not spec.keys() & _REGISTERED_APART]
            callbacks: list[tuple[Any, Json]] = [(partial(self._record, point), compat.FIRST_HOOK)]
            for spec in specs:
                callbacks.append((self.callback(spec), {"order": spec["order"]} if "order" in spec else {}))
            if point.startswith("after"):
                callbacks.append(callbacks.pop(0))
            for callback, options in callbacks:
                registry.add_callback(event_type, callback, **options)
        for spec in self._specs:
            if spec.keys() & _REGISTERED_APART == {"also"}:
                registry.add_callback(event_classes(self._scene, spec), self.callback(spec))

    def _record(self, point: str, event: Any) -> None:
        record = {"on": point, **_seen(point, event)}
        self._scene.step["hookEvents"].append(record)
        self._records[id(event)] = (event, record)
        native.note_hook(self._scene, event)
        if point == "beforeInvocation":
            self._scene.request = getattr(event, "invocation_context", None)
        # A member is looked at now, because a team may reset it as soon as it has finished.
        if point == "afterInvocation" and self._scene.name and not self._scene.is_team:
            self._scene.step |= saved.held_by(event.agent)

    def callback(self, spec: Json) -> Any:
        """One that sleeps is a coroutine function."""
        sleeps = any("sleep" in action for action in spec["do"])
        return partial(self._act_slowly if sleeps else self._act_at_once, spec)

    def _act_at_once(self, spec: Json, event: Any) -> None:
        for action in self._due(spec, event):
            self._act(spec, action, event)

    async def _act_slowly(self, spec: Json, event: Any) -> None:
        for action in self._due(spec, event):
            if "sleep" in action:
                await asyncio.sleep(action["sleep"] / 1000)
            self._act(spec, action, event)

    def _due(self, spec: Json, event: Any) -> list[Json]:
        return [] if "node" in spec and spec["node"] != event.node_id else self._scene.due(spec)

    def _act(self, spec: Json, action: Json, event: Any) -> None:
        if "cancel" in action:
            setattr(event, compat.field_for(spec["on"], "cancel"), action["cancel"])
        elif "retry" in action:
            event.retry = True
        elif "rethrow" in action:
            if event.exception and kind_of(event.exception) not in action["rethrow"].get("except", ()):
                raise event.exception
        elif "rename" in action:
            _edit(event, "tool_use", {"name": action["rename"]}, spec)
        elif "set" in action:
            for field, value in revived(action["set"]).items():
                _write(event, field, value, spec)
        else:
            perform(self._scene, action, event, self._records.get(id(event), (event, {}))[1])


def event_classes(scene: Scene, spec: Json) -> list[Any]:
    return [compat.event_class(point, of_team=scene.is_team) for point in (spec["on"], *spec.get("also", ()))]


def _write(event: Any, field: str, value: Any, spec: Json) -> None:
    if field == "input" and spec.get("edits") == "inside":
        if not isinstance(event.tool_use["input"], dict):
            raise ScriptFault("A hook can edit only inside an object.")
        event.tool_use["input"].update(value)
    elif field == "input":
        _edit(event, "tool_use", {"input": value}, spec)
    elif field == "result":
        _edit(event, "result", value, spec)
    elif field == "reply":
        if event.stop_response:
            event.stop_response.message["content"][:] = value
    elif field == "tool":
        event.selected_tool = event.agent.tool_registry.registry.get(value)
    else:
        setattr(event, compat.field_for(spec["on"], field), value)


def _edit(event: Any, attribute: str, changes: Json, spec: Json) -> None:
    if spec.get("edits") == "copy":
        setattr(event, attribute, {**getattr(event, attribute), **changes})
    else:
        getattr(event, attribute).update(changes)


def _seen(point: str, event: Any) -> Json:
    """What a hook could see of the event."""
    seen: Json = {}
    if point in ("beforeNodeCall", "afterNodeCall"):
        seen["node"] = event.node_id
    if point in ("beforeToolCall", "afterToolCall"):
        seen["toolUse"] = plain(event.tool_use)
        seen["tool"] = event.selected_tool.tool_name if event.selected_tool else None
    if point == "afterToolCall":
        seen["result"] = plain(event.result)
    if point == "afterModelCall" and event.stop_response:
        seen["stopReason"] = literal(event.stop_response.stop_reason)
    if point in ("beforeTools", "afterTools", "messageAdded"):
        seen["message"] = plain(event.message)
    if point in ("afterToolCall", "afterModelCall"):
        seen["error"] = described(event.exception) if event.exception else None
    return seen
