"""The Gemini API's generateContent, streamed or whole, after the types of the `google-genai` package."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any

from parity.common.text import camel_case
from parity.model.outcome import Json
from parity.wire.converse_rules import Violation
from parity.wire.dialect import (
    Dialect,
    Keys,
    Plain,
    Response,
    compact,
    ends_well,
    error_text,
    implied_stop,
    json_response,
    parsed_input,
    pieces,
    server_sent,
)
from parity.wire.quirks import blocks_in_order, plain_error
from parity.wire.shapes import NUMBER

RULES = {
    "gemini/tool-name": "a function name of 1 to 128 letters, digits, _, ., : or -, which starts with a letter or _",
    "gemini/unanswered-tool-use": "as many function responses in the next turn as there are calls",
    "gemini/surplus-result": "no more function responses than the turn before has calls",
    "gemini/call-after-user": "a turn of the user before the first function call",
    "gemini/role": "user or model",
    "gemini/empty-content": "a turn with parts",
    "gemini/no-messages": "at least one turn",
}
STOP_REASONS = {
    "endTurn": "STOP",
    "toolUse": "STOP",
    "maxTokens": "MAX_TOKENS",
    "guardrailIntervened": "SAFETY",
    "contentFiltered": "RECITATION",
}
_ERRORS = {
    "throttled": (429, "RESOURCE_EXHAUSTED"),
    "overflow": (400, "INVALID_ARGUMENT"),
    "overloaded": (503, "UNAVAILABLE"),
    "invalid": (400, "INVALID_ARGUMENT"),
    "denied": (403, "PERMISSION_DENIED"),
    "other": (500, "INTERNAL"),
}
_TEXTS = {
    "throttled": "Resource has been exhausted (e.g. check quota).",
    "overflow": "The input token count (1200000) exceeds the maximum number of tokens allowed (1048576).",
    "overloaded": "The model is overloaded. Please try again later.",
}
_USUAL_MODEL = "/v1beta/models/gemini-2.5-flash"
_NAME = re.compile(r"[a-zA-Z_][a-zA-Z0-9_.:-]{0,127}")
_BASE64 = re.compile(r"(?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/][AQgw]==|[A-Za-z0-9+/]{2}[AEIMQUYcgkosw048]=)?")
_USERS_OWN = ("args", "response", "parametersJsonSchema", "responseJsonSchema")
_BYTES = ("data", "thoughtSignature")
_STANDARD_ALPHABET = str.maketrans("-_", "+/")

_BLOB = {"data?": str, "mimeType?": str, "displayName?": str}
_PART = {
    "text?": str,
    "thought?": bool,
    "thoughtSignature?": str,
    "inlineData?": _BLOB,
    "fileData?": {"fileUri?": str, "mimeType?": str},
    "functionCall?": {"id?": str, "name?": str, "args?": dict},
    "functionResponse?": {"id?": str, "name?": str, "response?": dict, "parts?": [{"inlineData?": _BLOB}]},
}
_CONTENT = {"role?": str, "parts?": [_PART]}
_REQUEST = {
    "contents": [_CONTENT],
    "systemInstruction?": _CONTENT,
    "tools?": [{"functionDeclarations?": [{"name?": str, "description?": str}], "googleSearch?": dict}],
    "toolConfig?": {
        "functionCallingConfig?": {"mode?": str, "allowedFunctionNames?": [str]},
        "includeServerSideToolInvocations?": bool,
    },
    "generationConfig?": {
        "temperature?": NUMBER,
        "topP?": NUMBER,
        "maxOutputTokens?": int,
        "responseMimeType?": str,
        "responseSchema?": {"type?": str, "title?": str, "properties?": dict, "required?": [str]},
        "thinkingConfig?": {"includeThoughts?": bool, "thinkingBudget?": int},
    },
}


def spelt(value: Any, key: str = "") -> Any:
    """As protocol buffers' JSON is read: a field has two names, bytes have two alphabets, and null is no value."""
    if key in _USERS_OWN:
        return value
    if key == "properties" and isinstance(value, dict):  # of a schema: the names are the user's
        return {name: spelt(item) for name, item in value.items()}
    if isinstance(value, dict):
        return {camel_case(name): spelt(item, camel_case(name)) for name, item in value.items() if item is not None}
    if isinstance(value, list):
        return [spelt(item) for item in value]
    return value.translate(_STANDARD_ALPHABET) if key in _BYTES and isinstance(value, str) else value


def _violations(request: Json) -> Iterator[Violation]:
    contents = request["contents"]
    if not contents:
        yield "gemini/no-messages", "/contents", contents
    for index, tool in enumerate(request.get("tools", ())):
        for position, function in enumerate(tool.get("functionDeclarations", ())):
            if not _NAME.fullmatch(name := function.get("name", "")):
                yield "gemini/tool-name", f"/tools/{index}/functionDeclarations/{position}/name", name
    calls, user_spoke = 0, False
    for index, content in enumerate(contents):
        place, parts, role = f"/contents/{index}", content.get("parts", []), content.get("role", "user")
        if role not in ("user", "model"):
            yield "gemini/role", f"{place}/role", role
        if not parts:
            yield "gemini/empty-content", f"{place}/parts", parts
        responses = sum("functionResponse" in part for part in parts)
        if responses < calls:
            yield "gemini/unanswered-tool-use", f"/contents/{index - 1}", calls - responses
        elif responses > calls:
            yield "gemini/surplus-result", place, responses - calls
        calls = sum("functionCall" in part for part in parts)
        if calls and not user_spoke:
            yield "gemini/call-after-user", f"{place}/role", role
        user_spoke |= role == "user"


def _error(code: int, status: str, message: str) -> Json:
    return {"error": {"code": code, "message": message, "status": status}}


def _refusal(place: str, wanted: str) -> Response:
    return json_response(400, _error(400, "INVALID_ARGUMENT", f"GenerateContentRequest.{place}: expected {wanted}."))


def _turn_error(turn: Json) -> Json:
    usual = _error(*_ERRORS[turn["error"]], error_text(turn, _TEXTS))
    return {"error": usual["error"] | turn.get("errorFields", {})}


def _failure(turn: Json) -> Response:
    status = _ERRORS[turn["error"]][0]
    return plain_error(status) if turn.get("quirk") == "plainError" else json_response(status, _turn_error(turn))


def _reply(turn: Json, _request: Json, path: str) -> Response:
    parts = [part for block in blocks_in_order(turn) for part in _parts(block)]
    if turn.get("quirk") == "signedText":
        _sign_first_text(parts)
    if ":generateContent" in path:
        return _failure(turn) if turn.get("error") in _ERRORS else json_response(200, _whole(turn, parts))
    return server_sent((_sent(_chunk(part)) for part in parts), map(_sent, _ending(turn)))


def _whole(turn: Json, parts: list[Json]) -> Json:
    last = next(_ending(turn), {})
    for candidate in last.get("candidates", ()):
        candidate["content"] = {"role": "model", "parts": parts}
    return last


def _sign_first_text(parts: list[Json]) -> None:
    """Moves the signature of the reasoning there."""
    for before, part in pairwise(parts):
        if "thoughtSignature" in before and part.keys() == {"text"}:
            part["thoughtSignature"] = before.pop("thoughtSignature")
            return


def _sent(chunk: Json) -> str:
    return f"data: {compact(chunk)}"


def _chunk(part: Json, **more: str) -> Json:
    return {"candidates": [{"index": 0, "content": {"role": "model", "parts": [part]}, **more}]}


def _parts(block: Json) -> list[Json]:
    """A function call comes whole. A signature is on the last part of what it signs."""
    if "rawInput" in block:
        named = {"id": block["id"]} if block["id"] else {}
        parts: list[Json] = [{"functionCall": {**named, "name": block["name"], "args": parsed_input(block)}}]
    elif "reasoning" in block:
        parts = [{"text": piece, "thought": True} for piece in pieces(block)] or [{"text": ""}]
    else:
        parts = [{"text": piece} for piece in pieces(block)] if "text" in block else []
    if signature := _signature(block):
        parts[-1]["thoughtSignature"] = signature
    return parts


def _signature(block: Json) -> str:
    return str(block.get("reasoning", block).get("signature", ""))


def _ending(turn: Json) -> Iterator[Json]:
    usage = {"usageMetadata": _usage(turn["usage"])} if turn["usage"] else {}
    refusals = [block["refusal"] for block in turn["blocks"] if "refusal" in block]
    if turn.get("error") in _ERRORS:
        yield _turn_error(turn)
    elif refusals:
        yield {"promptFeedback": {"blockReason": "SAFETY", "blockReasonMessage": refusals[0]}, **usage}
    elif ends_well(turn):
        last = _chunk({"text": ""}, finishReason=turn.get("finishReason") or STOP_REASONS[turn["stopReason"]])
        if turn.get("quirk") == "bareEnd":
            del last["candidates"][0]["content"]
            usage.get("usageMetadata", {}).pop("candidatesTokenCount", None)
        yield last | usage


def _usage(usage: Json) -> Json:
    """Gemini's counts do not overlap, but for the cached tokens."""
    apart = {
        "cacheReadInputTokens": "cachedContentTokenCount",
        "reasoningTokens": "thoughtsTokenCount",
        "toolTokens": "toolUsePromptTokenCount",
    }
    return {
        "promptTokenCount": usage["inputTokens"] - usage.get("toolTokens", 0),
        "candidatesTokenCount": usage["outputTokens"] - usage.get("reasoningTokens", 0),
        "totalTokenCount": usage["totalTokens"],
        **{name: usage[key] for key, name in apart.items() if key in usage},
    }


def _lacks(turn: Json) -> Iterator[str]:
    yield from implied_stop(turn)
    for block in turn["blocks"]:
        if "rawInput" in block and not isinstance(parsed_input(block), dict):
            yield "rawInput"
        if not _BASE64.fullmatch(_signature(block)):
            yield "notBase64"
        if "refusal" in block and len(turn["blocks"]) > 1:
            yield "besideRefusal"


def _plain_part(block: Json, names: Mapping[str, str]) -> Json:
    if use := block.get("toolUse"):
        signed = {"thoughtSignature": use["reasoningSignature"]} if "reasoningSignature" in use else {}
        return {"functionCall": {"id": use["toolUseId"], "name": use["name"], "args": use["input"]}, **signed}
    if result := block.get("toolResult"):
        named = {"id": result["toolUseId"], "name": names[result["toolUseId"]]}
        return {"functionResponse": {**named, "response": {"output": result["content"]}}}
    if "reasoningContent" in block:
        reasoning = block["reasoningContent"]["reasoningText"]
        signed = {"thoughtSignature": reasoning["signature"]} if "signature" in reasoning else {}
        return {"text": reasoning["text"], "thought": True, **signed}
    return {"text": block["text"]}


def _plain_message(message: Json, names: Mapping[str, str]) -> list[Json]:
    role = "model" if message["role"] == "assistant" else message["role"]
    return [{"role": role, "parts": [_plain_part(block, names) for block in message["content"]]}]


def _plain_tool(spec: Json) -> Json:
    return {"name": spec["name"], "description": spec["description"], "parametersJsonSchema": spec["inputSchema"]}


def _plain_settings(call: Json) -> dict[Keys, Any]:
    choice = call["toolChoice"] or {}
    named = {"allowedFunctionNames": [choice["tool"]["name"]]} if "tool" in choice else {}
    config = {"functionCallingConfig": {"mode": "AUTO" if "auto" in choice else "ANY", **named}}
    system = call["system"] and {"role": "user", "parts": [{"text": call["system"]}]}
    return {("systemInstruction",): system, ("toolConfig",): config if choice else None}


GEMINI = Dialect(
    paths=(f"{_USUAL_MODEL}:streamGenerateContent?alt=sse", f"{_USUAL_MODEL}:countTokens"),
    rules=RULES,
    shape=_REQUEST,
    violations=_violations,
    refusal=_refusal,
    failure=_failure,
    reply=_reply,
    stop_reasons=STOP_REASONS,
    error_texts=_TEXTS,
    plain=Plain(("contents",), _plain_message, ("tools", 0, "functionDeclarations"), _plain_tool, _plain_settings),
    count_key="totalTokens",
    lacks=_lacks,
    spelt=spelt,
)
