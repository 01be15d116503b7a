"""The words and channels of `goal`."""

from typing import Any, Literal, TypedDict

from msgspec import UNSET, UnsetType

from parity.model.components._callbacks import Replies
from parity.model.user_input import UserInput
from parity.model.words import JsonObject


class Goal(UserInput):
    """`GoalLoop`, with a `validator` of the user's own, or with a `text` that a model judges."""

    max_attempts: int
    validator: Replies[bool | JsonObject] | UnsetType = UNSET
    text: str | UnsetType = UNSET
    judge: Replies[JsonObject | str] | UnsetType = UNSET
    system: str | UnsetType = UNSET
    timeout_ms: int | UnsetType = UNSET
    preserve_context: bool | UnsetType = UNSET
    resume_prefix: str | UnsetType = UNSET
    twice: Literal[True] | UnsetType = UNSET


class GoalCall(TypedDict, total=False):
    on: Literal["validator", "judge"]
    reply: str
    system: str
    prompt: str
    messages: list[dict[str, Any]]  # all that a judge got, if that is more than its prompt


class GoalAttempt(TypedDict, total=False):
    attempt: int
    passed: bool
    feedback: str | None


class GoalResult(TypedDict, total=False):
    passed: bool
    stopReason: Literal["satisfied", "maxAttempts", "timeout", "limit"]
    attempts: list[GoalAttempt]


class GoalChannels(TypedDict, total=False):
    goalCalls: list[GoalCall]
    goalResult: GoalResult | None


CALLS = "goalCalls"
