"""What a fixture scripts and neither SDK comes to is the fixture's mistake, not agreement."""

import json

import pytest

from parity.common import bundled
from parity.engine import Engine, Setup
from parity.judge.recording import script_digest
from parity.model.sdks import SDKS
from parity.suite.scenario import read_scenarios
from parity.suite.suite import Selection, Suite

USE = {"toolUses": [{"id": "t1", "name": "pay"}]}
DONE = {"text": "done"}
GO = {"prompt": "Go"}
ASK = {"interrupt": {"name": "approve"}}
NOTE = {"setState": {"seen": True}}
ANSWER = {"resume": [{"name": "approve", "response": 1}]}
MARK = {"unreached": True}
RESTART = {"restart": {"from": "session"}}
FAILS = {"expect": {"error": {}}}
LIVE = {"signal": "live"}
MISSPELT_DAMAGE = {"session": "snapshot", "store": {"damage": [{"does": "set", "key": "scpoe"}]}}
CLASHING = [{"name": "pay-now"}, {"name": "pay_now"}]


def pay(*actions, **more):
    return {"tools": [{"name": "pay", "do": [*actions, {"return": "paid"}], **more}]}


def hook(on, *actions, **more):
    return {"on": on, "do": list(actions), **more}


def team(**member):
    return {"tools": [], "model": [], "graph": {}, "agents": [{"name": "a", "model": [DONE], **member}]}


def state(held, expected):
    return {"agent": {"state": held}, **rules_out(state=expected)}


def branch(mark=None, **step):
    members = [{"name": "a", "model": [DONE]}, {"name": "b", "model": [DONE | (mark or {})]}]
    graph = {"edges": [{"from": "a", "to": "b", "when": "dnoe"}]}
    return team() | {"graph": graph, "agents": members, "steps": [GO | step]}


def warns(pattern):
    return {"tools": [], "steps": [GO | {"expect": {"warnings": {"$none": pattern}}}]}


def rules_out(**expect):
    return {"steps": [GO | {"expect": expect}]}


def system(text):
    expect = {"modelCalls": {"$last": {"system": {"$not": {"$contains": text}}}}}
    return {"agent": {"system": [{"text": "secret"}]}, "steps": [GO | {"expect": expect}]}


LATE = {"steps": [GO, ANSWER], **pay(ASK | {"calls": [2], **MARK})}
CASES = {
    "all-is-reached": ({}, []),
    "call-never-made": ({"hooks": [hook("beforeToolCall", NOTE | {"calls": [5]})]}, ["hooks/0/do/0"]),
    "one-call-of-two": (pay(NOTE | {"calls": [1, 2]}), ["tools/0/do/0"]),
    "marked-action": (pay(NOTE | {"calls": [2], **MARK}), []),
    "trap": (pay({"throw": {}, "calls": [2]}) | {"steps": [GO | {"expect": {"toolRuns": [{"name": "pay"}]}}]}, []),
    "calls-despite-expect": (
        pay(NOTE | {"calls": [3]}) | {"steps": [GO | {"expect": {"toolRuns": [{"name": "pay"}]}}]},
        ["tools/0/do/0"],
    ),
    "tool-never-run": ({"model": [DONE]}, ["tools/0"]),
    "marked-tool": ({"model": [DONE], **pay(**MARK)}, []),
    "expected-idle": ({"model": [DONE], "steps": [GO | {"expect": {"toolRuns": []}}]}, []),
    "other-expect": ({"model": [DONE], "steps": [GO | {"expect": {"stopReason": "endTurn"}}]}, ["tools/0"]),
    "idle-only-until-resumed": (
        {
            "hooks": [hook("beforeToolCall", ASK, {"cancel": True})],
            "steps": [GO | {"expect": {"toolRuns": []}}, ANSWER],
        },
        ["tools/0"],
    ),
    "event-never-fires": ({"tools": [], "model": [DONE], "hooks": [hook("afterTools", NOTE)]}, ["hooks/0"]),
    "hook-behind-a-throw": (
        {"tools": [], "model": [DONE], "hooks": [hook("beforeModelCall", one) for one in ({"throw": {}}, NOTE)]},
        ["hooks/1"],
    ),
    "middleware-counts-its-own": (
        {"hooks": [hook("aroundToolCall", NOTE), hook("aroundToolCall", NOTE | {"calls": [2]})]},
        ["hooks/1/do/0"],
    ),
    "behind-a-throw": (pay({"throw": {}, "calls": [1]}), ["tools/0/do/1"]),
    "still-paused": (pay(ASK, NOTE), []),
    "only-on-the-paused-call": (pay(ASK, NOTE | {"calls": [1]}) | {"steps": [GO, ANSWER]}, ["tools/0/do/1"]),
    "never-raised": (LATE, ["steps/1/resume/0"]),
    "error-expected": (LATE | {"steps": [GO, ANSWER | {"expect": {"error": {}}}]}, ["steps/1/resume/0"]),
    "error-for-an-id": (pay(ASK) | {"steps": [GO, {"resume": [{"id": "x", "response": 1}], **FAILS}]}, []),
    "error-for-no-checkpoint": ({"steps": [GO, {"resumeCheckpoint": True, **FAILS}]}, ["steps/1"]),
    "member-never-run": (branch(), ["agents/1/model/0"]),
    "member-marked": (branch(MARK), []),
    "member-ruled-out": (branch(expect={"agents": {"b": {"modelCalls": []}}}), []),
    "node-ruled-out": (branch(expect={"nodes": {"b": {"$absent": True}}}), []),
    "other-node-expected": (branch(expect={"nodes": {"a": {"status": "completed"}}}), ["agents/1/model/0"]),
    "tool-only-offered": ({"tools": [{"name": "pay"}], "model": [DONE]}, []),
    "part-of-a-warning": (warns("tool not found"), ["steps/0/expect/warnings"]),
    "whole-warning": (warns({"$exact": "tool not found"}), []),
    "other-warning": (warns("session lost"), []),
    "other-case": (rules_out(reply={"content": {"$none": {"text": {"$contains": "DONE"}}}}), ["steps/0/expect/reply"]),
    "part-of-a-list": (rules_out(history={"$not": [{"role": "user"}]}), ["steps/0/expect/history"]),
    "whole-list": (rules_out(history={"$not": [{"role": "user"}] * 4}), []),
    "wrong-role": (
        rules_out(history={"$none": {"role": "user", "content": {"$has": [{"toolUse": {}}]}}}),
        ["steps/0/expect/history"],
    ),
    "quoted-number": (
        {"agent": {"state": {"paid": 5}}, **rules_out(state={"paid": {"$not": "5"}})},
        ["steps/0/expect/state"],
    ),
    "item-for-a-list": (state({"tags": ["a", "b"]}, {"tags": {"$not": "a"}}), ["steps/0/expect/state"]),
    "no-such-item": (state({"tags": ["a", "b"]}, {"tags": {"$not": "c"}}), []),
    "key-for-a-path": (state({"user": {"id": 1}}, {"$not": {"user.id": 1}}), ["steps/0/expect/state"]),
    "absent-path": (state({"user": {"id": 1}}, {"user.id": {"$absent": True}}), ["steps/0/expect/state"]),
    "part-of-a-text": (state({"note": "pin 1234 here"}, {"note": {"$not": "pin 1234"}}), ["steps/0/expect/state"]),
    "part-of-a-word": (state({"note": "unpaid"}, {"note": {"$not": "paid"}}), []),
    "wildcard": (state({"note": "pin is 1"}, {"note": {"$not": {"$contains": "pin.*1"}}}), ["steps/0/expect/state"]),
    "key-spelt-otherwise": (state({"user_id": 1}, {"UserID": {"$absent": True}}), ["steps/0/expect/state"]),
    "setting-at-another-level": (
        {"agent": {"provider": "bedrock"}, **rules_out(requests={"$last": {"tools": {"$absent": True}}})},
        ["steps/0/expect/requests"],
    ),
    "key-further-down": (state({"user": {"token": 1}}, {"token": {"$absent": True}}), ["steps/0/expect/state"]),
    "key-named-further-down": (state({"user": {"token": 1}}, {"token": {"$absent": True}, "user": {"token": 1}}), []),
    "text-in-a-result": (
        {"tools": [{"name": "pay", "do": [{"return": "card 4111"}]}]}
        | rules_out(history={"$none": {"content": {"$has": [{"text": {"$contains": "4111"}}]}}}),
        ["steps/0/expect/history"],
    ),
    "request-key-misspelt": (
        {"agent": {"provider": "anthropic"}, **rules_out(requests={"$last": {"mesages": {"$absent": True}}})},
        ["steps/0/expect/requests"],
    ),
    "request-value-misspelt": (
        {"agent": {"provider": "anthropic"}, **rules_out(requests={"$none": {"messages": [{"role": "asistant"}]}})},
        ["steps/0/expect/requests"],
    ),
    "text-for-json": (
        rules_out(history={"$none": {"content": {"$has": [{"toolResult": {"content": [{"json": "paid"}]}}]}}}),
        ["steps/0/expect/history"],
    ),
    "neither": (
        rules_out(toolRuns={"$anyOf": [{"$none": {"name": "pay"}}, {"$none": {"input": {"a": 1}}}]}),
        ["steps/0/expect/toolRuns"],
    ),
    "some-item-has-no-error": (
        {"tools": [{"name": "pay", "do": [{"throw": {}}]}], **rules_out(hookEvents={"$has": [{"error": None}]})},
        ["steps/0/expect/hookEvents"],
    ),
    "deprecation-for-warning": (
        {"agent": {"session": "file"}, **rules_out(warnings={"$none": {"$contains": "deprecated"}})},
        ["steps/0/expect/warnings"],
    ),
    "idle-by-a-misspelt-name": (
        {"model": [{"toolUses": [{"id": "t1", "name": "pya"}]}, DONE], **rules_out(toolRuns=[])},
        ["tools/0"],
    ),
    "idle-by-a-misspelt-input": (
        pay(parameters={"type": "object", "properties": {"amount": {"type": "integer"}}, "required": ["amount"]})
        | {"model": [{"toolUses": [{"id": "t1", "name": "pay", "input": {"amout": 5}}]}, DONE]}
        | rules_out(toolRuns=[]),
        ["tools/0"],
    ),
    "choice": (state({"note": "pin is 1"}, {"note": {"$not": {"$contains": "key|pin"}}}), ["steps/0/expect/state"]),
    "blocks-for-text": (
        {
            "agent": {"system": "secret"},
            **rules_out(modelCalls={"$last": {"system": {"$not": {"$has": [{"text": "secret"}]}}}}),
        },
        ["steps/0/expect/modelCalls"],
    ),
    "some-item-lacks-it": (
        rules_out(history={"$has": [{"content": {"$none": {"toolUse": {}}}}]}),
        ["steps/0/expect/history"],
    ),
    "text-in-blocks": (system("secret"), ["steps/0/expect/modelCalls"]),
    "text-not-in-blocks": (system("public"), []),
    "other-tool-use": (
        pay(ASK) | {"steps": [GO, {"resume": [{"name": "approve", "toolUseId": "t2", "response": 1}]}]},
        ["steps/1/resume/0"],
    ),
    "unknown-id": (pay(ASK) | {"steps": [GO, {"resume": [{"id": "x", "response": 1}]}]}, ["steps/1/resume/0"]),
    "no-checkpoint": ({"steps": [GO, {"resumeCheckpoint": True}]}, ["steps/1"]),
    "turn-never-played": ({"model": [USE, DONE, {"error": "throttled"}]}, ["model/2"]),
    "spare-text": ({"model": [USE, DONE, DONE]}, []),
    "marked-turn": ({"model": [USE, DONE, USE | MARK, USE]}, []),
    "never-set-up": ({"tools": CLASHING}, ["steps/0"]),
    "set-up-expected-to-fail": ({"tools": CLASHING, "steps": [GO | {"expect": {"setupError": {"kind": "other"}}}]}, []),
    "never-restarted": (
        {"agent": {"session": "snapshot"}, "steps": [GO, {"do": [{"cutSession": True}]}, RESTART, GO]},
        ["steps/3"],
    ),
    "never-left": ({"steps": [GO | {"leaveAt": "toolProgress"}]}, ["steps/0/leaveAt"]),
    "never-cancelled": ({"steps": [GO | {"cancelAt": "toolProgress"}]}, ["steps/0/cancelAt"]),
    "never-cancelled-whatever-is-expected": (
        {"steps": [GO | {"cancelAt": "toolProgress", "expect": {"stopReason": "endTurn"}}]},
        ["steps/0/cancelAt"],
    ),
    "cancelled-by-another": (
        {"steps": [GO | {"cancelAt": "toolProgress"}], **pay({"cancelAgent": True}, **MARK)},
        ["steps/0/cancelAt"],
    ),
    "cancelled": ({"steps": [GO | {"cancelAt": "toolProgress"}], **pay({"yield": 1}, **MARK)}, []),
    "operation-behind-an-error": (
        {"steps": [GO, {"do": [{"takeSnapshot": {"preset": "session"}}, {"loadSnapshot": {"scope": "x"}}, NOTE]}]},
        ["steps/1/do/2"],
    ),
    "key-not-there": ({"agent": MISSPELT_DAMAGE, "steps": [GO, RESTART]}, ["agent/store/damage/0/key"]),
    "no-signal": ({**pay({"abortSignal": "now"}), "model": [DONE, USE, DONE], "steps": [GO | LIVE, GO]}, []),
    "never-counted": (
        {"agent": {"provider": "bedrock", "client": {"tokenCount": "throttled"}}},
        ["agent/client/tokenCount"],
    ),
    "further-event": (
        {"hooks": [hook("beforeInvocation", NOTE, also=["beforeTools"])], "model": [DONE], "tools": []},
        ["hooks/0/also/0"],
    ),
    "no-reply": (
        {
            "hooks": [hook("afterModelCall", {"set": {"reply": [{"text": "Hi"}]}})],
            "model": [{"error": "other"}],
            "tools": [],
        },
        ["hooks/0/do/0"],
    ),
    "member": (team(**pay()), ["agents/0/tools/0"]),
    "node-hook": (team() | {"hooks": [hook("afterNodeCall", {"throw": {}, "calls": [2]}, node="a")]}, ["hooks/0/do/0"]),
}


def fixture(**changes):
    data = {"title": "t", **pay(), "model": [USE, DONE], "steps": [GO], **changes}
    return {key: value for key, value in data.items() if value != []}


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder, scenarios = tmp_path_factory.mktemp("unreached"), []
    for name, (changes, _) in CASES.items():
        (folder / name).write_text(json.dumps(fixture(**changes)))
        scenarios += read_scenarios(folder / name, name, in_suite=False)
    with Engine(Setup(matrix=bundled.MATRIX)) as engine:
        return {result.id: (scenarios[index].fixture, result) for index, result in engine.play(scenarios)}


@pytest.mark.parametrize("name", CASES)
def test_the_place_is_named_unless_it_is_the_point(played, name):
    result = played[name][1]
    assert not result.errors
    found = [one.path for one in result.unexplained if one.path.startswith("/fixture/")]
    assert found == [f"/fixture/{place}" for place in CASES[name][1]] * 2


def test_a_word_with_nothing_to_act_on_breaks_the_script_from_within_a_tool(played):
    faults = [one for one in played["no-signal"][1].breaches if one.check == "script"]
    assert [one.sdk for one in faults if "no signal" in one.actual] == list(SDKS)


def test_a_mark_leaves_the_record_valid(played):
    assert script_digest(played["marked-tool"][0]) == script_digest(played["tool-never-run"][0])


def test_it_is_red_with_the_mend_and_blames_no_sdk(cli, write):
    run = cli("run", write("never.json", fixture(**CASES["call-never-made"][0])), "--out", "out")
    assert run.returncode == 1
    assert "It waits for call 5, but the hook was called once" in run.stdout
    assert "port request" not in run.stdout


def test_what_the_recorded_builds_came_to_is_no_mistake():
    """Its second turn is played only because of a fault in TypeScript, which a fix would end."""
    (scenario,) = Suite(bundled.MATRIX).select(Selection(ids=["structured-output/invalid-then-valid"]))
    with Engine(Setup(matrix=bundled.MATRIX)) as engine:
        [(_, result)] = engine.play([scenario])
    mended = dict.fromkeys(SDKS, result.outcome("python"))
    for records, expected in ((engine.records.of(scenario), set()), ({}, {"/fixture/model/1"})):
        breaches = engine.judge.judge_again(scenario, mended, records).breaches
        assert {one.path for one in breaches if one.is_in_the_fixture} == expected


def test_one_sdk_is_enough_to_show_a_negation_that_holds_only_by_its_form(cli, write):
    done = cli("debug", write("leak.json", fixture(**CASES["text-in-a-result"][0])), "--sdk", "python")
    assert (done.returncode, "in another form" in done.stdout) == (1, True)
