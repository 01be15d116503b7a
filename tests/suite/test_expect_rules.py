"""A check that could never fail, or never hold, is refused when the fixture is loaded."""

from pathlib import Path

import pytest

from parity.common.errors import InputError
from parity.suite.document import Document
from parity.suite.scenario import fixture_from

PAYS = {
    "tools": [{"name": "pay-bill", "do": [{"interrupt": {"name": "confirm"}}, {"return": "paid"}]}],
    "model": [{"toolUses": [{"id": "u1", "name": "pay-bill"}]}, {"text": "Paid", "stopReason": "own_word"}],
}
GO = {"prompt": "Go"}
TEAM = {"graph": {}, "agents": [{"name": "clerk", **PAYS}, {"name": "auditor"}]}


def load(base=PAYS, **step):
    return fixture_from(Document(Path("f.json"), {"title": "t", **base, "steps": [step]}))


def refusal(base=PAYS, **step):
    with pytest.raises(InputError) as caught:
        load(base, **step)
    return str(caught.value)


def block(**body):
    return {"history": {"$none": {"content": {"$has": [body]}}}}


@pytest.mark.parametrize(
    ("expect", "place", "words"),
    [
        ({"usage": {"inputToken": {"$absent": True}}}, "usage.inputToken", "'inputTokens'?"),
        ({"pending": {"$not": {"$exact": {"active": True}}}}, "$exact.active", "'activated'?"),
        ({"python": {"reply": {"rol": "user"}}}, "python.reply.rol", "'role'?"),
        ({"history": [], "python": {"history": {"$length": 0}}}, "python.history", "would replace"),
        ({"hookEvents": {"$has": [{"error": {"$absent": False}}]}}, "error.$absent", '{"$not": null}'),
        ({"modelCalls": {"$none": {"system": {"$absent": True}}}}, "system.$absent", "Write null"),
        ({"modelCalls": [{"toolChoice": {}}]}, "toolChoice", '{"$not": null}'),
        ({"hookEvents": {"$none": {"toolUseId": "pay-bill"}}}, "toolUseId", "u1"),
        ({"hookEvents": {"$none": {"name": "u1"}}}, "name", "pay-bill"),
        (block(toolResult={"status": "failed"}), "toolResult.status", "error, success"),
        (block(toolResult={"content": [{"txt": "x"}]}), "content[0].txt", "'text'?"),
        (block(reasoningContent={"text": "x"}), "reasoningContent.text", "is not a key"),
        (block(toolUse={"name": "pay-bil"}), "toolUse.name", "'pay-bill'?"),
        (block(toolUse={"toolUseId": "t1"}), "toolUse.toolUseId", "u1"),
        ({"history": {"$none": {"role": "asistant"}}}, "$none.role", "'assistant'?"),
        ({"history": {"$none": {"content": "Paid"}}}, "$none.content", "Write a list"),
        ({"history": {"$not": {"$contains": "Paid"}}}, "$not.$contains", "$has"),
        ({"history": {"role": "user"}}, "expect.history", "$has"),
        ({"reply": {"$last": {}}}, "reply.$last", "applies to a list"),
        ({"usage": {"totalTokens": {"$not": "15"}}}, "totalTokens.$not", "a number"),
        ({"usage": {"totalTokens": {"$length": 2}}}, "totalTokens.$length", "is a number"),
        ({"stopReason": {"$not": "max_tokens"}}, "stopReason.$not", "'maxTokens'?"),
        ({"stopReason": {"$not": {"$contains": "max_"}}}, "$not.$contains", "not a stop reason"),
        ({"stopReason": {"$not": "failed"}}, "stopReason.$not", "not a stop reason"),
        ({"error": {"$not": {"kind": "ValueError"}}}, "$not.kind", "'value'?"),
        ({"setupError": {"kinds": "other"}}, "setupError.kinds", "'kind'?"),
        ({"toolRuns": {"$none": {"name": "pay"}}}, "$none.name", "pay-bill"),
        ({"interrupts": {"$none": {"name": "confrim"}}}, "$none.name", "'confirm'?"),
        ({"hookEvents": {"$none": {"on": "beforeToolCall", "error": {}}}}, "$none.error", "afterToolCall"),
        ({"hookEvents": {"$none": {"on": "aroundToolCall"}}}, "$none.on", "recorded here"),
        ({"hookEvents": {"$none": {"on": "afterNodeCall"}}}, "$none.on", "recorded here"),
        ({"pending": {"results": {"u2": {"$absent": True}}}}, "results.u2", "u1"),
        ({"pending": {}}, "expect.pending", "$exact"),
        ({"toolRuns": [{"input": {}}]}, "toolRuns[0].input", "$exact"),
        ({"warnings": {"$absent": False}}, "warnings.$absent", "never fail"),
        ({"interrupts": {"$absent": True}}, "interrupts.$absent", "never hold"),
        ({"state": {"a": {"$absent": True, "$length": 0}}}, "state.a", "$anyOf"),
        ({"state": {"$not": {"$anyOf": []}}}, "$not.$anyOf", "empty"),
        ({"warnings": {"$not": {"$length": -1}}}, "$not.$length", "never hold"),
        ({"warnings": {"$length": True}}, "warnings.$length", "Give a number"),
        ({"error": {"message": {"$contains": ""}}}, "message.$contains", "never fail"),
        ({"stream": {"$absent": True}}, "expect.stream", '"stream": true'),
        ({"metrics": {"cycles": 1}}, "expect.metrics", '"metrics": true'),
        ({"toolResult": {"$absent": True}}, "expect.toolResult", "direct call"),
        ({"stored": {"$not": []}}, "expect.stored", "no session"),
        ({"nodes": {"$absent": True}}, "expect.nodes", "only a graph"),
    ],
    ids=str,
)
def test_an_idle_check_is_refused_with_its_place_and_mend(expect, place, words):
    said = refusal(prompt="Pay", expect=expect)
    assert f"{place}: " in said
    assert words in said


@pytest.mark.parametrize(
    ("expect", "words"),
    [
        ({"nodes": {"Clerk": {"$absent": True}}}, "'clerk'?"),
        ({"nodes": {"clerk": {"status": {"$not": "FAILED"}}}}, "'failed'?"),
        ({"agents": {"clrek": {"$absent": True}}}, "'clerk'?"),
        ({"agents": {"clerk": {"$absent": False}}}, "always there"),
        ({"agents": {"clerk": {"reply": {"$absent": True}}}}, "not a channel"),
        ({"agents": {"auditor": {"toolRuns": {"$none": {"name": "pay-bill"}}}}}, "no scripted tool"),
        ({"toolRuns": []}, "member's name"),
        ({"stopReason": {"$not": "interrupt"}}, "'interrupted'?"),
        ({"hookEvents": {"$none": {"on": "beforeToolCall"}}}, "recorded here"),
        ({"hookEvents": {"$none": {"node": "audit"}}}, "'auditor'?"),
        ({"stream": {"$none": {"nodeStart": "audit"}}}, "'auditor'?"),
    ],
    ids=str,
)
def test_a_team_has_only_its_own_names_and_channels(expect, words):
    assert words in refusal(TEAM, prompt="Pay", stream=True, expect=expect)


def expecting(agent, steps, expect):
    data = {"title": "t", **PAYS, "agent": {"session": "snapshot", **agent}}
    return fixture_from(Document(Path("f.json"), data | {"steps": [*steps[:-1], steps[-1] | {"expect": expect}]}))


@pytest.mark.parametrize(
    ("agent", "steps", "expect", "words"),
    [
        ({}, [GO, GO | {"overlaps": True}], {"toolRuns": []}, "no events of its own"),
        ({}, [GO, {"do": [{"cutSession": True}]}, GO], {"stored": {"$not": []}}, "damaged session"),
        ({"store": {"damage": [{"does": "copy"}]}}, [GO, GO], {"stored": {"$not": []}}, "damaged session"),
        ({"store": {}}, [GO], {"storeModes": {"$absent": True}}, '"modes"'),
        ({"store": {}}, [GO], {"storeWrites": {"$absent": True}}, '"slow"'),
        ({"watch": {}}, [GO], {"lasted": {"$absent": True}}, '"lastedMs"'),
    ],
)
def test_a_channel_that_another_word_fixes_is_refused(agent, steps, expect, words):
    with pytest.raises(InputError, match=words):
        expecting(agent, steps, expect)


def test_a_mended_session_is_read_again():
    store = {"damage": [{"does": "remove"}, {"does": "mend", "after": 1}]}
    assert expecting({"store": store}, [GO] * 3, {"stored": {"$not": []}}).has_expectations


def test_a_step_that_invokes_nothing_has_no_stop_reason():
    assert "invokes nothing" in refusal(restart={"from": "snapshot"}, expect={"stopReason": {"$absent": True}})


@pytest.mark.parametrize(
    "expect",
    [
        {},
        {"error": {}, "history": [{}, {"role": "assistant"}], "state": {"$exact": {}}},
        {"state": {"any key": {"$absent": True}, "n": {"$exact": {"$length": 1}}}},
        {"stopReason": "ownWord"},
        {"stopReason": {"$exact": "inANewerRelease"}},
        {"usage": {"totalTokens": {"$number": "NaN"}}},
        {"hookEvents": {"$none": {"name": "pay_bill"}}},
        block(toolUse={}),
        block(toolUse={"name": "INVALID_TOOL_NAME", "toolUseId": "direct-1"}),
    ],
    ids=str,
)
def test_a_check_that_can_go_either_way_is_taken(expect):
    assert load(prompt="Pay", expect=expect).has_expectations


def test_an_odd_value_that_the_fixture_feeds_in_may_be_looked_for():
    prompt = [{"role": "system", "content": [{"hologram": 1}]}]
    assert load(prompt=prompt, expect={"history": {"$none": {"role": "system", "content": [{"hologram": 1}]}}})
    assert "not a key" in refusal(prompt=prompt, expect={"history": {"$none": {"toolUse": {}}}})


@pytest.mark.parametrize("end", [{"return": None}, {"returnState": "a"}, {"throw": {}}])
def test_an_action_after_the_end_of_the_call_is_refused(end):
    def tool(first, second):
        return {"tools": [{"name": "a", "do": [end | first, {"wait": 1} | second]}]}

    assert "tools[0].do[1]: is never reached" in refusal(tool({}, {}), prompt="Go")
    assert "is never reached" in refusal(tool({"calls": [1, 2]}, {"calls": [2]}), prompt="Go")
    assert load(tool({"calls": [1]}, {}), prompt="Go")


def test_an_answer_needs_an_interrupt_whatever_is_expected():
    resume = [{"name": "confrim", "response": 1}]
    assert "resume[0].name" in refusal(resume=resume)
    assert "'confirm'?" in refusal(resume=resume, expect={"error": {"$absent": True}})
    assert 'give an "id"' in refusal(resume=resume, expect={"error": {"kind": "other"}})
    assert load(resume=[{"id": "unknown", "response": 1}], expect={"error": {"kind": "other"}})


TRACED = {**PAYS, "agent": {"telemetry": {}}}
SERVED = {"agent": {"mcp": {"servers": [{"tools": [{"name": "refund"}], "client": {"prefix": "shop"}}]}}}
CALLING = {**PAYS, "agent": {"a2a": {"server": "python=1.72.0"}}}


@pytest.mark.parametrize(
    ("base", "channel", "item", "right", "slip"),
    [
        (TRACED, "spans", lambda name: {"name": name}, "execute_tool pay-bill", "execute_tool pay-bil"),
        (TRACED, "spans", lambda name: {"name": name}, "execute_tool pay-bill", "exceute_tool pay-bill"),
        (TRACED, "spans", lambda name: {"parent": name}, "execute_event_loop_cycle", "execute_loop_cycle"),
        (TRACED, "spans", lambda name: {"events": [{"name": name}]}, "gen_ai.choice", "genai.choice"),
        (TRACED, "instruments", lambda name: {"name": name}, "strands.tool.call_count", "strands.tool.calls"),
        (SERVED, "mcpServer", lambda name: {"name": name}, "refund", "refnud"),
        (SERVED, "modelCalls", lambda name: {"tools": [{"name": name}]}, "shop_refund", "shop_refunds"),
    ],
)
def test_a_slip_in_a_components_name_is_refused_under_none(base, channel, item, right, slip):
    load(base, prompt="Go", expect={channel: {"$none": item(right)}})
    assert f"'{right}'" in refusal(base, prompt="Go", expect={channel: {"$none": item(slip)}})


@pytest.mark.parametrize(
    ("base", "expect"),
    [
        (CALLING, {"modelCalls": [{"tools": {"$none": {"name": "pay-bill"}}}]}),
        (CALLING, {"hookEvents": {"$none": {"on": "afterTools"}}}),
        ({"agent": {"telemetry": {"only": ["spans"]}}}, {"instruments": {"$absent": True}}),
        ({"agent": {"telemetry": {"only": ["spans"]}}}, {"spans": {"$none": {"events": [{"name": "exception"}]}}}),
    ],
)
def test_what_a_component_does_not_record_cannot_be_checked(base, expect):
    assert "says nothing of an SDK" in refusal(base, prompt="Go", expect=expect)


def test_a_raw_tool_that_returns_no_result_is_refused():
    assert "is no result of a raw tool" in refusal(
        {"tools": [{"name": "a", "raw": True, "do": [{"return": "ok"}]}]}, prompt="Go"
    )


def test_a_slip_in_the_name_of_an_attribute_that_must_be_absent_is_refused():
    expect = {"spans": {"$none": {"attributes": {"gen_ai.tool.nmae": "pay"}}}}
    assert "Did you mean 'gen_ai.tool.name'?" in refusal({"agent": {"telemetry": {}}}, prompt="Go", expect=expect)
