"""What one SDK did in one scenario, in the form that both share.

Typed dictionaries, so that the same value can be checked, diffed and matched as JSON. What the runner builds has an
exact type. What it only copies from the SDK is `Any`, since a fault or a fixture's edit can put anything there, and
names under `usually` the type that it has when all is well. Text that a fixture chooses says under `names` what it
stands for. An `expect` is checked against both.
"""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, NotRequired, Required, TypedDict, overload

from parity.model.components import COMPONENT_OF, WITH_ERRORS, ComponentChannels
from parity.model.content import (
    AgentStop,
    AnyBlocks,
    AnyMessage,
    AnyResult,
    Block,
    Error,
    MemberName,
    Message,
    NodeName,
    Status,
    StopReason,
    TeamStatus,
    Text,
    ToolName,
    ToolResult,
    ToolUseId,
    names,
    usually,
)
from parity.model.pointers import child
from parity.model.words import HookPoint

Json = dict[str, Any]
View = Json  # an outcome as it is diffed, after normalisations and rewrites
THROWN_KINDS = ("value", "runtime", "assertion", "abort")


class HookEvent(TypedDict, total=False):
    on: Required[Annotated[HookPoint, names("hook")]]
    toolUseId: ToolUseId
    name: ToolName
    input: Any
    reasoningSignature: Text
    tool: Annotated[Any, usually(str | None, "The name of the tool that was selected, or null."), names("anyTool")]
    toolResult: AnyResult
    error: Error | None
    stopReason: StopReason
    role: Annotated[Any, usually(Literal["user", "assistant"], "The role of the message.")]
    blocks: list[str]
    content: AnyBlocks
    node: NodeName
    answers: list[Any]


_TOOL_CALL = ("beforeToolCall", "afterToolCall")
# The keys of a hook event that only some events have.
SEEN_ON: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("toolUseId", "name", "input", "reasoningSignature"), (*_TOOL_CALL, "aroundToolCall")),
    "role": ("beforeTools", "afterTools", "messageAdded"),
    "blocks": ("beforeTools", "messageAdded"),
    "tool": _TOOL_CALL,
    "toolResult": ("afterToolCall",),
    "error": ("afterToolCall", "afterModelCall"),
    "stopReason": ("afterModelCall",),
    "content": ("afterTools",),
    "node": ("beforeNodeCall", "afterNodeCall"),
}


class ToolSpec(TypedDict, total=False):
    name: ToolName
    description: Text
    inputSchema: Required[Json]
    outputSchema: Json


class ToolChoice(TypedDict, total=False):
    auto: Json
    any: Json
    tool: Json


class ModelCall(TypedDict, total=False):
    messages: Required[list[AnyMessage]]
    tools: Required[list[ToolSpec]]
    system: Annotated[Any, usually(str | list[Block] | None, "The system prompt, or null.")]
    systemAlso: Any  # Python's other argument for the system prompt, if it says something else
    toolChoice: Annotated[Any, usually(ToolChoice | None, "The tool that the model must use, or null.")]
    unscripted: bool


class Invoked(TypedDict, total=False):
    stopReason: StopReason
    error: Error


class ToolRun(TypedDict, total=False):
    id: ToolUseId
    name: Annotated[Text, names("tool")]
    input: Any
    answers: list[Any]
    invoked: Invoked


class Interrupt(TypedDict, total=False):
    name: Annotated[Text, names("interrupt")]
    reason: Any
    toolUseId: Annotated[Any, usually(str | None, "The tool use that raised it, or null."), names("toolUse")]


class Pending(TypedDict, total=False):
    activated: Annotated[Any, usually(bool, "Whether the agent is paused.")]
    message: Annotated[Any, usually(Message | None, "The tool-use message that it is paused on.")]
    results: Annotated[Any, usually(dict[ToolUseId, ToolResult], "The finished results, by tool use id.")]
    unreadable: Any


Count = Annotated[Any, usually(int, "A whole number.")]


class Usage(TypedDict, total=False):
    inputTokens: Count
    outputTokens: Count
    totalTokens: Count
    cacheReadInputTokens: Count
    cacheWriteInputTokens: Count


class Node(TypedDict, total=False):
    status: Status
    content: AnyBlocks
    error: Error


class Checkpoint(TypedDict):
    position: Annotated[str, usually(Literal["afterModel", "afterTools"], "Where in the cycle it was taken.")]
    cycleIndex: int


class Delay(TypedDict):
    attempt: int
    lastMs: float | None
    ms: float


class ToolMetrics(TypedDict, total=False):
    calls: Count
    errors: Count


class InvocationMetrics(TypedDict, total=False):
    cycles: Count
    usage: Usage


class Metrics(TypedDict, total=False):
    cycles: Count
    latencyMs: Count
    tools: dict[Annotated[str, names("anyTool")], ToolMetrics]
    latest: InvocationMetrics | None


Streamed = TypedDict(
    "Streamed",
    {
        "text": Text,
        "reasoning": Text,
        "toolInput": Text,
        "toolProgress": Any,
        "message": AnyMessage,
        "stopReason": Annotated[StopReason, usually(AgentStop | TeamStatus, "A stop reason, or a team's status.")],
        "agent": MemberName,
        "nodeStart": MemberName,
        "nodeStop": MemberName,
        "nodeCancel": MemberName,
        "reason": Text,
        "status": Status,
        "from": list[MemberName],
        "to": list[MemberName],
    },
    total=False,
)


class TokenCount(TypedDict, total=False):
    tokens: Count
    request: Json  # if the provider was asked


class AgentStep(ComponentChannels):
    """What one agent did in a step."""

    toolRuns: list[ToolRun]
    hookEvents: list[HookEvent]
    modelCalls: list[ModelCall]
    history: list[AnyMessage] | None
    stored: list[AnyMessage] | None
    state: Json | None
    pending: Pending | None
    requests: NotRequired[list[Json]]
    tokenCounts: NotRequired[list[TokenCount]]
    backoffs: NotRequired[list[Delay]]
    hookMessages: NotRequired[list[AnyMessage]]  # the whole message of each event that has `blocks`


class Step(AgentStep):
    """What the fixture's own agent or team did in a step, with each member's part under `agents`."""

    interrupts: list[Interrupt]
    usage: Usage | None
    warnings: list[Text]
    error: NotRequired[Error]
    stopReason: NotRequired[Annotated[StopReason, names("ending")]]
    nodes: NotRequired[dict[NodeName, Node]]
    agents: NotRequired[dict[MemberName, AgentStep]]
    reply: NotRequired[AnyMessage]
    output: NotRequired[Any]
    toolResult: NotRequired[AnyResult]
    checkpoint: NotRequired[Checkpoint]
    stream: NotRequired[list[Streamed]]
    metrics: NotRequired[Metrics]
    saved: NotRequired[dict[str, Json]]  # before a handover, each file that is handed over
    returned: NotRequired[list[Any]]
    native: NotRequired[list[Json]]
    polluted: NotRequired[list[str]]
    otherRequests: NotRequired[list[str]]  # which nothing in the fixture answers
    leftRunning: NotRequired[list[str]]  # on the last step
    deprecations: NotRequired[list[str]]
    loggedAs: NotRequired[list[str]]
    propertyOrder: NotRequired[dict[str, str]]  # by tool, of those that the fixture did not write


class Outcome(TypedDict):
    """What one SDK did in one scenario."""

    steps: list[Step]
    setupError: NotRequired[Error]
    provider: NotRequired[str]
    modelId: NotRequired[str]  # if the fixture names one
    places: NotRequired[dict[str, str]]  # by an error's path, the SDK's file and line that it came from


# In the order in which differences are reported.
CHANNELS = (
    *("error", "stopReason", "nodes", "agents", "interrupts", "toolRuns", "hookEvents", "modelCalls"),
    *("history", "stored", "state", "pending", "usage", "warnings", "reply", "output", "toolResult"),
    *("returned", "backoffs", "native", "propertyOrder"),
    *("checkpoint", "stream", "metrics", "saved", "polluted", "leftRunning", "deprecations", "loggedAs"),
    *("requests", "tokenCounts", "otherRequests", *COMPONENT_OF),
)


@overload
def agent_steps(outcome: Outcome) -> Iterator[tuple[str, AgentStep]]: ...
@overload
def agent_steps(outcome: View) -> Iterator[tuple[str, Json]]: ...
def agent_steps(outcome: Any) -> Iterator[tuple[str, Any]]:
    """Each step with its path, and after it each member's own part of that step."""
    for index, step in enumerate(outcome["steps"]):
        yield f"/steps/{index}", step
        for name, own in step.get("agents", {}).items():
            yield child(f"/steps/{index}/agents", name), own


def errors_in(outcome: Outcome | View) -> Iterator[tuple[str, Json]]:
    """Each error with its path, and within a step first the one that its caller got."""
    whole: Any = outcome
    if "setupError" in whole:
        yield "/setupError", whole["setupError"]
    for at, step in agent_steps(whole):
        if step.get("error"):
            yield f"{at}/error", step["error"]
        for name, node in step.get("nodes", {}).items():
            if node.get("error"):
                yield f"{child(f'{at}/nodes', name)}/error", node["error"]
        for index, event in enumerate(step["hookEvents"]):
            if event.get("error"):
                yield f"{at}/hookEvents/{index}/error", event["error"]
        for index, run in enumerate(step["toolRuns"]):
            if "error" in run.get("invoked", ()):
                yield f"{at}/toolRuns/{index}/invoked/error", run["invoked"]["error"]
        for channel in WITH_ERRORS:
            for index, entry in enumerate(step.get(channel, ())):
                if "error" in entry:
                    yield f"{at}/{channel}/{index}/error", entry["error"]


def per_agent(view: View) -> dict[str | None, View]:
    """The view, and by name each member's part of it as a view that shares its steps' objects."""
    steps = view["steps"]
    names = steps[0].get("agents", ()) if steps else ()
    members = {name: {"member": name, "steps": [step["agents"][name] for step in steps]} for name in names}
    return {None: view} | members
