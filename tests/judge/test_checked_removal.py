"""A normalisation, a rewrite or a rule takes away only what it has checked."""

import msgspec
import pytest

from parity.judge.diff import diff
from parity.model.fixture import Fixture
from parity.strands.tool_rewrites import OUTPUT_TOOL
from parity.strands.views import views_of
from tests.judge.outcomes import gap, judged, step

FAILED = "node_id=<a> | node failed"


def differences(python, typescript, rewrites=(), **fixture):
    fixture = msgspec.convert({"title": "t", "steps": [{"prompt": "hi"}], **fixture}, Fixture)
    views = views_of(fixture, {"python": {"steps": [python]}, "typescript": {"steps": [typescript]}}, (), rewrites)
    return [one.path for one in diff(views.python, views.typescript)]


@pytest.mark.parametrize(
    ("python", "left"),
    [([FAILED], 0), ([FAILED, FAILED], 1), (["node_id=<b> | node failed"], 2), (["disk is full"], 2)],
)
def test_a_warning_matches_one_that_says_the_same(python, left):
    result = judged(step(warnings=python), step(warnings=["node=<a> | node execution failed"]))
    assert len(result.differences) == left


@pytest.mark.parametrize(
    ("per", "verdicts"), [([], "known diverged diverged"), ([{"node": "a"}], "known known diverged")]
)
def test_a_rule_for_an_extra_item_does_not_excuse_repeats(per, verdicts):
    gaps = [gap(rules=[{"path": "/steps/*/warnings/*", "python": FAILED, "per": per}])]
    events = [{"on": "afterNodeCall", "node": node} for node in "aab"]
    sides = [(step(warnings=[FAILED] * times, hookEvents=events), step(hookEvents=events)) for times in (1, 2, 3)]
    assert [judged(*pair, gaps=gaps).verdict for pair in sides] == verdicts.split()


@pytest.mark.parametrize(("executor", "differs"), [("sequential", True), ("concurrent", False)])
def test_only_a_concurrent_member_may_interleave(executor, differs):
    one, two, end = (
        {"on": on, "toolUseId": use} for on, use in zip(["beforeToolCall"] * 2 + ["afterToolCall"], "121", strict=True)
    )
    sides = [step(agents={"a": step(hookEvents=events)}) for events in ([one, end, two], [one, two, end])]
    assert bool(differences(*sides, agents=[{"name": "a", "agent": {"executor": executor}}])) == differs


def shown(seen, held):
    messages = [[{"role": "user", "content": [{"text": text}]}] for text in (seen, held)]
    event = {"on": "messageAdded", "role": "user", "blocks": ["text"]}
    return step(hookEvents=[event], hookMessages=messages[0], history=messages[1])


def test_what_a_hook_is_shown_is_compared_and_reported_once():
    assert differences(shown("x", "a"), shown("a", "a")) == ["/steps/0/hookEvents/0/message/content/0/text"]
    assert differences(shown("x", "x"), shown("a", "a")) == ["/steps/0/history/0/content/0/text"]


@pytest.mark.parametrize(("tool", "differs"), [({"raw": True}, True), ({}, False)])
def test_a_raw_tool_must_keep_the_words_that_the_fixture_gave_it(tool, differs):
    schemas = [{}, {"additionalProperties": False}]
    sides = [step(modelCalls=[{"messages": [], "tools": [{"name": "t", "inputSchema": one}]}]) for one in schemas]
    assert bool(differences(*sides, ["schema-dialect"], tools=[{"name": "t", **tool}])) == differs


@pytest.mark.parametrize(("echo", "differs"), [({"a": {"n": 1}}, False), ({"a": {}}, True), ({}, True)])
def test_the_output_tools_echo_may_lack_only_what_its_schema_strips(echo, differs):
    def side(description, block):
        schema = {"properties": {"a": {"properties": {"n": {}}}}}
        spec = {"name": OUTPUT_TOOL, "description": description, "inputSchema": schema}
        event = {"on": "afterToolCall", "name": OUTPUT_TOOL, "toolUseId": "t1", "input": {"a": {"n": 1}, "b": 2}}
        event["toolResult"] = {"toolUseId": "t1", "status": "success", "content": [block]}
        return step(modelCalls=[{"messages": [], "tools": [spec]}], hookEvents=[event])

    accepted = {"text": f"Successfully validated {OUTPUT_TOOL} structured output"}
    sides = side("IMPORTANT: This StructuredOutputTool should", accepted), side("This tool MUST", {"json": echo})
    assert bool(differences(*sides, ["output-tool-wording"])) == differs
