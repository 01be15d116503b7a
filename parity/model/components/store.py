"""The words and channels of `store`."""

from typing import Annotated, Any, Literal, TypedDict

from msgspec import UNSET, Meta, UnsetType

from parity.model.user_input import UserInput
from parity.model.words import JsonObject


class Damage(UserInput):
    """What befalls one of the session's files once the step `after` has ended."""

    does: Literal["link", "remove", "block", "copy", "write", "set", "mend"]
    after: Annotated[int, Meta(ge=0)] = 0
    file: Literal["state", "message", "messages", "snapshot"] = "state"
    key: str | UnsetType = UNSET
    nested: Literal[True] | UnsetType = UNSET
    value: Any = UNSET


class RepositoryCall(UserInput):
    """A call of Python's `file` session, which is a repository too, once the step `after` has ended."""

    op: Literal["createSession", "readAgent", "readMessage", "listMessages", "redactLatest"]
    after: Annotated[int, Meta(ge=0)] = 0
    id: int | str | UnsetType = UNSET
    limit: int | UnsetType = UNSET
    offset: int | UnsetType = UNSET
    message: JsonObject | UnsetType = UNSET


class Store(UserInput):
    """Where and how the agent's or team's `session` is kept."""

    id: str | UnsetType = UNSET
    own_id: str | UnsetType = UNSET
    storage: Literal["deprecated", "namespaced", "agent", "shared", "none", "slow", "own"] | UnsetType = UNSET
    trigger_throws: Literal[True] | UnsetType = UNSET
    open_folder: Literal[True] | UnsetType = UNSET
    new_folder: Literal[True] | UnsetType = UNSET
    same_manager: Literal[True] | UnsetType = UNSET
    detached: Literal[True] | UnsetType = UNSET
    modes: Literal[True] | UnsetType = UNSET
    files: Literal[True] | UnsetType = UNSET
    damage: list[Damage] = []
    repository: list[RepositoryCall] = []


class Modes(TypedDict):
    files: list[str]
    folders: list[str]


class RepositoryResult(TypedDict, total=False):
    value: Any
    failed: str


class StoreChannels(TypedDict, total=False):
    storeModes: Modes
    storeWrites: list[int]
    storageCalls: list[str]
    storeFiles: list[str]
    storeResults: list[RepositoryResult]
