"""What the OpenTelemetry conventions require of every span, so that a fault which both SDKs share is found."""

from collections.abc import Iterator
from typing import Any

from parity.model.components.telemetry import RULES, Span
from parity.model.findings import Breach
from parity.model.outcome import Outcome
from parity.model.pointers import child
from parity.model.sdks import Sdk

Violation = tuple[str, str, Any]  # the rule, a path within the span, and the offending value

# By operation: the attributes that it requires, and the one that ends the span's name.
_PROVIDER = {"gen_ai.system", "gen_ai.provider.name"}
_OPERATIONS = {
    "invoke_agent": ([_PROVIDER], "gen_ai.agent.name"),
    "chat": ([_PROVIDER, {"gen_ai.request.model"}], None),
    "execute_tool": ([{"gen_ai.tool.name"}], "gen_ai.tool.name"),
}
_OLD_EVENTS = ("gen_ai.choice", *(f"gen_ai.{role}.message" for role in ("system", "user", "assistant", "tool")))
_MESSAGE_KEYS = {
    "gen_ai.input.messages": {"role", "parts"},
    "gen_ai.output.messages": {"role", "parts", "finish_reason"},
}
_PART_KEYS = {"text": "content", "reasoning": "content", "tool_call": "name", "tool_call_response": "response"}


def broken_rules(outcome: Outcome, sdk: Sdk) -> Iterator[Breach]:
    for index, step in enumerate(outcome["steps"]):
        for position, span in enumerate(step.get("spans", ())):
            for rule, path, actual in _violations(span):
                yield Breach(sdk, rule, f"/steps/{index}/spans/{position}{path}", RULES[rule], actual)


def _violations(span: Span) -> Iterator[Violation]:
    attributes, events = span["attributes"], span.get("events", [])
    if span["status"] == "unended":
        yield "otel/ended", "/status", "unended"
    if span["status"] == "error" and "error.type" not in attributes:
        raised = any(event["name"] == "exception" for event in events)
        yield "otel/error-type", "/events" if raised else "/name", span["name"]
    if "gen_ai.provider.name" in attributes:
        for old in (*attributes, *(event["name"] for event in events)):
            if old in ("gen_ai.system", *_OLD_EVENTS):
                yield "otel/one-version", "", old
    if (operation := str(span["name"]).partition(" ")[0]) not in _OPERATIONS:
        return
    required, named_by = _OPERATIONS[operation]
    if attributes.get("gen_ai.operation.name") != operation or any(one.isdisjoint(attributes) for one in required):
        yield "otel/required", "/attributes", sorted(attributes)
    elif named_by and span["name"] != f"{operation} {attributes.get(named_by, '')}".removesuffix(" "):
        yield "otel/span-name", "/name", span["name"]
    # The conventions give a tool's span no messages, and so no form for them.
    if operation != "execute_tool":
        yield from _malformed("/attributes", attributes)
        for index, event in enumerate(events):
            yield from _malformed(f"/events/{index}/attributes", event["attributes"])


def _malformed(at: str, attributes: dict[str, Any]) -> Iterator[Violation]:
    for key, required in _MESSAGE_KEYS.items():
        messages = attributes.get(key, [])
        if messages != "[REDACTED]" and not (
            isinstance(messages, list) and all(_is_message(message, required) for message in messages)
        ):
            yield "otel/messages", child(at, key), messages


def _is_message(message: Any, required: set[str]) -> bool:
    if not (isinstance(message, dict) and required <= message.keys() and isinstance(message["parts"], list)):
        return False
    return all(
        isinstance(part, dict) and "type" in part and _PART_KEYS.get(str(part["type"]), "type") in part
        for part in message["parts"]
    )
