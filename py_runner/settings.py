"""The options of an agent that come from its plugins, its back-off and its rarer settings."""

import json
import re
from collections.abc import Iterator
from typing import Any

from strands.agent.conversation_manager import NullConversationManager
from strands.agent.state import AgentState
from strands.handlers import CompositeCallbackHandler, PrintingCallbackHandler, null_callback_handler

from py_runner import compat
from py_runner.backoff import noted_backoff
from py_runner.plugins import hinted_functions, plugins_of
from py_runner.scene import Scene
from py_runner.tools import build_tool
from py_runner.values import Json, revived, snake_keys


def add_settings(scene: Scene, options: Json) -> None:
    settings, specs = scene.script["agent"], scene.script["tools"]
    options["tools"] = [build_tool(scene, spec) for spec in specs if not spec.keys() & {"later", "plugin", "file"}]
    options["system_prompt"] = revived(settings.get("system"))
    if "printer" not in settings:
        options["callback_handler"] = None
    scene.session = options.get("session_manager")
    if plugins := plugins_of(scene, options["hooks"][0]):
        options["plugins"] = plugins
    options["hooks"] += hinted_functions(scene, options["hooks"][0])
    if "keepAll" in settings:
        options["conversation_manager"] = NullConversationManager()
    if "backoff" in settings.get("retry", ()):
        options |= compat.retry_options(settings["retry"], noted_backoff(scene, settings["retry"]["backoff"]))
    if "background" in settings:
        given = settings.get("backgroundOptions", {})
        options["background_tasks"] |= snake_keys(given)
        _change_policy(options["background_tasks"], options["tools"])
        if "timeout" in given:
            options["background_tasks"]["timeout"] /= 1000
        scene.turns = _with_task_ids(scene, scene.turns)
    _change_forms(options, settings.get("givenAs", []))


def _change_policy(policy: Json, tools: list[Any]) -> None:
    match policy.pop("form", None):
        case "tools":
            policy["always"] = [tool for tool in tools if getattr(tool, "tool_name", None) in policy["always"]]
        case "text":
            policy["always"] = ",".join(policy["always"])
        case "unknownKey":
            policy["colour"] = "blue"


def _change_forms(options: Json, forms: list[str]) -> None:
    if "objects" in forms and "state" in options:
        options["state"] = AgentState(options["state"])
    if "objects" in forms and "callback_handler" not in options:
        options["callback_handler"] = CompositeCallbackHandler(null_callback_handler, PrintingCallbackHandler())
    if "nestedTools" in forms:
        options["tools"] = [options["tools"][:1], [options["tools"][1:]]]


def _with_task_ids(scene: Scene, turns: Iterator[Json]) -> Iterator[Json]:
    """A model reads a task's id from the conversation. The script can only call it `task-1`."""
    for turn in turns:
        text = json.dumps(turn)
        ids = dict.fromkeys(re.findall(r"Task ID: ([\w-]+)", str(scene.agent.messages)))
        for number, task_id in enumerate(ids, 1):
            text = re.sub(rf"\btask-{number}\b", task_id, text)
        yield json.loads(text)
