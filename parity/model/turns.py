"""The words for what the model replies, and for the provider that it replies through."""

from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, UnsetType

from parity.model.user_input import UserInput
from parity.model.words import JsonObject, Scripted

Provider = Literal["bedrock", "openai", "openai-responses", "anthropic", "gemini"]
Failure = Literal["throttled", "overflow", "overloaded", "invalid", "denied", "other"]
Count = Annotated[int, Meta(ge=0)]
OwnHeader = Literal["user-agent", "anthropic-version", "anthropic-beta"]
HeaderText = Annotated[str, Meta(pattern=r"^[\w ,.-]+$")]
Quirk = Literal[
    "reasoningContent", "reasoningField", "usageOnFinish", "noChoices", "noDelta", "roleRepeated", "interleavedCalls",
    "noCallIndex", "textLast", "plainError", "reasoningLast", "reasoningText", "reasoningAtEnd", "noDeltas",
    "noArgumentsDone", "noItemId", "fileCitation", "signedText", "bareEnd",
]  # fmt: skip


class ToolUse(UserInput):
    """The model asks for a tool, with `input` or with the unparsed `rawInput`."""

    id: str
    name: str
    input: Any = UNSET
    raw_input: str | UnsetType = UNSET
    signature: str | UnsetType = UNSET


class Reasoning(UserInput):
    text: str | UnsetType = UNSET
    signature: str | UnsetType = UNSET
    redacted: JsonObject | UnsetType = UNSET
    encrypted: str | UnsetType = UNSET


class Citation(UserInput):
    """Where the turn's last text comes from: a span of the document or search result at `index`, or a web page."""

    kind: Literal["documentChar", "documentPage", "documentChunk", "searchResult", "web"]
    title: str
    quote: str
    source: str | UnsetType = UNSET
    index: Count = 0
    start: Count = 0
    end: Count = 1


class WebSearch(UserInput):
    """A search that the provider itself makes before it answers. `error` is the provider's code for a failed one."""

    query: str
    error: str | UnsetType = UNSET


class Guardrail(UserInput):
    """What Bedrock's trace says that the guardrail did with the prompt and with the reply."""

    input: Literal["BLOCKED", "ANONYMIZED", "NONE"] | UnsetType = UNSET
    output: Literal["BLOCKED", "ANONYMIZED", "NONE"] | UnsetType = UNSET


class Usage(UserInput):
    """`reasoningTokens` are among the output tokens, and `toolTokens`, of the provider's own tools, among the input."""

    input_tokens: Count
    output_tokens: Count
    cache_read_input_tokens: Count | UnsetType = UNSET
    cache_write_input_tokens: Count | UnsetType = UNSET
    total_tokens: Count | UnsetType = UNSET
    reasoning_tokens: Count | UnsetType = UNSET
    tool_tokens: Count | UnsetType = UNSET


class Redact(UserInput):
    """What a guardrail puts in place of the user's last message, or of this reply."""

    input: str | UnsetType = UNSET
    output: str | UnsetType = UNSET


class Handoff(UserInput):
    """Ends a swarm member's turn in the way that its SDK asks for. Without `to`, `message` is the final answer."""

    message: str
    to: str | UnsetType = UNSET
    context: JsonObject | UnsetType = UNSET


class Turn(Scripted):
    """One reply of the model: reasoning, text, tool uses, then a stop reason or an error."""

    reasoning: Reasoning | UnsetType = UNSET
    text: str | list[str] | UnsetType = UNSET
    citations: Annotated[list[Citation], Meta(min_length=1)] | UnsetType = UNSET
    refusal: str | UnsetType = UNSET
    web_search: WebSearch | UnsetType = UNSET
    tool_uses: list[ToolUse] = []
    handoff: Handoff | UnsetType = UNSET
    stop_reason: str | UnsetType | None = UNSET
    finish_reason: Annotated[str, Meta(min_length=1)] | UnsetType = UNSET
    redact: Redact | UnsetType = UNSET
    guardrail: Guardrail | UnsetType = UNSET
    error: Literal[Failure, "dropped"] | UnsetType = UNSET
    error_text: str | UnsetType = UNSET
    error_fields: JsonObject | UnsetType = UNSET
    error_later: Literal[True] | UnsetType = UNSET
    split: Annotated[int, Meta(ge=1)] | UnsetType = UNSET
    quirk: Quirk | UnsetType = UNSET
    paced: Literal[True] | UnsetType = UNSET
    stalls: Literal[True] | UnsetType = UNSET
    raw: Annotated[list[JsonObject], Meta(min_length=1)] | UnsetType = UNSET
    usage: Usage | UnsetType | None = UNSET
    latency_ms: Count | UnsetType = UNSET
    cancel_agent: Literal[True] | UnsetType = UNSET
    irregular: Literal["endsOnCancel", "failsLast", "idInDelta", "noInputDelta", "thinksTwice"] | UnsetType = UNSET


class Mantle(UserInput):
    """OpenAI's class is set up for Amazon Bedrock. Its requests still go only to the loopback server."""

    region: Annotated[str, Meta(pattern="^[A-Za-z0-9 _-]+$")] | UnsetType = UNSET
    region_from: Literal["AWS_REGION", "AWS_DEFAULT_REGION", "session"] | UnsetType = UNSET
    endpoint: Annotated[str, Meta(pattern="^[a-z-]+$")] | UnsetType = UNSET
    credentials: bool | UnsetType = UNSET  # whether a provider of its own has any


class Client(UserInput):
    """The provider's client library: with its default `retries` left on, or given an HTTP client of the user's own."""

    retries: Literal[True] | UnsetType = UNSET
    own_http: Literal[True] | UnsetType = UNSET
    token_count: Count | Failure | UnsetType | None = UNSET  # the answer to each request to count tokens
    error_text: str | UnsetType = UNSET  # of that answer
    given: list[Literal["client", "key", "address", "unknownOption"]] | UnsetType = UNSET  # to the class's constructor
    key_in_environment: Literal[True] | UnsetType = UNSET
    mantle: Mantle | UnsetType = UNSET
    omit: list[Literal["modelId", "maxTokens", "contextWindowLimit", "region"]] | UnsetType = UNSET
    headers: Annotated[dict[OwnHeader, HeaderText], Meta(min_length=1)] | UnsetType = UNSET
    shows: list[Literal[OwnHeader, "authorization"]] | UnsetType = UNSET


def streamed_text(block: JsonObject) -> str | None:
    """The part of a script's block that arrives in deltas."""
    holder = block.get("reasoning", block)
    return next((holder[key] for key in ("text", "rawInput", "refusal") if key in holder), None)
