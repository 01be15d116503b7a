"""The words for a team: a graph or a swarm, whose nodes are the `agents` listed beside it."""

from typing import Any, Literal

from msgspec import UNSET, UnsetType, field

from parity.model.user_input import UserInput


class Edge(UserInput):
    """Followed always, or only `when` its source's latest reply holds that text, or `whenState` is true of a key."""

    from_: str = field(name="from")
    to: str
    when: str | UnsetType = UNSET
    when_state: str | UnsetType = UNSET


class Team(UserInput):
    """How the members are handed to a graph or a swarm."""

    nodes: list[str] | UnsetType = UNSET
    form: Literal["objects", "configs", "unnamed"] | UnsetType = UNSET
    timeouts: dict[str, int] | UnsetType = UNSET
    max_steps: int | UnsetType | None = UNSET


class Graph(Team):
    edges: list[Edge] = []
    start: list[str] | UnsetType = UNSET
    max_concurrency: int | UnsetType = UNSET
    custom: list[str] | UnsetType = UNSET
    revisit: Literal["forget", "remember"] | UnsetType = UNSET
    options: dict[str, Any] | UnsetType = UNSET


class Repetition(UserInput):
    """Stops a swarm whose last `window` turns were taken by fewer than `minAgents` members."""

    window: int
    min_agents: int


class Swarm(Team):
    start: str | UnsetType = UNSET
    max_handoffs: int | UnsetType = UNSET
    repetition: Repetition | UnsetType = UNSET
    options: dict[str, Any] | UnsetType = UNSET
