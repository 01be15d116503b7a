"""Words that several parts of the fixture language share."""

from typing import Any, Literal

from msgspec import UNSET, UnsetType

from parity.model.user_input import UserInput

JsonObject = dict[str, Any]
ThrownKind = Literal["value", "runtime", "assertion", "abort"]
ErrorKind = Literal[
    ThrownKind,
    "concurrency",
    "maxTokens",
    "overflow",
    "session",
    "structuredOutput",
    "throttled",
    "validation",
    "crash",
    "other",
]
JsonType = Literal["string", "integer", "number", "boolean", "array", "object", "null"]
HookPoint = Literal[
    "initialized",
    "beforeInvocation",
    "afterInvocation",
    "beforeModelCall",
    "afterModelCall",
    "beforeTools",
    "afterTools",
    "beforeToolCall",
    "afterToolCall",
    "messageAdded",
    "aroundModelCall",
    "aroundToolCall",
    "beforeNodeCall",
    "afterNodeCall",
]


class Scripted(UserInput, kw_only=True):
    """Something that an SDK is to come to. With `unreached`, it is no mistake if neither does."""

    unreached: bool = False


class Throw(UserInput):
    """Raises an error of the fixture's own."""

    kind: ThrownKind = "runtime"
    message: str = "boom"


class Cancel(UserInput):
    """The options of Python's `Agent.cancel`."""

    message: str | UnsetType = UNSET
    after_current_tools: bool | UnsetType = UNSET
    cancel_background_tasks: bool | UnsetType = UNSET
