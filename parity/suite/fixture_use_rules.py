"""Which words go together for plugins, middleware, the tool registry and operations on an agent."""

from collections.abc import Iterator, Sequence

from msgspec import UNSET, to_builtins

from parity.common.errors import suggest
from parity.model.agents import AgentOrTeam, agents_of, is_team
from parity.model.fixture import Backoff, Fixture, Hook, HookAction, Step, Tool, ToolAction
from parity.model.operations import Operation
from parity.suite.document import Document, Place
from parity.suite.fixture_team_rules import NODE_POINTS, only

_OF_A_SESSION = ("saveSnapshot", "listSnapshots", "restoreSnapshot")
_WITH_A_SESSION = ("nodeWithSession", "graphSessionTwice", "swarmSessionTwice")
_OF_A_RESULT = ("contextSize", "projectedContextSize", "requestUsage", "modelsUsed")
_ON_ANY_EVENT = ("throw", "setState", "deleteState", "increment", "sleep", "addTool", "removeTool", "unregister")
_OF_AN_OVERLAP = ("prompt", "overlaps", "token", "limits", "expect")
_AS_OBJECTS = ("state", "messages", "system", "executor", "printer")
_BACKOFF_KEYS = {
    "constant": ("kind", "delayMs"),
    "linear": ("kind", "baseMs", "maxMs", "jitter"),
    "exponential": ("kind", "baseMs", "maxMs", "multiplier", "jitter"),
}
_WRITES = {"aroundModelCall": ("messages", "system", "reply"), "aroundToolCall": ("input", "tool", "result")}


def check_uses(document: Document, fixture: Fixture) -> None:
    for part, place, _ in agents_of(fixture):
        _check_settings(document, part, (*place, "agent"))
        for index, hook in enumerate(part.hooks):
            _check_middleware(document, hook, (*place, "hooks", index))
            _check_registration(document, hook, (*place, "hooks", index))
        _check_later_tools(document, part, place)
    for index, step in enumerate(fixture.steps):
        _check_step(document, step, fixture, index)
    _check_signal(document, fixture)
    if fixture.agent.printer and not any(step.native for step in fixture.steps):
        raise document.error(("agent", "printer"), "nothing records what it prints", 'Add "native": true to a step.')


def _check_settings(document: Document, part: AgentOrTeam, place: Place) -> None:
    agent = part.agent
    if agent.snapshot_when is not UNSET and agent.session != "snapshot":
        raise document.error((*place, "snapshotWhen"), "needs a snapshot session", 'Add "session": "snapshot".')
    if agent.background_options is not UNSET and agent.background is UNSET:
        raise document.error((*place, "backgroundOptions"), "needs background tasks", 'Add "background": [].')
    if "objects" in agent.given_as and to_builtins(agent).keys().isdisjoint(_AS_OBJECTS):
        mend = f"Give the agent one of: {', '.join(_AS_OBJECTS)}."
        raise document.error((*place, "givenAs"), "has nothing to give as objects", mend)
    if agent.retry is not UNSET and isinstance(backoff := agent.retry.backoff, Backoff):
        only(document, backoff, _BACKOFF_KEYS[backoff.kind], (*place, "retry", "backoff"), f"a {backoff.kind} back-off")


def _check_middleware(document: Document, hook: Hook, place: Place) -> None:
    if hook.on not in _WRITES:
        if hook.phase is not UNSET:
            raise document.error((*place, "phase"), "only middleware has phases", "Remove it.")
        if hook.returns is not UNSET:
            raise document.error((*place, "returns"), "only middleware returns anything", "Remove it.")
        for index, action in enumerate(hook.do):
            if action.set is not UNSET and action.set.system is not UNSET:
                raise document.error((*place, "do", index), "only aroundModelCall can set `system`", "Move it there.")
        return
    if hook.plugin is not UNSET:
        raise document.error((*place, "plugin"), "does not apply to middleware", "Remove it.")
    if hook.returns is not UNSET and hook.phase == "input":
        raise document.error((*place, "returns"), "an input handler has no result to return", "Remove it.")
    if hook.returns == "unwrapped" and hook.phase != "output":
        raise document.error((*place, "returns"), "only an output handler unwraps a result", 'Add "phase": "output".')
    # An output handler is given the result and nothing else, and an input handler has none to give.
    writes = [word for word in _WRITES[hook.on] if hook.phase != ("input" if word in ("result", "reply") else "output")]
    for index, action in enumerate(hook.do):
        if hook.phase == "output":
            only(
                document,
                action,
                ("calls", "throw", "set", "sleep", "unregister"),
                (*place, "do", index),
                "an output handler",
            )
        if action.set is not UNSET:
            only(document, action.set, writes, (*place, "do", index, "set"), "this middleware")


def _check_registration(document: Document, hook: Hook, place: Place) -> None:
    if hook.also or hook.hint is not UNSET:
        only(document, hook, ("on", "do", "also", "hint", "plugin"), place, 'a hook with "also" or "hint"')
        for point in (hook.on, *hook.also):
            if point in (*_WRITES, *NODE_POINTS):
                raise document.error(place, f"{point} is no event of an agent", 'Remove "also" and "hint".')
    for index, action in enumerate(hook.do):
        at = (*place, "do", index)
        if hook.also or hook.on == "initialized":
            only(document, action, _ON_ANY_EVENT, at, "a hook on several events, or on initialized")


def _check_signal(document: Document, fixture: Fixture) -> None:
    if any(step.signal == "live" for step in fixture.steps):
        return
    for part, place, _ in agents_of(fixture):
        owners: dict[str, Sequence[Tool | Hook]] = {"tools": part.tools, "hooks": part.hooks}
        for key, listed in owners.items():
            for index, owner in enumerate(listed):
                if any(action.abort_signal for action in owner.do):
                    raise document.error(
                        (*place, key, index), "has no signal to abort", 'Give a step "signal": "live".'
                    )


def _check_later_tools(document: Document, part: AgentOrTeam, place: Place) -> None:
    later = [tool.name for tool in part.tools if tool.later]
    registered = set()
    for name, at in _registrations(part, place):
        if name not in later:
            raise document.error(at, f"no tool named '{name}' has \"later\"", suggest(name, later))
        registered.add(name)
    for index, tool in enumerate(part.tools):
        if tool.later and (tool.name not in registered or tool.plugin is not UNSET):
            mend = 'Name it in an "addTool" or a "replaceTool", and give it no "plugin".'
            raise document.error((*place, "tools", index, "later"), "nothing adds this tool later", mend)


def _registrations(part: AgentOrTeam, place: Place) -> Iterator[tuple[str, Place]]:
    steps = part.steps if isinstance(part, Fixture) else []
    owners: dict[str, Sequence[Tool | Hook | Step]] = {"tools": part.tools, "hooks": part.hooks, "steps": steps}
    for key, listed in owners.items():
        for index, owner in enumerate(listed):
            actions: Sequence[ToolAction | HookAction | Operation] = owner.do or ()
            for position, action in enumerate(actions):
                names = (name for name in (action.add_tool, action.replace_tool) if name is not UNSET)
                yield from ((name, (*place, key, index, "do", position)) for name in names)


def _check_step(document: Document, step: Step, fixture: Fixture, index: int) -> None:
    place = ("steps", index)
    if step.blocking and (step.stream or step.cancel_at or step.leave_at or step.native):
        raise document.error((*place, "blocking"), "a blocking call has no stream", "Remove it, or stream elsewhere.")
    if step.restart and step.restart.seeded and to_builtins(fixture.agent).keys().isdisjoint(("state", "messages")):
        mend = 'Give the agent a first "state" or "messages".'
        raise document.error((*place, "restart", "seeded"), "has nothing to give again", mend)
    if step.overlaps:
        only(document, step, _OF_AN_OVERLAP, place, "a step that overlaps")
        if not index or not fixture.steps[index - 1].invokes or fixture.steps[index - 1].blocking:
            mend = "Put it after a step that invokes the agent without blocking."
            raise document.error((*place, "overlaps"), "has no invocation to overlap", mend)
    for position, operation in enumerate(step.do or ()):
        at, words = (*place, "do", position), list(to_builtins(operation))
        if len(words) != 1:
            raise document.error(at, "must do one thing", "Give each entry exactly one word.")
        if words[0] in _OF_A_SESSION and fixture.agent.session != "snapshot":
            raise document.error(at, "needs a snapshot session", 'Add "agent": {"session": "snapshot"}.')
        if words[0] in ("cutSession", "deleteSession") and fixture.agent.session is UNSET:
            raise document.error(at, "the agent has no session", 'Add "agent": {"session": "snapshot"}.')
        if operation.read in _OF_A_RESULT and not any(before.invokes for before in fixture.steps[:index]):
            raise document.error(at, "nothing has been invoked yet", "Put it after a step with a prompt.")
        earlier = [*(one for before in fixture.steps[:index] for one in before.do or ()), *(step.do or [])[:position]]
        if words[0] == "loadSnapshot" and all(one.take_snapshot is UNSET for one in earlier):
            raise document.error(at, "no snapshot has been taken", 'Put a "takeSnapshot" before it.')
        if operation.team_state is not UNSET and not is_team(fixture):
            raise document.error(at, "only a team has this", 'Use "takeSnapshot" and "loadSnapshot".')
        if operation.team_state == "load" and all(one.team_state != "save" for one in earlier):
            raise document.error(at, "no state has been saved", 'Put a {"teamState": "save"} before it.')
        if operation.mistake in _WITH_A_SESSION and fixture.agent.session is UNSET:
            raise document.error(at, "the agent has no session", 'Add "agent": {"session": "snapshot"}.')
