"""Each SDK's way of ending a swarm member's turn, as one reply that holds the handoff's message.

The tool's spec, and the messages, events and model call of a handoff, are built here from the fixture. Only what
equals them is taken away.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec import UNSET

from parity.model.agents import AgentOrTeam
from parity.model.equality import same
from parity.model.fixture import Member
from parity.model.messages import block_ids
from parity.model.outcome import Json, View
from parity.model.turns import Handoff
from parity.strands.setting import Setting, change_messages
from parity.strands.tool_rewrites import OUTPUT_TOOL

_PYTHON_SPEC = {
    "name": "handoff_to_agent",
    "description": "Transfer control to another agent in the swarm for specialized help.\n\n"
    "Returns:\n    Confirmation of handoff initiation",
    "inputSchema": {
        "type": "object",
        "properties": {
            "agent_name": {"type": "string", "description": "Name of the agent to hand off to"},
            "message": {
                "type": "string",
                "description": "Message explaining what needs to be done and why you're handing off",
            },
            "context": {
                "type": "object",
                "description": "Additional context to share with the next agent",
                "default": None,
            },
        },
        "required": ["agent_name", "message"],
    },
}


def _typescript_spec(others: Sequence[Member]) -> Json:
    about = "Decide whether to hand off to another agent or produce a final response."
    roll = "\n".join(f"- {one.name}: {one.description}" if one.description else f"- {one.name}" for one in others)
    target = {
        "type": "string",
        "enum": [one.name for one in others],
        "description": f"Target agent to hand off to. Omit to end the conversation.\n\nAvailable agents:\n{roll}",
    }
    nobody = {"not": {}, "description": "No other agents available. Omit this field to end the conversation."}
    properties = {
        "agentId": target if others else nobody,
        "message": {
            "type": "string",
            "description": "Instructions for the next agent, or the final response if no handoff.",
        },
        "context": {
            "type": "object",
            "description": "Structured data to pass to the next agent.",
            "propertyNames": {"type": "string"},
            "additionalProperties": {},
        },
    }
    return {
        "name": OUTPUT_TOOL,
        "description": "This tool MUST only be invoked as the last and final tool before returning the completed "
        f"result to the caller.\n<description>{about}</description>",
        "inputSchema": {
            "type": "object",
            "description": about,
            "properties": properties,
            "required": ["message"],
            "additionalProperties": False,
        },
    }


@dataclass(frozen=True)
class _Exchange:
    """An accepted handoff on one SDK."""

    use: Json
    result: Json
    said: Json  # the reply that stands for it

    @property
    def messages(self) -> list[Json]:
        return [
            {"role": "assistant", "content": [{"toolUse": self.use}]},
            {"role": "user", "content": [{"toolResult": self.result}]},
        ]


def _exchange(handoff: Handoff, *, in_python: bool) -> _Exchange:
    fields = {"agent_name" if in_python else "agentId": handoff.to, "message": handoff.message}
    given = {key: value for key, value in (fields | {"context": handoff.context}).items() if value is not UNSET}
    block = {"text": f"Handing off to {handoff.to}: {handoff.message}"} if in_python else {"json": given}
    return _Exchange(
        {"toolUseId": "handoff", "name": _PYTHON_SPEC["name"] if in_python else OUTPUT_TOOL, "input": given},
        {"toolUseId": "handoff", "status": "success", "content": [block]},
        {"role": "assistant", "content": [{"text": handoff.message}]},
    )


def _exchanges(member: AgentOrTeam, *, in_python: bool) -> list[_Exchange]:
    return [_exchange(turn.handoff, in_python=in_python) for turn in member.model if turn.handoff]


def swarm_handoff(python: View, typescript: View, setting: Setting) -> bool:
    if setting.part.swarm is not UNSET:
        return _speak_nodes(typescript, setting.part)
    if setting.parent is None or setting.parent.swarm is UNSET:
        return False
    others = [one for one in setting.parent.agents if one is not setting.part]
    own = [tool.name for tool in setting.part.tools]
    before = [dict(step) for view in (python, typescript) for step in view["steps"]]
    _drop_closing_calls(python, _exchanges(setting.part, in_python=True))
    for view, spec in ((python, _PYTHON_SPEC), (typescript, _typescript_spec(others))):
        for step in view["steps"]:
            _without_handoffs(step, setting, in_python=view is python)
            step["modelCalls"] = [_without_tool(call, spec, own) for call in step["modelCalls"]]
    return before != [*python["steps"], *typescript["steps"]]


def _without_tool(call: Json, spec: Json, own: list[str]) -> Json:
    """A call that lacks the tool after the member's own is marked, since it would now look like one that had it."""
    places = [index for index, one in enumerate(call["tools"]) if same(one, spec)]
    if len(places) != 1 or any(one.get("name") in own for one in call["tools"][places[0] :]):
        return {**call, "handoffTool": "not as known"}
    return {**call, "tools": [one for one in call["tools"] if not same(one, spec)]}


def _speak_nodes(typescript: View, swarm: AgentOrTeam) -> bool:
    changed = False
    for step in (step for step in typescript["steps"] if "nodes" in step):
        nodes = step["nodes"] = dict(step["nodes"])
        for member in (one for one in swarm.agents if one.name in nodes):
            for exchange in _exchanges(member, in_python=False):
                if same(nodes[member.name].get("content"), exchange.messages[0]["content"]):
                    nodes[member.name] = {**nodes[member.name], "content": exchange.said["content"]}
                    changed = True
    return changed


def _drop_closing_calls(python: View, exchanges: list[_Exchange]) -> None:
    """Python calls the model once more, with nothing new but the handoff."""
    closing: list[Json] = []
    for step in python["steps"]:
        calls = []
        for call in step["modelCalls"]:
            if not any(same(call, one) for one in closing):
                calls.append(call)
            closing = [{**call, "messages": [*call["messages"], *one.messages]} for one in exchanges]
        step["modelCalls"] = calls


def _without_handoffs(step: Json, setting: Setting, *, in_python: bool) -> None:
    exchanges = _exchanges(setting.part, in_python=in_python)
    said = [(one.messages, [] if in_python else [one.said]) for one in exchanges]
    change_messages(step, lambda messages: _replaced(messages, said))
    shown = []
    for exchange in exchanges:
        events = [one for one in _events(exchange, setting.part, in_python) if one["on"] not in setting.left_out]
        ending = [{**events[0], "stopReason": "endTurn"}, _shown("messageAdded", exchange.said)]
        shown.append((events, [] if in_python else ending))
    step["hookEvents"] = _replaced(step["hookEvents"], shown)


def _events(exchange: _Exchange, member: AgentOrTeam, in_python: bool) -> Iterator[Json]:
    """From the reply that hands off, up to Python's closing reply or the end of TypeScript's turn."""
    use, result = exchange.messages
    call = {**exchange.use, "tool": exchange.use["name"]}
    yield {"on": "afterModelCall", "stopReason": "toolUse", "error": None}
    yield from [_shown("messageAdded", use)] * in_python
    yield _shown("beforeTools", use)
    yield {"on": "beforeToolCall", **call}
    yield from ({"on": hook.on, **exchange.use} for hook in member.hooks if hook.on == "aroundToolCall")
    yield {"on": "afterToolCall", **call, "error": None, "toolResult": exchange.result}
    yield {"on": "afterTools", "content": result["content"]}
    yield from [_shown("messageAdded", use)] * (not in_python)
    yield _shown("messageAdded", result)
    if in_python:
        yield {"on": "beforeModelCall"}
        yield from ({"on": hook.on} for hook in member.hooks if hook.on == "aroundModelCall")


def _shown(on: str, message: Json) -> Json:
    return {"on": on, "role": message["role"], "blocks": block_ids(message), "message": message}


def _replaced(items: list[Any], changes: list[tuple[list[Json], list[Json]]]) -> list[Any]:
    """Each run of items that equals the first list of a change gives way to the second."""
    kept: list[Any] = []
    index = 0
    while index < len(items):
        run = next((one for one in changes if same(items[index : index + len(one[0])], one[0])), None)
        kept += run[1] if run else [items[index]]
        index += len(run[0]) if run else 1
    return kept
