"""Unusual forms of a reply, which a provider or a server that copies its API is known to send."""

from http import HTTPStatus
from typing import NamedTuple

from parity.model.outcome import Json
from parity.wire.dialect import RETRY_AT_ONCE, Response


class Quirk(NamedTuple):
    senders: str
    needs: tuple[str, ...] = ()  # keys of a fixture's turn, without which it would change nothing


QUIRKS = {
    "reasoningContent": Quirk("openai"),
    "reasoningField": Quirk("openai", ("reasoning",)),
    "usageOnFinish": Quirk("openai"),
    "noChoices": Quirk("openai"),
    "noDelta": Quirk("openai"),
    "roleRepeated": Quirk("openai", ("text",)),
    "interleavedCalls": Quirk("openai", ("toolUses",)),
    "noCallIndex": Quirk("openai", ("toolUses",)),
    "textLast": Quirk("openai openai-responses gemini"),
    "plainError": Quirk("openai openai-responses gemini", ("error",)),
    "reasoningLast": Quirk("openai-responses gemini", ("reasoning", "text")),
    "reasoningText": Quirk("openai-responses", ("reasoning",)),
    "reasoningAtEnd": Quirk("openai-responses", ("reasoning",)),
    "noDeltas": Quirk("openai-responses"),
    "noArgumentsDone": Quirk("openai-responses", ("toolUses",)),
    "noItemId": Quirk("openai-responses", ("toolUses",)),
    "fileCitation": Quirk("openai-responses", ("text",)),
    "signedText": Quirk("gemini", ("reasoning", "text")),
    "bareEnd": Quirk("gemini"),
}
# With these, a chat stream can carry reasoning, under this key.
REASONING_KEYS = {"reasoningContent": "reasoning_content", "reasoningField": "reasoning"}
_LAST = {"textLast": "text", "reasoningLast": "reasoning"}


def blocks_in_order(turn: Json) -> list[Json]:
    last = _LAST.get(turn.get("quirk", ""))
    return sorted(turn["blocks"], key=lambda block: last in block)


def plain_error(status: int) -> Response:
    """As a gateway in front of the provider answers."""
    return Response(status, "text/plain", HTTPStatus(status).phrase.encode(), RETRY_AT_ONCE)
