"""Builds the agent that a script describes."""

from typing import Any

from strands import Agent
from strands.agent.conversation_manager import SlidingWindowConversationManager, SummarizingConversationManager

from py_runner import compat
from py_runner.hooks import Hooks
from py_runner.model import build_model
from py_runner.saved import session_manager
from py_runner.scene import Scene
from py_runner.schema import model_of
from py_runner.tools import build_tool
from py_runner.values import Json, revived

# Python names the output tool after the class; TypeScript always gives it this name.
OUTPUT_TOOL = "strands_structured_output"


def build_agent(scene: Scene, *, restarted: bool = False) -> Any:
    settings = scene.script["agent"]
    options: Json = compat.retry_options(settings.get("retry", {}).get("maxAttempts"))
    if "executor" in settings:
        options["tool_executor"] = compat.executor(settings["executor"])
    if "session" in settings:
        options["session_manager"] = session_manager(scene)
    if "output" in settings:
        options["structured_output_model"] = model_of(settings["output"], OUTPUT_TOOL)
    if not restarted:
        options |= {key: revived(settings[key]) for key in ("state", "messages") if key in settings}
    return Agent(
        model=build_model(scene),
        tools=[build_tool(spec) for spec in scene.script["tools"]],
        hooks=[Hooks(scene, scene.script["hooks"])],
        system_prompt=settings.get("system"),
        conversation_manager=_conversation_manager(settings),
        callback_handler=None,
        **options,
    )


def _conversation_manager(settings: Json) -> Any:
    if "summarize" in settings:
        names = {"ratio": "summary_ratio", "keep": "preserve_recent_messages"}
        return SummarizingConversationManager(**{names[key]: value for key, value in settings["summarize"].items()})
    names = {"window": "window_size", "truncateResults": "should_truncate_results"}
    options = {name: settings[key] for key, name in names.items() if key in settings}
    return SlidingWindowConversationManager(**options) if options else None
