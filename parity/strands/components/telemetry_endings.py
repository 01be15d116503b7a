"""Rewrites for the spans of every pause and of every error result."""

import ast
import re
from collections import Counter

from parity.model.equality import same
from parity.model.messages import blocks_of
from parity.model.outcome import Json
from parity.strands.components.telemetry_form import CLASS, own_message
from parity.strands.components.telemetry_pairs import (
    CYCLE,
    Pair,
    agent_of,
    choices,
    drop_event,
    named,
    paired,
    texts_of,
)

_PAUSE = re.compile(r"(?:Interrupt|(\d+) interrupts) raised: (.*)")


def paused_cycle(pair: Pair) -> None:
    """TypeScript fails the cycle in which an interrupt is raised."""
    for span in named(pair.typescript, CYCLE):
        if span["status"] == "error" and _names_interrupts(text := span.get("description", ""), pair.typescript):
            raised = {"exception.type": "InterruptError", "exception.message": text, "exception.stacktrace": "<stack>"}
            drop_event(span, -1, {"name": "exception", "attributes": raised})
            span["status"] = "ok"
            del span["description"]


def _names_interrupts(text: str, step: Json) -> bool:
    if not (found := _PAUSE.fullmatch(text)):
        return False
    names = found[2].split(", ") if found[1] else [found[2]]
    return len(names) == int(found[1] or 1) and Counter(names) <= Counter(one["name"] for one in step["interrupts"])


def paused_reply(pair: Pair) -> None:
    """Python's reply is the list of interrupts, and TypeScript's the text of its last message."""
    for spans in paired(named(pair.python, "invoke_agent"), named(pair.typescript, "invoke_agent")):
        history = agent_of(spans[1], pair.typescript)["history"] or [None]
        last = "\n".join(str(block["text"]) for block in blocks_of(history[-1]) if "text" in block)
        for ours, theirs in zip(*map(choices, spans), strict=False):
            if ours.get("finish_reason") == theirs.get("finish_reason") == "interrupt":
                for (left, key), (right, _) in zip(texts_of(ours), texts_of(theirs), strict=False):
                    if _lists_interrupts(left[key], pair.python) and right[key] == last:
                        left[key] = right[key] = "<paused>"


def _lists_interrupts(text: str, step: Json) -> bool:
    """Whether it is unanswered interrupts of this step, as Python writes a list."""
    try:
        listed = [{**one, "id": str(one["id"]).split(":")[2]} for one in ast.literal_eval(text)]
    except (LookupError, SyntaxError, TypeError, ValueError):
        return False
    raised = [
        {"id": one.get("toolUseId"), "name": one["name"], "reason": one.get("reason"), "response": None}
        for one in step["interrupts"]
    ]
    # An interrupt of no tool use has a hash in that place of its id.
    return bool(listed) and all(
        any(same(one, {**own, "id": own["id"] or one["id"]}) for own in raised) for one in listed
    )


def tool_error_status(pair: Pair) -> None:
    """TypeScript does not fail the span of a tool whose error is only in its result."""
    for ours, theirs in paired(named(pair.python, "execute_tool"), named(pair.typescript, "execute_tool")):
        results = [span["attributes"].get("gen_ai.tool.status") for span in (ours, theirs)]
        if (ours["status"], theirs["status"]) == ("error", "ok") and results == ["error", "error"]:
            if (said := ours.get("description")) in _failures(ours, pair.python):
                del ours["description"]
                raised = {"exception.type": CLASS, "exception.message": said, "exception.stacktrace": "<stack>"}
                drop_event(ours, -1, {"name": "exception", "attributes": raised})
            ours["status"] = "ok"


def _failures(span: Json, step: Json) -> list[str]:
    """What the span may give as the cause: the error of its call, or else the first text of the result."""
    said = []
    for event in agent_of(span, step)["hookEvents"]:
        if event["on"] == "afterToolCall" and event.get("toolUseId") == span["attributes"].get("gen_ai.tool.call.id"):
            texts = [block["text"] for block in blocks_of(event.get("toolResult")) if "text" in block]
            error = event.get("error")
            said.append(own_message(error) if error else texts[0] if texts else "tool returned error status")
    return said
