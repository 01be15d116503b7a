"""Whether a generated, changed or shrunk scenario may be played: it must load, end, and hold no race of its own."""

from itertools import dropwhile
from pathlib import Path

from msgspec import UNSET

from parity.common.components import components_of, provided
from parity.common.errors import InputError
from parity.model.agents import AgentOrTeam, agents_of
from parity.model.fixture import Action, Fixture, HookAction, Step
from parity.model.handover import handover_in
from parity.model.outcome import Json
from parity.model.scenario import as_json
from parity.model.turns import Turn
from parity.suite.document import Document
from parity.suite.scenario import fixture_from


def untitled(data: Json) -> Fixture:
    return fixture_from(Document(Path("generated"), {**data, "title": "A generated scenario"}))


def playable(data: Json) -> Fixture | None:
    try:
        fixture = untitled(data)
    except InputError:
        return None
    if handover_in(fixture) is not None:
        return None  # neither SDK loads the other's files, which would be all that a search found
    if any(step.call and step.call.name in _waiting(fixture) for step in fixture.steps):
        return None
    if _overlap_races(fixture) or (fixture.agent.provider and _waits_on_the_wire(fixture)):
        return None
    owners = [owner for owner, _, _ in agents_of(fixture)]
    return fixture if all(_ends(one) and not _races(one) and _suits_components(one) for one in owners) else None


def bare(fixture: Fixture) -> Json:
    """Only what is played: no title, and nothing that says what should happen."""
    data = {key: value for key, value in as_json(fixture).items() if key not in ("title", "why", "$schema")}
    return {**data, "steps": [{key: one for key, one in step.items() if key != "expect"} for step in data["steps"]]}


def _suits_components(owner: AgentOrTeam) -> bool:
    checks = ((provided("fuzz", name, "can_play"), settings) for name, settings in components_of(owner.agent).items())
    return all(can_play(settings, owner) for can_play, settings in checks if can_play)


def _ends(owner: AgentOrTeam) -> bool:
    if owner.graph and owner.graph.max_concurrency and any(_pauses(one) for one, _, _ in agents_of(owner)):
        return False  # TypeScript waits for ever if a node pauses while another is queued, and no gap can excuse that
    for action in _hook_actions(owner):
        if (action.retry is not UNSET or _follows_up(action)) and action.calls is UNSET:
            return False
        if {action.rename, action.set and action.set.tool} & _waiting(owner):
            return False
    return _waiting(owner) <= set(owner.agent.background or ())


def _races(owner: AgentOrTeam) -> bool:
    """Whether the script itself depends on an order that neither SDK promises."""
    if _background_races(owner):
        return True
    if owner.agent.executor == "sequential" or all(len(turn.tool_uses) < 2 for turn in owner.model):
        return False
    # Which of several concurrent calls is the first to finish, or sees another's state?
    counted = (action.calls is not UNSET for hook in owner.hooks if hook.on == "afterToolCall" for action in hook.do)
    actions = [action for tool in owner.tools for action in tool.do]
    if any(counted) or any(action.return_state is not UNSET for action in actions):
        return True
    # Which of them has begun when the signal is set, or the tools change?
    return any(one.abort_signal or one.add_tool or one.replace_tool or one.remove_tool for one in _actions(owner))


def _overlap_races(fixture: Fixture) -> bool:
    """Python's invocation may end without once waiting, so only a tool that is sure to wait makes a call overlap."""
    if not any(step.overlaps for step in fixture.steps):
        return False
    first, *later = fixture.steps
    slow = {tool.name for tool in fixture.tools if tool.do and tool.do[0].wait and tool.parameters is UNSET}
    opening = fixture.model[0] if fixture.model else Turn()
    return not (
        first == Step(prompt=first.prompt, expect=first.expect)
        and not any(step.overlaps for step in dropwhile(lambda step: step.overlaps, later))
        and opening == Turn(tool_uses=opening.tool_uses)
        and any(use.name in slow and use.raw_input is UNSET for use in opening.tool_uses)
        and not (fixture.hooks or components_of(fixture.agent) or fixture.agent.checkpoints)
    )


def _waits_on_the_wire(fixture: Fixture) -> bool:
    """Whether the network would decide how far a reply has come, or the server would wait out its ten seconds."""
    options = fixture.agent.provider_options or {}
    turns = [turn for owner, _, _ in agents_of(fixture) for turn in owner.model]
    held = [turn for turn in turns if turn.paced or turn.error_later]
    return (
        any(step.cancel_at for step in fixture.steps)
        or any(turn.stalls for turn in turns)
        or any(options.get("stream") is False or turn.quirk or not "".join(turn.text or "").strip() for turn in held)
    )


def _background_races(owner: AgentOrTeam) -> bool:
    """Whatever a background call does before its tool waits, such as refusing its input, runs beside the loop."""
    waiting = _waiting(owner)
    if set(owner.agent.background or ()) - waiting:
        return True
    tools = [tool for tool in owner.tools if tool.name in waiting]
    batches = [turn.tool_uses for turn in owner.model if any(use.name in waiting for use in turn.tool_uses)]
    return bool(waiting) and (
        any(not tool.do or tool.do[0].wait_for is UNSET or tool.parameters is not UNSET for tool in tools)
        or any(hook.on == "aroundToolCall" for hook in owner.hooks)
        or any(_cancels(one) for one, _, _ in agents_of(owner))  # the invocation would end while its task is finishing
        or any(map(_follows_up, _hook_actions(owner)))  # the invocation that the tool waits for may have ended already
        or any(len(uses) > 1 or uses[0].raw_input is not UNSET for uses in batches)
    )


def _follows_up(action: HookAction) -> bool:
    return action.set is not UNSET and action.set.resume is not UNSET


def _cancels(owner: AgentOrTeam) -> bool:
    steps = owner.steps if isinstance(owner, Fixture) else []
    return (
        any(turn.cancel_agent for turn in owner.model)
        or any(action.cancel_agent or action.abort_signal for action in _actions(owner))
        or any(step.cancel_at for step in steps)
    )


def _pauses(owner: AgentOrTeam) -> bool:
    return any(action.interrupt is not UNSET for action in _actions(owner))


def _actions(owner: AgentOrTeam) -> list[Action]:
    return [*(action for tool in owner.tools for action in tool.do), *_hook_actions(owner)]


def _hook_actions(owner: AgentOrTeam) -> list[HookAction]:
    return [action for hook in owner.hooks for action in hook.do]


def _waiting(owner: AgentOrTeam) -> set[str]:
    return {tool.name for tool in owner.tools if any(action.wait_for is not UNSET for action in tool.do)}
