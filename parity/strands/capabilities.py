"""What a build must be able to do to play a fixture."""

from collections.abc import Iterator

import msgspec

from parity.common.components import provided
from parity.model.components import COMPONENTS
from parity.model.fixture import Fixture
from parity.model.outcome import Json
from parity.runners.protocol import Job
from parity.runners.script import TEAMS, script_of
from parity.strands.word_needs import needs_of_words

_SETTINGS_TO_PROBE = ("retry", "summarize", "saveOn", "output", "checkpoints", "background")
_STEP_WORDS_TO_PROBE = ("limits", "output", "call", "signal")
_ACTIONS_TO_PROBE = ("interrupt", "cancelAgent", "yield")
# Python's runner would have to import teams to probe for them.
_TEAM_NAMES = {"graph": "python:GraphBuilder.set_hook_providers", "swarm": "python:Swarm(hooks)"}
_BOUNDS = {"minimum", "maximum", "minLength", "maxLength"}
_HOOK_ACTIONS = ("interrupt", "cancel", "retry", "rethrow", "rename")


def job_for(fixture: Fixture) -> Job:
    script = script_of(fixture)
    return Job(msgspec.Raw(msgspec.json.encode(script)), frozenset([*_needs(script), *_needs_to_check(fixture)]))


def _needs(script: Json) -> Iterator[str]:
    """The capabilities behind the words that the fixture itself uses."""
    yield from _needs_of_part(script)
    yield from needs_of_words(script)
    for step in script["steps"]:
        restart = step.get("restart", {})
        if "resume" in step or "edit" in restart or "layout" in restart:
            yield "interrupt"
        yield from (f"restart.{word}" for word in ("without", "seeded") if word in restart)
        if "in" in restart:
            yield "handover"
            yield from _needs_to_hand_over(script)
        if restart.get("from") == "snapshot":
            yield "snapshot"
        prompt = step.get("prompt", "")
        if prompt is None or (isinstance(prompt, list) and any("role" in item for item in prompt)):
            yield "promptForms"
        if "outputAttempts" in step.get("limits", ()):
            yield "limits.outputAttempts"
        yield from (word for word in _STEP_WORDS_TO_PROBE if word in step)


def _needs_to_hand_over(script: Json) -> Iterator[str]:
    """Without the storage layer a runner makes do with another class, whose files no later build is asked to read."""
    if script["agent"].get("session") == "snapshot":
        yield "storage"
    for member in script.get("agents", ()):
        yield from _needs_to_hand_over(member)


def _needs_of_team(script: Json, kind: str) -> Iterator[str]:
    yield from (kind, _TEAM_NAMES[kind])
    if "maxConcurrency" in script[kind]:
        yield "python:GraphBuilder.set_max_concurrency"
    yield from (f"team.{word}" for word in ("nodes", "form", "custom", "timeouts") if word in script[kind])
    if any("whenState" in edge for edge in script[kind].get("edges", ())):
        yield from ("graph.whenState", "python:EdgeConditionWithContext")
    yield from (f"{kind}.{word}" for word in ("maxConcurrency", "maxHandoffs", "repetition") if word in script[kind])
    if script[kind].get("revisit") == "remember":
        yield "graph.remember"
    if "session" in script["agent"]:
        yield f"team.session.{script['agent']['session']}"
    for hook in script["hooks"]:
        yield from (f"{hook['on']}.{word}" for action in hook["do"] for word in _HOOK_ACTIONS if word in action)


def _needs_of_part(script: Json) -> Iterator[str]:
    for member in script.get("agents", ()):
        yield from _needs_of_part(member)
    if "sameId" in script["agent"]:
        yield "sameId"
    for name in COMPONENTS.keys() & script["agent"].keys():
        yield f"component.{name}"
        if needs := provided("strands", name, "needs"):
            yield from needs(script["agent"][name])
    for kind in TEAMS:
        if kind in script:
            yield from _needs_of_team(script, kind)
            return
    settings = script["agent"]
    yield from (key for key in _SETTINGS_TO_PROBE if key in settings)
    if "by" in settings.get("summarize", ()):
        yield "summarize.by"
    yield from (f"{key}.{settings[key]}" for key in ("executor", "session") if key in settings)
    for tool in script["tools"]:
        if "agent" in tool:
            yield "agentTool.delegate" if "delegate" in tool else "agentTool"
        elif not tool.keys() & {"raw", "module"} and any(
            one.keys() & _BOUNDS for one in tool["parameters"].get("properties", {}).values()
        ):
            yield "bounds"
        if "sync" in tool:
            yield "syncTool"
    for owner in (*script["tools"], *script["hooks"]):
        yield from (word for action in owner["do"] for word in _ACTIONS_TO_PROBE if word in action)
        yield from (action["waitFor"] for action in owner["do"] if "waitFor" in action)
    for hook in script["hooks"]:
        yield hook["on"]
        if "order" in hook:
            yield "hookOrder"
        if "edits" in hook:
            yield "hookEdits"
        for action in hook["do"]:
            words = [*(word for word in _HOOK_ACTIONS if word in action), *action.get("set", ())]
            yield from (f"{hook['on']}.{word}" for word in words)
    for turn in script["model"]:
        if "cancelAgent" in turn:
            yield "cancelAgent"
        if turn.get("error") == "throttled":
            yield "throttling"


def _needs_to_check(fixture: Fixture) -> Iterator[str]:
    expects = msgspec.json.encode([step.expect for step in fixture.steps if step.expect]).decode()
    named = {'"on":"beforeTools"': "beforeTools", '"on":"afterTools"': "afterTools", '"pending":': "interrupt"}
    return (capability for text, capability in named.items() if text in expects)
