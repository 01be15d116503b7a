"""The words and channels of `interventions`."""

from typing import Any, Literal, TypedDict

from msgspec import UNSET, UnsetType

from parity.model.components._callbacks import Replies, Throws
from parity.model.content import ToolName
from parity.model.user_input import UserInput
from parity.model.words import JsonObject

OnError = Literal["throw", "proceed", "deny"]
POINTS = ("beforeInvocation", "beforeModelCall", "afterModelCall", "beforeToolCall", "afterToolCall")
HITL_NAME = "strands:human-in-the-loop"


class Confirmation(UserInput):
    """Pauses with the `prompt`, unless `response` answers it. With `accepts`, only that answer approves."""

    prompt: str
    response: Any = UNSET
    accepts: str | UnsetType = UNSET


class Transformation(UserInput):
    """Changes the tool's `input`, the `text` of its result or the agent's `state`; or fails."""

    input: JsonObject | UnsetType = UNSET
    text: str | UnsetType = UNSET
    state: JsonObject | UnsetType = UNSET
    throw: str | UnsetType = UNSET


class Decision(UserInput):
    """What a handler returns from one call, or does in its place."""

    proceed: Literal[True] | UnsetType = UNSET
    deny: str | UnsetType = UNSET
    guide: str | UnsetType = UNSET
    confirm: Confirmation | UnsetType = UNSET
    transform: Transformation | UnsetType = UNSET
    interrupt: str | UnsetType = UNSET
    throw: str | UnsetType = UNSET


class InterventionHandler(UserInput):
    """A handler of the user's own, which overrides only the methods that it has decisions for."""

    name: str
    on_error: OnError | UnsetType = UNSET
    sync: Literal[True] | UnsetType = UNSET
    awaitable: Literal[True] | UnsetType = UNSET
    before_invocation: Replies[Decision] | UnsetType = UNSET
    before_model_call: Replies[Decision] | UnsetType = UNSET
    after_model_call: Replies[Decision] | UnsetType = UNSET
    before_tool_call: Replies[Decision] | UnsetType = UNSET
    after_tool_call: Replies[Decision] | UnsetType = UNSET


class RiskModel(UserInput):
    """The built-in classifier. Without a `judge` it asks the agent's model."""

    system: str | UnsetType = UNSET
    judge: Replies[JsonObject | str] | UnsetType = UNSET


class Hitl(UserInput):
    """`HumanInTheLoop`."""

    allowed_tools: list[str] | UnsetType = UNSET
    enable_trust: bool | UnsetType = UNSET
    accepts: str | UnsetType = UNSET
    trusts: str | UnsetType = UNSET
    ask: Replies[bool | str | Throws | None] | UnsetType = UNSET
    classifier: Replies[Any] | UnsetType = UNSET
    llm: RiskModel | UnsetType = UNSET


class CedarChange(UserInput):
    """What is done to the handler once the first invocation has ended."""

    policies: str | UnsetType = UNSET
    reset_counts: Literal[True] | UnsetType = UNSET


class Cedar(UserInput):
    """`CedarAuthorization`. With `files`, its policies, entities and schema are read from the scenario's folder."""

    policies: str
    entities: list[JsonObject] | UnsetType = UNSET
    schema: str | UnsetType = UNSET
    tools: list[JsonObject] | UnsetType = UNSET
    namespace: str | UnsetType = UNSET
    principal: JsonObject | UnsetType = UNSET
    principal_resolver: Replies[JsonObject | None] | UnsetType = UNSET
    context_enricher: Replies[JsonObject] | UnsetType = UNSET
    on_error: OnError | UnsetType = UNSET
    files: Literal[True] | UnsetType = UNSET
    later: CedarChange | UnsetType = UNSET


class Interventions(UserInput):
    """The agent's intervention handlers, in this order. `cedarOf` shares the handler of one of `agents`."""

    handlers: list[InterventionHandler] = []
    cedar: Cedar | UnsetType = UNSET
    cedar_of: str | UnsetType = UNSET
    hitl: Hitl | UnsetType = UNSET


class InterventionCall(TypedDict, total=False):
    of: str
    on: Literal[
        "beforeInvocation",
        "beforeModelCall",
        "afterModelCall",
        "beforeToolCall",
        "afterToolCall",
        "ask",
        "classifier",
        "judge",
        "principalResolver",
        "contextEnricher",
    ]
    name: ToolName
    input: Any
    system: str
    prompt: str
    messages: list[dict[str, Any]]  # all that a judge got, if that is more than its prompt


class InterventionsChannels(TypedDict, total=False):
    interventionCalls: list[InterventionCall]


CALLS = "interventionCalls"
