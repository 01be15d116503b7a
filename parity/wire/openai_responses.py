"""OpenAI's Responses API, after the types of the `openai` package. Its errors are those of chat completions."""

import re
from collections.abc import Iterator, Mapping
from itertools import count
from typing import Any

from parity.model.outcome import Json
from parity.wire import openai
from parity.wire.converse_rules import Violation
from parity.wire.dialect import (
    Dialect,
    Keys,
    Plain,
    Response,
    compact,
    ends_well,
    implied_stop,
    json_response,
    pieces,
    result_texts,
    server_sent,
)
from parity.wire.quirks import blocks_in_order
from parity.wire.shapes import NULL, Tagged

RULES = {
    "openai-responses/tool-name": "a function name of letters, digits, _ or -",
    "openai-responses/unanswered-tool-use": "an output for each function call",
    "openai-responses/surplus-result": "outputs only for earlier function calls",
    "openai-responses/content-part": "content parts of the types that this role may have",
    "openai-responses/no-messages": "input, or a previous response",
}
# The reason for which a response is incomplete.
STOP_REASONS = {"endTurn": "", "toolUse": "", "maxTokens": "max_output_tokens", "contentFiltered": "content_filter"}
# A failed response can have only listed codes. Any other error in a stream is an event of its own.
_FAILED = {"throttled": "rate_limit_exceeded", "overloaded": "server_error", "other": "server_error"}
# The events that a server with this quirk does not send, by the item that they belong to.
_UNSENT = {
    "noDeltas": r"(function_call|reasoning) .*\.delta",
    "noArgumentsDone": r"function_call .*arguments\.done",
    "reasoningAtEnd": r"reasoning .*",
}
_FILE_CITATION = {"type": "file_citation", "file_id": "file-1", "filename": "notes.txt", "index": 0}

_BREAKPOINT = {"prompt_cache_breakpoint?": ({"mode": {"explicit"}, "ttl?": {"30m", "12h"}}, NULL)}
_INPUT_PARTS = {
    "input_text": {"text": str, **_BREAKPOINT},
    "input_image": {"image_url?": (str, NULL), "detail?": ({"auto", "low", "high", "original"}, NULL), **_BREAKPOINT},
    "input_file": {"file_data?": (str, NULL), "filename?": (str, NULL), **_BREAKPOINT},
}
_ITEM = {
    "message": {
        "role": {"user", "assistant", "system", "developer"},
        "content": (str, [Tagged("type", _INPUT_PARTS)]),
    },
    "function_call": {"call_id": str, "name": str, "arguments": str},
    "function_call_output": {"call_id?": (str, NULL), "output": (str, [Tagged("type", _INPUT_PARTS)])},
    "reasoning": {"id": str, "summary": [{"type": {"summary_text"}, "text": str}], "encrypted_content?": (str, NULL)},
}
_FUNCTION = {"name": str, "description?": (str, NULL), "parameters": (dict, NULL), "strict?": (bool, NULL)}
_REQUEST = {
    **openai.SETTINGS,
    "model?": str,
    "input?": (str, [Tagged("type", _ITEM, default="message")]),
    "instructions?": (str, NULL),
    "include?": ([str], NULL),
    "store?": (bool, NULL),
    "previous_response_id?": (str, NULL),
    "max_output_tokens?": (int, NULL),
    "tools?": [Tagged("type", {"function": _FUNCTION})],
    "tool_choice?": ({"none", "auto", "required"}, Tagged("type", {"function": {"name": str}})),
}


def _violations(request: Json) -> Iterator[Violation]:
    given, continues = request.get("input", []), request.get("previous_response_id")
    if not (given or continues):
        yield "openai-responses/no-messages", "/input", given
    items = [] if isinstance(given, str) else given
    for key, holders in (("tools", request.get("tools", ())), ("input", items)):
        for index, holder in enumerate(holders):
            is_function = holder.get("type") in ("function", "function_call")
            if is_function and not re.fullmatch(r"[a-zA-Z0-9_-]+", holder["name"]):
                yield "openai-responses/tool-name", f"/{key}/{index}/name", holder["name"]
    called, waiting = set(), {}
    for index, item in enumerate(items):
        if item.get("type") == "function_call":
            called.add(item["call_id"])
            waiting[item["call_id"]] = index
        elif item.get("type") == "function_call_output":
            waiting.pop(item.get("call_id"), None)
            # The call may be in the stored conversation.
            if item.get("call_id") not in called and not continues:
                yield "openai-responses/surplus-result", f"/input/{index}", item.get("call_id")
        elif "role" in item and isinstance(item["content"], list):
            for position, part in enumerate(item["content"]):
                if (part["type"] in ("output_text", "refusal")) != (item["role"] == "assistant"):
                    yield "openai-responses/content-part", f"/input/{index}/content/{position}/type", part["type"]
    yield from (("openai-responses/unanswered-tool-use", f"/input/{index}", one) for one, index in waiting.items())


def _reply(turn: Json, request: Json, _path: str) -> Response:
    number = turn.get("number", 1)
    items = [_item(block, f"{number}_{index}", request) for index, block in enumerate(blocks_in_order(turn))]
    items = [_with_quirk(item, turn.get("quirk")) for item in items]
    if items and _incomplete_for(turn) and "status" in items[-1]:
        items[-1]["status"] = "incomplete"
    head = {"id": f"resp_{number}", "object": "response", "created_at": 0, "model": request.get("model", "gpt-4o")}
    response = {**head, "parallel_tool_calls": True, "tool_choice": "auto", "tools": [], "output": items}
    if not request.get("stream"):
        return openai.failure(turn) if _fails(turn) else json_response(200, _ended(turn, response))
    sequence = count()

    def sent(event: Json) -> str:
        numbered = {**event, "sequence_number": next(sequence)}
        return f"event: {event['type']}\ndata: {compact(numbered)}"

    return server_sent(map(sent, _events(turn, response)), map(sent, _ending(turn, response)))


def _incomplete_for(turn: Json) -> str | None:
    return turn.get("finishReason") or STOP_REASONS.get(turn["stopReason"])


def _with_quirk(item: Json, quirk: str | None) -> Json:
    match quirk, item["type"]:
        case "reasoningText", "reasoning":
            return {**item, "summary": [], "content": [{**part, "type": "reasoning_text"} for part in item["summary"]]}
        case "noItemId", "function_call":
            return {key: value for key, value in item.items() if key != "id"}
        case "fileCitation", "message":
            return {**item, "content": [{**part, "annotations": [_FILE_CITATION]} for part in item["content"]]}
    return item


def _item(block: Json, label: str, request: Json) -> Json:
    """As it is when it is done."""
    done = {"status": "completed"}
    if "rawInput" in block:
        call = {"call_id": block["id"], "name": block["name"], "arguments": block["rawInput"]}
        return {"type": "function_call", "id": f"fc_{label}", **call, **done}
    if "webSearch" in block:
        action = {"type": "search", "query": block["webSearch"]["query"]}
        return {"type": "web_search_call", "id": f"ws_{label}", "action": action, **done}
    if reasoning := block.get("reasoning"):
        summary = [{"type": "summary_text", "text": reasoning["text"]}] if "text" in reasoning else []
        is_wanted = "reasoning.encrypted_content" in (request.get("include") or ())
        encrypted = reasoning.get("encrypted") if is_wanted else None
        return {"type": "reasoning", "id": f"rs_{label}", "summary": summary, "encrypted_content": encrypted}
    if "refusal" in block:
        part = {"type": "refusal", "refusal": block["refusal"]}
    else:
        annotations = [_annotation(one, block["text"]) for one in block.get("citations", ())]
        part = {"type": "output_text", "text": block["text"], "annotations": annotations}
    return {"type": "message", "id": f"msg_{label}", "role": "assistant", "content": [part], **done}


def _annotation(citation: Json, text: str) -> Json:
    page = {"url": citation["source"], "title": citation["title"]}
    return {"type": "url_citation", **page, "start_index": 0, "end_index": len(text)}


def _events(turn: Json, response: Json) -> Iterator[Json]:
    yield {"type": "response.created", "response": {**response, "status": "in_progress", "output": []}}
    unsent = _UNSENT.get(turn.get("quirk", ""), "")
    for index, (block, item) in enumerate(zip(blocks_in_order(turn), response["output"], strict=True)):
        for kind, event in _item_events(item, pieces(block)):
            if not re.fullmatch(unsent, f"{item['type']} {kind}"):
                yield {"type": f"response.{kind}", "output_index": index, **event}


def _item_events(item: Json, texts: list[str]) -> Iterator[tuple[str, Json]]:
    empty = {"arguments": "", "content": [], "summary": [], "status": "in_progress"}
    begun = {key: empty.get(key, value) for key, value in item.items() if key != "encrypted_content"}
    yield "output_item.added", {"item": begun}
    yield from ((kind, {"item_id": item.get("id", ""), **event}) for kind, event in _filling(item, texts))
    yield "output_item.done", {"item": item}


def _filling(item: Json, texts: list[str]) -> Iterator[tuple[str, Json]]:
    if item["type"] == "function_call":
        yield from (("function_call_arguments.delta", {"delta": text}) for text in texts)
        yield "function_call_arguments.done", {"arguments": item["arguments"]}
    for part in item.get("summary", ()):
        yield "reasoning_summary_part.added", {"summary_index": 0, "part": {**part, "text": ""}}
        yield from (("reasoning_summary_text.delta", {"summary_index": 0, "delta": text}) for text in texts)
        yield "reasoning_summary_text.done", {"summary_index": 0, "text": part["text"]}
        yield "reasoning_summary_part.done", {"summary_index": 0, "part": part}
    for part in item.get("content", ()):
        yield from ((kind, {"content_index": 0, **event}) for kind, event in _part_events(part, texts))


def _part_events(part: Json, texts: list[str]) -> Iterator[tuple[str, Json]]:
    if part["type"] == "refusal":
        yield "content_part.added", {"part": {**part, "refusal": ""}}
        yield from (("refusal.delta", {"delta": text}) for text in texts)
        yield "refusal.done", {"refusal": part["refusal"]}
    elif part["type"] == "reasoning_text":
        yield "content_part.added", {"part": {**part, "text": ""}}
        yield from (("reasoning_text.delta", {"delta": text}) for text in texts)
        yield "reasoning_text.done", {"text": part["text"]}
    else:
        yield "content_part.added", {"part": {**part, "text": "", "annotations": []}}
        yield from (("output_text.delta", {"delta": text, "logprobs": []}) for text in texts)
        for index, annotation in enumerate(part["annotations"]):
            yield "output_text.annotation.added", {"annotation_index": index, "annotation": annotation}
        yield "output_text.done", {"text": part["text"], "logprobs": []}
    yield "content_part.done", {"part": part}


def _ending(turn: Json, response: Json) -> Iterator[Json]:
    if _fails(turn):
        error = openai.turn_error(turn)["error"]
        if code := _FAILED.get(turn["error"]):
            said = {"code": code, "message": error["message"], **turn.get("errorFields", {})}
            failed = {"status": "failed", "error": said}
            yield {"type": "response.failed", "response": response | failed}
        else:
            yield {**error, "type": "error"}
    elif ends_well(turn):
        ended = _ended(turn, response)
        yield {"type": f"response.{ended['status']}", "response": ended}


def _fails(turn: Json) -> bool:
    return turn.get("error") not in (None, "dropped")


def _ended(turn: Json, response: Json) -> Json:
    reason = _incomplete_for(turn)
    status = "incomplete" if reason else "completed"
    details = {"reason": reason} if reason else None
    return response | {"status": status, "incomplete_details": details, "usage": _usage(turn["usage"])}


def _usage(usage: Json | None) -> Json | None:
    return usage and {
        "input_tokens": usage["inputTokens"],
        "input_tokens_details": {
            "cached_tokens": usage.get("cacheReadInputTokens", 0),
            "cache_write_tokens": usage.get("cacheWriteInputTokens", 0),
        },
        "output_tokens": usage["outputTokens"],
        "output_tokens_details": {"reasoning_tokens": usage.get("reasoningTokens", 0)},
        "total_tokens": usage["totalTokens"],
    }


def _plain_message(message: Json, _names: Mapping[str, str]) -> list[Json]:
    blocks = message["content"]
    if others := {kind for block in blocks for kind in block} - {"text", "toolUse", "toolResult"}:
        raise KeyError(others)
    plain: list[Json] = [
        {"type": "function_call_output", "call_id": result["toolUseId"], "output": "\n".join(result_texts(result))}
        for result in (block["toolResult"] for block in blocks if "toolResult" in block)
    ]
    if texts := [block["text"] for block in blocks if "text" in block]:
        parts = [{"type": "input_text", "text": text} for text in texts]
        plain.append({"role": message["role"], "content": parts if message["role"] == "user" else "\n".join(texts)})
    return plain + [
        {"type": "function_call", "call_id": use["toolUseId"], "name": use["name"], "arguments": compact(use["input"])}
        for use in (block["toolUse"] for block in blocks if "toolUse" in block)
    ]


def _plain_tool(spec: Json) -> Json:
    named = {"name": spec["name"], "description": spec["description"]}
    return {"type": "function", **named, "parameters": spec["inputSchema"]}


def _plain_settings(call: Json) -> dict[Keys, Any]:
    choice = call["toolChoice"] or {}
    named = {"type": "function", **choice["tool"]} if "tool" in choice else None
    return {("instructions",): call["system"], ("tool_choice",): "required" if "any" in choice else named}


RESPONSES = Dialect(
    paths=("/responses", "/responses/input_tokens"),
    rules=RULES,
    shape=_REQUEST,
    violations=_violations,
    refusal=openai.refusal,
    failure=openai.failure,
    reply=_reply,
    stop_reasons=STOP_REASONS,
    error_texts=openai.OPENAI.error_texts,
    plain=Plain(("input",), _plain_message, ("tools",), _plain_tool, _plain_settings),
    count_key="input_tokens",
    lacks=implied_stop,
)
