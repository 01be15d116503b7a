"""What a fixture itself shows of its outcome: the channels that a step has, and the names that can occur."""

import re
from collections.abc import Collection, Iterator, Sequence
from difflib import get_close_matches
from functools import cached_property
from typing import Any, get_args

from msgspec import UNSET, to_builtins

from parity.common.text import camel_case
from parity.model.agents import AgentOrTeam, agents_of, is_team
from parity.model.components import COMPONENT_OF
from parity.model.content import AgentStop, Named, TeamStatus
from parity.model.fixture import Fixture, Hook, Member, Step, Tool
from parity.model.turns import Client
from parity.model.words import HookPoint
from parity.suite.fixture_team_rules import NODE_POINTS, TEAM_POINTS, named_by_components
from parity.suite.telemetry_names import TELEMETRY_NAMES, WITH_A_SUBJECT

NUMBERED_ID = re.compile(r"(call|direct|task)-\d+|handoff|")
# What is noted as it happens, and so in the step that the first of several overlapping callers began.
_EVENTS = (
    *("modelCalls", "toolRuns", "hookEvents", "warnings", "deprecations", "loggedAs", "agents"),
    *("requests", "tokenCounts", "backoffs"),
)


def interrupt_names(fixture: Fixture) -> set[str]:
    owners: list[Tool | Hook] = [one for part, _, _ in agents_of(fixture) for one in part.tools + part.hooks]
    scripted = {action.interrupt.name for owner in owners for action in owner.do if action.interrupt is not UNSET}
    return scripted.union(*(named_by_components(part, "interrupts") for part, _, _ in agents_of(fixture)))


def calls_a_peer(part: AgentOrTeam) -> bool:
    return bool(part.agent.a2a and part.agent.a2a.server)


def _is_unreadable(part: AgentOrTeam, steps: Sequence[Step]) -> bool:
    """Whether the session's files lie damaged or cut short at the end of these steps."""
    unreadable = False
    for index, step in enumerate(steps):
        unreadable |= isinstance(part, Fixture) and any(operation.cut_session for operation in step.do or ())
        for damage in part.agent.store.damage if part.agent.store else ():
            if damage.after == index:
                unreadable = damage.does != "mend"
    return unreadable


def fixed_channel(channel: str, steps: Sequence[Step], part: AgentOrTeam) -> tuple[str, str] | None:
    """Why the runner gives this channel in the last of these steps whatever the SDK does, and the mend."""
    step, store, watch = steps[-1], part.agent.store, part.agent.watch
    team, invokes = is_team(part), step.invokes
    match channel:
        case _ if step.overlaps and channel in _EVENTS:
            return "a step that overlaps has no events of its own", "Move it to the step that began first."
        case "history" | "stored" | "state" | "pending" | "usage" | "hookEvents" | "a2aAnswers" if calls_a_peer(part):
            return "it is not seen at this end of the connection", 'To test the servers, name the peer as "client".'
        case "a2aRequests" if part.agent.a2a and not calls_a_peer(part):
            return "it is not seen at this end of the connection", 'To test the clients, name the peer as "server".'
        case "stream" | "interrupts" if part.agent.a2a:
            return "it is not seen at this end of the connection", 'Look at "a2aYielded" or "taskState".'
        case "spans" | "instruments" | "scopes" if part.agent.telemetry and channel not in part.agent.telemetry.signals:
            return "it is not recorded here", f'Add "{channel}" to "only".'
        case "stream" if not step.stream:
            return "this step does not record it", 'Add "stream": true to the step.'
        case "metrics" if not step.metrics:
            return "this step does not record it", 'Add "metrics": true to the step.'
        case "leftRunning" if part.agent.background:
            return "background tasks are meant to go on, so it is not recorded", "Remove it."
        case "leftRunning" if isinstance(part, Fixture) and step is not part.steps[-1] and not step.restart:
            return "it is recorded only after the last step", "Move it there."
        case "native" | "propertyOrder" | "sandboxOptions":
            return "it is in each SDK's own form", "Remove it: the scenario's record holds each SDK to it."
        case "pageRequests" if not (part.agent.vended and part.agent.vended.pages is not UNSET):
            return "there is no server to ask", 'Give "vended" some "pages".'
        case "returned" if step.do is UNSET:
            return 'only a step with "do" has it', "Move it to such a step."
        case "backoffs" if not (part.agent.retry and part.agent.retry.backoff):
            return "the agent has no back-off of the fixture's", 'Add "backoff" to "retry".'
        case "tokenCounts" if isinstance(part, Fixture) and (part.agent.client or Client()).token_count is UNSET:
            return "the client has no answer to give", 'Add "client": {"tokenCount": 100} to "agent".'
        case "toolResult" if step.call is UNSET:
            return "only a direct call has one", 'Look for it in "history" or "hookEvents".'
        case "stopReason" | "reply" | "output" | "checkpoint" | "nodes" | "interrupts" if not invokes:
            return "this step invokes nothing", "Move it to a step with a prompt or a resume."
        case "toolRuns" | "modelCalls" if step.restart and not any(hook.on == "initialized" for hook in part.hooks):
            return "a restart only builds the agent", "Move it to the step that goes on."
        case "nodes" if not team:
            return "only a graph or a swarm has nodes", 'A member that is a tool is under "agents".'
        case "agents" if not part.agents:
            return 'the fixture has no "agents"', "Name the agent's own channels directly."
        case "reply" | "output" | "checkpoint" if team:
            return "a team has none", 'Look under "nodes".'
        case "history" | "stored" | "state" | "pending" | "toolRuns" | "modelCalls" if team:
            return "a team has none of its own", 'Put it under a member\'s name in "agents".'
        case "stored" if part.agent.session is UNSET:
            return "the agent has no session", 'Add "agent": {"session": "snapshot"}.'
        case "stored" if _is_unreadable(part, steps):
            return "a damaged session is not read", 'Look at "history", or at "stored" before the damage.'
        case "storeModes" if store and not store.modes:
            return "it is not recorded here", 'Add "modes": true to "store".'
        case "storeWrites" if store and store.storage != "slow":
            return "it is not recorded here", 'Add "storage": "slow" to "store".'
        case "storageCalls" if store and store.storage != "own":
            return "it is not recorded here", 'Add "storage": "own" to "store".'
        case "storeFiles" if store and not store.files:
            return "it is not recorded here", 'Add "files": true to "store".'
        case "storeResults" if store and all(call.after != len(steps) - 1 for call in store.repository):
            return "no call follows this step", 'Add one to "repository" in "store".'
        case "lasted" if watch and (watch.lasted_ms is UNSET or not invokes):
            return "it is not recorded here", 'Add "lastedMs" to "watch", and put it in a step that invokes the team.'
        case "toolRuns" if all(tool.agent is not UNSET for tool in part.tools):
            return "the agent has no scripted tool", 'Add one to "tools", or look at "hookEvents".'
        case _ if (component := COMPONENT_OF.get(channel)) and getattr(part.agent, component) is UNSET:
            return f'the agent has no "{component}"', f'Add "{component}" to "agent".'
    return None


class Possible:
    """Worked out only when an `expect` asks."""

    def __init__(self, fixture: Fixture) -> None:
        self._fixture = fixture

    @cached_property
    def members(self) -> dict[str, Member]:
        return {part.name: part for part, _, _ in agents_of(self._fixture) if isinstance(part, Member)}

    @property
    def signals(self) -> Collection[str]:
        return self._fixture.agent.telemetry.signals if self._fixture.agent.telemetry else ()

    def words(self, named: Named | None, part: AgentOrTeam) -> Collection[str] | None:
        """All the text that can stand for such a thing in this agent's or team's channels, if that is known."""
        match named:
            case "member":
                return self.members
            case "node":
                return [member.name for member in part.agents] if is_team(part) else []
            case "tool":
                return [tool.name for tool in part.tools if tool.agent is UNSET]
            case "interrupt":
                return interrupt_names(self._fixture)
            case "ending":
                return (*get_args(TeamStatus if is_team(part) else AgentStop), "left")
            case "hook" if is_team(part):
                return TEAM_POINTS
            case "hook":
                # These are recorded only where the fixture has such a hook.
                added = {hook.on for hook in part.hooks}
                points = [on for on in get_args(HookPoint) if on not in NODE_POINTS]
                return [on for on in points if on in added or not on.startswith(("around", "initialized"))]
        return None

    def member_with(self, tool: str, asker: AgentOrTeam) -> str | None:
        """The member that has this tool, if `asker` neither has it nor asks for it."""
        uses = (use.name for turn in asker.model for use in turn.tool_uses)
        if tool in (*uses, *(one.name for one in asker.tools)):
            return None
        below = {part.name for part, _, _ in agents_of(asker) if isinstance(part, Member)}
        return next((name for name in sorted(below) if tool in [one.name for one in self.members[name].tools]), None)

    def likely_meant(self, named: Named | None, word: str) -> Collection[str]:
        """For a name that an SDK may also make up: the fixture's own, if `word` can only be a slip for one of them."""
        if named in TELEMETRY_NAMES:
            return self._meant_of_telemetry(named, word)
        if named not in ("anyTool", "toolUse"):
            return ()
        ids, names = self._use_ids, self._tool_names
        if word in (names - ids if named == "toolUse" else ids - names):  # the one in place of the other
            return sorted(ids if named == "toolUse" else names)
        if word in self._written:
            return ()
        if named == "toolUse":
            return () if NUMBERED_ID.fullmatch(word) else sorted(ids)
        # An SDK may replace the punctuation in a name, or cut it short.
        respelt = any(_plain(name) == _plain(word) or (len(name) > 64 and name.startswith(word)) for name in names)
        return () if respelt else get_close_matches(word, names, cutoff=0.75)

    def _meant_of_telemetry(self, named: Named | None, word: str) -> Collection[str]:
        """A later release may have more names, so only a near miss of a known one is a slip."""
        known = set(TELEMETRY_NAMES[named])
        if named == "span":
            known |= {f"execute_tool {name}" for name in self._tool_names}
            known |= {f"{operation} {name}" for operation in ("invoke_agent", "node") for name in self.members}
            operation, _, subject = word.partition(" ")
            if operation in WITH_A_SUBJECT and subject in self._written:
                return ()
        if word in known or (named == "attribute" and word in self._written):
            return ()
        # Attributes share long prefixes, so two real ones can be much alike.
        return get_close_matches(word, known, cutoff=0.93 if named == "attribute" else 0.75)

    @cached_property
    def _use_ids(self) -> set[str]:
        return {use.id for part, _, _ in agents_of(self._fixture) for turn in part.model for use in turn.tool_uses}

    @cached_property
    def _tool_names(self) -> set[str]:
        names = set()
        for part, _, _ in agents_of(self._fixture):
            names |= {use.name for turn in part.model for use in turn.tool_uses} | {tool.name for tool in part.tools}
            for server in part.agent.mcp.servers if part.agent.mcp else ():
                prefixes = ["", *(f"{prefix}_" for prefix in (server.client.prefix, server.name) if prefix)]
                names |= {prefix + tool.name for prefix in prefixes for tool in server.tools}
        return names

    def supplies(self, named: Named | None, word: str) -> bool:
        """Whether the fixture itself feeds the SDK this odd word, which may then come out again."""
        parts = [part for part, _, _ in agents_of(self._fixture)]
        if named in ("ending", "stopReason"):
            return any(word == camel_case(turn.stop_reason or "") for part in parts for turn in part.model)
        given = [
            *([step.prompt, step.restart] for step in self._fixture.steps if not isinstance(step.prompt, str)),
            *(part.agent.messages for part in parts),
            *(action.set for part in parts for hook in part.hooks for action in hook.do),
            *(action.return_ for part in parts for tool in part.tools for action in tool.do),
        ]
        return named is None and word in _texts(given)

    @cached_property
    def _written(self) -> set[str]:
        data = to_builtins(self._fixture)
        return set(_texts({**data, "steps": [{**step, "expect": None} for step in data["steps"]]}))


def _plain(name: str) -> str:
    return re.sub(r"\W", "_", name)


def _texts(value: Any) -> Iterator[str]:
    """Every key and every text in a value."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from _texts(item)
    elif hasattr(value, "__struct_fields__"):
        yield from _texts(to_builtins(value))
