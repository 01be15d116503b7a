"""Rewrites for the gaps that touch nearly every scenario on the wire. They run in this order."""

import json
from collections.abc import Callable, Iterator
from typing import Any

from parity.model.equality import copied, same
from parity.model.messages import blocks_of
from parity.model.outcome import Json, View, agent_steps
from parity.strands.request_echo import request_echo
from parity.wire import gemini
from parity.wire.dialect import compact

Change = Callable[[Json, Json], None]  # of a request, in place, given the record that it is in


def request_spelling(python: View, typescript: View) -> bool:
    """Gemini reads a field by either of its names and bytes in either alphabet, and its two libraries differ."""

    def respell(request: Json, _record: Json) -> None:
        respelt = gemini.spelt(request)
        request.clear()
        request |= respelt

    return python["provider"] == "gemini" and any([_changed(python, respell), _changed(typescript, respell)])


def request_encrypted_reasoning(python: View, typescript: View) -> bool:
    """Python asks the Responses API for encrypted reasoning whenever the response is not stored."""

    def leave_out(request: Json, _record: Json) -> None:
        if request.get("include") == ["reasoning.encrypted_content"] and request.get("store") is False:
            del request["include"]

    both_ask = any("include" in request for requests in _requests(typescript) for request in requests)
    return python["provider"] == "openai-responses" and not both_ask and _changed(python, leave_out)


def request_defaults(python: View, typescript: View) -> bool:
    """Each SDK spells out some of what a provider assumes anyway."""

    def of_python(request: Json, record: Json) -> None:
        for key in ("system", "tools"):
            if request.get(key) == []:
                del request[key]
        is_asked_for = any(call["toolChoice"] == {"auto": {}} for call in record["modelCalls"])
        if request.get("toolConfig", {}).get("toolChoice") == {"auto": {}} and not is_asked_for:
            del request["toolConfig"]["toolChoice"]

    def of_responses(request: Json, _record: Json) -> None:
        for tool in request.get("tools", ()):
            if tool.get("strict", False) is None:
                del tool["strict"]

    def of_gemini(request: Json, _record: Json) -> None:
        if request.get("generationConfig") == {}:
            del request["generationConfig"]

    if either := {"openai-responses": of_responses, "gemini": of_gemini}.get(python["provider"]):
        return any([_changed(python, either), _changed(typescript, either)])
    return _changed(python, of_python)


def request_text_form(python: View, typescript: View) -> bool:
    """Where a provider takes either, TypeScript sends a string and Python a list with one text part."""

    def as_list(request: Json, _record: Json) -> None:
        places = [(request, "system")]
        for message in _messages(request):
            places += [(block, "content") for block in blocks_of(message) if block.get("type") == "tool_result"]
            if message.get("role") == "assistant":
                places.append((message, "content"))
            if message.get("content") == "" and "tool_calls" in message:
                del message["content"]
        for holder, key in places:
            if isinstance(holder.get(key), str):
                holder[key] = [{"type": "text", "text": holder[key]}]

    # Older Python releases send the string too.
    before = _requests(python) == _requests(typescript)
    return not before and any([_changed(python, as_list), _changed(typescript, as_list)])


def request_json_spacing(python: View, _typescript: View) -> bool:
    """Python puts a space after each comma and colon of a tool call's arguments. Escapes are left as they are."""

    def tighten(request: Json, _record: Json) -> None:
        calls = [call["function"] for message in _messages(request) for call in message.get("tool_calls", ())]
        for function in calls + _items(request, "function_call"):
            value = json.loads(function["arguments"])
            if function["arguments"] == json.dumps(value, ensure_ascii=False):
                function["arguments"] = compact(value)

    return _changed(python, tighten)


def request_error_prefix(_python: View, typescript: View) -> bool:
    """OpenAI's tool messages have no status, so TypeScript starts those of failed tools with "[ERROR] "."""

    def strip(request: Json, record: Json) -> None:
        results = [(one, one["tool_call_id"], "content") for one in _messages(request) if one.get("role") == "tool"]
        results += [(one, one["call_id"], "output") for one in _items(request, "function_call_output")]
        if not results:
            return
        blocks = (block for call in record["modelCalls"] for one in call["messages"] for block in blocks_of(one))
        given = [block["toolResult"] for block in blocks if "toolResult" in block]
        failed = [result.get("toolUseId") for result in given if result.get("status") == "error"]
        for result, call_id, key in results:
            if call_id in failed and isinstance(result[key], str):
                result[key] = result[key].removeprefix("[ERROR] ")

    return _changed(typescript, strip)


def request_echoes(python: View, typescript: View) -> bool:
    return any([request_echo(python, typescript), _schema_echoes(python, typescript)])


def _schema_echoes(python: View, typescript: View) -> bool:
    """A tool's schema also repeats its model call where the rest does not: beside a cache point, or in a retry."""
    changed, others = False, dict(agent_steps(typescript))
    for pair in ((record, others[place]) for place, record in agent_steps(python) if place in others):
        given = [{spec.get("name"): spec for call in one["modelCalls"] for spec in call["tools"]} for one in pair]
        for side in pair:
            side["requests"] = copied(side["requests"])
        for requests in zip(*(side["requests"] for side in pair), strict=False):
            ours, theirs = (dict(_schema_places(request, own)) for request, own in zip(requests, given, strict=True))
            for name in ours.keys() & theirs.keys():
                if not same(*(own[name]["inputSchema"] for own in given)):
                    changed = True
                    for holder, key in (ours[name], theirs[name]):
                        holder[key] = "<as in the model call>"
    return changed


def _schema_places(value: Any, specs: Json, name: Any = None) -> Iterator[tuple[str, tuple[Any, Any]]]:
    """By a tool's name, where the request has its schema exactly as it was given."""
    for key, item in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        named = value.get("name", name) if isinstance(value, dict) else name
        if isinstance(named, str) and named in specs and same(item, specs[named]["inputSchema"]):
            yield named, (value, key)
        elif key not in ("messages", "input", "contents"):
            yield from _schema_places(item, specs, named)


def zero_cache_counts(python: View, typescript: View) -> bool:
    """The Responses API always reports its cache's tokens. Python passes a zero on, and TypeScript leaves it out."""
    if python["provider"] != "openai-responses":
        return False
    changed = False
    others = dict(enumerate(typescript["steps"]))
    for index, ours in enumerate(python["steps"]):
        ours |= {key: copied(ours[key]) for key in ("usage", "metrics") if key in ours}
        for usage, other in zip(_usages(ours), _usages(others.get(index, {})), strict=True):
            for key in ("cacheReadInputTokens", "cacheWriteInputTokens"):
                if same(usage.get(key), 0) and key not in other:
                    del usage[key]
                    changed = True
    return changed


def _usages(step: Json) -> list[Json]:
    latest = (step.get("metrics") or {}).get("latest") or {}
    return [step.get("usage") or {}, latest.get("usage") or {}]


def _messages(request: Json) -> list[Json]:
    return list(request.get("messages", ()))


def _items(request: Json, kind: str) -> list[Json]:
    """Of a request to the Responses API."""
    return [item for item in request.get("input", ()) if item.get("type") == kind]


def _requests(view: View) -> list[list[Json]]:
    return [record["requests"] for _, record in agent_steps(view)]


def _changed(view: View, change: Change) -> bool:
    before = _requests(view)
    for _, record in agent_steps(view):
        requests = copied(record["requests"])
        try:
            for request in requests:
                change(request, record)
        except (AttributeError, KeyError, TypeError, ValueError):
            continue  # a misshapen request is compared as it was sent
        record["requests"] = requests
    return before != _requests(view)


REWRITES: dict[str, Callable[[View, View], bool]] = {
    "request-spelling": request_spelling,
    "request-encrypted-reasoning": request_encrypted_reasoning,
    "request-defaults": request_defaults,
    "request-text-form": request_text_form,
    "request-json-spacing": request_json_spacing,
    "request-error-prefix": request_error_prefix,
    "request-echo": request_echoes,
    "zero-cache-counts": zero_cache_counts,
}
