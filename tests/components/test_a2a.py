"""An outcome over A2A depends on one SDK, its rewrites hide only what they name, and mistakes are refused."""

import threading
from copy import deepcopy
from pathlib import Path

import pytest

from parity.common.errors import InputError
from parity.engine import Engine, Setup
from parity.judge.diff import diff
from parity.model.components import a2a
from parity.model.scenario import Scenario
from parity.model.sdks import SDKS
from parity.strands.components.a2a import REWRITES, joined
from parity.strands.views import views_of
from parity.suite.document import Document
from parity.suite.scenario import fixture_from
from parity.wire.a2a.session import OtherEndGone, Session

PEER = "typescript=1.19.0"


def fixture(settings, steps=({"prompt": "Go"},), **more):
    data = {"title": "A scenario", "agent": {"a2a": settings}, "model": [{"text": ["Hel", "lo"]}], "steps": [*steps]}
    return fixture_from(Document(Path("a.json"), data | more))


SERVED = fixture({"client": PEER})


def outcomes(setup, played):
    with Engine(setup, records=False) as engine:
        ((_, result),) = engine.play([Scenario("a", played)])
    return {sdk: result.outcome(sdk) for sdk in result.outcomes}


@pytest.fixture(scope="module")
def served():
    return outcomes(Setup(), SERVED)


def test_each_server_answers_the_peer(served):
    steps = {sdk: served[sdk]["steps"][0] for sdk in SDKS}
    assert {sdk: step["reply"]["content"] for sdk, step in steps.items()} == {
        "python": [{"text": "Hel\nlo\n"}],
        "typescript": [{"text": "Hello"}],
    }
    assert [step["a2aPeer"] for step in steps.values()] == [{"client": PEER}] * 2


def test_the_stop_reason_of_a_client_under_test_is_left_as_it_gave_it():
    own, peers = {"stopReason": "end_turn", "warnings": []}, {"modelCalls": [], "toolRuns": []}
    seen = joined(a2a.A2a(server=PEER), {"steps": [own]}, {"steps": [peers]}, [{"answers": [], "requests": []}])
    assert seen["steps"][0]["stopReason"] == "end_turn"


def test_the_peer_is_not_the_other_sdk_under_test(served):
    """Python meets TypeScript's client even in a run that has no TypeScript build, so no such build can move it."""
    assert outcomes(Setup(only="python"), SERVED) == {"python": served["python"]}


@pytest.mark.parametrize(
    "spoil",
    [
        lambda answers: answers[0]["status"].update(state="rejected"),
        lambda answers: answers[0]["history"].clear(),
        lambda answers: answers[1]["status"]["message"]["parts"][0].update(text="Help"),
        lambda answers: answers[3]["artifact"]["parts"][0].update(text="Help"),
        lambda answers: answers[3]["artifact"].update(name="other"),
        lambda answers: answers.pop(2),
    ],
)
def test_a_wrong_answer_is_still_a_difference(served, spoil):
    def differences(played):
        views = views_of(SERVED, played, (), REWRITES)
        return list(diff(views.python, views.typescript))

    spoilt = deepcopy(served)
    spoil(spoilt["python"]["steps"][0]["a2aAnswers"])
    assert [one.path.rpartition("/")[2] for one in differences(served)] == ["timestamp"]  # which a rule explains
    assert differences(spoilt) != differences(served)


def test_the_matrix_may_name_each_rewrite():
    assert set(REWRITES) == set(a2a.REWRITES)


def test_an_end_does_not_wait_for_a_peer_that_has_gone():
    met = threading.Event()

    def peer(session):
        session.meet()
        met.set()
        session.abort()

    session = Session(peer)
    session.meet()
    with pytest.raises(OtherEndGone):
        session.meet()
    assert met.is_set()


@pytest.mark.parametrize(
    ("settings", "step", "said"),
    [
        ({}, {"prompt": "Go"}, "exactly one peer"),
        ({"server": "python=../checkout"}, {"prompt": "Go"}, "names no release"),
        ({"server": "json-rpc"}, {"prompt": "Go"}, "names no release"),
        ({"client": PEER}, {"prompt": "Go", "limits": {"turns": 1}}, "a step over A2A"),
        ({"server": PEER}, {"prompt": "Go", "expect": {"hookEvents": []}}, "not seen at this end"),
        ({"client": "json-rpc"}, {"prompt": "Go"}, "not a list of requests"),
        ({"client": "json-rpc"}, {"prompt": [{"method": "tasks/cancel"}]}, "'taskId' is missing"),
    ],
)
def test_mistakes_are_refused(settings, step, said):
    with pytest.raises(InputError, match=said):
        fixture(settings, [step])


@pytest.mark.parametrize(
    ("given", "kept"),
    [({"timestamp": "2020-01-02T03:04:05Z"}, {}), ({"timestamp": "now"},) * 2, ({}, {"timestamp": None})],
)
def test_only_a_statuss_own_well_formed_time_is_left_out(given, kept):
    data = {"state": "completed", "timestamp": "2020-01-02T03:04:05Z", "messageId": "mine"}
    answer = {"status": {"state": "completed", **given}, "metadata": data}
    assert Session(print)._steady(answer) == {"status": {"state": "completed", **kept}, "metadata": data}
