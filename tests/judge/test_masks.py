"""A neutral form masks only what it has checked."""

import msgspec
import pytest

from parity.model.fixture import Fixture
from parity.strands.components import context, goal, steering, telemetry_form
from parity.strands.message_metadata import MessageMetadata
from parity.strands.native import steady

NOW = "2020-01-02T03:04:05.678Z"


@pytest.mark.parametrize(("value", "shown"), [(NOW, "<time>"), (0.25, "<time>"), ("Invalid Date",) * 2, (-3, -3)])
def test_only_a_clock_reading_is_masked_as_one(value, shown):
    assert steady({"endTime": value, "timeout": 5}) == {"endTime": shown, "timeout": 5}
    assert attributes_read({"gen_ai.event.end_time": value}) == {"gen_ai.event.end_time": shown}


def attributes_read(attributes):
    span = {"id": "1", "parentId": None, "scope": "strands", "name": "chat", "kind": "internal", "status": "ok"}
    span |= {"traceId": "a", "links": [], "ended": True, "description": "", "events": [], "attributes": attributes}
    outcome = {"steps": [{"spans": [span], "instruments": [], "hookEvents": [], "toolRuns": []}]}
    fixture = msgspec.convert({"title": "t", "agent": {"telemetry": {}}, "steps": [{"prompt": "Go"}]}, Fixture)
    return telemetry_form.neutral(outcome, "typescript", fixture)["steps"][0]["spans"][0]["attributes"]


@pytest.mark.parametrize(
    ("trace", "shown"), [("a", ["<its trace>", "00-<trace>-<span chat>-01"]), ("b", ["<another trace>", "00-b-1-01"])]
)
def test_only_the_trace_of_that_span_is_masked_as_it(trace, shown):
    given = {"memory.parent.span_id": "1", "memory.parent.trace_id": trace, "traceparent": f"00-{trace}-1-01"}
    assert list(attributes_read(given).values()) == ["chat", *shown]


def usage(tokens):
    return {"inputTokens": tokens, "outputTokens": 1, "totalTokens": tokens + 1}


@pytest.mark.parametrize(
    ("text", "given", "kept"),
    [
        ("One", {"usage": usage(1), "metrics": {"latencyMs": 0}}, None),
        ("One", {"usage": usage(2)}, {"usage": usage(2)}),
        ("One", {"usage": usage(1), "metrics": {"latencyMs": 7}}, {"metrics": {"latencyMs": 7}}),
        ("One", {}, {"usage": None}),
        ("Edited", {"usage": usage(2)}, None),
        ("Edited", {"usage": usage(3)}, {"usage": usage(3)}),
        ("Edited", {}, None),
    ],
)
def test_a_reply_keeps_the_metadata_that_is_not_its_turns(text, given, kept):
    turns = [{"text": "One", "usage": {**usage(1), "reasoningTokens": 1}}, {"text": "Two", "usage": usage(2)}]
    fixture = msgspec.convert({"title": "t", "model": turns, "steps": [{"prompt": "Go"}]}, Fixture)
    reported = {"steps": [{"hookEvents": [{"message": {"metadata": {"usage": usage(1)}}}]}]}
    message = {"role": "assistant", "content": [{"text": text}], "metadata": dict(given)}
    MessageMetadata(fixture, reported).settle(None, message)
    assert message.get("metadata") == kept


@pytest.mark.parametrize(("sdk", "shown"), [("python", "endTurn"), ("typescript", "end_turn")])
def test_only_pythons_stop_reasons_are_recased(sdk, shown):
    step = {"goalResult": {"stopReason": "end_turn", "attempts": []}, "steeringCalls": [{"stopReason": "end_turn"}]}
    (step,) = steering.neutral(goal.neutral({"steps": [step]}, sdk, None), sdk, None)["steps"]
    assert (step["goalResult"]["stopReason"], step["steeringCalls"][0]["stopReason"]) == (shown, shown)


def test_a_failed_nodes_metrics_are_masked_only_if_they_are_just_a_latency():
    def metrics(**own):
        return steady({"status": "failed", "accumulated_metrics": own})["accumulated_metrics"]

    assert (metrics(latencyMs=3), metrics(latencyMs=None), metrics()) == ("<time>", {"latencyMs": None}, {})


def test_a_time_that_the_fixture_itself_has_is_not_masked():
    own = msgspec.convert({"title": "t", "steps": [{"prompt": "1700000000000_1_a"}]}, Fixture)
    outcome = {"keys": ["1700000000000_1_a", "1800000000000_1_a"]}
    assert context.neutral(outcome, "python", own) == {"keys": ["1700000000000_1_a", "<time>_1_a"]}


def test_a_message_keeps_a_mark_for_an_id_that_is_missing_or_repeated():
    seeded = {"role": "user", "content": [{"text": "Earlier"}]}
    fixture = msgspec.convert({"title": "t", "steps": [{"prompt": [seeded]}]}, Fixture)
    untracked = {"role": "user", "content": [{"text": "Go"}]}
    tracked = {**untracked, "tracking_id": "a"}
    metadata = MessageMetadata(fixture, {"steps": [{"hookEvents": [{"message": tracked}]}]})
    marks = list(metadata.mistracked([seeded, tracked, untracked, tracked], invoked=False))
    assert marks == [(untracked, "<missing>"), (tracked, "<repeated>")]


@pytest.mark.parametrize(("invoked", "mark"), [(False, None), (True, "<missing>")])
def test_a_first_message_has_a_null_id_only_until_it_is_invoked(invoked, mark):
    first = {"role": "user", "content": [{"text": "Earlier"}]}
    data = {"title": "t", "agent": {"messages": [first]}, "steps": [{"prompt": "Go", "metrics": True}]}
    reported = {"steps": [{"hookEvents": [{"message": {"tracking_id": "a"}}]}]}
    metadata = MessageMetadata(msgspec.convert(data, Fixture), reported)
    assert list(metadata.mistracked([first], invoked=invoked)) == [(first, mark)]
