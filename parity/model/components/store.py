"""The words and channels of `store`."""

from typing import Annotated, Any, Literal, TypedDict

from msgspec import UNSET, Meta, UnsetType

from parity.model.user_input import UserInput


class Damage(UserInput):
    """What befalls one of the session's files once the step `after` has ended."""

    does: Literal["link", "remove", "block", "copy", "write", "set", "mend"]
    after: Annotated[int, Meta(ge=0)] = 0
    file: Literal["state", "message", "snapshot"] = "state"
    key: str | UnsetType = UNSET
    nested: Literal[True] | UnsetType = UNSET
    value: Any = UNSET


class Store(UserInput):
    """Where and how the agent's or team's `session` is kept."""

    id: str | UnsetType = UNSET
    own_id: str | UnsetType = UNSET
    storage: Literal["deprecated", "namespaced", "agent", "none", "slow"] | UnsetType = UNSET
    trigger_throws: Literal[True] | UnsetType = UNSET
    open_folder: Literal[True] | UnsetType = UNSET
    modes: Literal[True] | UnsetType = UNSET
    damage: list[Damage] = []


class Modes(TypedDict):
    files: list[str]
    folders: list[str]


class StoreChannels(TypedDict, total=False):
    storeModes: Modes
    storeWrites: list[int]
