"""The words of a turn that only some providers have a way to say."""

from collections.abc import Iterator
from typing import NamedTuple

from parity.model.outcome import Json
from parity.wire.quirks import QUIRKS, REASONING_KEYS


class Word(NamedTuple):
    name: str  # in an error message
    senders: str  # the providers that can say it, and `scripted` for the scripted model

    def is_sent_by(self, sender: str) -> bool:
        return sender in self.senders.split()


WORDS = {
    "cacheWrites": Word("tokens written to a cache", "scripted bedrock openai openai-responses anthropic"),
    "citations": Word("a citation of a document or a search result", "scripted bedrock anthropic"),
    "encrypted": Word("encrypted reasoning", "openai-responses"),
    "errorFields": Word("fields of an error", "openai openai-responses gemini"),
    "finishReason": Word("a finish reason of its own", "openai openai-responses gemini"),
    "guardrail": Word("a guardrail's trace", "bedrock"),
    "irregular": Word("an irregular stream", "scripted"),
    "latencyMs": Word("a latency", "scripted bedrock"),
    "outputMethod": Word("a tool use in answer to structured_output", "scripted bedrock anthropic"),
    "noUsage": Word("a reply without usage", "bedrock openai openai-responses gemini"),
    "paced": Word("a paced stream", "bedrock openai openai-responses anthropic gemini"),
    **{f"quirk.{name}": Word(f"the quirk {name}", quirk.senders) for name, quirk in QUIRKS.items()},
    "raw": Word("raw events", "bedrock anthropic"),
    "reasoning": Word("reasoning", "scripted bedrock openai-responses anthropic gemini"),
    "reasoningTokens": Word("reasoning tokens", "openai openai-responses gemini"),
    "redact": Word("a redaction", "scripted"),
    "redacted": Word("redacted reasoning", "scripted bedrock anthropic"),
    "refusal": Word("a refusal", "openai openai-responses gemini"),
    "searchError": Word("the error of a web search", "anthropic"),
    "severalTexts": Word("several texts", "scripted bedrock anthropic"),
    "signature": Word("signed reasoning", "scripted bedrock anthropic gemini"),
    "stalls": Word("a stall", "bedrock openai openai-responses anthropic gemini"),
    "toolSignature": Word("a signed tool use", "scripted gemini"),
    "toolTokens": Word("the tokens of built-in tools", "gemini"),
    "webCitations": Word("a citation of a web page", "scripted bedrock openai-responses anthropic"),
    "webSearch": Word("a web search", "openai-responses anthropic"),
    # A provider's own `lacks` gives these.
    "besideRefusal": Word("anything beside a refusal", ""),
    "notBase64": Word("a signature that is not base64", ""),
    "rawInput": Word("tool input that is not a JSON object", ""),
    "stopReason": Word("this stop reason", ""),
}
_OF_REASONING = {"signature": "signature", "redactedContent": "redacted", "encrypted": "encrypted"}
_OF_USAGE = {"cacheWriteInputTokens": "cacheWrites", "reasoningTokens": "reasoningTokens", "toolTokens": "toolTokens"}


def words_beyond(sender: str, turn: Json) -> list[str]:
    """Of a turn as a script has it."""
    return [word for word in _words(turn) if not WORDS[word].is_sent_by(sender)]


def _words(turn: Json) -> Iterator[str]:
    for block in turn["blocks"]:
        yield from (word for word in ("refusal", "webSearch") if word in block)
        if "reasoning" in block and turn.get("quirk") not in REASONING_KEYS:
            yield "reasoning"
        yield from (word for key, word in _OF_REASONING.items() if key in block.get("reasoning", ()))
        yield from ("webCitations" if "web" in one["location"] else "citations" for one in block.get("citations", ()))
        if "signature" in block:
            yield "toolSignature"
        if "error" in block.get("webSearch", ()):
            yield "searchError"
    if sum("text" in block for block in turn["blocks"]) > 1:
        yield "severalTexts"
    yield from (word for word in ("latencyMs", "redact", "guardrail", "paced") if word in turn)
    yield from (word for word in ("errorFields", "finishReason", "raw", "stalls", "irregular") if word in turn)
    if "quirk" in turn:
        yield f"quirk.{turn['quirk']}"
    yield from (word for key, word in _OF_USAGE.items() if key in turn["usage"]) if turn["usage"] else ["noUsage"]
