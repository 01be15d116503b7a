"""The words for replacing an agent with one that is restored."""

from typing import Any, Literal

from msgspec import UNSET, UnsetType, field

from parity.model.user_input import UserInput


class Edit(UserInput):
    """A JSON Patch operation on the interrupt state that the SDK saved, through a neutral pointer."""

    op: Literal["add", "remove", "replace"]
    path: str
    value: Any = UNSET


class Restart(UserInput):
    """Replaces the agent with a new one, restored from what the old one saved: `in` the other SDK, if it says so."""

    from_: Literal["session", "snapshot"] = field(name="from")
    in_: Literal["other"] | UnsetType = field(default=UNSET, name="in")
    edit: list[Edit] = []
    layout: Literal["legacy"] | UnsetType = UNSET
    without: list[str] | UnsetType = UNSET  # members of the team, or settings of the agent
    seeded: Literal[True] | UnsetType = UNSET
