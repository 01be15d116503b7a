"""A runner's outcome in the one form that both SDKs share. Only idiom is removed; the result stores this form."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, cast

import msgspec
from msgspec import UNSET

from parity.common.components import components_in, each_provided
from parity.common.text import camel_case
from parity.judge.conventions import MalformedOutcome
from parity.model.agents import agents_of
from parity.model.equality import same
from parity.model.fixture import Fixture, Member, Step
from parity.model.messages import block_ids, blocks_of
from parity.model.outcome import Json, Outcome
from parity.model.sdks import Sdk
from parity.strands.errors import read_errors
from parity.strands.message_metadata import MessageMetadata
from parity.strands.native import steady
from parity.strands.property_order import note_order_in_own_tools, note_property_order
from parity.strands.varying import UUID, masked, numbered

_TRACKING_IDS = ("tracking_id", "trackingId")
_BOOKKEEPING = {"metadata", *_TRACKING_IDS}
_MEDIA = ("image", "document", "video", "audio")
_TASK_ID = rf'(?:Task ID: |"task_id": "|"taskId": ")({UUID})'
_TIME = r"\d{4}-\d\d-\d\dT[\d:.]+(?:Z|\+00:00)"
# On the wire a task's record can travel as JSON text, with its quotes escaped.
_TASK_TIME = rf'(?P<before>(?:created|last_?[uU]pdated)_?[aA]t\\*": ?\\*"){_TIME}'
_DIRECT_CALL_ID = rf"tooluse_(?:{UUID}|[\w-]+?_\d{{9}})"
_GEMINI_CALL_ID = rf"tooluse_(?:{UUID}|[\w-]{{22}})"  # for a call that came without one
_decode = msgspec.json.Decoder(Json).decode
Settle = Callable[[Json], None]  # takes from a message the metadata that is as it should be


def read_outcome(text: msgspec.Raw, sdk: Sdk, fixture: Fixture) -> Outcome:
    try:
        reported = _decode(text)
        metadata, components = MessageMetadata(fixture, reported), components_in(fixture)
        # Where the fixture itself hands the history to the model, all that a message holds goes with it.
        direct = [id(step) for step, one in zip(reported["steps"], fixture.steps, strict=False) if _calls_model(one)]
        for agent, step in named_steps(reported):
            invoked = any(event["on"] == "beforeInvocation" for event in step["hookEvents"])
            mistracked = [
                one for key in ("history", "stored") for one in metadata.mistracked(step[key], invoked=invoked)
            ]
            _step(step, sdk, partial(metadata.settle, agent), with_peer="a2a" in components, direct=id(step) in direct)
            for message, mark in mistracked:
                message["trackingId"] = mark
        read_errors(reported, fixture)
        note_property_order(reported, fixture)
        note_order_in_own_tools(reported, fixture)
        for neutral in each_provided("strands", components, "neutral"):
            reported = neutral(reported, sdk, fixture)
    except (msgspec.DecodeError, AttributeError, LookupError, RecursionError, TypeError) as error:
        raise MalformedOutcome(f"it has the wrong shape ({error!r})") from error
    if _calls_directly(fixture):
        reported = numbered(reported, fixture, "direct", _DIRECT_CALL_ID, _DIRECT_CALL_ID)
    if reported.get("provider") == "gemini":
        reported = numbered(reported, fixture, "call", _GEMINI_CALL_ID, _GEMINI_CALL_ID)
    if fixture.agent.background is not UNSET:
        reported = masked(numbered(reported, fixture, "task", _TASK_ID, UUID), fixture, {"<time>": _TASK_TIME})
    try:
        msgspec.convert(reported, Outcome)  # its copy would lack any key that the types do not know
    except msgspec.ValidationError as error:
        raise MalformedOutcome(f"it has the wrong shape: {error}") from error
    outcome = cast(Outcome, reported)
    _check_whole(outcome, fixture)
    return outcome


def named_steps(outcome: Json) -> Iterator[tuple[str | None, Json]]:
    """Each step, and after it each member's own part with its name."""
    for step in outcome["steps"]:
        yield None, step
        yield from step.get("agents", {}).items()


def _calls_directly(fixture: Fixture) -> bool:
    return (
        any(step.call is not UNSET for step in fixture.steps)
        or any(action.call is not UNSET for tool in fixture.tools for action in tool.do)
        or any(operation.use_part == "bidiSession" for step in fixture.steps for operation in step.do or ())
    )


def _calls_model(step: Step) -> bool:
    return any(operation.call_model for operation in step.do or ())


def _check_whole(outcome: Outcome, fixture: Fixture) -> None:
    """Two runners that both left something out would otherwise agree."""
    steps = outcome["steps"]
    if "setupError" in outcome:
        whole = not steps
    else:
        stopped_at_restart = 0 < len(steps) < len(fixture.steps) and fixture.steps[len(steps) - 1].restart is not UNSET
        whole = len(steps) == len(fixture.steps) or (stopped_at_restart and "error" in steps[-1])
    if not whole:
        raise MalformedOutcome(f"it has {len(steps)} of {len(fixture.steps)} steps")
    members = [part.name for part, _, _ in agents_of(fixture) if isinstance(part, Member)]
    for index, (step, planned) in enumerate(zip(steps, fixture.steps, strict=False)):
        missing = [f"the member {name}" for name in members if name not in step.get("agents", ())]
        ending = "stopReason" if planned.invokes else "toolResult" if planned.do is UNSET else "returned"
        # Requests that the harness itself sends to an A2A server have answers, and no result.
        if planned.restart is UNSET and step.keys().isdisjoint(("error", ending, "a2aAnswers")):
            missing.append(ending)
        if missing:
            raise MalformedOutcome(f"step {index} lacks {', '.join(missing)}")


def _step(step: Json, sdk: Sdk, settle: Settle, *, with_peer: bool, direct: bool) -> None:
    """`with_peer` if some of it may come from the other SDK, in that one's form."""
    shown = [event["message"] for event in step["hookEvents"] if "message" in event and event["on"] != "afterTools"]
    # Python has bytes as text only on disk, and TypeScript's spelling of a block nowhere. In memory, either is shown.
    encoded = sdk != "python" or with_peer
    step["hookEvents"], step["hookMessages"] = [_event(event, encoded) for event in step["hookEvents"]], shown
    if "native" in step:
        step["native"] = steady(step["native"])
    step["pending"] = _pending(step["pending"], encoded)
    messages = [
        *(step["history"] or ()),
        *shown,
        step.get("reply"),
        (step["pending"] or {}).get("message"),
    ]
    messages += [event.get("message") for event in step.get("stream", ())]
    messages += [*step.get("nodes", {}).values(), step.get("toolResult")]
    sent: list[Any] = []
    whole = direct or step.get("a2aPeer", {}).get("server", sdk).startswith("typescript")
    for call in step["modelCalls"]:
        for message in call["messages"]:
            if isinstance(message, dict):
                sent_message(message, whole=whole, encoded=encoded)
        _blocks({"content": call.get("system")}, encoded)
        sent = call["messages"] = sent[: call.pop("keeps", 0)] + call["messages"]
        for spec in call["tools"]:
            if sdk == "python" and [*spec["inputSchema"]] == ["json"]:
                spec["inputSchema"] = spec["inputSchema"]["json"]
    for message in {id(message): message for message in messages}.values():
        if isinstance(message, dict):
            neutral_message(message, settle, encoded=encoded)
    for message in step["stored"] or ():
        if isinstance(message, dict):
            neutral_message(message, settle)
    # Both SDKs pause with the last message of the history, which the outcome already holds.
    if (
        step.get("stopReason") == "interrupt"
        and "reply" in step
        and same([step["reply"]], (step["history"] or [])[-1:])
    ):
        del step["reply"]
    if sdk == "python":
        for holder in (
            step,
            *step["hookEvents"],
            *step.get("stream", ()),
            *(run.get("invoked", {}) for run in step["toolRuns"]),
        ):
            if "stopReason" in holder:
                holder["stopReason"] = camel_case(holder["stopReason"])
        if "checkpoint" in step:
            step["checkpoint"]["position"] = camel_case(step["checkpoint"]["position"])


def sent_message(message: Json, *, whole: bool, encoded: bool) -> None:
    """TypeScript hands a model class `whole` messages. Python hands it only role and content, so any more is shown."""
    for key in message.keys() & _BOOKKEEPING:
        if whole:
            del message[key]
        else:
            message[key] = "<given>"  # its ids and timings vary
    _blocks(message, encoded)


def neutral_message(message: Json, settle: Settle | None = None, *, encoded: bool = True) -> None:
    for key in _TRACKING_IDS:
        message.pop(key, None)
    if settle:
        settle(message)
    _blocks(message, encoded)


def _blocks(holder: Any, encoded: bool) -> None:
    for block in blocks_of(holder):
        if "text" in block or "toolUse" in block:
            continue
        if "toolResult" in block:
            _blocks(block["toolResult"], encoded)
        elif not encoded:
            continue
        elif "reasoning" in block:
            block["reasoningContent"] = _reasoning(block.pop("reasoning"))
        elif isinstance(block.get("cachePoint"), dict) and "cacheType" in block["cachePoint"]:
            block["cachePoint"]["type"] = block["cachePoint"].pop("cacheType")
        if "reasoningContent" in block and isinstance(block["reasoningContent"], dict):
            _bytes(block["reasoningContent"], "redactedContent")
        elif isinstance(block.get("citations"), dict):
            block["citationsContent"] = _citations(block.pop("citations"))
        if isinstance(block.get("guardContent"), dict):
            _blocks({"content": [block["guardContent"]]}, encoded)
        for kind in _MEDIA:
            if isinstance(block.get(kind), dict):
                _bytes(block[kind].get("source", {}), "bytes")


def _reasoning(reasoning: Json) -> Json:
    """TypeScript's flat block in the Converse form."""
    redacted = {"redactedContent": reasoning.pop("redactedContent")} if "redactedContent" in reasoning else {}
    return {"reasoningText": reasoning, **redacted} if reasoning or not redacted else redacted


def _citations(block: Json) -> Json:
    """TypeScript gives a location a `type`, where Converse wraps it in an object named after that."""
    for citation in block.get("citations") or ():
        if "type" in (place := citation.get("location") or {}):
            kind = place.pop("type")
            citation["location"] = {"searchResultLocation" if kind == "searchResult" else kind: place}
    return block


def _bytes(holder: Json, key: str) -> None:
    data = holder.get(key)
    if isinstance(data, str):
        holder[key] = {"$bytes": data}
    elif isinstance(data, dict) and data.get("__bytes_encoded__"):
        holder[key] = {"$bytes": data["data"]}


def _event(event: Json, encoded: bool) -> Json:
    if "toolUse" in event:
        event = {"on": event["on"], **event.pop("toolUse"), **event}
    if "result" in event:
        event["toolResult"] = event.pop("result")
        _blocks(event["toolResult"], encoded)
    if "message" in event:
        message = event.pop("message")
        _blocks(message, encoded)
        if event["on"] == "afterTools":
            event |= {key: one for key, one in message.items() if key not in _TRACKING_IDS and key != "role"}
            if message.get("role") != "user":
                event["role"] = message.get("role")
        else:
            event |= {"role": message.get("role"), "blocks": block_ids(message)}
    return event


def _pending(state: Json | None, encoded: bool) -> Json | None:
    if state is None:
        return None
    execution = state.pop("pending", None)
    if not isinstance(execution, dict):
        execution = {} if execution is None else {"unreadable": execution}
    pending = {**state, "message": None, "results": {}, **execution}
    for result in pending["results"].values() if isinstance(pending["results"], dict) else ():
        _blocks(result, encoded)
    return pending
