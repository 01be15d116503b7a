"""Which words go together where a fixture has several agents. A word that would do nothing is an error."""

from collections.abc import Collection, Iterable, Iterator

from msgspec import UNSET, Struct, structs, to_builtins

from parity.common.components import components_of, provided
from parity.common.errors import suggest
from parity.model.agents import AgentOrTeam, agents_of, is_team
from parity.model.components import FOR_TEAMS
from parity.model.fixture import Fixture, Member
from parity.model.fixture_teams import Graph, Team
from parity.model.restart import Restart
from parity.suite.document import Document, Place

NODE_POINTS = ("beforeNodeCall", "afterNodeCall")
TEAM_POINTS = ("beforeInvocation", "afterInvocation", *NODE_POINTS)
_AGENT_TOOL_KEYS = ("agent", "preserveContext", "delegate", "bare")
_OWN_TOOL_KEYS = (
    *("name", "description", "parameters", "do", "raw", "sync", "module", "plugin", "later"),
    *("style", "docstring", "mistake", "file", "cleanup"),
)
_LEFT_OUT_ON_RESTART = ("window", "summarize", "keepAll", "context")
_TEAM_SETTINGS = ("session", "sameId", "sessionOptions", "provider", "providerOptions", *FOR_TEAMS)
_TEAM_STEP_KEYS = (
    *("prompt", "resume", "restart", "do", "stream", "expect"),
    *("limits", "signal", "leaveAt", "invocationState", "blocking", "native"),
)


def check_teams(document: Document, fixture: Fixture) -> None:
    names: set[str] = set()
    for part, place, parent in agents_of(fixture):
        if isinstance(part, Member):
            if part.name in names:
                raise document.error((*place, "name"), f"'{part.name}' names two agents", "Give each its own name.")
            names.add(part.name)
        if is_team(part):
            _check_team(document, part, place)
        else:
            _check_agent(document, part, place, in_swarm=parent is not None and parent.swarm is not UNSET)
    for index, step in enumerate(fixture.steps if is_team(fixture) else ()):
        only(document, step, _TEAM_STEP_KEYS, ("steps", index), "a team")
        for position, operation in enumerate(step.do or ()):
            only(document, operation, ("teamState",), ("steps", index, "do", position), "a team")
        restart = step.restart and structs.replace(step.restart, in_=UNSET, without=UNSET)
        if restart and to_builtins(restart) != {"from": "session"}:
            raise document.error(("steps", index, "restart"), "does not apply to a team", 'Write {"from": "session"}.')
    for index, step in enumerate(fixture.steps):
        if step.restart is not UNSET:
            _check_left_out(document, step.restart, fixture, ("steps", index, "restart", "without"))


def _check_left_out(document: Document, restart: Restart, fixture: Fixture, place: Place) -> None:
    if is_team(fixture):
        _check_members(document, restart.without or (), fixture, place)
        return
    given = [word for word in _LEFT_OUT_ON_RESTART if word in to_builtins(fixture.agent)]
    for word in restart.without or ():
        if word not in given:
            mend = f"Name one of these that the agent has: {', '.join(_LEFT_OUT_ON_RESTART)}."
            raise document.error(place, f"'{word}' cannot be left out", mend)


def _check_members(document: Document, given: Iterable[str], team: AgentOrTeam, place: Place) -> None:
    names = [member.name for member in team.agents]
    for name in given:
        if name not in names:
            raise document.error(place, f"'{name}' is not a member", suggest(name, names))


def _check_nodes(document: Document, settings: Team, team: AgentOrTeam, place: Place) -> None:
    words = to_builtins(settings)
    for word in ("nodes", "timeouts", "custom"):
        _check_members(document, words.get(word, ()), team, (*place, word))
    plain = {member.name for member in team.agents if not is_team(member)}
    for word in ("timeouts", "custom"):
        if not plain.issuperset(words.get(word, ())):
            raise document.error((*place, word), "does not apply to a member that is a team", "Name single agents.")
        if idle := [name for name in words.get(word, ()) if name not in words.get("nodes", plain)]:
            raise document.error((*place, word), f"'{idle[0]}' is not given to the SDK", 'Add it to "nodes".')
    if "custom" in words and any(step.get("stream") or "leaveAt" in step for step in document.data["steps"]):
        raise document.error((*place, "custom"), "such a node streams nothing", 'Remove "stream" and "leaveAt".')
    for index, edge in enumerate(settings.edges if isinstance(settings, Graph) else ()):
        if edge.when is not UNSET and edge.when_state is not UNSET:
            raise document.error((*place, "edges", index), "has two conditions", "Keep one.")


def only(document: Document, record: Struct, keys: Collection[str], place: Place, owner: str) -> None:
    for key in to_builtins(record):
        if key not in keys and key != "unreached":
            raise document.error((*place, key), f"does not apply to {owner}", f"Use only: {', '.join(keys)}.")


def named_by_components(part: AgentOrTeam, what: str) -> Iterator[str]:
    for name, settings in components_of(part.agent).items():
        if names := provided("suite", name, what):
            yield from names(settings)


def _check_team(document: Document, team: AgentOrTeam, place: Place) -> None:
    if team.graph is not UNSET and team.swarm is not UNSET:
        raise document.error(place, "has both graph and swarm", "Make one a member of the other.")
    if team.tools or team.model:
        key = "tools" if team.tools else "model"
        raise document.error((*place, key), "does not apply to a team", 'Move it to one of the "agents".')
    only(document, team.agent, _TEAM_SETTINGS, (*place, "agent"), "a team")
    if team.graph is not UNSET:
        _check_nodes(document, team.graph, team, (*place, "graph"))
    if team.swarm is not UNSET:
        _check_nodes(document, team.swarm, team, (*place, "swarm"))
        if team.swarm.start is not UNSET:
            _check_members(document, [team.swarm.start], team, (*place, "swarm", "start"))
    for index, hook in enumerate(team.hooks):
        at = (*place, "hooks", index)
        if hook.on not in TEAM_POINTS:
            mend = f'Use one of {", ".join(TEAM_POINTS)}, or move the hook to one of the "agents".'
            raise document.error((*at, "on"), f"a team has no {hook.on}", mend)
        only(
            document,
            hook,
            ("on", "do", "plugin", *(["node"] if hook.on in NODE_POINTS else [])),
            at,
            f"a team's {hook.on}",
        )
        if hook.node is not UNSET:
            _check_members(document, [hook.node], team, (*at, "node"))
        words = ("calls", "throw", *(["interrupt", "cancel"] if hook.on == "beforeNodeCall" else []))
        for position, action in enumerate(hook.do):
            only(document, action, words, (*at, "do", position), f"a team's {hook.on}")


def _check_agent(document: Document, part: AgentOrTeam, place: Place, *, in_swarm: bool) -> None:
    names = [member.name for member in part.agents]
    for index, tool in enumerate(part.tools):
        at = (*place, "tools", index)
        if tool.agent is UNSET:
            only(document, tool, _OWN_TOOL_KEYS, at, "a tool without an agent")
        elif tool.agent in names:
            only(document, tool, ("name", "description", "later", *_AGENT_TOOL_KEYS), at, "an agent as a tool")
        else:
            raise document.error((*at, "agent"), f"'{tool.agent}' is not in \"agents\"", suggest(tool.agent, names))
    used = {*(tool.agent for tool in part.tools), *named_by_components(part, "members")}
    if part.agent.summarize is not UNSET and part.agent.summarize.by is not UNSET:
        _check_members(document, [part.agent.summarize.by], part, (*place, "agent", "summarize", "by"))
        used.add(part.agent.summarize.by)
    for index, name in enumerate(names):
        if name not in used or is_team(part.agents[index]):
            mend = f'Add a "graph" or a "swarm", or for a single agent the tool {{"name": "ask", "agent": "{name}"}}.'
            raise document.error((*place, "agents", index), f"nothing can run '{name}'", mend)
    for index, hook in enumerate(part.hooks):
        if hook.on in NODE_POINTS or hook.node is not UNSET:
            raise document.error((*place, "hooks", index), "only a team has nodes", 'Put it beside "graph" or "swarm".')
    for index, turn in enumerate(part.model):
        if turn.handoff is not UNSET and not in_swarm:
            mend = "Give it to a member of a swarm."
            raise document.error((*place, "model", index, "handoff"), "there is no swarm to hand off in", mend)
