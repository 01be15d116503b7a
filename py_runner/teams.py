"""Builds a graph or a swarm from its members, and reads its result."""

import asyncio
import json
from collections.abc import Iterator
from typing import Any

from strands.multiagent import GraphBuilder, MultiAgentBase, MultiAgentResult, Swarm
from strands.multiagent.base import NodeResult, Status

from py_runner import compat
from py_runner.errors import described
from py_runner.hooks import Hooks
from py_runner.plugins import plugins_of
from py_runner.saved import own_id, session_manager
from py_runner.scene import Scene
from py_runner.values import Json, options_of, plain

_NO_USAGE = {"inputTokens": 0, "outputTokens": 0, "totalTokens": 0}


def build_team(scene: Scene, nodes: Json) -> Any:
    session = session_manager(scene) if "session" in scene.script["agent"] else None
    hooks: list[Any] = [Hooks(scene, scene.script["hooks"])]
    plugins = plugins_of(scene, hooks[0])
    if "graph" in scene.script:
        for member in scene.members:
            if not member.is_team:
                member.agent.hooks.add_callback(compat.EVENTS["beforeModelCall"], _give_way)
        return _graph(scene.script["graph"], nodes, hooks, plugins, session, own_id(scene))
    for member in () if scene.hands_off else scene.members:
        member.turns = _with_handoffs(member, member.turns)
    scene.hands_off = True
    return _swarm(scene.script["swarm"], nodes, hooks, plugins, session, own_id(scene))


async def _give_way(_event: Any) -> None:
    """As waiting for a real model would. Otherwise each node would finish before its siblings began."""
    await asyncio.sleep(0)


def _graph(settings: Json, nodes: Json, hooks: list[Any], plugins: list[Any], session: Any, team_id: str | None) -> Any:
    builder = GraphBuilder()  # each setter is chained, as in the guide
    if team_id:
        builder = builder.set_graph_id(team_id)
    _add_nodes_and_edges(builder, settings, nodes)
    for name in settings.get("start", ()):
        builder = builder.set_entry_point(name)
    if settings["maxSteps"] is not None:
        builder = builder.set_max_node_executions(settings["maxSteps"])
    if "maxConcurrency" in settings:
        builder = builder.set_max_concurrency(settings["maxConcurrency"])
    if "revisit" in settings:
        builder = builder.reset_on_revisit(settings["revisit"] == "forget")
    for name, value in options_of(settings).items():
        builder = getattr(builder, f"set_{name}")(value)
    if session:
        builder = builder.set_session_manager(session)
    if plugins:
        builder = builder.set_plugins(plugins)
    builder = builder.set_hook_providers(hooks)
    return builder.build()


def _add_nodes_and_edges(builder: Any, settings: Json, members: Json) -> None:
    nodes = {name: CustomNode(one) if name in settings.get("custom", ()) else one for name, one in members.items()}
    by_object = settings.get("form") in ("objects", "unnamed")
    added = {}
    for name in settings.get("nodes", nodes):
        # An agent is then known by its own name. A team has none.
        added[name] = builder.add_node(nodes[name], None if by_object and hasattr(nodes[name], "name") else name)
    for edge in settings.get("edges", ()):
        source, target = (added.get(name, name) if by_object else name for name in (edge["from"], edge["to"]))
        builder.add_edge(source, target, _condition(edge))


class CustomNode(MultiAgentBase):
    """A node type of the user's own, as in the guide. Its work is to ask an agent."""

    def __init__(self, agent: Any) -> None:
        super().__init__()
        self._agent = agent

    async def invoke_async(self, task: Any, invocation_state: Any = None, **options: Any) -> Any:
        result = await self._agent.invoke_async(task, invocation_state=invocation_state, **options)
        node = NodeResult(result=result, status=Status.COMPLETED)
        return MultiAgentResult(status=Status.COMPLETED, results={self._agent.name: node})


def _condition(edge: Json) -> Any:
    if "whenState" in edge:
        return lambda state, *, invocation_state, **_: bool(invocation_state.get(edge["whenState"]))
    if "when" not in edge:
        return None
    return lambda state: edge["from"] in state.results and edge["when"] in str(state.results[edge["from"]].result)


def _swarm(settings: Json, nodes: Json, hooks: list[Any], plugins: list[Any], session: Any, team_id: str | None) -> Any:
    repetition = settings.get("repetition", {})
    limits = {"max_iterations": settings["maxSteps"], "max_handoffs": settings.get("maxHandoffs", settings["maxSteps"])}
    options = {
        "entry_point": nodes[settings["start"]] if "start" in settings else None,
        **{name: limit for name, limit in limits.items() if limit is not None},
        "repetitive_handoff_detection_window": repetition.get("window", 0),
        "repetitive_handoff_min_unique_agents": repetition.get("minAgents", 0),
        **({"plugins": plugins} if plugins else {}),
        **({"id": team_id} if team_id else {}),
    }
    listed = [nodes[name] for name in settings.get("nodes", nodes)]
    return Swarm(listed, session_manager=session, hooks=hooks, **options | options_of(settings))


def _with_handoffs(member: Scene, turns: Iterator[Json]) -> Iterator[Json]:
    """Here a member calls a tool to hand off and, unless that is refused, closes its turn with text."""
    for turn in turns:
        handoff = turn.get("handoff")
        if handoff is None:
            yield turn
        elif "to" in handoff:
            given = {"agent_name" if key == "to" else key: value for key, value in handoff.items()}
            use = {"id": "handoff", "name": "handoff_to_agent", "rawInput": json.dumps(given)}
            yield {**turn, "blocks": [*turn["blocks"], use], "stopReason": "toolUse"}
            results = [event["result"] for event in member.step["hookEvents"] if event["on"] == "afterToolCall"]
            if [result["status"] for result in results if result["toolUseId"] == "handoff"][-1:] != ["error"]:
                yield {"blocks": [{"text": handoff["message"]}], "stopReason": "endTurn", "usage": _NO_USAGE}
        else:
            yield {**turn, "blocks": [*turn["blocks"], {"text": handoff["message"]}]}


def result_of(result: Any) -> Json:
    nodes = {name: _node(node) for name, node in result.results.items()}
    return {"stopReason": result.status.value, "nodes": nodes, "usage": plain(result.accumulated_usage)}


def _node(node: Any) -> Json:
    seen: Json = {"status": node.status.value}
    if isinstance(node.result, Exception):
        seen["error"] = described(node.result)
    elif seen["status"] == "completed" and hasattr(node.result, "message"):
        seen["content"] = plain(node.result.message["content"])
    return seen
