"""The words and channels of `steering`."""

from typing import Any, Literal, TypedDict

from msgspec import UNSET, UnsetType

from parity.model.components._callbacks import Replies
from parity.model.components.interventions import OnError
from parity.model.content import StopReason, ToolName, ToolUseId
from parity.model.user_input import UserInput
from parity.model.words import JsonObject


class Steer(UserInput):
    """What a steering handler returns from one call, or does in its place."""

    proceed: Literal[True] | UnsetType = UNSET
    guide: str | UnsetType = UNSET
    confirm: str | UnsetType = UNSET
    throw: str | UnsetType = UNSET


class Steering(UserInput):
    """A steering handler of the user's own or, with `system`, the one that asks a model."""

    name: str
    on_error: OnError | UnsetType = UNSET
    ledger: bool | UnsetType = UNSET
    before_tool_call: Replies[Steer] | UnsetType = UNSET
    after_model_call: Replies[Steer] | UnsetType = UNSET
    system: str | UnsetType = UNSET
    judge: Replies[JsonObject | str] | UnsetType = UNSET


class LedgerEntry(TypedDict, total=False):
    id: ToolUseId
    name: ToolName
    input: Any
    status: Literal["pending", "success", "error"]
    result: Any
    error: str | None


class SteeringCall(TypedDict, total=False):
    of: str
    on: Literal["beforeToolCall", "afterModelCall", "judge"]
    name: ToolName
    input: Any
    stopReason: StopReason
    ledger: list[LedgerEntry]
    system: str
    prompt: str
    messages: list[dict[str, Any]]  # all that a judge got, if that is more than its prompt


class SteeringChannels(TypedDict, total=False):
    steeringCalls: list[SteeringCall]


CALLS = "steeringCalls"
