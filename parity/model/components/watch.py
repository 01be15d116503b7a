"""The words and channels of `watch`."""

from typing import Annotated, TypedDict

from msgspec import UNSET, Meta, UnsetType

from parity.model.user_input import UserInput


class Watch(UserInput):
    """Looks at what a user can read of the agent or team while it works, and at its session's files."""

    lasted_ms: Annotated[int, Meta(ge=1)] | UnsetType = UNSET


class Lasted(TypedDict):
    team: bool
    nodes: dict[str, bool]


class WatchChannels(TypedDict, total=False):
    lasted: Lasted
