"""What a caller or a model class gets is left out of an outcome only where it is as usual."""

import msgspec
import pytest

from parity.model.fixture import Fixture
from parity.strands.neutral import read_outcome
from parity.strands.wording import is_wording
from py_runner.values import literal
from tests.judge.outcomes import gap, judged, recorded, reply, step

ASKED = {"role": "user", "content": [{"text": "Go"}]}
USE = {"role": "assistant", "content": [{"toolUse": {"toolUseId": "t1", "name": "pay", "input": {}}}]}
CALL = {"messages": [ASKED], "tools": [], "system": None, "toolChoice": None}


def fixture_of(**keys):
    return msgspec.convert({"title": "t", "steps": [{"prompt": "Go"}], **keys}, Fixture)


def read(one, sdk="python", **fixture):
    return read_outcome(reply(one).outcome, sdk, fixture_of(**fixture))["steps"][0]


@pytest.mark.parametrize("key", ["metadata", "tracking_id", "trackingId"])
def test_only_typescript_hands_a_model_more_than_role_and_content(key):
    leaking = step(modelCalls=[CALL | {"messages": [ASKED | {key: "x"}]}])
    assert judged(leaking, step(modelCalls=[CALL])).verdict == "diverged"
    assert judged(step(modelCalls=[CALL]), leaking).verdict == "match"


@pytest.mark.parametrize("block", [{"reasoning": {"text": "hm"}}, {"cachePoint": {"cacheType": "default"}}])
def test_only_typescripts_blocks_are_respelt(block):
    both = step(history=[{"role": "assistant", "content": [block]}])
    assert judged(both, both).verdict == "diverged"


@pytest.mark.parametrize(
    ("names", "shown"), [("ba", False), ("ab", True), ("bxa", False), ("xab", True), ("yx", False)]
)
def test_properties_in_another_order_than_the_fixtures_say_so(names, shown):
    def schema(keys):
        return {"type": "object", "properties": {key: {"type": "string"} for key in keys}}

    nested = {"type": "object", "properties": {"inner": schema(names)}}
    given = step(
        modelCalls=[CALL | {"tools": [{"name": "pay", "inputSchema": nested}]}], requests=[{"tools": [nested]}]
    )
    seen = read(given, tools=[{"name": "pay", "parameters": schema("ba")}])
    for one in (seen["modelCalls"][0]["tools"][0]["inputSchema"], seen["requests"][0]["tools"][0]):
        assert one["properties"]["inner"].get("(order)") == (list(names) if shown else None)


@pytest.mark.parametrize(("message", "kept"), [(USE, False), (ASKED, True), (None, True)])
def test_a_pause_keeps_a_reply_that_is_not_the_last_of_the_history(message, kept):
    assert ("reply" in read(step(stopReason="interrupt", history=[ASKED, USE], reply=message))) == kept


@pytest.mark.parametrize(("ours", "theirs", "verdict"), [(USE, ASKED, "match"), (ASKED, USE, "diverged")])
def test_paused_replies_beside_an_empty_history_are_both_checked(ours, theirs, verdict):
    pending = {"activated": True, "pending": {"message": USE, "results": {}}}
    paused = step(stopReason="interrupt", pending=pending, modelCalls=[CALL])
    gaps = [gap(rewrite="tool-use-timing")]
    assert judged(paused | {"reply": ours}, paused | {"reply": theirs}, gaps=gaps).verdict == verdict


@pytest.mark.parametrize(("said", "verdict"), [("limit_turns", "match"), ("limitTurns", "diverged")])
def test_the_python_runner_flags_a_literal_that_needs_no_recasing(said, verdict):
    theirs = step(stopReason="limitTurns")
    assert judged(step(stopReason=literal(said)), theirs).verdict == verdict
    assert judged(step(stopReason=said), theirs).verdict == "match"  # from a runner of one's own


def failure(kind, message, **more):
    return {"kind": kind, "class": "Error", "message": message, **more}


@pytest.mark.parametrize(
    ("wrapper", "kind", "answered", "verdict"),
    [
        ("EventLoopException", "throttled", True, "match"),
        ("EventLoopException", "throttled", False, "diverged"),
        *(("EventLoopException", kind, True, "diverged") for kind in ("overflow", "maxTokens", "structuredOutput")),
        ("ModelError", "other", False, "match"),
        *(("ModelError", kind, False, "diverged") for kind in ("overflow", "throttled")),
    ],
)
def test_a_wrapper_is_set_aside_only_where_its_gap_says(wrapper, kind, answered, verdict):
    events = [{"on": "beforeInvocation"}, *[{"on": "afterModelCall", "error": None}] * answered]
    wrapped = failure("other", "No", cause=failure(kind, "No")) | {"class": wrapper}
    sides = [step(error=error, hookEvents=events) for error in (wrapped, failure(kind, "No"))]
    gaps = [gap(id=name, rewrite=name) for name in ("loop-error-wrapper", "model-error-wrapper")]
    assert judged(*(sides[::-1] if wrapper == "ModelError" else sides), gaps=gaps).verdict == verdict


@pytest.mark.parametrize(
    ("before", "after", "is_reworded"),
    [
        ("It went wrong", "Something failed", True),
        ("It went wrong", "", False),
        ("id=<7> | not found", "id=<7> | is unknown", True),
        ("id=<7> | not found", "id=<None> | not found", False),
        ("id=<7>, error=<Lost> | retrying", "id=<7>, error=<Gone> | retrying", True),
        ("id=<7>, error=<Lost> | retrying", "error=<Lost> | retrying", False),
        ("id=<7>, error=<Lost> | retrying", "id=<7>, error=<{}> | retrying", False),
        ("id=<7>, error=<Lost> | retrying", "id=<7>, error=<None> | retrying", False),
        ("It must not be empty", "It must be empty", False),
        ("It can be resumed", "It cannot be resumed", False),
        ("It cannot be resumed", "It can't be resumed", True),
        ("It was not found", "It was never found", True),
        ("Failed: Too many requests, please wait before trying again.", "Failed", False),
        ("Refused: pay the bill", "It was refused to pay the bill", True),
        ("Refused: pay the bill", "Refused", False),
        ("No tool 'a'", "No such tool", False),
        ("It is not a tool", "No such tool", True),
        ("Version 3.0 is not 2.0", "Version 2.0 is not 2.0", False),
        ("Version 3.0 is not 2.0", "Wanted 2.0, not 3.0", True),
        ("See https://example.com/2.11/", "See https://example.com/2.12/", True),
        ("It must be positive", "It must be positive, not [object Object]", False),
        ("It must be positive", "It must be positive, not {value!r}", False),
        ("step.prompt is wrong", "step.other is wrong", False),
    ],
)
@pytest.mark.parametrize("path", ["/steps/0/error/message", "/steps/0/warnings/0"])
def test_fields_and_supplied_text_are_not_wording(path, before, after, is_reworded):
    fixture = fixture_of(tools=[{"name": "a"}], steps=[{"prompt": "pay the bill"}])
    around = failure("other", before), failure("other", after)
    assert is_wording(path, before, after, around, fixture) == is_reworded


@pytest.mark.parametrize(
    ("now", "verdict"), [("Failed at once: no room", "match"), ("Failed at once: pay the bill", "changed")]
)
def test_a_record_holds_an_error_to_the_cause_that_it_quotes(now, verdict):
    def failed(message):
        return step(error=failure("other", message, cause=failure("other", "no room")))

    records = recorded(failed("Failed: no room"), failed("Failed"))
    assert judged(failed(now), failed("Failed"), records=records).verdict == verdict


def test_the_order_in_an_sdks_own_tool_is_noted_once():
    schema = {"type": "object", "properties": {"b": {}, "a": {}}}
    call = CALL | {"tools": [{"name": name, "inputSchema": schema} for name in ("pay", "own")]}
    assert read(step(modelCalls=[call, call]), tools=[{"name": "pay"}])["propertyOrder"] == {"own": "b a"}
