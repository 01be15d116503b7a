"""OpenAI's chat completions, after the types of the `openai` package."""

from collections.abc import Iterator, Mapping
from itertools import groupby, zip_longest
from typing import Any

from parity.model.outcome import Json
from parity.wire.converse_rules import Violation, is_valid_tool_name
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
)
from parity.wire.quirks import REASONING_KEYS, plain_error
from parity.wire.shapes import NULL, NUMBER, Tagged

RULES = {
    "openai/tool-name": "a function name of 1 to 64 letters, digits, _ or -",
    "openai/unanswered-tool-use": "a tool message for each tool call, straight after it",
    "openai/surplus-result": "tool messages only for the tool calls just before them",
    "openai/content-part": "content parts of the types that this role may have",
    "openai/empty-content": "content or tool calls in an assistant message",
    "openai/no-messages": "at least one message",
}
STOP_REASONS = {"endTurn": "stop", "toolUse": "tool_calls", "maxTokens": "length", "contentFiltered": "content_filter"}
PARTS = {
    "developer": {"text"},
    "system": {"text"},
    "user": {"text", "image_url", "input_audio", "file"},
    "assistant": {"text", "refusal"},
    "tool": {"text"},
}
_ERRORS = {
    "throttled": (429, "requests", "rate_limit_exceeded"),
    "overflow": (400, "invalid_request_error", "context_length_exceeded"),
    "overloaded": (503, "server_error", None),
    "invalid": (400, "invalid_request_error", None),
    "denied": (403, "invalid_request_error", None),
    "other": (500, "server_error", None),
}
_TEXTS = {
    "throttled": "Rate limit reached for gpt-4o on requests per min (RPM).",
    "overflow": "This model's maximum context length is 128000 tokens. Please reduce the length of the messages.",
    "overloaded": "The engine is currently overloaded, please try again later.",
}
_HEAD = {"id": "chatcmpl-parity", "created": 0, "model": "gpt-4o"}
# Azure's content filter reports on the prompt with no choice, and on the reply with no delta.
_FILTER_CHOICES: dict[str, list[Json]] = {
    "noChoices": [],
    "noDelta": [{"index": 0, "finish_reason": None, "content_filter_results": {}}],
}

_PART = {
    "text": {"text": str},
    "refusal": {"refusal": str},
    "image_url": {"image_url": {"url": str, "detail?": {"auto", "low", "high", "original"}}},
    "file": {"file": {"file_data?": str, "filename?": str}},
}
_CONTENT = (str, [Tagged("type", _PART)])
_CALL = {"id": str, "type": {"function"}, "function": {"name": str, "arguments": str}}
_MESSAGE = {
    **{role: {"content": _CONTENT} for role in ("developer", "system", "user")},
    "assistant": {"content?": (*_CONTENT, NULL), "tool_calls?": [_CALL]},
    "tool": {"content": _CONTENT, "tool_call_id": str},
}
# Both of OpenAI's APIs have these.
SETTINGS = {
    "temperature?": (*NUMBER, NULL),
    "top_p?": (*NUMBER, NULL),
    "prompt_cache_key?": (str, NULL),
    "prompt_cache_retention?": ({"in_memory", "24h"}, NULL),
}
_REQUEST = {
    **SETTINGS,
    "model": str,
    "max_completion_tokens?": (int, NULL),
    "frequency_penalty?": (*NUMBER, NULL),
    "presence_penalty?": (*NUMBER, NULL),
    "stream_options?": ({"include_usage?": bool}, NULL),
    "messages": [Tagged("role", _MESSAGE)],
    "tools?": [{"type": {"function"}, "function": {"name": str, "description?": str, "parameters?": dict}}],
    "tool_choice?": ({"none", "auto", "required"}, Tagged("type", {"function": {"function": {"name": str}}})),
}


def _violations(request: Json) -> Iterator[Violation]:
    messages = request["messages"]
    if not messages:
        yield "openai/no-messages", "/messages", messages
    yield from _name_violations(request.get("tools", []), "/tools")
    for index, message in enumerate(messages):
        if message["role"] not in PARTS:
            yield "openai/shape", f"/messages/{index}/role", message["role"]
        yield from _name_violations(message.get("tool_calls", []), f"/messages/{index}/tool_calls")
        if message["role"] == "assistant" and _says_nothing(message):
            yield "openai/empty-content", f"/messages/{index}", message
        for position, part in enumerate(message["content"] if isinstance(message.get("content"), list) else ()):
            if part["type"] not in PARTS[message["role"]]:
                yield "openai/content-part", f"/messages/{index}/content/{position}/type", part["type"]
    turns, places = [], []
    for are_results, group in groupby(enumerate(messages), key=lambda entry: entry[1]["role"] == "tool"):
        run = list(group)
        if are_results:
            turns.append({"content": [{"toolResult": {"toolUseId": one["tool_call_id"]}} for _, one in run]})
            places.append(run[0][0])
            continue
        for index, message in run:
            turns.append({"content": [{"toolUse": {"toolUseId": one["id"]}} for one in message.get("tool_calls", ())]})
            places.append(index)
    yield from pairing_violations("openai", turns, places)


def _says_nothing(message: Json) -> bool:
    return message.get("content") in (None, []) and not (message.get("tool_calls") or message.get("function_call"))


def _name_violations(holders: list[Json], path: str) -> Iterator[Violation]:
    for index, holder in enumerate(holders):
        if not is_valid_tool_name(name := holder["function"].get("name")):
            yield "openai/tool-name", f"{path}/{index}/function/name", name


def _error(message: str, kind: str, code: str | None, param: str | None = None) -> Json:
    return {"error": {"message": message, "type": kind, "param": param, "code": code}}


def refusal(place: str, wanted: str) -> Response:
    message = f"Invalid '{place}'. Expected {wanted}."
    return json_response(400, _error(message, "invalid_request_error", "invalid_value", place))


def turn_error(turn: Json) -> Json:
    param = "messages" if turn["error"] == "overflow" else None
    usual = _error(error_text(turn, _TEXTS), *_ERRORS[turn["error"]][1:], param)
    return {"error": usual["error"] | turn.get("errorFields", {})}


def failure(turn: Json) -> Response:
    status = _ERRORS[turn["error"]][0]
    if turn.get("quirk") == "plainError":
        return plain_error(status)
    return json_response(status, turn_error(turn), RETRY_AT_ONCE)


def _reply(turn: Json, request: Json, _path: str) -> Response:
    if not request.get("stream"):
        return failure(turn) if turn.get("error") in _ERRORS else json_response(200, _whole(turn))
    data = [_chunk([{"index": 0, "delta": delta, "finish_reason": None}]) for delta in _deltas(turn)]
    if turn.get("quirk") in _FILTER_CHOICES:
        data.insert(1, _chunk(_FILTER_CHOICES[turn["quirk"]]))
    return server_sent((f"data: {one}" for one in data), (f"data: {one}" for one in _ending(turn, request)))


def _ending(turn: Json, request: Json) -> Iterator[str]:
    if turn.get("error") in _ERRORS:
        yield compact(turn_error(turn))
    elif ends_well(turn):
        last = [{"index": 0, "delta": {}, "finish_reason": _finish_reason(turn)}]
        is_wanted = turn["usage"] and (request.get("stream_options") or {}).get("include_usage")
        usage = _usage(turn["usage"]) if is_wanted else None
        if usage and turn.get("quirk") != "usageOnFinish":
            yield from (_chunk(last), _chunk([], usage))
        else:
            yield _chunk(last, usage)
        yield "[DONE]"


def _finish_reason(turn: Json) -> str | None:
    return turn.get("finishReason") or STOP_REASONS.get(turn["stopReason"])


def _chunk(choices: list[Json], usage: Json | None = None) -> str:
    return compact({**_HEAD, "object": "chat.completion.chunk", "choices": choices, "usage": usage})


def _deltas(turn: Json) -> list[Json]:
    role = {"role": "assistant"} if turn.get("quirk") == "roleRepeated" else {}
    texts: list[Json] = [{**role, key: piece} for key, block in _texts(turn) for piece in pieces(block)]
    calls: list[Json] = [{"tool_calls": [fragment]} for fragment in _call_fragments(turn)]
    ordered = calls + texts if turn.get("quirk") == "textLast" else texts + calls
    return [{"role": "assistant", "content": ""}, *ordered]


def _texts(turn: Json) -> list[tuple[str, Json]]:
    """Each block that is no call, with its key in a message."""
    keys = {"reasoning": REASONING_KEYS.get(turn.get("quirk", ""), ""), "text": "content", "refusal": "refusal"}
    return [(key, block) for kind, key in keys.items() for block in turn["blocks"] if kind in block]


def _call_fragments(turn: Json) -> list[Json]:
    uses = [block for block in turn["blocks"] if "rawInput" in block]
    if turn.get("quirk") == "noCallIndex":
        return [_call(use["id"], use["name"], use["rawInput"]) for use in uses]
    calls = [
        [
            {"index": index, **_call(use["id"], use["name"], "")},
            *({"index": index, "function": {"arguments": piece}} for piece in pieces(use)),
        ]
        for index, use in enumerate(uses)
    ]
    runs = zip_longest(*calls) if turn.get("quirk") == "interleavedCalls" else calls
    return [fragment for run in runs for fragment in run if fragment]


def _call(call_id: str, name: str, arguments: str) -> Json:
    return {"id": call_id, "type": "function", "function": {"name": name, "arguments": arguments}}


def _whole(turn: Json) -> Json:
    texts = {key: "".join(pieces(block)) for key, block in _texts(turn)}
    calls = [_call(use["id"], use["name"], use["rawInput"]) for use in turn["blocks"] if "rawInput" in use]
    message = {"role": "assistant", "content": None, **texts, "tool_calls": calls or None}
    choice = {"index": 0, "message": message, "finish_reason": _finish_reason(turn)}
    usage = turn["usage"] and _usage(turn["usage"])
    return {**_HEAD, "object": "chat.completion", "choices": [choice], "usage": usage}


def _usage(usage: Json) -> Json:
    names = {"inputTokens": "prompt_tokens", "outputTokens": "completion_tokens", "totalTokens": "total_tokens"}
    counts = {name: usage[key] for key, name in names.items()}
    cache = {"cacheReadInputTokens": "cached_tokens", "cacheWriteInputTokens": "cache_write_tokens"}
    if details := {name: usage[key] for key, name in cache.items() if key in usage}:
        counts["prompt_tokens_details"] = details
    if "reasoningTokens" in usage:
        counts["completion_tokens_details"] = {"reasoning_tokens": usage["reasoningTokens"]}
    return counts


def _plain_message(message: Json, _names: Mapping[str, str]) -> list[Json]:
    blocks = message["content"]
    if others := {kind for block in blocks for kind in block} - {"text", "toolUse", "toolResult"}:
        raise KeyError(others)
    plain = [
        {"role": "tool", "tool_call_id": result["toolUseId"], "content": "".join(result_texts(result))}
        for result in (block["toolResult"] for block in blocks if "toolResult" in block)
    ]
    rest = {
        "content": [{"type": "text", "text": block["text"]} for block in blocks if "text" in block],
        "tool_calls": [_plain_call(block["toolUse"]) for block in blocks if "toolUse" in block],
    }
    if given := {key: value for key, value in rest.items() if value}:
        plain.append({"role": message["role"], **given})
    return plain


def _plain_call(use: Json) -> Json:
    return _call(use["toolUseId"], use["name"], compact(use["input"]))


def _plain_tool(spec: Json) -> Json:
    function = {"name": spec["name"], "description": spec["description"], "parameters": spec["inputSchema"]}
    return {"type": "function", "function": function}


def _plain_settings(call: Json) -> dict[Keys, Any]:
    choice = call["toolChoice"] or {}
    named = {"type": "function", "function": choice["tool"]} if "tool" in choice else None
    return {("tool_choice",): "required" if "any" in choice else named}


OPENAI = Dialect(
    paths=("/chat/completions",),
    rules=RULES,
    shape=_REQUEST,
    violations=_violations,
    refusal=refusal,
    failure=failure,
    reply=_reply,
    stop_reasons=STOP_REASONS,
    error_texts=_TEXTS,
    plain=Plain(("messages",), _plain_message, ("tools",), _plain_tool, _plain_settings),
)
