"""A fixture as runners get it: defaults filled in once, and nothing that says what should happen."""

import json
from collections.abc import Iterator

import msgspec

from parity.outcome import Json
from parity.runners.protocol import Job
from parity.suite.fixture import Fixture

_DEFAULT_USAGE = {"inputTokens": 10, "outputTokens": 5}
_SETTINGS_TO_PROBE = ("executor", "retry", "saveOn", "output")
_ACTIONS_TO_PROBE = ("interrupt", "cancelAgent", "yield")
_HOOK_ACTIONS = ("interrupt", "cancel", "retry", "rethrow", "rename")


def job_for(fixture: Fixture) -> Job:
    script = script_of(fixture)
    return Job(msgspec.Raw(msgspec.json.encode(script)), frozenset([*_needs(script), *_needs_to_check(fixture)]))


def script_of(fixture: Fixture) -> Json:
    data = msgspec.to_builtins(fixture)
    return {
        "agent": data.get("agent", {}),
        "tools": [_tool(tool, slot) for slot, tool in enumerate(data.get("tools", ()))],
        "hooks": [_with_actions(hook) for hook in data.get("hooks", ())],
        "model": [_turn(turn) for turn in data.get("model", ())],
        "steps": [{key: value for key, value in step.items() if key != "expect"} for step in data["steps"]],
    }


def _tool(tool: Json, slot: int) -> Json:
    return {"slot": slot, "description": "A scripted tool.", "parameters": {}, **_with_actions(tool)}


def _with_actions(owner: Json) -> Json:
    actions = [
        {**action, "throw": {"kind": "runtime", "message": "boom", **action["throw"]}} if "throw" in action else action
        for action in owner.get("do", ())
    ]
    return {**owner, "do": actions}


def _turn(turn: Json) -> Json:
    texts = turn.pop("text", [])
    uses = turn.pop("toolUses", [])
    blocks = [{"reasoning": turn.pop("reasoning")}] if "reasoning" in turn else []
    blocks += [{"text": text} for text in ([texts] if isinstance(texts, str) else texts)]
    # Input travels as text, as from a provider, so that only the SDK parses it.
    blocks += [
        {
            "id": use["id"],
            "name": use["name"],
            "rawInput": use.get("rawInput", json.dumps(use.get("input", {}), ensure_ascii=False)),
        }
        for use in uses
    ]
    usage = turn.get("usage", _DEFAULT_USAGE)
    return {
        "stopReason": "toolUse" if uses else "endTurn",
        **turn,
        "blocks": blocks,
        "usage": {**usage, "totalTokens": sum(usage.values())},
    }


def _needs(script: Json) -> Iterator[str]:
    """The capabilities behind the words that the fixture itself uses."""
    settings = script["agent"]
    yield from (key for key in _SETTINGS_TO_PROBE if key in settings)
    if "session" in settings:
        yield f"session.{settings['session']}"
    for owner in (*script["tools"], *script["hooks"]):
        yield from (word for action in owner["do"] for word in _ACTIONS_TO_PROBE if word in action)
    for hook in script["hooks"]:
        yield hook["on"]
        if "order" in hook:
            yield "hookOrder"
        for action in hook["do"]:
            words = [*(word for word in _HOOK_ACTIONS if word in action), *action.get("set", ())]
            yield from (f"{hook['on']}.{word}" for word in words)
    for turn in script["model"]:
        if "cancelAgent" in turn:
            yield "cancelAgent"
        # Without a retry strategy to set, a throttled turn would wait out the real back-off.
        if turn.get("error") == "throttled":
            yield "retry"
    for step in script["steps"]:
        restart = step.get("restart", {})
        if "resume" in step or "edit" in restart or "layout" in restart:
            yield "interrupt"
        if restart.get("from") == "snapshot":
            yield "snapshot"
        if "limits" in step:
            yield "limits"


def _needs_to_check(fixture: Fixture) -> Iterator[str]:
    expects = msgspec.json.encode([step.expect for step in fixture.steps if step.expect]).decode()
    named = {'"on":"beforeTools"': "beforeTools", '"on":"afterTools"': "afterTools", '"pending":': "interrupt"}
    return (capability for text, capability in named.items() if text in expects)
