"""The words for what a user does to an agent between invocations."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType

from parity.model.model_calls import ModelCall
from parity.model.part_words import Mistake, PartUse
from parity.model.tool_words import ToolOperation
from parity.model.user_input import UserInput
from parity.model.words import Cancel, JsonObject

# The first immutable snapshot is 1. Text is passed on as an id.
SnapshotId = Annotated[int, Meta(ge=1)] | str


class Listing(UserInput):
    limit: int | UnsetType = UNSET
    start_after: SnapshotId | UnsetType = UNSET


class Fields(UserInput):
    """What a snapshot holds, by TypeScript's names."""

    preset: str | UnsetType = UNSET
    include: list[str] | UnsetType = UNSET
    exclude: list[str] | UnsetType = UNSET


class Header(UserInput):
    """What to write over a snapshot's own header."""

    schema_version: str | UnsetType = UNSET
    scope: str | UnsetType = UNSET


class Extraction(UserInput):
    """A call of Python's deprecated `structured_output`, which asks the model's own method of that name."""

    output: JsonObject  # a Schema
    prompt: str | UnsetType = UNSET
    blocking: Literal[True] | UnsetType = UNSET


Reading = Literal[
    "isInvoking",
    "isCancelled",
    "stateKeys",
    "historyTokens",
    "contextSize",
    "projectedContextSize",
    "requestUsage",
    "modelsUsed",
]


class Operation(ToolOperation):
    """One call of the agent, its tool registry or its session manager."""

    call_model: ModelCall | UnsetType = UNSET
    set_state: JsonObject | UnsetType = UNSET
    cancel_agent: Literal[True] | Cancel | UnsetType = UNSET
    read: Reading | UnsetType = UNSET
    set_executor: Literal["sequential", "concurrent"] | UnsetType = UNSET
    structured_output: Extraction | UnsetType = UNSET
    shutdown: Literal["sync", "async", "with", "asyncWith"] | UnsetType = UNSET
    add_tool: str | UnsetType = UNSET
    replace_tool: str | UnsetType = UNSET
    remove_tool: str | UnsetType = UNSET
    take_snapshot: Fields | UnsetType = UNSET
    load_snapshot: Header | UnsetType = UNSET
    save_snapshot: Literal["latest", "immutable"] | UnsetType = UNSET
    list_snapshots: Listing | UnsetType = UNSET
    restore_snapshot: SnapshotId | UnsetType = UNSET
    delete_session: Literal[True] | UnsetType = UNSET
    mistake: Mistake | UnsetType = UNSET
    use_part: PartUse | UnsetType = UNSET
    team_state: Literal["save", "load"] | UnsetType = UNSET
    cut_session: Literal[True] | UnsetType = UNSET
