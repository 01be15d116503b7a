"""Plugins, and the other hooks whose events the SDK reads from a type hint."""

from functools import reduce
from operator import or_
from typing import Any

from py_runner import compat
from py_runner.hooks import Hooks, event_classes
from py_runner.scene import Scene
from py_runner.tools import build_tool
from py_runner.values import Json


def plugins_of(scene: Scene, hooks: Hooks) -> list[Any]:
    """The tools and hooks that name a plugin, as the members of a class that the SDK finds them in."""
    members: dict[str, Json] = {}
    for index, spec in enumerate([*scene.script["tools"], *scene.script["hooks"]]):
        if "plugin" in spec:
            member = _method(scene, hooks, spec) if "on" in spec else build_tool(scene, spec)
            members.setdefault(spec["plugin"], {"name": spec["plugin"]})[f"member_{index}"] = member
    base = "MultiAgentPlugin" if scene.is_team else "Plugin"
    return [type("Scripted", (compat.find("plugins", base),), own)() for own in members.values()]


def hinted_functions(scene: Scene, hooks: Hooks) -> list[Any]:
    return [_function(scene, hooks, spec) for spec in scene.script["hooks"] if "hint" in spec and "plugin" not in spec]


def _function(scene: Scene, hooks: Hooks, spec: Json) -> Any:
    callback = hooks.callback(spec)

    def function(event: Any) -> Any:
        return callback(event)

    return _hinted(scene, spec, function)


def _method(scene: Scene, hooks: Hooks, spec: Json) -> Any:
    callback = hooks.callback(spec)

    def method(self: Any, event: Any) -> Any:
        return callback(event)

    # The guide shows the decorator both bare and called.
    decorator = compat.find("plugins", "hook")
    return (decorator() if "hint" in spec else decorator)(_hinted(scene, spec, method))


def _hinted(scene: Scene, spec: Json, function: Any) -> Any:
    hint, events = spec.get("hint", "event"), reduce(or_, event_classes(scene, spec))
    if hint == "noParameter":
        return lambda: None
    hints = {"event": events, "optional": events | None, "text": str, "orText": events | str, "unresolved": "Event"}
    function.__annotations__ = {} if hint == "missing" else {"event": hints[hint]}
    return function
