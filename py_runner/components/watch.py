"""Reads the agent's or team's public state, and its session's files, at hook events and after each step."""

import json
from functools import partial
from typing import Any

from py_runner import compat, saved
from py_runner.components import Component
from py_runner.scene import Scene
from py_runner.values import Json, plain

_OF_AN_AGENT = ("beforeModelCall", "afterInvocation")


class Played(Component):
    async def start(self) -> None:
        self._moments: list[Json] = []

    def built(self, agent: Any) -> Any:
        events = compat.team_events() if self.scene.is_team else {one: compat.EVENTS[one] for one in _OF_AN_AGENT}
        for point, event_type in events.items():
            agent.hooks.add_callback(event_type, partial(self._look, point))
        return agent

    async def observed(self) -> Json:
        if self.scene.agent is not None:
            self._look("end")
        seen: Json = {"watched": self._moments}
        self._moments = []
        if "lastedMs" in self.settings and "nodes" in self.scene.step:
            state, least = self.scene.agent.state, self.settings["lastedMs"]
            times = {name: result.execution_time for name, result in state.results.items()}
            if "graph" in self.scene.script:  # whose nodes keep the time as well
                times = {name: min(time, self.scene.agent.nodes[name].execution_time) for name, time in times.items()}
            nodes = {name: time >= least for name, time in times.items()}
            seen["lasted"] = {"team": state.execution_time >= least, "nodes": nodes}
        return seen

    def _look(self, point: str, event: Any = None) -> None:
        at = f"{point} {event.node_id}" if hasattr(event, "node_id") else point
        self._moments.append({"at": at, "sees": plain({**_of(self.scene), "files": self._files()})})

    def _files(self) -> Json | None:
        if self.scene.unreadable or "session" not in self.scene.script["agent"]:
            return None
        files = sorted(self.scene.folder.rglob("*.json"))
        return {str(file.relative_to(self.scene.folder)): json.loads(file.read_bytes()) for file in files}


def _of(scene: Scene) -> Json:
    if not scene.is_team:
        return _of_agent(scene.agent)
    team = scene.agent
    seen = {"serialized": team.serialize_state(), "hasContext": bool(getattr(team.state, "invocation_context", None))}
    if "swarm" in scene.script:
        seen |= {"current": str(team.state.current_node), "next": str(getattr(team.state, "handoff_node", None))}
    else:
        seen["nodes"] = {name: _of_node(node) for name, node in team.nodes.items()}
    return seen | {"members": {member.name: _of(member) for member in scene.members}}


def _of_node(node: Any) -> Json:
    return {"status": node.execution_status.value, "result": node.result and node.result.status.value}


def _of_agent(agent: Any) -> Json:
    marks = [{"tracked": "tracking_id" in one, **one.get("metadata", {}).get("custom", {})} for one in agent.messages]
    own = {"system": agent.system_prompt, "manager": agent.conversation_manager.get_state()}
    return saved.held_by(agent) | own | {"marks": [" ".join(key for key in one if one[key]) for one in marks]}
