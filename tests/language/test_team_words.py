import pytest

from parity.common.errors import InputError
from parity.strands.capabilities import job_for
from parity.suite.scenario import read_scenarios

A = {"name": "a"}
GRAPH = {"graph": {}, "agents": [A]}
SYNC = {"name": "t", "sync": True}
ASK = {"name": "ask", "agent": "a"}


@pytest.fixture
def load(write):
    def load_fixture(parts):
        file = write("one.json", {"title": "One", "steps": [{"prompt": "Go"}], **parts})
        return read_scenarios(file, "one", in_suite=False)[0].fixture

    return load_fixture


@pytest.mark.parametrize(
    ("parts", "problem"),
    [
        ({"graph": {}, "agents": [A, {"name": "b", **GRAPH}]}, "'a' names two agents"),
        ({**GRAPH, "swarm": {}}, "has both graph and swarm"),
        ({**GRAPH, "model": [{"text": "Hi"}]}, "model: does not apply to a team"),
        ({**GRAPH, "agent": {"window": 3}}, "window: does not apply to a team"),
        ({**GRAPH, "hooks": [{"on": "beforeToolCall"}]}, "a team has no beforeToolCall"),
        ({**GRAPH, "hooks": [{"on": "beforeNodeCall", "node": "z"}]}, "'z' is not a member"),
        ({**GRAPH, "hooks": [{"on": "afterNodeCall", "do": [{"cancel": True}]}]}, "cancel: does not apply"),
        ({**GRAPH, "steps": [{"restart": {"from": "snapshot"}}]}, "restart: does not apply to a team"),
        ({"swarm": {"start": "z"}, "agents": [A]}, "'z' is not a member"),
        ({"agents": [A]}, "nothing can run 'a'"),
        ({"tools": [ASK]}, "'a' is not in"),
        ({"agents": [A], "tools": [{**ASK, "do": [{"return": 1}]}]}, "do: does not apply to an agent as a tool"),
        ({"tools": [{"name": "ask", "delegate": True}]}, "delegate: does not apply"),
        ({"hooks": [{"on": "beforeNodeCall"}]}, "only a team has nodes"),
        ({"graph": {}, "agents": [{**A, "model": [{"handoff": {"message": "Hi"}}]}]}, "there is no swarm"),
        ({"graph": {}, "agents": [{**A, "tools": [{"name": "t", "do": [{}]}]}]}, "agents[0].tools[0].do[0]"),
        ({"steps": [{"call": {"name": "t"}, "stream": True}]}, "stream: does not apply"),
        ({"tools": [{**SYNC, "do": [{"wait": 1}]}]}, "wait: does not apply to a sync tool"),
        ({"tools": [{**SYNC, "raw": True}]}, "has both raw and sync"),
        ({"tools": [SYNC], "model": [{"toolUses": [{"id": one, "name": "t"} for one in "ab"]}]}, "beside another"),
        ({"tools": [{"name": "t", "parameters": {"anyOf": []}}]}, "tools[0].parameters.anyOf"),
        ({"hooks": [{"on": "beforeToolCall", "edits": "copy", "do": [{"cancel": True}]}]}, "has no rename, input"),
        ({"hooks": [{"on": "beforeToolCall", "edits": "inside", "do": [{"rename": "t"}]}]}, "has no keys to write"),
    ],
)
def test_a_word_that_would_do_nothing_is_refused(load, parts, problem):
    with pytest.raises(InputError) as caught:
        load(parts)
    assert problem in str(caught.value)


def test_a_nested_members_words_are_needed_too(load):
    member = {**A, "tools": [{"name": "pay", "do": [{"interrupt": {"name": "approve"}}]}]}
    fixture = load({"graph": {}, "agents": [{"name": "inner", "swarm": {"maxHandoffs": 2}, "agents": [member]}]})
    names = {"python:GraphBuilder.set_hook_providers", "python:Swarm(hooks)"}
    assert job_for(fixture).needs == {"graph", "swarm", "swarm.maxHandoffs", "interrupt", *names}
