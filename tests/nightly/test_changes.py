import json
import subprocess

import msgspec
import pytest

from parity.common.errors import InputError
from parity.model.findings import Breach
from parity.model.result import TargetInfo
from parity.nightly.compare import compare

GAP = """gaps:
  - {id: lag, kind: lag, title: Lags, reason: Not ported., scenarios: [f/a], %s
     rules: [{path: /steps/0/state/is, python: wrong, typescript: right}]}
"""
NIGHT = "run --baseline reports/latest"


def backdate(parity, path):
    file = parity.folder / path
    file.write_text(file.read_text().replace(parity.result(path).started[:10], "2020-02-03"))


@pytest.mark.parametrize(
    ("python", "typescript", "kind", "moved", "status", "note"),
    [
        ("wrong", "right", "diverged", ["python"], 1, "Python moved."),
        ("right", "wrong", "diverged", ["typescript"], 1, "TypeScript moved."),
        ("one", "other", "diverged", ["python", "typescript"], 1, "Both SDKs moved."),
        ("same", "same", "changed", ["python", "typescript"], 0, "Both SDKs changed alike."),
        ("crashes", "right", "changed", [], 2, "It could not be judged."),
    ],
)
def test_diff_says_which_sdk_moved(parity, python, typescript, kind, moved, status, note):
    parity.release("python", "1.71.0", b=python)
    parity.release("typescript", "1.11.0", b=typescript)
    parity("run --out old")
    parity("run --python 1.71.0 --typescript 1.11.0 --baseline old")
    ((name, change),) = parity.changes().items()
    assert (name, change.kind, change.moved) == ("f/b", kind, moved)
    assert parity("diff old/result.json reports/latest") == status
    assert note in parity.said


def test_a_fix_is_no_regression(parity):
    parity.matrix(GAP % "")
    parity.release("python", "1.70.0", a="wrong", b="odd")
    parity("run --out old")
    assert parity("run --python 1.71.0 --baseline old") == 1
    assert [(one.kind, one.after) for one in parity.changes().values()] == [("fixed", "fixed"), ("fixed", "match")]
    assert parity("diff old reports/latest") == 0
    assert "No longer shows: lag" in parity.said


def test_a_gap_that_lapses_without_a_fix_is_a_regression(parity):
    parity.matrix(GAP % 'versions: {python: "<1.71.0"},')
    for version in ("1.70.0", "1.71.0"):
        parity.release("python", version, a="wrong")
        parity(f"run --python {version} --out {version}")
    assert parity("diff 1.70.0 1.71.0") == 1
    assert "No SDK moved. No longer applies: lag." in parity.said


def test_changes_to_the_suite_are_told_apart_from_moves(parity):
    parity.release("python", "1.70.0", a="wrong")
    parity.scenario("b", expect="other")
    parity.scenario("gone")
    assert parity("run --out old") == 1
    parity.matrix("gaps: [{id: lag, kind: lag, title: Lags, reason: Not ported.}]")
    parity("accept f/a --gap lag --result old")
    parity.scenario("b", expect="right", why="Prose is no change.")
    parity.scenario("c", steps=[{"prompt": "a different prompt"}])
    parity.scenario("new")
    (parity.folder / "shared_fixtures/f/gone.json").unlink()

    assert parity("run --baseline old") == 0
    edits = [(edit.what, edit.id, edit.how) for edit in parity.result().comparison.edits]
    assert edits == [
        ("gap", "lag", "added"),
        ("record", "f/a", "added"),
        ("expectation", "f/b", "changed"),
        ("fixture", "f/c", "changed"),
    ]
    kinds = {name: (change.kind, change.moved) for name, change in parity.changes().items()}
    assert kinds == {"f/a": ("changed", []), "f/b": ("changed", []), "f/new": ("added", []), "f/gone": ("removed", [])}


def test_a_new_red_scenario_is_a_regression(parity):
    parity("run --out old")
    parity.scenario("new", expect="other")
    parity("run")
    assert parity("diff old reports/latest") == 1


def test_a_finding_stays_red_with_its_date_and_its_draft(parity):
    parity.release("python", "1.71.0", a="wrong")
    assert parity(NIGHT) == 0
    assert "There is no baseline" in parity.said
    assert parity(f"{NIGHT} --python 1.71.0") == 1
    backdate(parity, "reports/latest/result.json")
    for _ in range(2):
        assert parity(f"{NIGHT} --python 1.71.0") == 1
        assert not parity.changes()
        assert "2020-02-03" in parity.said
    (draft,) = parity.result().port_requests
    assert "### Target SDK\n\nstrands-ts" in (parity.folder / "reports/latest" / draft).read_text()


@pytest.mark.parametrize("baseline", ["reports/latest", "reports/latest/result.json"])
@pytest.mark.parametrize("bad_night", ["--python 1.71.0", "f/a", "--shard 1/2", "--no-gaps", "--feature missing"])
def test_a_bad_or_partial_night_does_not_lose_the_baseline(parity, baseline, bad_night):
    parity.release("python", "1.71.0", b="crashes")
    parity.release("python", "1.72.0", b="wrong")
    parity("run")
    try:
        parity(f"run --baseline {baseline} {'' if '--python' in bad_night else '--python 1.69.0'} {bad_night}")
    except Exception as error:
        assert "no feature" in str(error)
    assert parity(f"run --baseline {baseline} --python 1.72.0") == 1
    assert parity.result().comparison.targets["python"].version == "1.70.0"
    assert {name: change.kind for name, change in parity.changes().items()} == {"f/b": "diverged"}


def test_an_errored_result_is_no_baseline(parity):
    parity.release("python", "1.71.0", b="crashes")
    assert parity("run --python 1.71.0 --baseline old --out old") == 2
    assert parity("run --baseline old") == 0
    assert "that run had errors" in parity.said
    assert not parity.result().comparison.targets


def test_scenarios_that_were_not_selected_are_not_removed(parity):
    parity("run --out old")
    parity("run f/a --baseline old")
    assert not parity.changes()
    assert "played only: f/a" in parity.said


def test_a_damaged_baseline_is_an_error_that_leaves_no_green_report(parity):
    parity("run")
    parity.write("cut.json", (parity.folder / "reports/latest/result.json").read_text()[:200])
    with pytest.raises(InputError, match=r"cut\.json"):
        parity("run --baseline cut.json")
    assert not (parity.folder / "reports/latest/summary.md").exists()


def test_a_baseline_json_of_the_users_own_is_not_overwritten(parity):
    parity.write("reports/latest/baseline.json", "[1]")
    with pytest.raises(InputError, match="not written by parity"):
        parity("run --baseline elsewhere")
    assert json.loads((parity.folder / "reports/latest/baseline.json").read_text()) == [1]


def test_a_finding_that_does_not_repeat_is_a_flake(parity):
    parity.release("python", "1.71.0", b="varies")
    parity("run")
    assert parity(f"{NIGHT} --python 1.71.0") == 1
    change = parity.changes()["f/b"]
    assert (change.after, change.moved, change.regression) == ("flaky", [], True)
    assert not parity.result().port_requests
    parity("report --out again")
    assert parity("diff reports/latest again") == 2


def test_commits_that_no_row_covers_are_listed(parity):
    def commit(subject, path):
        parity.write(f"sdk/{path}", subject)
        git = ["git", "-C", "sdk", "-c", "user.name=t", "-c", "user.email=t@example.invalid"]
        for arguments in (["init", "-q"], ["add", "."], ["commit", "-qm", subject]):
            subprocess.run([*git, *arguments], check=True)
        return subprocess.check_output([*git, "rev-parse", "HEAD"], text=True).strip()

    parity.write("sdk/pyproject.toml", '[project]\nname = "strands-agents"\n')
    first = commit("Start", "src/a.py")
    by_id = commit("Covered by its id", "src/a.py")
    commit("Covered by its link (#12)", "src/a.py")
    commit("Only docs", "README.md")
    last = commit("Not covered (#123)", "src/a.py")
    for name, head in (("then", first), ("now", last)):
        parity.builds[name] = TargetInfo("1.70.0", str(parity.folder / "sdk"), commit=head)
    parity.matrix(f"changes: [{{id: c, title: C, commits: ['{by_id[:8]}'], link: 'https://example.invalid/pull/12'}}]")
    parity("run --python then --out old")
    parity("run --python now --baseline old")
    assert [one.subject for one in parity.result().comparison.commits] == ["Not covered (#123)"]
    assert parity("diff old reports/latest --markdown") == 0
    assert "Not covered" in parity.said


def test_an_error_that_a_check_reads_has_moved_when_it_is_reworded(parity):
    results = []
    for words in ("Old words", "New words"):
        parity("run f/a")
        results.append(parity.result())
        scenario, error = results[-1].scenarios[0], {"kind": "other", "message": words}
        outcome = scenario.outcome("python")
        outcome["steps"][0]["error"] = error
        scenario.outcomes["python"] = msgspec.Raw(msgspec.json.encode(outcome))
        scenario.verdict, scenario.breaches = (
            "failed",
            [Breach("python", "expect", "/steps/0/error/message", actual=words)],
        )
    (change,) = compare(*results).changes
    assert [(move.sdk, move.after) for move in change.moves] == [("python", "New words")]
