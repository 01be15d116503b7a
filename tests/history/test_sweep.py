import json
from pathlib import Path

import pytest

from parity.common.errors import ParityError
from parity.judge.marks import breach_mark
from parity.judge.recording import script_digest
from parity.model.findings import Breach
from parity.suite.suite import Selection, Suite

GAP = {"id": "g", "kind": "bug", "title": "A gap", "reason": "r", "scenarios": ["f/a"]}
RULES = [
    {"path": "**/is", "python": "old", "typescript": "new"},
    {"path": "**/is", "python": "old", "breaks": "expect"},
]


def swept(history, *arguments, out="out"):
    result = history.run("sweep", "--sdk", "python", "--out", out, *arguments)
    return result, json.loads(Path(out, "sweep.json").read_text())


def statuses(sweep, scenario="f/a"):
    return [column["scenarios"][scenario]["status"] for column in sweep["columns"]]


def test_each_cell_says_what_its_release_did(history):
    history.release("lacks", "old", "new")
    history.scenario("plain", expect=None)
    result, sweep = swept(history)
    assert statuses(sweep) == ["unsupported", "breaks", "holds"]
    assert statuses(sweep, "f/plain") == ["unsupported", "unchecked", "unchecked"]
    assert (result.return_value, sweep["regressions"]) == (0, [])
    assert "⊘✗✓  f/a" in result.stdout


def test_a_behaviour_holds_only_if_all_its_scenarios_do(history):
    history.release("old", {"a": "new", "b": "old"}, "new")
    history.scenario("b")
    behaviour = {"id": "both", "title": "Both", "scenarios": ["f/*"]}
    history.matrix(features=[{"id": "f", "title": "F", "behaviours": [behaviour]}])
    assert "✗◐✓  f/both" in swept(history)[0].stdout


def test_what_never_held_is_no_regression_but_is_a_finding(history):
    history.release("old", "old")
    result, sweep = swept(history)
    assert (result.return_value, sweep["regressions"]) == (1, [])
    assert result.stdout.splitlines()[-1].endswith("1 scenario broken on 1.1.0 with no known gap")


def test_a_regression_that_came_and_went_is_listed(history):
    history.release("new", "old", "old", "new")
    result, sweep = swept(history)
    (regression,) = sweep["regressions"]
    assert [regression[key] for key in ("lastGood", "firstBad", "lastBad", "fixedIn")] == list(history.builds)
    assert regression["command"] == "parity run f/a --python 1.1.0"
    assert result.return_value == 0
    assert "Broke in 1.1.0, fixed in 1.3.0" in Path("out/index.html").read_text()


@pytest.mark.parametrize(("versions", "status"), [(">=1.1.0", 0), ("<1.1.0", 1)])
def test_one_that_stands_is_a_finding_unless_a_gap_holds_for_that_release(history, versions, status):
    history.release("new", "old")
    history.matrix(gaps=[{**GAP, "rules": RULES, "versions": {"python": versions}}])
    assert swept(history)[0].return_value == status


def test_bundled_gaps_have_no_scenarios_to_be_looked_for_in(history):
    history.release("new", "new")
    history.matrix(bundledGaps=True)
    result, sweep = swept(history)
    assert (result.return_value, sweep["gaps"]) == (0, [])


def write_record(name, *lines):
    fixture = Suite().select(Selection(ids=[f"f/{name}"]))[0].fixture
    head = ["parity record 2", "scenario", f"script {script_digest(fixture)}"]
    Path(f"shared_fixtures/f/{name}.record").write_text("\n".join([*head, *lines]))


ENDING = ['   stopReason "endTurn"', '   history ""', "   pending null", "   usage null"]
STATES = ['py state {"is": "old"}', 'ts state {"is": "new"}']


def test_a_recorded_gap_shows_only_where_all_of_it_does(history):
    history.release("other", "old")
    history.scenario("a", expect=None)
    history.scenario("b", expect=None, prompt="a")
    history.matrix(gaps=[GAP, {**GAP, "id": "wider", "scenarios": []}])
    write_record("a", "gap g from /steps/0/state/is", "   step 0", *STATES, *ENDING)
    write_record("b", "gap wider from /steps/0/state/is", "   step 0", *STATES, *ENDING, "py output 1")
    assert [column["gaps"] for column in swept(history)[1]["columns"]] == [
        {"g": "differs", "wider": "differs"},
        {"g": "shows", "wider": "traces"},
    ]


def test_findings_in_what_a_release_predates_do_not_hide_a_gap(history):
    history.release("old")
    history.scenario("a", expect=None)
    history.matrix(gaps=[GAP])
    write_record("a", "gap g from /steps/0/hookEvents/0", "   step 0", "py beforeTools", *STATES, *ENDING)
    assert swept(history)[1]["columns"][0]["gaps"] == {"g": "shows"}


def test_a_gap_is_found_wherever_it_shows_whatever_its_range_says(history):
    history.release("lacks", "other", "new", "old", "old")
    history.matrix(gaps=[{**GAP, "rules": RULES, "versions": {"python": ">=1.4.0"}}])
    result, sweep = swept(history)
    assert [span["state"] for span in sweep["gapSpans"]["g"]] == ["unknown", "differs", "gone", "shows"]
    assert "g: shows on 1.3.0 to 1.4.0; on 1.2.0 the SDKs agree; 1 release outside >=1.4.0" in result.stdout


@pytest.mark.parametrize("fault", ["uninstallable", "crashes", "varies"])
def test_what_cannot_be_judged_is_an_error_and_is_tried_again(history, fault):
    history.release("new", fault, "new")
    result, sweep = swept(history)
    assert (result.return_value, statuses(sweep), sweep["regressions"]) == (2, ["holds", "error", "holds"], [])
    history.release("new", "new", "new")
    assert statuses(swept(history)[1]) == ["holds"] * 3


def test_an_interrupted_sweep_says_so_and_resumes(history, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    history.release(*["new"] * 6)
    with monkeypatch.context() as patch:
        patch.setattr("parity.cli.sweep.progress_line", interrupt)
        result, sweep = swept(history, "--jobs", "1")
    assert (result.return_value, len(sweep["missing"])) == (2, 5)
    assert "Interrupted" in Path("out/index.html").read_text()
    history.asked()
    result, sweep = swept(history)
    assert (result.return_value, len(sweep["columns"])) == (0, 6)
    assert "1.0.0 a" not in history.asked()


def test_a_reply_is_reused_only_for_the_same_script_runner_and_build(history, monkeypatch):
    history.release("new")
    history.scenario("b")
    swept(history)
    assert history.asked() == {"1.0.0 a", "1.0.0 b"}

    history.scenario("a", expect="other")
    assert statuses(swept(history)[1]) == ["breaks"]
    assert history.asked() == set()

    history.scenario("a", prompt="changed")
    swept(history)
    assert history.asked() == {"1.0.0 changed"}

    history.dependencies = {"pydantic": "3.0"}
    swept(history)
    assert len(history.asked()) == 2

    (runner := history.folder / "runner").mkdir()
    (runner / "play.py").write_text("changed")
    monkeypatch.setattr("parity.common.bundled.PY_RUNNER", runner)
    swept(history)
    assert len(history.asked()) == 2

    (extras := history.folder / "extras.lock").write_text("changed")
    monkeypatch.setattr("parity.common.bundled.EXTRAS", extras)
    swept(history)
    assert len(history.asked()) == 2

    for kept in Path("out/.played").iterdir():
        kept.write_bytes(kept.read_bytes()[:40])
    assert statuses(swept(history)[1]) == ["holds"]
    assert len(history.asked()) == 2


def test_merged_shards_are_the_whole_sweep(history):
    history.release("new", "old", "new", "new", "old")
    _, whole = swept(history)
    assert [swept(history, "--shard", f"{index}/2", out=f"s{index}")[0].return_value for index in (1, 2)] == [0, 0]
    assert history.run("merge", "s2", "s1", "--out", "merged").return_value == 1
    merged = json.loads(Path("merged/sweep.json").read_text())
    assert (merged["columns"], merged["regressions"]) == (whole["columns"], whole["regressions"])


def test_shards_must_be_all_there_and_alike(history):
    history.release("new", "new", "new")
    swept(history, "--shard", "1/2", out="s1")
    with pytest.raises(ParityError, match="2/2 is missing"):
        history.run("merge", "s1", "--out", "merged")
    swept(history, "--shard", "2/2", "--to", "1.1.0", out="s2")
    with pytest.raises(ParityError, match="another range"):
        history.run("merge", "s1", "s2", "--out", "merged")
    history.scenario("a", expect="other")
    swept(history, "--shard", "2/2", out="s2")
    with pytest.raises(ParityError, match="other fixtures"):
        history.run("merge", "s1", "s2", "--out", "merged")
    Path("s2/sweep.json").write_text('{"format": 1')
    with pytest.raises(ParityError, match="not a whole sweep"):
        history.run("merge", "s1", "s2", "--out", "merged")


def test_a_failed_sweep_leaves_no_earlier_result_in_view(history):
    history.release("new")
    swept(history)
    with pytest.raises(ParityError):
        swept(history, "--from", "9")
    assert [path.name for path in Path("out").iterdir()] == [".played"]


def test_users_text_stays_text(history):
    history.release("new", "<img src=x>\x1b[2J")
    history.scenario("a", title='"><script>alert(1)</script>')
    result, _ = swept(history)
    page = Path("out/index.html").read_text()
    assert "&lt;script&gt;" in page
    assert not any(text in page for text in ("<script", "<img", "\x1b"))
    assert "\x1b" not in result.stdout


def test_a_trend_takes_no_sweep_of_other_scenarios(history):
    history.release("old", "new")
    swept(history, out="whole")
    swept(history, "f/a", out="part")
    assert "Charts:" in history.run("trend", "part").stdout
    with pytest.raises(ParityError, match="part: played other scenarios than whole"):
        history.run("trend", "whole", "part")


@pytest.mark.parametrize(("newest", "status"), [("old", 0), ("worse", 1)])
def test_a_known_check_that_breaks_otherwise_since_the_pin_is_a_finding(history, newest, status):
    history.release("old", newest)
    history.matrix(gaps=[GAP])
    digest = breach_mark(Breach("python", "expect", "/steps/0/state/is", "new", "old"), "g").expected
    write_record("a", "gap g python breaks expect at /steps/0/state/is " + digest, "   step 0", *STATES, *ENDING)
    assert swept(history)[0].return_value == status
