"""A fixture as runners get it: defaults filled in once, and nothing that says what should happen."""

import json
from collections.abc import Iterator

import msgspec

from parity.model.fixture import Fixture
from parity.model.outcome import Json
from parity.model.turns import Turn, streamed_text

_DEFAULT_USAGE = {"inputTokens": 10, "outputTokens": 5}
# Always given: an unbounded team makes TypeScript warn once per process, and so in whichever scenario comes first.
_DEFAULT_MAX_STEPS = 20
TEAMS = ("graph", "swarm")
_REASONING = {"redacted": "redactedContent"}


def script_of(fixture: Fixture) -> Json:
    data = msgspec.to_builtins(fixture)
    steps = [{key: value for key, value in step.items() if key != "expect"} for step in data["steps"]]
    return {**_part(data), "steps": steps}


def parts_of(script: Json) -> Iterator[Json]:
    """The script itself, and each member's."""
    yield script
    for member in script.get("agents", ()):
        yield from parts_of(member)


def _part(data: Json) -> Json:
    """The fixture's own agent or team, or a member."""
    part = {
        "agent": data.get("agent", {}),
        "tools": [_tool(tool, slot) for slot, tool in enumerate(data.get("tools", ()))],
        "hooks": [_with_actions(hook) for hook in data.get("hooks", ())],
        "model": [_turn(_played(turn)) for turn in data.get("model", ())],
    }
    part |= {key: data[key] for key in ("name", "description") if key in data}
    part |= {kind: {"maxSteps": _DEFAULT_MAX_STEPS, **data[kind]} for kind in TEAMS if kind in data}
    if "agents" in data:
        part["agents"] = [_part(member) for member in data["agents"]]
    return part


def _tool(tool: Json, slot: int) -> Json:
    if "agent" in tool:
        return _with_actions(tool)
    return {"slot": slot, "description": "A scripted tool.", "parameters": {}, **_with_actions(tool)}


def _with_actions(owner: Json) -> Json:
    actions = [
        {**action, "throw": {"kind": "runtime", "message": "boom", **action["throw"]}} if "throw" in action else action
        for action in owner.get("do", ())
    ]
    return {**_played(owner), "do": list(map(_played, actions))}


def _played(entry: Json) -> Json:
    return {key: value for key, value in entry.items() if key != "unreached"}


def scripted_turn(turn: Turn) -> Json:
    return _turn(_played(msgspec.to_builtins(turn)))


def _turn(turn: Json) -> Json:
    texts = turn.pop("text", [])
    uses = turn.pop("toolUses", [])
    reasoning = {_REASONING.get(key, key): value for key, value in turn.pop("reasoning", {}).items()}
    blocks: list[Json] = [{"reasoning": reasoning}] if reasoning else []
    blocks += [{"webSearch": turn.pop("webSearch")}] if "webSearch" in turn else []
    blocks += [{"text": text} for text in ([texts] if isinstance(texts, str) else texts)]
    if "citations" in turn:
        blocks[-1]["citations"] = [_citation(one) for one in turn.pop("citations")]
    blocks += [{"refusal": turn.pop("refusal")}] if "refusal" in turn else []
    # Input travels as text, as from a provider, so that only the SDK parses it.
    blocks += [
        {
            "id": use["id"],
            "name": use["name"],
            "rawInput": use.get("rawInput", json.dumps(use.get("input", {}), ensure_ascii=False)),
            **({"signature": use["signature"]} if "signature" in use else {}),
        }
        for use in uses
    ]
    if size := turn.pop("split", None):
        blocks = [_in_pieces(block, size) for block in blocks]
    return {"stopReason": "toolUse" if uses else "endTurn", **turn, "blocks": blocks, "usage": usage_of(turn)}


def usage_of(turn: Json) -> Json | None:
    usage: Json | None = turn.get("usage", _DEFAULT_USAGE)
    return usage and {**usage, "totalTokens": usage.get("totalTokens", usage["inputTokens"] + usage["outputTokens"])}


def _citation(given: Json) -> Json:
    """In the Converse form."""
    kind, index, span = (
        given["kind"],
        given.get("index", 0),
        {"start": given.get("start", 0), "end": given.get("end", 1)},
    )
    if kind == "web":
        location = {"web": {"url": given["source"]}}
    elif kind == "searchResult":
        location = {"searchResultLocation": {"searchResultIndex": index, **span}}
    else:
        location = {kind: {"documentIndex": index, **span}}
    named: Json = {key: given[key] for key in ("title", "source") if key in given}
    return {"location": location, "sourceContent": [{"text": given["quote"]}], **named}


def _in_pieces(block: Json, size: int) -> Json:
    if not (text := streamed_text(block)):
        return block
    return {**block, "pieces": [text[start : start + size] for start in range(0, len(text), size)]}
