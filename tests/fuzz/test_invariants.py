"""Each invariant passes a sound run, and catches the same run with one fault."""

import pytest

from parity.fuzz.invariants import INVARIANTS, broken_invariants
from parity.fuzz.playable import untitled

MODEL = [{"toolUses": [{"id": "t1", "name": "pay"}]}]
RUN = {"id": "t1", "name": "pay"}
BEFORE, AFTER = ({"on": on, "toolUseId": "t1"} for on in ("beforeToolCall", "afterToolCall"))
SAID = [{"role": "user", "content": [{"text": "Go"}]}]
PAUSE = {"activated": True, "message": {"role": "assistant", "content": [{"toolUse": {}}]}, "results": {}}
RESTART = {"restart": {"from": "snapshot"}}
EDITED = {"restart": {"from": "snapshot", "edit": [{"op": "remove", "path": "/activated"}]}}


def guard(action):
    return {"hooks": [{"on": "beforeToolCall", "do": [action]}], "steps": [{"prompt": "Go"}]}


def broken(fixture, steps):
    blank = {"hookEvents": [], "toolRuns": [], "history": SAID, "pending": None}
    outcome = {"steps": [blank | step for step in steps]}
    return [breach.check for breach in broken_invariants({"model": MODEL, **fixture}, outcome, "python")]


@pytest.mark.parametrize(
    ("name", "fixture", "steps", "fault"),
    [
        (
            "finished-tool",
            {"steps": [{"prompt": "Go"}, {"resume": []}]},
            [{"hookEvents": [BEFORE, AFTER], "toolRuns": [RUN]}, {}],
            {"toolRuns": [RUN]},
        ),
        ("guarded-tool", guard({"cancel": True}), [{"hookEvents": [BEFORE]}], {"toolRuns": [RUN]}),
        ("guarded-tool", guard({"throw": {}}), [{"hookEvents": [BEFORE]}], {"toolRuns": [RUN]}),
        ("guarded-tool", guard({"interrupt": {"name": "ok"}}), [{"hookEvents": [BEFORE]}], {"toolRuns": [RUN]}),
        ("restart", {"steps": [{"prompt": "Go"}, RESTART]}, [{}, {}], {"history": []}),
        ("restart", {"steps": [{"prompt": "Go"}, RESTART]}, [{"pending": PAUSE}] * 2, {"pending": None}),
        (
            "restored-pause",
            {"steps": [{"prompt": "Go"}, EDITED]},
            [{"pending": PAUSE}] * 2,
            {"pending": PAUSE | {"activated": False}},
        ),
    ],
)
def test_an_invariant_tells_a_faulty_run_from_a_sound_one(name, fixture, steps, fault):
    assert broken(fixture, steps) == []
    assert broken(fixture, [*steps[:-1], steps[-1] | fault]) == [f"invariant/{name}"]


@pytest.mark.parametrize(
    ("action", "event"),
    [({"cancel": ""}, {}), ({"calls": [2], "cancel": True}, {}), ({"interrupt": {"name": "ok"}}, {"answers": [False]})],
)
def test_a_guard_that_lets_the_call_pass_is_no_breach(action, event):
    assert broken(guard(action), [{"hookEvents": [BEFORE | event], "toolRuns": [RUN]}]) == []


def test_an_id_that_the_model_takes_over_from_the_given_history_is_another_call():
    given = [{"role": "assistant", "content": [{"toolUse": {"toolUseId": "t1", "name": "pay", "input": {}}}]}]
    fixture = {"steps": [{"prompt": None}, {"prompt": "Go"}]}
    twice = [{"hookEvents": [BEFORE, AFTER], "toolRuns": [RUN]}] * 2
    assert broken(fixture, twice) == ["invariant/finished-tool"]
    assert broken(fixture | {"agent": {"messages": given}}, twice) == []


def test_a_session_need_not_hold_what_an_operation_has_just_restored():
    steps = [{"do": [{"restoreSnapshot": 1}]}, {"restart": {"from": "session"}}]
    assert broken({"steps": steps}, [{}, {"history": []}]) == []
    assert broken({"steps": [steps[0], RESTART]}, [{}, {"history": []}]) == ["invariant/restart"]


@pytest.mark.parametrize("name", INVARIANTS)
def test_what_an_invariant_expects_can_be_saved_in_a_fixture(name):
    fixture = guard({"cancel": True}) | {"model": MODEL, "steps": [{"prompt": "Go"}, RESTART, EDITED]}
    pause = PAUSE | {"results": {"t1": {"status": "success", "content": []}}}
    step = {"hookEvents": [BEFORE, AFTER], "toolRuns": [RUN], "history": SAID, "pending": pause}
    expects = [expect for _, expect in INVARIANTS[name](fixture, [step] * 3)]
    assert expects
    steps = [{"prompt": "Go", "expect": expect} for expect in expects]
    assert untitled({"tools": [{"name": "pay"}], "model": MODEL, "steps": steps}).has_expectations
