"""Builds the agent that a script describes."""

from typing import Any

from strands import Agent
from strands.agent.conversation_manager import SlidingWindowConversationManager, SummarizingConversationManager

from py_runner import compat
from py_runner.hooks import Hooks
from py_runner.middleware import add_middleware
from py_runner.model import build_model
from py_runner.saved import own_id, session_manager
from py_runner.scene import Scene
from py_runner.schema import output_model
from py_runner.settings import add_settings
from py_runner.values import Json, options_of, revived


def build_agent(scene: Scene, *, restarted: bool = False, named: bool = True) -> Any:
    agent = _build(scene, restarted, named)
    for component in scene.components:
        agent = component.built(agent)
    return agent


def _build(scene: Scene, restarted: bool, named: bool) -> Any:
    if scene.is_team:
        from py_runner.teams import build_team

        return build_team(scene, _build_members(scene, restarted))
    _build_members(scene, restarted)
    settings = scene.script["agent"]
    options: Json = compat.retry_options(settings.get("retry", {}))
    options |= {"conversation_manager": _conversation_manager(scene, settings)}
    if "executor" in settings:
        options |= compat.executor_options(settings["executor"])
    if "session" in settings:
        options["session_manager"] = session_manager(scene)
    if agent_id := own_id(scene):
        options["agent_id"] = agent_id
    if "output" in settings:
        options["structured_output_model"] = output_model(settings["output"])
    if "checkpoints" in settings:
        options["checkpointing"] = True
    if "background" in settings:
        options["background_tasks"] = {"always": settings["background"]}
    if scene.name and named:
        options |= {"name": scene.name, "description": scene.script.get("description")}
    # What was saved replaces these, but nothing saves a member that has no session.
    if not restarted or (scene.name and "session" not in settings):
        options |= {key: revived(settings[key]) for key in ("state", "messages") if key in settings}
    options |= {
        "model": build_model(scene),
        "hooks": [Hooks(scene, scene.script["hooks"]), *compat.LAST_HOOKS],
    }
    add_settings(scene, options)
    for component in scene.components:
        component.configure(options)
    agent = Agent(**options | options_of(settings))
    add_middleware(scene, agent)
    return agent


def _build_members(scene: Scene, restarted: bool) -> dict[str, Any]:
    team = scene.script.get("graph") or scene.script.get("swarm", {})
    for member in scene.members:
        member.agent = build_agent(member, restarted=restarted, named=team.get("form") != "unnamed")
    return {member.name: member.agent for member in scene.members}


def _conversation_manager(scene: Scene, settings: Json) -> Any:
    if "summarize" in settings:
        names = {"ratio": "summary_ratio", "keep": "preserve_recent_messages"}
        options = {name: settings["summarize"][key] for key, name in names.items() if key in settings["summarize"]}
        if "by" in settings["summarize"]:
            options["summarization_agent"] = scene.below[settings["summarize"]["by"]].agent
        return SummarizingConversationManager(**options, **options_of(settings["summarize"]))
    names = {"window": "window_size", "truncateResults": "should_truncate_results"}
    options = {name: settings[key] for key, name in names.items() if key in settings}
    options |= options_of(settings, "windowOptions")
    return SlidingWindowConversationManager(**options) if options else None
