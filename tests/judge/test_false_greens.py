"""What a record's marks must not excuse, and what must not be said of a gap."""

import pytest

from parity.common import bundled
from parity.engine.judging import judge_for
from parity.model.result import TargetInfo
from parity.strands.releases import left_out, no_older_than_it_is
from parity.suite.suite import Suite
from tests.judge.outcomes import gap, judged, recorded, replies_of, scenario_of, step

RULE = {"path": "/steps/0/output", "python": 1, "typescript": 2}
PAIR = step(state={"n": 1}, output=1), step(state={"n": 2}, output=2)
BUILDS = {"python": TargetInfo("1.71.0", fixes=["#1"]), "typescript": TargetInfo("1.19.0")}


@pytest.mark.parametrize("end", [{"versions": {"python": "<1.71.0"}}, {"fixedBy": {"python": "#1"}}])
def test_a_gap_that_shows_past_its_end_does_not_go_under_its_neighbour(end):
    gaps = [gap(), gap(id="ruled", rules=[RULE], **end)]
    result = judged(*PAIR, gaps=gaps, records=recorded(*PAIR, gaps=gaps), builds=BUILDS, pinned=["typescript"])
    assert (result.verdict, [one.path for one in result.unexplained]) == ("diverged", [RULE["path"]])


def test_one_that_was_deleted_is_missed():
    records = recorded(*PAIR, gaps=[gap(), gap(id="ruled", rules=[RULE])])
    result = judged(*PAIR, gaps=[gap()], records=records)
    assert (result.verdict, result.record.gaps) == ("changed", {"ruled": "unused"})


def test_one_that_is_fixed_as_its_fixed_by_says_leaves_its_neighbour_as_it_was():
    gaps = [gap(), gap(id="ruled", rules=[RULE], sdk="python", fixedBy={"python": "#1"})]
    result = judged(PAIR[0] | {"output": 2}, PAIR[1], gaps=gaps, records=recorded(*PAIR, gaps=gaps), builds=BUILDS)
    assert result.record.gaps == {"ruled": "fixed"}


def test_what_one_sdk_predates_is_still_held_to_the_others_record():
    judge = judge_for(Suite(bundled.MATRIX), {"python": TargetInfo("1.50.0"), "typescript": TargetInfo("1.19.0")})
    both = step(hookEvents=[{"on": "afterTools"}])
    result = judge.judge(scenario_of(), replies_of(step(), step()), recorded(both, both))
    assert (result.verdict, result.moved) == ("changed", ["typescript"])


@pytest.mark.parametrize(
    ("now", "verdict"),
    [
        ("tool=<a> | is unknown", "known"),
        ("name=<a> | not found", "changed"),
        ("tool=<b> | not found", "changed"),
        ("session=<s> | dropping messages", "changed"),
        ("Tool a was not found", "changed"),
        ("The disk is full", "changed"),
    ],
)
def test_a_log_line_about_something_else_is_not_reworded(now, verdict):
    records = recorded(step(warnings=["tool=<a> | not found"]), step())
    assert judged(step(warnings=[now]), step(), gaps=[gap()], records=records).verdict == verdict


@pytest.mark.parametrize("then", ["The task failed", "Task exception was never retrieved: ValueError('a')"])
def test_a_newly_lost_error_is_no_rewording(then):
    records = recorded(step(warnings=[then]), step())
    now = step(warnings=["Task exception was never retrieved: KeyError('a')"])
    assert judged(now, step(), gaps=[gap()], records=records).verdict == "changed"


@pytest.mark.parametrize(
    ("other", "verdict"), [("could not save the session", "match"), ("failed to load the tool", "diverged")]
)
def test_two_warnings_do_not_match_by_common_words_alone(other, verdict):
    assert judged(step(warnings=["failed to save the session"]), step(warnings=[other])).verdict == verdict


def crash(name):
    return {"kind": "crash", "class": name, "message": name}


def test_another_crash_is_no_shift_of_a_known_one():
    records = recorded(step(error=crash("KeyError")), step())
    result = judged(step(error=crash("AttributeError")), step(), gaps=[gap()], records=records)
    assert [one.check for one in result.breaches if not one.gap] == ["crash"]


def test_an_expect_that_breaks_beside_a_like_one_is_new():
    expect = {"output": ["a", "a"]}
    records = recorded(step(output=["b", "a"]), step(output=["a", "a"]), expect=expect)
    for now in (["b", "b"], ["b", "c"]):
        result = judged(step(output=now), step(output=["a", "a"]), gaps=[gap()], records=records, expect=expect)
        assert [one.path for one in result.breaches if not one.gap] == ["/steps/0/output/1"]


def test_a_shared_fault_does_not_take_a_new_difference():
    expect, both = {"state": {"n": 2}}, step(state={"n": 1})
    records = recorded(both, both, expect=expect)
    result = judged(both | {"output": 1}, both, gaps=[gap(sdk="both")], records=records, expect=expect)
    assert result.verdict == "diverged"


def test_a_fault_of_both_is_not_fixed_by_one_copying_the_other():
    one, two = step(state={"n": 1}), step(state={"n": 2})
    result = judged(two, two, gaps=[gap(sdk="both")], records=recorded(one, two))
    assert (result.verdict, result.record.gaps) == ("changed", {"g": "spread"})


@pytest.mark.parametrize(("then", "now"), [("at most 900ms", "at most 60ms"), ("after 0.01s", "after 0.02s")])
def test_a_number_with_a_unit_is_no_wording(then, now):
    records = recorded(step(warnings=[then]), step())
    assert judged(step(warnings=[now]), step(), gaps=[gap()], records=records).verdict == "changed"


@pytest.mark.parametrize(
    ("capabilities", "expected"),
    [(["interrupt", "afterTools"], []), (["interrupt"], ["afterTools", "beforeTools"])],
)
def test_stale_tags_do_not_leave_out_what_a_checkout_has(capabilities, expected):
    fork = TargetInfo("1.2.0+gabc", counts_as="1.2.0.post0", commit="abc")
    assert left_out({"python": no_older_than_it_is("python", fork, capabilities)}) == expected
