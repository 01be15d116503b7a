"""Python's prose around a node's input, as the bare blocks that TypeScript sends.

Prose goes only if it has the exact wording known here, and says what the fixture and the team's own events say.
"""

import ast
import json
import re
from collections.abc import Iterator
from typing import Any

from msgspec import UNSET

from parity.model.agents import is_team, name_of
from parity.model.equality import same
from parity.model.messages import block_ids, blocks_of
from parity.model.outcome import Json, View
from parity.strands.setting import Setting, change_messages

_INPUTS = {"text": "\nInputs from previous nodes:"}
_BLOCKS_AS_TASK = "Multi-modal task"
_CLOSING = (
    "You have access to swarm coordination tools if you need help from other agents. "
    "If you don't hand off to another agent, the swarm will consider the task complete.\n\n"
)


def node_input(python: View, _typescript: View, setting: Setting) -> bool:
    if setting.parent is None or not is_team(setting.parent):
        return False
    unwrap = _graph_input if setting.parent.swarm is UNSET else _SwarmInput(setting).unwrapped
    changed = False

    def unwrapped(message: Json) -> Json:
        nonlocal changed
        content = message.get("role") == "user" and unwrap(message)
        changed |= bool(content)
        return {**message, "content": content} if content else message

    def with_bare_message(event: Json) -> Json:
        if "message" not in event or event["blocks"] != block_ids(event["message"]):
            return event
        message = unwrapped(event["message"])
        return {**event, "message": message, "blocks": block_ids(message)}

    for step in python["steps"]:
        step["hookEvents"] = list(map(with_bare_message, step["hookEvents"]))
        change_messages(step, lambda messages: list(map(unwrapped, messages)))
    return changed


def _graph_input(message: Json) -> list[Json] | None:
    blocks = blocks_of(message)
    if _INPUTS not in blocks:
        return None
    split, heading = blocks.index(_INPUTS), blocks[0].get("text", "")
    if split == 1 and heading.startswith("Original Task: "):
        content = [{**blocks[0], "text": heading.removeprefix("Original Task: ")}]
    elif blocks[0] == {"text": "Original Task:"}:
        content = blocks[1:split]
    else:
        return None
    for block in blocks[split + 1 :]:
        if found := re.fullmatch(r"\nFrom (.*):", block.get("text", "")):
            content.append({**block, "text": f"[node: {found[1]}]"})
        elif found := re.fullmatch(r"(?s)  - Agent: (.*?)\n?", block.get("text", "")):
            content.append({**block, "text": found[1]})
        else:
            return None
    return content


class _SwarmInput:
    """One member's inputs, which must come in the order of its visits."""

    def __init__(self, setting: Setting) -> None:
        assert setting.parent is not None
        self._members = setting.parent.agents
        self._roll = _roll([(one.name, one.description or "") for one in self._members if one is not setting.part])
        self._visits = _visits(setting)
        self._told: dict[str, list[Json] | None] = {}

    def unwrapped(self, message: Json) -> list[Json] | None:
        first, *rest = blocks_of(message) or [{}]
        text = first.get("text")
        if not (isinstance(text, str) and len(first) == 1 and text.startswith("Context:\n")):
            return None
        if text not in self._told:
            self._told[text] = self._read(text, has_blocks=bool(rest))
        told = self._told[text]
        return None if told is None else [*told, *rest]

    def _read(self, text: str, *, has_blocks: bool) -> list[Json] | None:
        for index, (task, before) in enumerate(self._visits):
            history = f"Previous agents who worked on this: {' → '.join(before)}\n\n" if before else ""
            found = re.fullmatch(
                r"(?s)Context:\n(?:Handoff Message: (.+?)\n\n)?"
                + re.escape(f"User Request: {task}\n\n{history}")
                + r"(?:Shared knowledge from previous agents:\n((?:• [^\n]*\n)*)\n)?"
                + re.escape(self._roll + _CLOSING),
                text,
            )
            if found and (context := self._context(found[2] or "")) is not None:
                del self._visits[: index + 1]
                told = [found[1]] if found[1] else [] if has_blocks and task == _BLOCKS_AS_TASK else [task]
                told += [f"Context:\n{json.dumps(context, indent=2, ensure_ascii=False)}"] if context else []
                return [{"text": one} for one in told]
        return None

    def _context(self, lines: str) -> Json | None:
        """All that was shared, if each part stands under the name of a member that does share it."""
        context: Json = {}
        unlisted = list(self._members)
        for line in lines.split("\n")[:-1]:
            member = next((one for one in unlisted if line.startswith(f"• {one.name}: {{")), None)
            if member is None:
                return None
            unlisted.remove(member)
            try:
                entries = dict(ast.literal_eval(line.removeprefix(f"• {member.name}: ")))
            except (SyntaxError, TypeError, ValueError):
                return None
            shared = [turn.handoff.context or {} for turn in member.model if turn.handoff]
            if not all(any(same(one.get(key, UNSET), value) for one in shared) for key, value in entries.items()):
                return None
            context |= entries
        return context


def _roll(others: list[tuple[str, str]]) -> str:
    lines = [f"Agent name: {name}.{about and f' Agent description: {about}'}\n" for name, about in others]
    return f"Other agents available for collaboration:\n{''.join(lines)}\n" if others else ""


def _visits(setting: Setting) -> list[tuple[str, list[str]]]:
    """For each time that the swarm came to this member: the task, and the members that had finished a turn on it."""
    visits: list[tuple[str, list[str]]] = []
    task = _BLOCKS_AS_TASK
    finished: list[str] = []
    for prompt, event in _team_events(setting):
        if event["on"] == "beforeInvocation" and prompt is not UNSET:
            # A graph hands a swarm blocks, whatever its own task was.
            task = prompt if isinstance(prompt, str) and setting.parent is setting.fixture else _BLOCKS_AS_TASK
            finished = []
        elif event["on"] == "afterNodeCall":
            finished = [*finished, event["node"]]
        elif event["on"] == "beforeNodeCall" and event["node"] == name_of(setting.part):
            visits.append((task, finished))
    return visits


def _team_events(setting: Setting) -> Iterator[tuple[Any, Json]]:
    for planned, step in zip(setting.fixture.steps, (setting.parent_in_python or {})["steps"], strict=False):
        for event in step["hookEvents"]:
            yield planned.prompt, event
