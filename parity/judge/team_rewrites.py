"""Rewrites for the text and tools that an SDK itself puts between agents, and around structured output.

Each acts only on the exact wording that it knows, so that any other wording is still a difference.
"""

import ast
import json
import re
from collections.abc import Callable
from typing import Any

from parity.judge.messages import block_ids, blocks_of
from parity.outcome import Json, Outcome

OUTPUT_TOOL = "strands_structured_output"
_INPUTS = {"text": "\nInputs from previous nodes:"}
_SWARM_INPUT = re.compile(
    r"Context:\n(?:Handoff Message: (?P<message>.*?)\n\n)?User Request: (?P<task>.*?)\n\n"
    r"(?:Previous agents who worked on this: [^\n]*\n\n)?"
    r"(?:Shared knowledge from previous agents:\n(?P<shared>(?:• [^\n]*\n)*)\n)?"
    r"(?:Other agents available for collaboration:\n(?:Agent name: [^\n]*\n)+\n)?"
    r"You have access to swarm coordination tools if you need help from other agents\. "
    r"If you don't hand off to another agent, the swarm will consider the task complete\.\n\n",
    re.DOTALL,
)
_AGENT_INPUT = "The input to send to the agent tool."


def node_input(python: Outcome, _typescript: Outcome) -> bool:
    """Python's prose around a node's input, as the bare blocks that TypeScript sends."""
    if not python.get("member"):
        return False
    shapes: dict[tuple[str, ...], list[str]] = {}

    def unwrapped(message: Json) -> Json:
        content = message.get("role") == "user" and (_graph_input(message) or _swarm_input(message))
        if not content:
            return message
        shapes[tuple(block_ids(message))] = block_ids({"content": content})
        return {**message, "content": content}

    for step in python["steps"]:
        _change_messages(step, lambda messages: [unwrapped(message) for message in messages])
        events = step["hookEvents"] = list(step["hookEvents"])
        for index, event in enumerate(events):
            if index and events[index - 1]["on"] == "beforeInvocation" and tuple(event.get("blocks", ())) in shapes:
                events[index] = {**event, "blocks": shapes[tuple(event["blocks"])]}
    return bool(shapes)


def _graph_input(message: Json) -> list[Json] | None:
    blocks = blocks_of(message)
    if _INPUTS not in blocks or not (heading := blocks[0].get("text", "")).startswith("Original Task:"):
        return None
    split = blocks.index(_INPUTS)
    content = blocks[1:split] or [{"text": heading.removeprefix("Original Task: ")}]
    for block in blocks[split + 1 :]:
        text = re.sub(r"\A\nFrom (.*):\Z", r"[node: \1]", block.get("text", ""))
        content.append({**block, "text": re.sub(r"(?s)\A  - Agent: (.*?)\n?\Z", r"\1", text)})
    return content


def _swarm_input(message: Json) -> list[Json] | None:
    first, *rest = blocks_of(message) or [{}]
    found = _SWARM_INPUT.fullmatch(first.get("text", ""))
    if not found:
        return None
    if rest and found["message"] is None:
        return rest
    try:
        shared = [ast.literal_eval(line.partition(": ")[2]) for line in (found["shared"] or "").split("\n")[:-1]]
    except (SyntaxError, ValueError):
        return None
    context = {key: value for entries in shared for key, value in entries.items()}
    told = [{"text": f"Context:\n{json.dumps(context, indent=2, ensure_ascii=False)}"}] if context else []
    return [{"text": found["message"] or found["task"]}, *told, *rest]


def swarm_handoff(python: Outcome, typescript: Outcome) -> bool:
    """Each SDK's way of ending a swarm member's turn, as one reply that holds the handoff's message."""
    changed = False
    for view, tool in ((python, "handoff_to_agent"), (typescript, OUTPUT_TOOL)):
        for step in view["steps"]:
            if "nodes" in step and tool == OUTPUT_TOOL:
                step["nodes"] = {name: _spoken(node) for name, node in step["nodes"].items()}
            if view.get("member") and any(
                _is_handoff_tool(spec) for call in step["modelCalls"] for spec in call["tools"]
            ):
                _without_handoffs(step, tool)
                changed = True
    return changed


def _is_handoff_tool(spec: Json) -> bool:
    target = {"handoff_to_agent": "agent_name", OUTPUT_TOOL: "agentId"}.get(spec["name"])
    return target in spec["inputSchema"].get("properties", {})


def _spoken(holder: Json) -> Json:
    if block_ids(holder) != ["toolUse:handoff"]:
        return holder
    return {**holder, "content": [{"text": holder["content"][0]["toolUse"]["input"]["message"]}]}


def _is_accepted(message: Json) -> bool:
    return block_ids(message) == ["toolResult:handoff"] and message["content"][0]["toolResult"]["status"] == "success"


def _without_handoffs(step: Json, tool: str) -> None:
    ends_turn = tool == OUTPUT_TOOL  # in Python, the model is called once more and closes with the message

    def without(messages: list[Json]) -> list[Json]:
        kept: list[Json] = []
        for message in messages:
            if kept and _is_accepted(message):
                kept[-1:] = [_spoken(kept[-1])] if ends_turn else []
            else:
                kept.append(message)
        return kept

    step["modelCalls"] = [
        {**call, "tools": [spec for spec in call["tools"] if not _is_handoff_tool(spec)]}
        for call in step["modelCalls"]
        if not (call["messages"] and _is_accepted(call["messages"][-1]))
    ]
    _change_messages(step, without)
    events: list[Json] = []
    reply = 0  # where the latest reply's events begin
    for event in step["hookEvents"]:
        if event["on"] == "afterModelCall":
            reply = len(events)
        over = event["on"] in ("beforeModelCall", "afterInvocation")
        results = [one["toolResult"] for one in events[reply:] if one["on"] == "afterToolCall"] if over else []
        if [(result["toolUseId"], result["status"]) for result in results] == [("handoff", "success")]:
            said = [
                {**events[reply], "stopReason": "endTurn"},
                {"on": "messageAdded", "role": "assistant", "blocks": ["text"]},
            ]
            events[reply:] = [*said, event] if ends_turn else []
        else:
            events.append(event)
    step["hookEvents"] = events


def _change_messages(step: Json, change: Callable[[list[Json]], list[Json]]) -> None:
    step["modelCalls"] = [{**call, "messages": change(call["messages"])} for call in step["modelCalls"]]
    if step["history"]:
        step["history"] = change(step["history"])


def agent_tool_wording(python: Outcome, _typescript: Outcome) -> bool:
    """Python's words in the spec of an agent as a tool, and the newline that it puts after the agent's answer."""
    names = {spec["name"] for spec in _specs(python) if _is_agent(spec)}
    if not names:
        return False
    uses = _uses_of(python, names)

    def change(value: Json) -> Json:
        if "inputSchema" in value and _is_agent(value):
            schema = value["inputSchema"]
            described = {
                **schema["properties"]["input"],
                "description": "The natural language input to send to the agent.",
            }
            description = re.sub(r"\A(Use the .* agent) as a tool( by providing)", r"\1\2", value["description"])
            return {**value, "description": description, "inputSchema": {**schema, "properties": {"input": described}}}
        if _is_result(value, uses, "success") and block_ids(value) == ["text"]:
            return {**value, "content": [{"text": value["content"][0]["text"].removesuffix("\n")}]}
        return value

    _change_objects(python, change)
    return True


def _is_agent(spec: Json) -> bool:
    return bool(spec["inputSchema"].get("properties") == {"input": {"type": "string", "description": _AGENT_INPUT}})


def output_tool_wording(python: Outcome, typescript: Outcome) -> bool:
    """What each SDK's output tool says of itself, and of the input that it accepts or refuses."""
    if not any(spec["name"] == OUTPUT_TOOL for spec in _specs(python)):
        return False
    uses = _uses_of(python, {OUTPUT_TOOL})

    def from_python(value: Json) -> Json:
        if "inputSchema" in value and value.get("name") == OUTPUT_TOOL:
            text = value["description"].replace(f" <description>{OUTPUT_TOOL} structured output tool</description>", "")
            text = text.replace("IMPORTANT: This StructuredOutputTool should", "This tool MUST")
            return {
                **value,
                "description": text.replace(" <description>", "\n<description>"),
                "inputSchema": _untitled(value["inputSchema"]),
            }
        if _is_result(value, uses, "error") and block_ids(value) == ["text"]:
            text = value["content"][0]["text"]
            if text.startswith(f"Validation failed for {OUTPUT_TOOL}."):
                fields = sorted(set(re.findall(r"\n- Field '(\w+)", text)))
                return {**value, "content": [{"text": f"<invalid input: {', '.join(fields)}>"}]}
        return value

    def from_typescript(value: Json) -> Json:
        # The value that it echoes is compared as the step's `output`.
        if _is_result(value, uses, "success") and block_ids(value) == ["json"]:
            return {**value, "content": [{"text": f"Successfully validated {OUTPUT_TOOL} structured output"}]}
        return value

    _change_objects(python, from_python)
    _change_objects(typescript, from_typescript)
    return True


def _untitled(schema: Json, name: str = "") -> Json:
    """Without the titles and descriptions that Python makes of class and field names."""
    made_up = ("description", f"Property {name}")
    plain = {key: value for key, value in schema.items() if key != "title" and (key, value) != made_up}
    if "properties" in plain:
        plain["properties"] = {name: _untitled(one, name) for name, one in plain["properties"].items()}
    if "items" in plain:
        plain["items"] = _untitled(plain["items"])
    return plain


def _specs(view: Outcome) -> list[Json]:
    return [spec for step in view["steps"] for call in step["modelCalls"] for spec in call["tools"]]


def _uses_of(view: Outcome, names: set[str]) -> list[str]:
    return [event["toolUseId"] for step in view["steps"] for event in step["hookEvents"] if event.get("name") in names]


def _is_result(value: Json, uses: list[str], status: str) -> bool:
    return value.get("toolUseId") in uses and value.get("status") == status


def _change_objects(view: Outcome, change: Callable[[Json], Json]) -> None:
    def changed(value: Any) -> Any:
        if isinstance(value, list):
            return [changed(item) for item in value]
        return change({key: changed(item) for key, item in value.items()}) if isinstance(value, dict) else value

    for step in view["steps"]:
        step |= {
            key: changed(step[key])
            for key in ("modelCalls", "hookEvents", "history", "stored", "pending")
            if key in step
        }


TEAM_REWRITES: dict[str, Callable[[Outcome, Outcome], bool]] = {
    "node-input": node_input,
    "swarm-handoff": swarm_handoff,
    "agent-tool-wording": agent_tool_wording,
    "output-tool-wording": output_tool_wording,
}
