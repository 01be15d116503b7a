from msgspec.structs import astuple

from parity.judge.gaps import KnownGaps
from parity.judge.recorded import Standing
from parity.judge.verdict import Judge
from parity.model.matrix import Gap
from parity.report.conversation import conversation
from parity.strands.conventions import STRANDS
from tests.report.results import judged, played, red


def lines_with_findings(scenario):
    return [(line.label, line.python, line.typescript) for line in conversation(scenario)[0].lines if line.findings]


def test_calls_and_runs_follow_their_events():
    (step,) = conversation(judged("a", played(turns=2), played(turns=2)))
    turn = ["model call", "tool run", "afterToolCall"]
    assert [line.label for line in step.lines if not line.quiet] == [*turn, *turn, "model call", "stop reason"]


def test_every_finding_has_exactly_one_place():
    for scenario in red().scenarios:
        steps = conversation(scenario)
        placed = [number for step in steps for holder in (step, *step.lines) for number in holder.findings]
        assert sorted(placed) == list(range(len(scenario.findings)))


def test_an_extra_event_stands_alone_on_its_side():
    for side, expected in (("python", ("fired", None)), ("typescript", (None, "fired"))):
        longer = played()
        longer["hookEvents"].insert(2, {"on": "beforeTools"})
        assert lines_with_findings(judged("a", **{side: longer})) == [("beforeTools", *expected)]


def test_a_difference_after_a_left_out_event_is_on_its_own_line():
    python, typescript = played(), played()
    python["hookEvents"].insert(0, {"on": "beforeTools"})
    python["hookEvents"][-1]["stopReason"] = "late"
    scenario = judged("a", python, typescript, judge=Judge(STRANDS, standing=Standing(left_out=["beforeTools"])))
    assert lines_with_findings(scenario) == [("afterModelCall", "late", "fired")]


def test_a_rule_of_a_gap_that_also_rewrites_keeps_its_line():
    python, typescript = played(state={"key": 1}), played()
    python["modelCalls"][0]["tools"] = [{"name": "pay", "inputSchema": {"required": []}}]
    typescript["modelCalls"][0]["tools"] = [{"name": "pay", "inputSchema": {}}]
    judge = Judge(STRANDS, KnownGaps([Gap("dialect", "open", "Dialect", "Why.", rewrite="schema-dialect")]))
    scenario = judged("a", python, typescript, judge=judge)
    scenario.differences[0].gap = "dialect"
    assert scenario.rewrites == {"schema-dialect": "dialect"}
    assert lines_with_findings(scenario) == [("state", '{"key":1}', "{}")]


def test_team_members_and_unknown_channels_are_drawn():
    def team(text, weather):
        own = {key: value for key, value in played(text).items() if key != "stopReason"}
        return played(turns=0, agents={"writer": own}, weather=weather)

    drawn = lines_with_findings(judged("a", team("one", "rain"), team("two", "sun")))
    assert ("writer: afterToolCall", 'pay → t0 success "one"', 'pay → t0 success "two"') in drawn
    assert ("weather", "rain", "sun") in drawn


def test_a_corrupt_message_is_shown_as_json():
    scenario = judged("a", played(history=[{"role": "user", "content": 7}]), played(history=[]))
    assert lines_with_findings(scenario) == [("history", '{"role":"user","content":7}', None)]


def test_what_a_rewrite_sets_aside_is_drawn_as_it_happened():
    python, typescript = played(), played()
    python["warnings"], typescript["warnings"] = ["the node failed"], ["node execution failed"]
    (step,) = conversation(judged("a", python, typescript))
    assert ("warnings", "the node failed", "node execution failed", ()) in [
        (*astuple(line)[:3], line.findings) for line in step.lines
    ]


def test_only_what_no_finding_is_about_is_marked_set_aside():
    python = played(warnings=["the node failed"], history=None)
    (step,) = conversation(judged("a", python, played(warnings=["node execution failed"])))
    assert [line.label for line in step.lines if line.aside] == ["warnings"]


def test_a_team_is_drawn_in_the_order_of_its_events():
    def member(turns):
        events = [{"on": "beforeInvocation"}, {"on": "afterInvocation"}] * turns
        return played(turns=0, hookEvents=events, modelCalls=[], history=None)

    def team():
        visits = [{"on": "beforeNodeCall", "node": name} for name in "aba"]
        return played(turns=0, hookEvents=visits, modelCalls=[], agents={"a": member(2), "b": member(1)})

    (step,) = conversation(judged("a", team(), team()))
    assert [line.label[0] for line in step.lines if line.label.endswith("beforeInvocation")] == ["a", "b", "a"]


def test_a_channel_of_small_objects_has_a_line_for_each():
    def side(status):
        return played(visits=[{"name": "chat", "ok": False}, {"name": "tool", "status": status}])

    (step,) = conversation(judged("a", side("ok"), side("error")))
    assert [(line.python, line.typescript, bool(line.findings)) for line in step.lines if line.label == "visits"] == [
        ('name="chat" ok=false', 'name="chat" ok=false', False),
        ('name="tool" status="ok"', 'name="tool" status="error"', True),
    ]


def test_a_value_is_never_drawn_in_the_column_of_the_other_sdk():
    assert lines_with_findings(judged("a", played(state={"n": 1}), played(state={"n": True}))) == [
        ("state", '{"n":1}', '{"n":true}')
    ]
