"""Rewrites carry one side over to the other's convention, for gaps that touch nearly every scenario.

Each takes one agent's two views, replaces channels of their steps without changing the old values, and says whether
it did. It takes away only what it has checked.
"""

from functools import partial
from typing import Any

from parity.model.equality import same
from parity.model.matrix import WIRE_REWRITE_NAMES
from parity.model.messages import block_id, block_ids
from parity.model.outcome import Json, View
from parity.strands.errors import loop_error_wrapper, model_error_wrapper
from parity.strands.node_input import node_input
from parity.strands.setting import Rewrite, Setting
from parity.strands.swarm_handoff import swarm_handoff
from parity.strands.tool_rewrites import agent_tool_wording, output_tool_wording

_SAFE_INTEGER = 2**53 - 1


def tool_use_timing(python: View, typescript: View, _setting: Setting) -> bool:
    """Python adds a tool-use message before the tools run, TypeScript together with their results."""
    changed = any([*map(_settle_paused_replies, python["steps"], typescript["steps"])])
    held: tuple[list[Json], int, Json] | None = None  # a tool-use message's event, and where it stood
    paused_on = None
    for step in python["steps"]:
        events: list[Json] = []
        for event in step["hookEvents"]:
            if event["on"] != "messageAdded":
                events.append(event)
                continue
            if held and _ids(event, "toolResult") & _ids(held[2], "toolUse"):
                changed = changed or held[0] is not events or held[1] < len(events)
                events.append(held[2])
            elif held:
                held[0].insert(held[1], held[2])
            held = (events, len(events), event) if event["role"] == "assistant" and _ids(event, "toolUse") else None
            if not held:
                events.append(event)
        step["hookEvents"] = events
        paused_on = _paused_on(step, paused_on)
        if paused_on:
            changed = True
            for channel in ("history", "stored"):
                if step[channel] and same(step[channel][-1], paused_on):
                    step[channel] = step[channel][:-1]
    if held and not (paused_on and _announces(held[2], paused_on)):
        held[0].insert(held[1], held[2])
    return changed


def _settle_paused_replies(ours: Json, theirs: Json) -> bool:
    """Where the history no longer ends on them: Python's is the tool use, TypeScript's the message before that."""
    if not all(step.get("stopReason") == "interrupt" and "reply" in step for step in (ours, theirs)):
        return False
    last_sent = theirs["modelCalls"][-1]["messages"][-1:] if theirs["modelCalls"] else []
    if not same([ours["reply"], theirs["reply"]], [(ours["pending"] or {}).get("message"), *last_sent]):
        return False
    del ours["reply"], theirs["reply"]
    return True


def _announces(event: Json, message: Json) -> bool:
    return event["blocks"] == block_ids(message) and same(event.get("message", message), message)


def _ids(event: Json, kind: str) -> set[str]:
    return {block.partition(":")[2] for block in event["blocks"] if block.startswith(f"{kind}:")}


def _paused_on(step: Json, before: Any) -> Any:
    """The tool-use message that the agent is paused on after this step."""
    if step["history"] is None:
        return before
    pending = step.get("pending") or {}
    last = step["history"][-1] if step["history"] and pending.get("activated") else None
    return last if last and (same(last, pending["message"]) or same(last, before)) else None


def paused_placeholders(_python: View, typescript: View, _setting: Setting) -> bool:
    """TypeScript shows afterTools a stand-in result for each tool that an interrupt left unfinished."""
    changed = False
    for step in typescript["steps"]:
        events = step["hookEvents"]
        last = max((index for index, event in enumerate(events) if event["on"] == "afterTools"), default=None)
        # A member has no stop reason of its own.
        paused_member = "member" in typescript and (step.get("pending") or {}).get("activated")
        if last is None or not (paused_member or step.get("stopReason") == "interrupt"):
            continue
        finished = (step.get("pending") or {}).get("results", {})
        batch = block_ids((step.get("pending") or {}).get("message"))
        unfinished = [one.removeprefix("toolUse:") for one in batch if one.removeprefix("toolUse:") not in finished]
        kept = []
        answered = [block_id(block).replace("toolResult:", "toolUse:", 1) for block in events[last]["content"]]
        if answered != [one for one in batch if one in answered]:
            continue
        for block in events[last]["content"]:
            if (use := block["toolResult"].get("toolUseId")) in unfinished and block == _placeholder(use):
                unfinished.remove(use)
            else:
                kept.append(block)
        if len(kept) < len(events[last]["content"]):
            step["hookEvents"] = [*events[:last], {**events[last], "content": kept}, *events[last + 1 :]]
            changed = True
    return changed


def _placeholder(use: str) -> Json:
    return {"toolResult": {"toolUseId": use, "status": "error", "content": [{"text": "Tool execution interrupted"}]}}


def schema_dialect(python: View, typescript: View, setting: Setting) -> bool:
    """pydantic and zod each add words of their own to a tool's schema."""
    changed = False
    as_written = [tool.name for tool in setting.part.tools if tool.raw]
    for view, is_python in ((python, True), (typescript, False)):
        before: list[Json] = []
        after: list[Json] = []
        for step in view["steps"]:
            calls = []
            for call in step["modelCalls"]:
                if not same(call["tools"], before):
                    before = call["tools"]
                    after = [
                        {
                            **spec,
                            "inputSchema": _plain(spec["inputSchema"], "", is_python, spec.get("name") in as_written),
                        }
                        for spec in before
                    ]
                    changed = changed or after != before
                calls.append({**call, "tools": after})
            step["modelCalls"] = calls
    return changed


def _plain(schema: Any, name: str, is_python: bool, is_raw: bool) -> Any:
    if not isinstance(schema, dict):
        return schema
    noise: Json = {"required": []}
    if not is_raw:  # neither library sees a raw tool's schema, so these would be the fixture's own words
        noise["additionalProperties"] = False
    if is_python and not is_raw:
        noise["description"] = f"Parameter {name}"
    elif not is_raw and schema.get("type") == "integer":
        noise |= {"minimum": -_SAFE_INTEGER, "maximum": _SAFE_INTEGER}
    plain = {key: value for key, value in schema.items() if not (key in noise and same(value, noise[key]))}
    if isinstance(plain.get("properties"), dict):
        plain["properties"] = {key: _plain(value, key, is_python, is_raw) for key, value in plain["properties"].items()}
    if "items" in plain:
        plain["items"] = _plain(plain["items"], name, is_python, is_raw)
    if isinstance(plain.get("anyOf"), list):
        plain["anyOf"] = [_plain(option, name, is_python, is_raw) for option in plain["anyOf"]]
    return plain


def _on_the_wire(name: str, python: View, typescript: View, _setting: Setting) -> bool:
    if "provider" not in python:
        return False
    from parity.strands.request_rewrites import REWRITES as WIRE_REWRITES

    return WIRE_REWRITES[name](python, typescript)


# In the order in which they apply: request-echo and the two for teams read what the later ones change.
REWRITES: dict[str, Rewrite] = {
    **{name: partial(_on_the_wire, name) for name in WIRE_REWRITE_NAMES},
    "node-input": node_input,
    "swarm-handoff": swarm_handoff,
    "tool-use-timing": tool_use_timing,
    "paused-placeholders": paused_placeholders,
    "schema-dialect": schema_dialect,
    "loop-error-wrapper": loop_error_wrapper,
    "model-error-wrapper": model_error_wrapper,
    "agent-tool-wording": agent_tool_wording,
    "output-tool-wording": output_tool_wording,
}
