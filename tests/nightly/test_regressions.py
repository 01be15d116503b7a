"""What `diff` and `merge` must not let pass, though no finding is unexplained."""

import json

import msgspec
import pytest

from parity.common.errors import InputError
from parity.model.matrix import Api, Matrix
from parity.model.result import FORMAT, Result, TargetInfo
from parity.model.surface import ApiResult, SurfaceFinding
from parity.nightly.compare import compare
from parity.nightly.regressions import names_regressed
from tests.judge.outcomes import gap, judged, recorded, step

GAP = """gaps:
  - {id: bug, kind: bug, sdk: python, title: Wrong, reason: A slip., scenarios: [f/a],
     rules: [{path: /steps/0/state/is, python: wrong, typescript: right}]}
"""


@pytest.mark.parametrize("accepted", [[], ["pinned"], ["pinned", "fix"]])
def test_undoing_a_fix_that_is_not_released_yet_is_a_regression(parity, accepted):
    parity.matrix(GAP)
    for version in ("1.70.0", "1.72.0"):
        parity.release("python", version, a="wrong")
    for name in accepted:
        parity("run" if name == "pinned" else "run --python 1.71.0")
        assert parity("accept") == 0
    parity("run --python 1.71.0 --out fix")
    assert parity("run --python 1.72.0 --out undone") == 0
    assert parity("diff fix undone") == 1
    assert "gone back to a known difference" in parity.said
    assert parity("diff undone fix") == 0


def test_taking_on_the_other_sdks_fault_is_no_fix_without_a_record_either(parity):
    parity.matrix(GAP)
    parity.release("python", "1.70.0", a="wrong")
    parity.release("typescript", "1.11.0", a="wrong")
    parity("run --out old")
    parity("run --typescript 1.11.0 --baseline old")
    assert (parity.changes()["f/a"].after, parity.changes()["f/a"].regression) == ("failed", True)
    assert "the same as the SDK at fault" in parity.said
    assert parity("diff old reports/latest") == 1
    parity.release("python", "1.71.0", a="wrong")
    parity("run --python 1.71.0 --out old")
    parity("run --python 1.71.0 --typescript 1.11.0")
    assert parity("diff old reports/latest") == 1
    assert "the same as the SDK at fault in: bug" in parity.said


def test_a_fixture_that_is_not_recorded_anew_does_not_hide_a_move(parity):
    parity("run f/a")
    parity("accept")
    parity.scenario("a", steps=[{"prompt": "edited"}])
    parity.release("python", "1.71.0", edited="other")
    parity.release("typescript", "1.11.0", edited="other")
    parity("run f/a --out old")
    parity("run f/a --python 1.71.0 --typescript 1.11.0")
    assert parity("diff old reports/latest") == 1


PORTED = SurfaceFinding("typescript", "ported", "Agent(sortTools)", "option", "agent", "agent.ts")


@pytest.mark.parametrize(("findings", "upcoming"), [([PORTED], {}), ([], {"typescript": [PORTED.name]})])
def test_undoing_the_port_of_a_name_is_a_regression(findings, upcoming):
    release, port = (
        Result(FORMAT, {}, [], api=ApiResult([], found, "digest", "", Api(), {}, shown))
        for found, shown in (([], {}), (findings, upcoming))
    )
    assert (compare(port, release).regressed, compare(port, port).regressed) == (True, False)


def change_between(before, after, records, gaps):
    results = [
        judged(one, step(output=2), records=records, gaps=gaps, pinned=["typescript"]) for one in (before, after)
    ]
    (change,) = compare(*(Result(FORMAT, {}, [one]) for one in results)).changes
    return change.after, change.regression


@pytest.mark.parametrize(("state", "regression"), [({"n": 1}, False), ({"n": 5}, True), ({"n": 1, "new": []}, True)])
def test_a_fix_does_not_hide_a_new_value_under_the_gap_beside_it(state, regression):
    gaps = [gap(), gap(id="ruled", sdk="python", rules=[{"path": "/steps/0/output", "python": 1, "typescript": 2}])]
    before = step(state={"n": 1}, output=1)
    records = recorded(before, step(output=2), gaps=gaps)
    assert change_between(before, step(state=state, output=2), records, gaps) == ("fixed", regression)


def test_a_finding_that_the_base_has_too_does_not_hide_a_known_check_that_is_broken_otherwise():
    expect = {"output": 2, "stopReason": "endTurn"}
    records = recorded(step(output=1), step(output=1), expect=expect)
    pairs = [[step(output=output, stopReason="maxTokens")] * 2 for output in (1, 7)]
    results = [judged(*pair, records=records, gaps=[gap()], pinned=[], expect=expect) for pair in pairs]
    (change,) = compare(*(Result(FORMAT, {}, [one]) for one in results)).changes
    assert (change.before, change.after, change.regression) == ("failed", "failed", True)


@pytest.mark.parametrize(
    ("base", "head", "regression"),
    [
        ({"a": 2}, {"a": 2, "b": 2}, True),
        ({"a": 2, "c": 2}, {"a": 2, "c": 3}, True),
        ({"a": 2, "c": True}, {"a": 2, "b": 2}, True),
        ({"a": 2, "c": True}, {"a": 2}, False),
    ],
)
def test_a_change_that_the_base_has_does_not_hide_a_second_of_its_kind(base, head, regression):
    sides = [step(state={"a": 1, "b": 1} | changed) for changed in ({}, base, head)]
    records = recorded(sides[0], step(state={"a": 0, "b": 0}))
    results = [judged(one, step(state={"a": 0, "b": 0}), records=records, gaps=[gap()], pinned=[]) for one in sides[1:]]
    (change,) = compare(*(Result(FORMAT, {}, [one]) for one in results)).changes
    assert (change.before, change.after, change.regression) == ("changed", "changed", regression)


@pytest.mark.parametrize(("sdk", "version"), [("typescript", "1.9.0"), ("python", "1.8.0")])
def test_runs_from_the_files_of_different_builds_neither_follow_nor_join_each_other(parity, sdk, version):
    def as_saved_by(out, sdk, version):
        result = parity.result(out)
        result.targets, result.saved_by = {sdk: result.targets[sdk]}, TargetInfo(version)
        parity.write(f"{out}/result.json", msgspec.json.encode(result).decode())

    for number, saver in enumerate([("python", "1.9.0"), (sdk, version)], 1):
        for out, options in ((f"whole{number}", ""), (f"shard{number}", f"--shard {number}/2")):
            parity(f"run --out {out} {options}")
            as_saved_by(out, *saver)
    assert parity("diff whole1 whole2") == 2
    with pytest.raises(InputError, match="other options"):
        parity("merge shard1 shard2")


def test_a_renamed_case_is_still_held_to_its_record(parity):
    def table(*names):
        cases = {name: {"prompt": prompt} for name, prompt in zip(names, "xy", strict=True)}
        parity.write(
            "shared_fixtures/f/t.json", json.dumps({"title": "t", "steps": [{"prompt": "${prompt}"}], "cases": cases})
        )

    table("one", "two")
    parity("run")
    parity("accept")
    table("one", "second")
    for sdk, version in (("python", "1.71.0"), ("typescript", "1.11.0")):
        parity.release(sdk, version, y="other")
    assert parity("run --python 1.71.0 --typescript 1.11.0") == 1
    assert parity("accept") == 0
    text = (parity.folder / "shared_fixtures/f/t.record").read_text()
    assert ("[second]" in text, "[two]" in text, "upcoming python" in text) == (True, False, True)
    assert parity("run") == 0


@pytest.mark.parametrize(("has_record", "said"), [(True, "has a record"), (False, "is in another suite")])
def test_another_suites_fixture_is_not_played_without_its_records_and_targets(parity, has_record, said):
    parity.write("inner/matrix.yaml", "targets: {python: 1.71.0, typescript: 1.10.0}")
    parity.write("inner/shared_fixtures/f/a.json", (parity.folder / "shared_fixtures/f/a.json").read_text())
    if has_record:
        parity("run --matrix inner/matrix.yaml")
        parity("accept --matrix inner/matrix.yaml")
    parity.release("python", "1.71.0", a="wrong")
    with pytest.raises(InputError, match=rf"(?s){said}.*--matrix \S*inner/matrix\.yaml"):
        parity("run inner/shared_fixtures")
    assert parity("run inner/shared_fixtures --matrix inner/matrix.yaml") == 1


def failing(name="ValueError"):
    return {"error": {"kind": "other", "class": name, "message": "No"}}


@pytest.mark.parametrize(
    ("python", "typescript", "regression"),
    [({}, {}, False), ({"state": {"n": 1}}, {"state": {"n": 1}}, True), (failing("KeyError"), {}, True)],
    ids=["only-the-fix", "both-alike", "only-on-record"],
)
def test_a_fix_does_not_hide_a_change_that_leaves_no_finding(python, typescript, regression):
    gaps = [gap(sdk="python", rules=[{"path": "/steps/0/output", "python": 1, "typescript": 2}])]
    before = step(output=1, **failing()), step(output=2, **failing())
    after = (step(output=2, **failing() | one) for one in (python, typescript))
    records, matrix = recorded(*before, gaps=gaps), Matrix(gaps=gaps)
    results = [judged(*one, records=records, gaps=gaps, pinned=[]) for one in (before, after)]
    (change,) = compare(*(Result(FORMAT, {}, [one], matrix=matrix) for one in results)).changes
    assert (change.after, change.regression) == ("fixed", regression)


def test_a_change_within_a_name_that_is_not_on_record_yet_is_a_regression():
    added = SurfaceFinding("python", "added", "Budget", "class", "agent", "agent.py")
    result = Result(FORMAT, {}, [], api=ApiResult([], [added], "digest", "", Api(), {}))
    changed = SurfaceFinding("python", "default", "Budget.spend(most)", "option", "agent", "agent.py", 5, 500)
    assert (names_regressed(result, result, [changed]), names_regressed(result, result, [])) == (True, False)
