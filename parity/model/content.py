"""The parts of an outcome that many channels hold: names, messages and errors. See `outcome` for the annotations."""

from typing import Annotated, Any, Literal, Required, TypedDict

from msgspec import Meta

from parity.model.words import ErrorKind


def usually(kind: object, description: str) -> Meta:
    return Meta(description=description, extra={"usually": kind})


Named = Literal[
    "member",
    "node",
    "tool",
    "anyTool",
    "toolUse",
    "interrupt",
    "hook",
    "ending",
    "stopReason",
    "span",
    "spanEvent",
    "instrument",
    "attribute",
]


def names(what: Named) -> Meta:
    return Meta(extra={"names": what})


AgentStop = Literal[
    "endTurn",
    "toolUse",
    "interrupt",
    "cancelled",
    "checkpoint",
    "maxTokens",
    "stopSequence",
    "contentFiltered",
    "guardrailIntervened",
    "refusal",
    "pauseTurn",
    "modelContextWindowExceeded",
    "limitTurns",
    "limitTotalTokens",
    "limitOutputTokens",
    "limitStructuredOutputAttempts",
]
TeamStatus = Literal["completed", "failed", "interrupted", "cancelled", "pending", "executing", "dispatched"]

Text = Annotated[Any, usually(str, "Text.")]
StopReason = Annotated[Any, usually(AgentStop, "A stop reason, in camelCase."), names("stopReason")]
Status = Annotated[str, usually(TeamStatus, "The status of a node.")]
MemberName = Annotated[str, names("member")]
NodeName = Annotated[str, names("node")]
ToolName = Annotated[Text, names("anyTool")]  # one that the model asks for, or that an SDK adds
ToolUseId = Annotated[Text, names("toolUse")]


class ToolUse(TypedDict, total=False):
    toolUseId: ToolUseId
    name: ToolName
    input: Any
    reasoningSignature: str


class ToolResult(TypedDict, total=False):
    toolUseId: ToolUseId
    status: Literal["success", "error"]
    content: "list[Block]"


class ReasoningText(TypedDict, total=False):
    text: str
    signature: str


class Reasoning(TypedDict, total=False):
    reasoningText: ReasoningText
    redactedContent: Any
    providerData: Any


class Media(TypedDict, total=False):
    format: str
    source: dict[str, Any]


class Attachment(Media, total=False):
    name: str
    context: str
    citations: dict[str, Any]


class Citation(TypedDict, total=False):
    location: dict[str, Any]
    title: str
    source: str
    sourceContent: list[dict[str, Any]]


class Citations(TypedDict, total=False):
    citations: list[Citation]
    content: list[dict[str, Any]]


class Block(TypedDict, total=False):
    """Holds one of these keys."""

    text: str
    json: Any
    toolUse: ToolUse
    toolResult: ToolResult
    reasoningContent: Reasoning
    image: Media
    document: Attachment
    video: Media
    audio: Media
    guardContent: dict[str, Any]
    cachePoint: dict[str, Any]
    citationsContent: Citations


class Message(TypedDict, total=False):
    role: Literal["user", "assistant"]
    content: list[Block]
    metadata: dict[str, Any]
    trackingId: Literal["<repeated>"] | None  # only where it is amiss


AnyMessage = Annotated[Any, usually(Message, "A message in the Bedrock Converse form.")]
AnyResult = Annotated[Any, usually(ToolResult, "A tool result in the Bedrock Converse form.")]
AnyBlocks = Annotated[Any, usually(list[Block], "Content blocks in the Bedrock Converse form.")]

Error = TypedDict(
    "Error",
    {
        "kind": Required[ErrorKind],
        "message": Required[Text],
        "class": str,
        "cause": "Error",
        "scripted": bool,  # it is the error of one of the model's turns
        "wrappedIn": str,  # the class that has to be caught in its place
        "scriptFault": bool,
    },
    total=False,
)
