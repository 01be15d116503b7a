"""The words and channels of `context`: the context manager, the offloader, and the storage behind them."""

from typing import Annotated, Any, Literal, TypedDict

from msgspec import UNSET, Meta, UnsetType, field

from parity.model.user_input import UserInput

Share = Annotated[str, Meta(pattern=r"^\d+(\.\d+)?%$")]
Target = Literal["*", "toolResults", "toolResultErrors", "assistantText", "userText", "media"]
StorageOp = Literal["write", "read", "delete", "list", "search", "link"]
LATEST_REFERENCE = "<latest>"
REWRITES = ("placeholder-marks", "dropped-size")


class OffloadConditions(UserInput):
    """Each is a count, or a share such as "80%"."""

    context_utilization: int | Share | UnsetType = UNSET
    block_threshold: int | Share | UnsetType = UNSET
    preserve_recent: int | Share | UnsetType = UNSET


class OffloadStrategy(UserInput):
    """`Offload.<method>(target, config).when(conditions)`. `model` names the member whose model summarises."""

    method: Literal["truncate", "summarize", "drop"]
    target: Target | list[str]
    when: OffloadConditions | UnsetType = UNSET
    preview_tokens: int | UnsetType = UNSET
    preview: Literal["head", "tail", "headTail"] | UnsetType = UNSET
    system_prompt: str | UnsetType = UNSET
    model: str | UnsetType = UNSET


class ContextPipeline(UserInput):
    """A context manager's configuration. A strategy that is text is the name of a preset."""

    strategies: list[OffloadStrategy | str] | UnsetType = UNSET
    archive: Literal[False] | UnsetType = UNSET
    retrieval_tool: Literal[False] | UnsetType = UNSET
    instance: Literal[True] | UnsetType = UNSET


class Offloader(UserInput):
    """The ContextOffloader plugin."""

    max_result_tokens: int | UnsetType = UNSET
    preview_tokens: int | UnsetType = UNSET
    include_retrieval_tool: bool | UnsetType = UNSET
    evict_after_cycles: int | UnsetType | None = UNSET
    legacy_storage: Literal["memory", "file"] | UnsetType = UNSET


class StorageCall(UserInput):
    """A call of the storage's own, made after a step. `key` is also a list's prefix and a search's query."""

    op: StorageOp
    key: str = ""
    text: str | UnsetType = UNSET
    namespace: list[str] = []
    sandboxed: Literal[True] | UnsetType = UNSET
    after: Annotated[int, Meta(ge=0)] = 0


class ContextStorage(UserInput):
    """InMemoryStorage or LocalFileStorage. It outlives a restart."""

    kind: Literal["memory", "file"]
    for_: Literal["agent", "archive", "offloader"] | UnsetType = field(default=UNSET, name="for")
    namespace: str | UnsetType = UNSET
    keyword_search: Literal[True] | UnsetType = UNSET
    calls: list[StorageCall] = []


class Context(UserInput):
    """How the agent keeps its conversation within the model's window."""

    manager: str | Literal[False] | ContextPipeline | UnsetType = UNSET
    offloader: Offloader | UnsetType = UNSET
    storage: ContextStorage | UnsetType = UNSET
    window_limit: Annotated[int, Meta(ge=1)] | UnsetType = UNSET


class StorageResult(TypedDict, total=False):
    op: StorageOp
    key: str
    value: Any
    failed: bool  # it raised a StorageError


class ContextChannels(TypedDict, total=False):
    storageResults: list[StorageResult]
