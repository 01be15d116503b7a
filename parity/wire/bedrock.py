"""Bedrock's Converse and ConverseStream, after botocore's service model for bedrock-runtime."""

import re
import struct
import zlib
from collections.abc import Iterator
from typing import Any

from parity.model.messages import blocks_of
from parity.model.outcome import Json
from parity.wire import converse_rules as provider_rules
from parity.wire.converse_rules import Violation
from parity.wire.dialect import (
    Dialect,
    Keys,
    Plain,
    Response,
    compact,
    ends_well,
    error_text,
    json_response,
    parsed_input,
    pieces,
    stop_reasons,
)
from parity.wire.shapes import NUMBER, OneKey

RULES = {
    **provider_rules.RULES,
    "bedrock/json-object": "a JSON object as a tool's input and in a json block",
    "bedrock/empty-string": "a system prompt and a tool description that are not empty",
    "bedrock/media-format": "an image or document in a format that Bedrock lists",
    "bedrock/media-role": "images and documents only in user turns",
    "bedrock/document-name": "a document name of 1 to 200 ASCII letters, digits, single spaces, _, -, () or []",
    "bedrock/document-text": "text beside a document",
}
STOP_REASONS = stop_reasons(
    "end_turn",
    "tool_use",
    "max_tokens",
    "stop_sequence",
    "guardrail_intervened",
    "content_filtered",
    "malformed_model_output",
    "malformed_tool_use",
    "model_context_window_exceeded",
)
FORMATS = {
    "image": ("png", "jpeg", "gif", "webp"),
    "document": ("pdf", "csv", "doc", "docx", "xls", "xlsx", "html", "txt", "md"),
}
ERRORS = {
    "throttled": (429, "ThrottlingException"),
    "overflow": (400, "ValidationException"),
    "overloaded": (503, "ServiceUnavailableException"),
    "invalid": (400, "ValidationException"),
    "denied": (403, "AccessDeniedException"),
    "other": (500, "InternalServerException"),
}
_TEXTS = {
    "throttled": "Too many requests, please wait before trying again.",
    "overflow": "Input is too long for requested model.",
    "overloaded": "Bedrock is unable to process your request.",
}
_DOCUMENT_NAME = re.compile(r"(?:[a-zA-Z0-9_()\[\]-]| (?! )){1,200}")
_STRING_HEADER = 7
_USUAL_MODEL = "/model/us.anthropic.claude-sonnet-4-5-20250929-v1:0"

_VIDEO_FORMATS = "mkv mov mp4 webm flv mpeg mpg wmv three_gp"
_AUDIO_FORMATS = "mp3 opus wav aac flac mp4 ogg mkv mka x-aac m4a mpeg mpga pcm webm"
_TEXTS_ONLY = [OneKey({"text": str})]
_SOURCE = OneKey({"bytes": str, "s3Location": {"uri": str, "bucketOwner?": str}, "text": str, "content": _TEXTS_ONLY})
_CACHE_POINT = {"cachePoint": {"type": {"default"}, "ttl?": {"5m", "1h"}}}
_CONTENT = {
    "text": str,
    "image": {"format": str, "source": _SOURCE},
    "document": {"name": str, "format?": str, "source": _SOURCE, "citations?": {"enabled": bool}, "context?": str},
    "video": {"format": set(_VIDEO_FORMATS.split()), "source": _SOURCE},
    "searchResult": {"source": str, "title": str, "content": [{"text": str}], "citations?": {"enabled": bool}},
}
_GUARDED = {
    "text": {"text": str, "qualifiers?": [{"grounding_source", "query", "guard_content"}]},
    "image": {"format": {"png", "jpeg"}, "source": OneKey({"bytes": str})},
}
_SPAN = {"start?": int, "end?": int}
_LOCATION = {
    **{kind: {"documentIndex?": int, **_SPAN} for kind in ("documentChar", "documentPage", "documentChunk")},
    "searchResultLocation": {"searchResultIndex?": int, **_SPAN},
    "web": {"url?": str, "domain?": str},
}
_CITATION = {"title?": str, "source?": str, "sourceContent?": _TEXTS_ONLY, "location?": OneKey(_LOCATION)}
_BLOCK = {
    **_CONTENT,
    **_CACHE_POINT,
    "audio": {"format": set(_AUDIO_FORMATS.split()), "source": _SOURCE},
    "guardContent": OneKey(_GUARDED),
    "citationsContent": {"content?": _TEXTS_ONLY, "citations?": [_CITATION]},
    "toolUse": {"toolUseId": str, "name": str, "input": object},
    "toolResult": {"toolUseId": str, "content": [OneKey(_CONTENT)], "status?": {"success", "error"}},
    "reasoningContent": OneKey({"reasoningText": {"text": str, "signature?": str}, "redactedContent": str}),
}
_TOOL = {
    "toolSpec": {"name": str, "description?": str, "inputSchema": {"json": object}, "strict?": bool},
    **_CACHE_POINT,
}
_REQUEST = {
    "messages?": [{"role": {"user", "assistant", "system"}, "content": [OneKey(_BLOCK)]}],
    "system?": [OneKey({"text": str, "guardContent": OneKey(_GUARDED), **_CACHE_POINT})],
    "toolConfig?": {"tools": [OneKey(_TOOL)], "toolChoice?": OneKey({"auto": {}, "any": {}, "tool": {"name": str}})},
    "inferenceConfig?": {"maxTokens?": int, "temperature?": NUMBER, "topP?": NUMBER, "stopSequences?": [str]},
    "guardrailConfig?": {
        "guardrailIdentifier?": str,
        "guardrailVersion?": str,
        "trace?": {"enabled", "disabled", "enabled_full"},
        "streamProcessingMode?": {"sync", "async"},
    },
}


def _violations(request: Json) -> Iterator[Violation]:
    messages = request.get("messages", [])
    specs = [tool["toolSpec"] for tool in request.get("toolConfig", {}).get("tools", ()) if "toolSpec" in tool]
    for rule, path, actual in provider_rules.violations(messages, specs):
        yield rule, re.sub(r"^/tools/(\d+)", r"/toolConfig/tools/\1/toolSpec", path), actual
    if request.get("toolConfig", {}).get("tools") == []:
        yield "bedrock/tool-config", "/toolConfig/tools", []
    for index, spec in enumerate(specs):
        if spec.get("description") == "":
            yield "bedrock/empty-string", f"/toolConfig/tools/{index}/toolSpec/description", ""
    for index, block in enumerate(request.get("system", ())):
        if block.get("text") == "":
            yield "bedrock/empty-string", f"/system/{index}/text", ""
    for index, message in enumerate(messages):
        kinds = {kind for block in blocks_of(message) for kind in block}
        if "document" in kinds and "text" not in kinds:
            yield "bedrock/document-text", f"/messages/{index}/content", sorted(kinds)
        if kinds & FORMATS.keys() and message["role"] != "user":
            yield "bedrock/media-role", f"/messages/{index}/role", message["role"]
        yield from _block_violations(message, f"/messages/{index}")


def _block_violations(holder: Json, path: str) -> Iterator[Violation]:
    for index, block in enumerate(blocks_of(holder)):
        for kind, body in block.items():
            place = f"{path}/content/{index}/{kind}"
            if kind == "toolResult":
                yield from _block_violations(body, place)
            elif kind == "json" and not isinstance(body, dict):
                yield "bedrock/json-object", place, body
            elif kind == "toolUse" and not isinstance(body.get("input"), dict):
                yield "bedrock/json-object", f"{place}/input", body.get("input")
            elif kind in FORMATS and "format" in body and body["format"] not in FORMATS[kind]:
                yield "bedrock/media-format", f"{place}/format", body["format"]
            if kind == "document" and not _DOCUMENT_NAME.fullmatch(body["name"]):
                yield "bedrock/document-name", f"{place}/name", body["name"]


def _error(status: int, name: str, message: str) -> Response:
    return json_response(status, {"message": message}, {"x-amzn-ErrorType": name})


def _refusal(place: str, wanted: str) -> Response:
    return _error(400, "ValidationException", f"The value at {place} is invalid. Provide {wanted}.")


def _failure(turn: Json) -> Response:
    return _error(*ERRORS[turn["error"]], error_text(turn, _TEXTS))


def _reply(turn: Json, _request: Json, path: str) -> Response:
    if path.endswith("/converse"):
        return _failure(turn) if turn.get("error") in ERRORS else json_response(200, _whole(turn))
    body, ending = (b"".join(_frame("event", *event) for event in part(turn)) for part in (_events, _ending))
    if turn.get("error") in ERRORS:
        name = ERRORS[turn["error"]][1]
        # Within a stream an error goes by its member's name, which starts in lower case.
        ending = _frame("exception", name[0].lower() + name[1:], {"message": error_text(turn, _TEXTS)})
    return Response(200, "application/vnd.amazon.eventstream", body, ending=ending)


def _events(turn: Json) -> Iterator[tuple[str, Json]]:
    yield "messageStart", {"role": "assistant"}
    for index, block in enumerate(turn["blocks"]):
        place = {"contentBlockIndex": index}
        # ContentBlockStart has no member for text or reasoning, so those blocks begin with their first delta.
        if "rawInput" in block:
            start = {"toolUse": {"toolUseId": block["id"], "name": block["name"]}}
            yield "contentBlockStart", {**place, "start": start}
        yield from (("contentBlockDelta", {**place, "delta": delta}) for delta in _deltas(block))
        yield "contentBlockStop", place
    yield from (event for raw in turn.get("raw", ()) for event in raw.items())


def _ending(turn: Json) -> Iterator[tuple[str, Json]]:
    if ends_well(turn):
        yield "messageStop", {"stopReason": STOP_REASONS[turn["stopReason"]]}
        if turn["usage"]:
            yield "metadata", _metadata(turn)


def _deltas(block: Json) -> list[Json]:
    if "rawInput" in block:
        return [{"toolUse": {"input": piece}} for piece in pieces(block)]
    texts: list[Json] = [{"text": piece} for piece in pieces(block)]
    if "reasoning" in block:
        others = [{part: _plain(value)} for part, value in block["reasoning"].items() if part != "text"]
        return [{"reasoningContent": delta} for delta in texts + others]
    return texts + [{"citation": citation} for citation in block.get("citations", ())]


def _metadata(turn: Json) -> Json:
    metadata = {"usage": turn["usage"] and _usage(turn["usage"]), "metrics": {"latencyMs": turn.get("latencyMs", 0)}}
    if "guardrail" not in turn:
        return metadata
    actions, trace = turn["guardrail"], {}
    if "input" in actions:
        trace["inputAssessment"] = {"guardrail": _assessment(actions["input"])}
    if "output" in actions:
        trace["outputAssessments"] = {"guardrail": [_assessment(actions["output"])]}
    return {**metadata, "trace": {"guardrail": trace}}


def _usage(usage: Json) -> Json:
    """Bedrock counts cached tokens apart from the input, and within the total. The SDKs tell that by the total."""
    if usage["totalTokens"] != usage["inputTokens"] + usage["outputTokens"]:
        return usage  # the fixture's own total
    cached = usage.get("cacheReadInputTokens", 0) + usage.get("cacheWriteInputTokens", 0)
    return {**usage, "totalTokens": usage["totalTokens"] + cached}


def _assessment(action: str) -> Any:
    """Of the policies, only this one can take all three actions."""
    entity = {"match": "Ada", "type": "NAME", "action": action, "detected": True}
    return {"sensitiveInformationPolicy": {"piiEntities": [entity], "regexes": []}}


def _whole(turn: Json) -> Json:
    message = {"role": "assistant", "content": [*map(_whole_block, turn["blocks"]), *turn.get("raw", ())]}
    return {"output": {"message": message}, "stopReason": STOP_REASONS.get(turn["stopReason"]), **_metadata(turn)}


def _whole_block(block: Json) -> Json:
    if "rawInput" in block:
        return {"toolUse": {"toolUseId": block["id"], "name": block["name"], "input": parsed_input(block)}}
    if reasoning := _plain(block.get("reasoning")):
        return {"reasoningContent": reasoning if "redactedContent" in reasoning else {"reasoningText": reasoning}}
    if "citations" in block:
        return {"citationsContent": {"content": [{"text": block["text"]}], "citations": block["citations"]}}
    return {"text": block["text"]}


def _frame(kind: str, name: str, payload: Json) -> bytes:
    """One message of the AWS event stream encoding, which botocore reads but does not write."""
    fields = {":message-type": kind, f":{kind}-type": name, ":content-type": "application/json"}
    headers = b"".join(
        struct.pack(f">B{len(key)}sBH{len(value)}s", len(key), key.encode(), _STRING_HEADER, len(value), value.encode())
        for key, value in fields.items()
    )
    body = compact(payload).encode()
    return _with_checksum(
        _with_checksum(struct.pack(">II", 16 + len(headers) + len(body), len(headers))) + headers + body
    )


def _with_checksum(data: bytes) -> bytes:
    return data + struct.pack(">I", zlib.crc32(data))


def _plain(value: Any) -> Any:
    """Bytes travel as bare base64."""
    if isinstance(value, dict):
        return value["$bytes"] if "$bytes" in value else {key: _plain(item) for key, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, list) else value


def _plain_tool(spec: Json) -> Json:
    return {"toolSpec": {**spec, "inputSchema": {"json": spec["inputSchema"]}}}


def _plain_settings(call: Json) -> dict[Keys, Any]:
    system = call["system"] and [{"text": call["system"]}]
    return {("system",): system, ("toolConfig", "toolChoice"): call["toolChoice"]}


BEDROCK = Dialect(
    paths=(f"{_USUAL_MODEL}/converse-stream", f"{_USUAL_MODEL}/count-tokens"),
    rules=RULES,
    shape=_REQUEST,
    violations=_violations,
    refusal=_refusal,
    failure=_failure,
    reply=_reply,
    stop_reasons=STOP_REASONS,
    error_texts=_TEXTS,
    plain=Plain(
        ("messages",), lambda message, _names: [_plain(message)], ("toolConfig", "tools"), _plain_tool, _plain_settings
    ),
    count_key="inputTokens",
)
