"""Anthropic's messages, after the types of the `anthropic` package."""

import re
from collections.abc import Iterator, Mapping
from itertools import groupby, pairwise
from typing import Any

from parity.model.messages import blocks_of
from parity.model.outcome import Json
from parity.wire.converse_rules import Violation
from parity.wire.dialect import (
    RETRY_AT_ONCE,
    Dialect,
    Keys,
    Plain,
    Response,
    compact,
    ends_well,
    error_text,
    json_response,
    pairing_violations,
    pieces,
    result_texts,
    server_sent,
    stop_reasons,
)
from parity.wire.shapes import NULL, Tagged

RULES = {
    "anthropic/tool-name": "a tool name of 1 to 128 letters, digits, _ or -",
    "anthropic/tool-use-id": "a tool use id of letters, digits, _ or -",
    "anthropic/tool-input": "an object as a tool's input",
    "anthropic/blank-text": "text that is not blank",
    "anthropic/empty-content": "a message with content",
    "anthropic/unanswered-tool-use": "a result for each tool use in the next turn",
    "anthropic/surplus-result": "results only for the tool uses of the turn before",
    "anthropic/duplicate-id": "each tool use id once in a turn",
    "anthropic/results-first": "tool results before any other block of their turn",
    "anthropic/redacted-data": "a string as the data of redacted thinking",
    "anthropic/thinking-signature": "thinking with the signature that it came with",
    "anthropic/no-messages": "at least one message",
}
STOP_REASONS = stop_reasons(
    "end_turn",
    "max_tokens",
    "stop_sequence",
    "tool_use",
    "pause_turn",
    "refusal",
    "model_context_window_exceeded",
    "schema_enforcement_failed",
)
_ERRORS = {
    "throttled": (429, "rate_limit_error"),
    "overflow": (400, "invalid_request_error"),
    "overloaded": (529, "overloaded_error"),
    "invalid": (400, "invalid_request_error"),
    "denied": (403, "permission_error"),
    "other": (500, "api_error"),
}
_TEXTS = {
    "throttled": "This request would exceed the rate limit for your organization.",
    "overflow": "prompt is too long: 210000 tokens > 200000 maximum",
    "overloaded": "Overloaded",
}
_USAGE = {
    "inputTokens": "input_tokens",
    "cacheReadInputTokens": "cache_read_input_tokens",
    "cacheWriteInputTokens": "cache_creation_input_tokens",
}
# For each kind of location in the Converse form: Anthropic's type, and its names for the index and for the span's unit.
_LOCATIONS = {
    "documentChar": ("char_location", "document_index", "char_index"),
    "documentPage": ("page_location", "document_index", "page_number"),
    "documentChunk": ("content_block_location", "document_index", "block_index"),
    "searchResultLocation": ("search_result_location", "search_result_index", "block_index"),
}

_CACHED = {"cache_control?": ({"type": {"ephemeral"}, "ttl?": {"5m", "1h"}}, NULL)}
_IMAGE = {"base64": {"media_type": {"image/jpeg", "image/png", "image/gif", "image/webp"}, "data": str}}
_DOCUMENT = {
    "base64": {"media_type": {"application/pdf"}, "data": str},
    "text": {"media_type": {"text/plain"}, "data": str},
}
_CONTENT = {
    "text": {"text": str, **_CACHED},
    "image": {"source": Tagged("type", {**_IMAGE, "url": {"url": str}}), **_CACHED},
    "document": {"source": Tagged("type", _DOCUMENT), "title?": (str, NULL), **_CACHED},
}
_BLOCK = {
    **_CONTENT,
    "tool_use": {"id": str, "name": str, "input": dict, **_CACHED},
    "tool_result": {"tool_use_id": str, "content?": (str, [Tagged("type", _CONTENT)]), "is_error?": bool, **_CACHED},
    "thinking": {"thinking": str, "signature": str},
    "redacted_thinking": {"data": str},
    "server_tool_use": {"id": str, "name": str, "input": dict},
    "web_search_tool_result": {"tool_use_id": str, "content": (list, dict)},
}
_REQUEST = {
    "model": str,
    "max_tokens": int,
    "messages": [{"role": {"user", "assistant", "system"}, "content": (str, [Tagged("type", _BLOCK)])}],
    "system?": (str, [{"type": {"text"}, "text": str, **_CACHED}]),
    "tools?": [
        Tagged(
            "type", {"custom": {"name": str, "description?": str, "input_schema": dict, **_CACHED}}, default="custom"
        )
    ],
    "stop_sequences?": [str],
    "thinking?": Tagged("type", {"enabled": {"budget_tokens": int}}),
    "tool_choice?": Tagged("type", {"tool": {"name": str}}),
}


def _violations(request: Json) -> Iterator[Violation]:
    messages = request["messages"]
    if not messages:
        yield "anthropic/no-messages", "/messages", messages
    for index, tool in enumerate(request.get("tools", ())):
        if not re.fullmatch(r"[a-zA-Z0-9_-]{1,128}", tool["name"]):
            yield "anthropic/tool-name", f"/tools/{index}/name", tool["name"]
    for index, message in enumerate(messages):
        if not message["content"] and (message["role"] != "assistant" or index < len(messages) - 1):
            yield "anthropic/empty-content", f"/messages/{index}/content", message["content"]
        yield from _block_violations(blocks_of(message), f"/messages/{index}")
    # Messages of one role in a row count as one turn.
    runs = [list(run) for _, run in groupby(enumerate(messages), key=lambda entry: entry[1]["role"])]
    turns = [{"content": [_id_block(block) for _, one in run for block in blocks_of(one)]} for run in runs]
    places = [run[0][0] for run in runs]
    yield from pairing_violations("anthropic", turns, places, "duplicate-id")
    for place, turn in zip(places, turns, strict=True):
        for before, block in pairwise(turn["content"]):
            if "toolResult" in block and "toolResult" not in before:
                yield "anthropic/results-first", f"/messages/{place}", block["toolResult"]["toolUseId"]


def _block_violations(blocks: list[Json], path: str) -> Iterator[Violation]:
    for index, block in enumerate(blocks):
        place = f"{path}/content/{index}"
        if block["type"] == "text" and not block["text"].strip():
            yield "anthropic/blank-text", f"{place}/text", block["text"]
        elif block["type"] == "tool_use":
            if not re.fullmatch(r"[a-zA-Z0-9_-]+", block["id"]):
                yield "anthropic/tool-use-id", f"{place}/id", block["id"]
            if not isinstance(block.get("input"), dict):
                yield "anthropic/tool-input", f"{place}/input", block.get("input")
        elif block["type"] == "redacted_thinking" and not isinstance(block["data"], str):
            yield "anthropic/redacted-data", f"{place}/data", block["data"]
        elif block["type"] == "thinking" and not block.get("signature"):
            yield "anthropic/thinking-signature", f"{place}/signature", block.get("signature")


def _id_block(block: Json) -> Json:
    if block["type"] == "tool_use":
        return {"toolUse": {"toolUseId": block["id"]}}
    return {"toolResult": {"toolUseId": block["tool_use_id"]}} if block["type"] == "tool_result" else {}


def _error(kind: str, message: str) -> Json:
    return {"type": "error", "error": {"type": kind, "message": message}}


def _refusal(place: str, wanted: str) -> Response:
    return json_response(400, _error("invalid_request_error", f"{place}: expected {wanted}"))


def _failure(turn: Json) -> Response:
    status, kind = _ERRORS[turn["error"]]
    return json_response(status, _error(kind, error_text(turn, _TEXTS)), RETRY_AT_ONCE)


def _reply(turn: Json, _request: Json, _path: str) -> Response:
    return server_sent(map(_sent, _events(turn)), map(_sent, _ending(turn)))


def _sent(event: Json) -> str:
    return f"event: {event.get('type')}\ndata: {compact(event)}"


def _events(turn: Json) -> Iterator[Json]:
    usage = {name: turn["usage"][key] for key, name in _USAGE.items() if key in turn["usage"]}
    message = {"id": "msg_parity", "type": "message", "role": "assistant", "model": "claude-sonnet-4-5", "content": []}
    yield {"type": "message_start", "message": {**message, "stop_reason": None, "usage": {**usage, "output_tokens": 1}}}
    yield {"type": "ping"}
    for index, (start, deltas) in enumerate(one for block in turn["blocks"] for one in _opened(block)):
        yield {"type": "content_block_start", "index": index, "content_block": start}
        yield from ({"type": "content_block_delta", "index": index, "delta": delta} for delta in deltas)
        yield {"type": "content_block_stop", "index": index}
    yield from turn.get("raw", ())


def _ending(turn: Json) -> Iterator[Json]:
    if turn.get("error") in _ERRORS:
        yield _error(_ERRORS[turn["error"]][1], error_text(turn, _TEXTS))
    elif ends_well(turn):
        delta = {"stop_reason": STOP_REASONS[turn["stopReason"]], "stop_sequence": None}
        yield {"type": "message_delta", "delta": delta, "usage": {"output_tokens": turn["usage"]["outputTokens"]}}
        yield {"type": "message_stop"}


def _opened(block: Json) -> Iterator[tuple[Json, list[Json]]]:
    """Each of Anthropic's blocks as it starts, and the deltas that fill it."""
    if "text" in block:
        cited = [{"type": "citations_delta", "citation": _citation(one)} for one in block.get("citations", ())]
        yield {"type": "text", "text": ""}, cited + [{"type": "text_delta", "text": one} for one in pieces(block)]
    elif "rawInput" in block:
        yield {"type": "tool_use", "id": block["id"], "name": block["name"], "input": {}}, _input(pieces(block))
    elif search := block.get("webSearch"):
        use = {"type": "server_tool_use", "id": "srvtoolu_parity", "name": "web_search", "input": {}}
        yield use, _input([compact({"query": search["query"]})])
        found = {"type": "web_search_tool_result_error", "error_code": search["error"]} if "error" in search else []
        yield {"type": "web_search_tool_result", "tool_use_id": use["id"], "content": found}, []
    elif "redactedContent" in (reasoning := block["reasoning"]):
        yield {"type": "redacted_thinking", "data": reasoning["redactedContent"]["$bytes"]}, []
    else:
        deltas = [{"type": "thinking_delta", "thinking": piece} for piece in pieces(block)]
        deltas += [{"type": "signature_delta", "signature": reasoning["signature"]}] if "signature" in reasoning else []
        yield {"type": "thinking", "thinking": "", "signature": ""}, deltas


def _input(texts: list[str]) -> list[Json]:
    return [{"type": "input_json_delta", "partial_json": text} for text in texts]


def _citation(citation: Json) -> Json:
    ((kind, place),) = citation["location"].items()
    cited = {"cited_text": citation["sourceContent"][0]["text"]}
    if kind == "web":
        page = {"url": place["url"], "title": citation["title"], "encrypted_index": "opaque"}
        return {"type": "web_search_result_location", **cited, **page}
    name, index, unit = _LOCATIONS[kind]
    span = {f"start_{unit}": place["start"], f"end_{unit}": place["end"]}
    if kind == "searchResultLocation":
        named = {index: place["searchResultIndex"], "title": citation["title"], "source": citation["source"]}
    else:
        named = {index: place["documentIndex"], "document_title": citation["title"], "file_id": citation.get("source")}
    return {"type": name, **cited, **span, **named}


def _plain_block(block: Json) -> Json:
    if use := block.get("toolUse"):
        return {"type": "tool_use", "id": use["toolUseId"], "name": use["name"], "input": use["input"]}
    if result := block.get("toolResult"):
        content = [{"type": "text", "text": text} for text in result_texts(result)]
        is_error = result["status"] == "error"
        return {"type": "tool_result", "tool_use_id": result["toolUseId"], "content": content, "is_error": is_error}
    if image := block.get("image"):
        source = {
            "type": "base64",
            "media_type": f"image/{image['format']}",
            "data": image["source"]["bytes"]["$bytes"],
        }
        return {"type": "image", "source": source}
    if "reasoningContent" in block:
        reasoning = block["reasoningContent"]["reasoningText"]
        return {"type": "thinking", "thinking": reasoning["text"], "signature": reasoning["signature"]}
    return {"type": "text", "text": block["text"]}


def _plain_message(message: Json, _names: Mapping[str, str]) -> list[Json]:
    return [{"role": message["role"], "content": [_plain_block(block) for block in message["content"]]}]


def _plain_tool(spec: Json) -> Json:
    return {"name": spec["name"], "description": spec["description"], "input_schema": spec["inputSchema"]}


def _plain_settings(call: Json) -> dict[Keys, Any]:
    choices = [{"type": kind, **named} for kind, named in (call["toolChoice"] or {}).items()]
    system = call["system"] and [{"type": "text", "text": call["system"]}]
    return {("system",): system, ("tool_choice",): next(iter(choices), None)}


ANTHROPIC = Dialect(
    paths=("/v1/messages", "/v1/messages/count_tokens"),
    rules=RULES,
    shape=_REQUEST,
    violations=_violations,
    refusal=_refusal,
    failure=_failure,
    reply=_reply,
    stop_reasons=STOP_REASONS,
    error_texts=_TEXTS,
    plain=Plain(("messages",), _plain_message, ("tools",), _plain_tool, _plain_settings),
    count_key="input_tokens",
)
