"""What Bedrock rejects in a conversation, checked on every model call so that a fault both SDKs share is caught."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from parity.model.components import telemetry
from parity.model.findings import Breach
from parity.model.messages import blocks_of
from parity.model.outcome import Json, Outcome, agent_steps
from parity.model.sdks import Sdk

RULES = {
    "bedrock/tool-name": "a tool name of 1 to 64 letters, digits, _ or -",
    "bedrock/tool-use-id": "a tool use id of 1 to 64 letters, digits, _, ., : or -",
    "bedrock/blank-text": "text that is not blank",
    "bedrock/empty-content": "a message with content",
    "bedrock/unanswered-tool-use": "a result for each tool use in the next message",
    "bedrock/surplus-result": "results only for the tool uses of the message before",
    "bedrock/duplicate-id": "each tool use id once in a message",
    "bedrock/user-block": "no tool use or reasoning in a user turn",
    "bedrock/no-messages": "at least one message",
    "bedrock/first-message": "a conversation that starts with the user",
    "bedrock/tool-config": "a tool configuration wherever there are tool blocks",
}
# A rule that is not here holds for every model. One that is holds for the makers named in a model's id.
MAKERS = {"bedrock/first-message": {"ai21", "amazon", "cohere", "meta", "mistral", "writer"}}
CHECKS = ("expect", "script", "crash", "needs", "saved-by", *RULES, *telemetry.RULES)

_NAME = re.compile(r"[a-zA-Z0-9_-]{1,64}")
_ID = re.compile(r"[a-zA-Z0-9_.:-]{1,64}")
Violation = tuple[str, str, Any]  # rule, path within the request, the offending value
Sound = dict[int, tuple[list[str], list[str]]]  # by a faultless message's identity, its tool uses and results
_NO_MESSAGE: Json = {}


def holds_for(rule: str, model_id: str) -> bool:
    """An id such as `us.amazon.nova-pro-v1:0` may end an ARN. Without one, the model is Claude."""
    return rule not in MAKERS or not MAKERS[rule].isdisjoint(model_id.rpartition("/")[2].split(".")[:-1])


def broken_provider_rules(outcome: Outcome, sdk: Sdk) -> Iterator[Breach]:
    sound: Sound = {}
    model_id = outcome.get("modelId", "") if outcome.get("provider") == "bedrock" else ""
    for at, step in agent_steps(outcome):
        goes_on = any(isinstance(one, dict) and one.get("previous_response_id") for one in step.get("requests", ()))
        for position, call in enumerate(step["modelCalls"]):
            for rule, path, actual in violations(call["messages"], call["tools"], sound):
                if goes_on and (rule, path) == ("bedrock/surplus-result", "/messages/0"):
                    continue  # the server holds the tool use
                # Both SDKs' Bedrock classes add a stand-in tool, so this one can only be broken on the wire.
                if rule != "bedrock/tool-config" and holds_for(rule, model_id):
                    yield Breach(sdk, rule, f"{at}/modelCalls/{position}{path}", RULES[rule], actual)


def violations(
    messages: list[Json], tools: Sequence[Mapping[str, Any]], sound: Sound | None = None
) -> Iterator[Violation]:
    """`sound` carries from one request to the next what is known of the messages that they share."""
    sound = {} if sound is None else sound
    messages = [message if isinstance(message, dict) else _NO_MESSAGE for message in messages]
    for index, spec in enumerate(tools):
        if not _fits(_NAME, spec.get("name")):
            yield "bedrock/tool-name", f"/tools/{index}/name", spec.get("name")
    if not messages:
        yield "bedrock/no-messages", "/messages", []
    elif messages[0].get("role") != "user":
        yield "bedrock/first-message", "/messages/0/role", messages[0].get("role")
    asked: list[str] = []
    for index, message in enumerate(messages):
        if id(message) in sound:
            uses, results = sound[id(message)]
        else:
            faults, uses, results = _checked(message)
            for rule, path, actual in faults:
                yield rule, f"/messages/{index}{path}", actual
            if not faults:
                sound[id(message)] = uses, results
        if results != asked:
            yield from (
                ("bedrock/unanswered-tool-use", f"/messages/{index - 1}", one) for one in _beyond(asked, results)
            )
            yield from (("bedrock/surplus-result", f"/messages/{index}", one) for one in _beyond(results, asked))
        if (uses or results) and not tools:
            yield "bedrock/tool-config", f"/messages/{index}", (uses or results)[0]
        asked = uses
    yield from (("bedrock/unanswered-tool-use", f"/messages/{len(messages) - 1}", one) for one in asked)


def _checked(message: Json) -> tuple[list[Violation], list[str], list[str]]:
    """Its faults, and the ids of its tool uses and of its results."""
    faults: list[Violation] = []
    ids: dict[str, list[str]] = {"toolUse": [], "toolResult": []}
    if not message.get("content"):
        faults.append(("bedrock/empty-content", "/content", message.get("content")))
    for index, block in enumerate(blocks_of(message)):
        for kind, body in block.items():
            if kind == "text" and (body is None or (isinstance(body, str) and not body.strip())):
                faults.append(("bedrock/blank-text", f"/content/{index}/text", body))
            elif kind in ids and isinstance(body, dict):
                ids[kind].append(str(body.get("toolUseId")))
                if not _fits(_ID, body.get("toolUseId")):
                    faults.append(("bedrock/tool-use-id", f"/content/{index}/{kind}/toolUseId", body.get("toolUseId")))
                if kind == "toolUse" and not _fits(_NAME, body.get("name")):
                    faults.append(("bedrock/tool-name", f"/content/{index}/toolUse/name", body.get("name")))
            if kind in ("toolUse", "reasoningContent") and message.get("role") == "user":
                faults.append(("bedrock/user-block", f"/content/{index}", kind))
    for found in ids.values():
        if len(found) > 1:
            faults += [("bedrock/duplicate-id", "", one) for one, count in Counter(found).items() if count > 1]
    return faults, ids["toolUse"], ids["toolResult"]


def _beyond(these: list[str], those: list[str]) -> list[str]:
    return sorted(set(these) - set(those))


def _fits(pattern: re.Pattern[str], value: Any) -> bool:
    return isinstance(value, str) and pattern.fullmatch(value) is not None


def is_valid_tool_name(name: Any) -> bool:
    return _fits(_NAME, name)
