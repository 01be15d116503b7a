"""What the server must know of a provider, and the parts that providers share."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import msgspec

from parity.common.text import camel_case
from parity.model.outcome import Json
from parity.model.turns import streamed_text
from parity.wire.converse_rules import Violation, violations
from parity.wire.shapes import Shape

# OpenAI's and Anthropic's client libraries wait for as long as this says before they retry.
RETRY_AT_ONCE = {"retry-after-ms": "1"}
Keys = tuple[str | int, ...]  # a place in a request


@dataclass(frozen=True)
class Response:
    status: int
    content_type: str
    body: bytes
    headers: Mapping[str, str] = field(default_factory=dict)
    ending: bytes = b""  # what follows the last block of a stream, which the server can hold back


@dataclass(frozen=True)
class Plain:
    """What a model call's messages, tools and settings are in a request, with nothing added or lost."""

    messages_at: Keys
    message: Callable[[Json, Mapping[str, str]], list[Json]]  # also given each tool use's name by its id
    tools_at: Keys
    tool: Callable[[Json], Json]
    settings: Callable[[Json], Mapping[Keys, Any]]


@dataclass(frozen=True)
class Dialect:
    paths: tuple[str, ...]  # of a call and of a count, with the query, from a class as the runners usually build it
    rules: Mapping[str, str]  # each rule's name, and what it asks for
    shape: Shape  # of a request
    violations: Callable[[Json], Iterable[Violation]]
    refusal: Callable[[str, str], Response]  # from the place in the request, and what was wanted there
    failure: Callable[[Json], Response]  # for a turn that fails before its first block
    reply: Callable[[Json, Json, str], Response]  # from the turn, the request and its path
    stop_reasons: Mapping[str, str]
    plain: Plain
    error_texts: Mapping[str, str]  # what its server says of each kind of failure, unless the turn has words for it
    count_key: str | None = None  # in its answer to a request to count tokens
    lacks: Callable[[Json], Iterable[str]] = lambda _turn: ()  # words that it cannot say in the way that this turn does
    spelt: Callable[[Json], Json] = lambda request: request  # in one spelling, if it takes several


def compact(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def json_response(status: int, body: Json, headers: Mapping[str, str] = {}) -> Response:
    return Response(status, "application/json", compact(body).encode(), headers)


def server_sent(events: Iterable[str], ending: Iterable[str]) -> Response:
    body, last = ("".join(f"{event}\n\n" for event in part).encode() for part in (events, ending))
    return Response(200, "text/event-stream; charset=utf-8", body, ending=last)


def pieces(block: Json) -> list[str]:
    """A text for each of the block's deltas."""
    text = streamed_text(block)
    return [] if text is None else list(block.get("pieces", [text]))


def ends_well(turn: Json) -> bool:
    return "error" not in turn and turn["stopReason"] is not None


def has_tool_use(turn: Json) -> bool:
    return any("rawInput" in block for block in turn["blocks"])


def implied_stop(turn: Json) -> Iterator[str]:
    """For providers with one word for a normal end, where only the blocks say whether tools are asked for."""
    if turn["stopReason"] == ("endTurn" if has_tool_use(turn) else "toolUse"):
        yield "stopReason"


def parsed_input(block: Json) -> Any:
    """The text itself, if it is not JSON."""
    try:
        return msgspec.json.decode(block["rawInput"])
    except msgspec.DecodeError:
        return block["rawInput"]


def error_text(turn: Json, usual: Mapping[str, str]) -> str:
    return str(turn.get("errorText", usual.get(turn["error"], f"The model failed: {turn['error']}.")))


def stop_reasons(*names: str) -> dict[str, str]:
    """From the fixture's spelling to the provider's."""
    return {camel_case(name): name for name in names}


def pairing_violations(provider: str, messages: list[Json], places: list[int], *also: str) -> Iterator[Violation]:
    """Every provider pairs tool uses with results as Bedrock does. `places` has each message's index in the request."""
    for rule, path, actual in violations(messages, []):
        name = rule.removeprefix("bedrock/")
        if name in ("unanswered-tool-use", "surplus-result", *also):
            yield f"{provider}/{name}", f"/messages/{places[int(path.split('/')[2])]}", actual


def result_texts(result: Json) -> list[str]:
    """For providers whose tool results have no JSON block."""
    return [compact(part["json"]) if "json" in part else part["text"] for part in result["content"]]
