import json
import os
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from parity.own_suite.starting import write_suite

SAYS = {"title": "Says", "model": [{"text": "hi"}], "steps": [{"prompt": "Go", "expect": {"stopReason": "${case}"}}]}
UNKNOWN_TOOL = {
    "title": "Unknown",
    "model": [{"toolUses": [{"id": "t1", "name": "nope"}]}, {"text": "done"}],
    "steps": [{"prompt": "Go"}],
}


@pytest.fixture
def run_pytest(tmp_path, write):
    """With autoloading off, so that it is the same whether or not parity's entry point is installed."""
    write_suite(tmp_path)
    write("pytest.ini", "")
    write("package.json", {"not": "a fixture"})
    write("test_own.py", "def test_own(): pass")
    write("shared_fixtures/more/says.json", SAYS | {"cases": {"endTurn": {}, "maxTokens": {}}})
    write("shared_fixtures/more/unknown.json", UNKNOWN_TOOL)

    def run(*arguments):
        command = [sys.executable, "-m", "pytest", "-p", "parity.pytest_plugin", "--junitxml=junit.xml", *arguments]
        env = {**os.environ, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True, timeout=300)

    return run


def verdicts(folder):
    cases = ElementTree.parse(folder / "junit.xml").iter("testcase")
    found = {case.get("name"): case.find("properties/property[@name='verdict']") for case in cases}
    return {name: verdict.get("value") for name, verdict in found.items() if verdict is not None}


def test_an_empty_build_is_not_taken_for_the_pinned_release(run_pytest):
    done = run_pytest("--parity", "--parity-python=", "shared_fixtures/more/says.json::says[endTurn]")
    assert (done.returncode, "is not a version" in done.stdout) == (1, True)


def test_verdicts_are_those_of_parity_run_and_last_failed_works(run_pytest, cli, tmp_path):
    done = run_pytest("--parity")
    assert "1 failed, 6 passed" in done.stdout
    assert "$ parity run 'more/says[maxTokens]'" in done.stdout
    cli("run")
    scenarios = json.loads((tmp_path / "reports/latest/result.json").read_text())["scenarios"]
    assert verdicts(tmp_path) == {one["id"].partition("/")[2]: one["verdict"] for one in scenarios}
    assert set(verdicts(tmp_path).values()) == {"match", "known", "failed"}
    assert run_pytest("--parity", "--lf", "--collect-only", "-q").stdout.count("::") == 1


def test_xdist_workers_share_the_items(run_pytest, tmp_path):
    done = run_pytest("--parity", "-p", "xdist.plugin", "-n", "2", "-k", "not maxTokens", "--parity-no-gaps")
    assert done.returncode == 1
    assert len(verdicts(tmp_path)) == 5
    assert verdicts(tmp_path)["unknown"] == "diverged"


@pytest.mark.parametrize(
    ("arguments", "items"),
    [
        (["."], 7),
        (["-k", "orders/approval"], 2),
        (["-m", "parity"], 6),
        (["shared_fixtures/more/says.json::says[endTurn]"], 1),
        (["elsewhere"], 1),
    ],
)
def test_selection(run_pytest, write, arguments, items):
    write("elsewhere/one.json", UNKNOWN_TOOL)
    done = run_pytest("--parity", "--collect-only", "-q", *arguments)
    assert (done.returncode, done.stdout.count("::")) == (0, items)


def test_it_does_and_imports_nothing_unless_asked(run_pytest, write):
    check = "assert {name for name in sys.modules if name.startswith('parity.')} == {'parity.pytest_plugin'}"
    write("test_own.py", f"import sys\ndef test_own(): {check}")
    done = run_pytest()
    assert (done.returncode, "1 passed" in done.stdout) == (0, True)
    assert "need --parity" in run_pytest("--parity-no-gaps").stderr


def test_an_option_with_two_values_is_refused(run_pytest):
    done = run_pytest("--parity", "--parity-provider=openai", "--parity-provider", "bedrock")
    assert (done.returncode, "--parity-provider is given twice" in done.stderr) == (4, True)


def test_bad_input_is_told_without_a_traceback(run_pytest, write):
    done = run_pytest("--parity", "--parity-python", "no/such/build", "-k", "lookup")
    assert (done.returncode, "1 error" in done.stdout, "is not a version" in done.stdout) == (1, True, True)
    write("shared_fixtures/more/bad.json", {"title": "t", "step": []})
    done = run_pytest("--parity")
    assert (done.returncode, "Did you mean 'steps'?" in done.stderr, "Traceback" in done.stderr) == (4, True, False)
    write("matrix.yaml", "gap: []")
    done = run_pytest("--parity")
    assert (done.returncode, "Did you mean 'gaps'?" in done.stderr) == (4, True)


@pytest.mark.parametrize("arguments", [[], ["."], ["build/suite"]])
def test_every_fixture_is_collected_once_wherever_it_lies(run_pytest, write, tmp_path, arguments):
    write("matrix.yaml", "fixtures: build/suite")
    write("build/test_copy.py", "def test_copy(): pass")
    for name in ("suite/build/a", "suite/node_modules/b", "suite/left/c"):
        write(f"build/{name}.json", UNKNOWN_TOOL)
    (tmp_path / "build/suite/linked").symlink_to(write("elsewhere/d.json", UNKNOWN_TOOL).parent)
    (tmp_path / "build/suite/alias").symlink_to("build")
    (tmp_path / "build/suite/build/loop").symlink_to("..")
    done = run_pytest("--parity", "--collect-only", "-q", "--ignore=build/suite/left", *arguments)
    names = [line.rpartition("::")[2] for line in done.stdout.splitlines() if "::" in line]
    assert sorted(set(names) - {"test_own"}) == sorted(name for name in names if name != "test_own") == ["a", "b", "d"]


def test_what_stops_parity_run_stops_pytest(run_pytest, write, tmp_path):
    def stopped(words, *arguments):
        done = run_pytest("--parity", *arguments)
        return (done.returncode, words in done.stderr) == (4, True)

    (tmp_path / "shared_fixtures/orders/lookup.json").unlink()
    assert stopped("'orders/lookup' names no scenario")
    assert stopped("'orders/lookup' names no scenario", "shared_fixtures/orders")
    shutil.rmtree(tmp_path / "shared_fixtures")
    write("shared_fixtures/README.md", "")
    assert stopped("holds no fixture", ".")


def test_paths_without_a_scenario_pass_only_if_parity_was_not_asked_for_by_hand(run_pytest, write):
    done = run_pytest("--parity", "test_own.py")
    assert (done.returncode, "hold no scenario" in done.stderr) == (4, True)
    write("pytest.ini", "[pytest]\naddopts = --parity")
    assert run_pytest("test_own.py").returncode == 0
    assert run_pytest("--parity-python=1.64.0", "test_own.py").returncode == 4


def test_another_plugin_may_have_an_option_that_starts_alike(run_pytest, write):
    write("conftest.py", "def pytest_addoption(parser): parser.addoption('--parity-bits', default=8)")
    assert run_pytest().returncode == 0


def test_a_scenario_that_one_sdk_played_is_skipped_unless_it_is_wrong(run_pytest, cli, write, tmp_path):
    # Only Python has this limit.
    step = {"prompt": "Go", "expect": {"stopReason": "${case}"}}
    team = {"swarm": {"maxHandoffs": 2}, "agents": [{"name": "a", "model": [{"handoff": {"message": "done"}}]}]}
    write("alone/team/a.json", {"title": "t", **team, "steps": [step], "cases": {"completed": {}, "failed": {}}})
    rule = {"path": "/needs/*", "breaks": "needs", "typescript": "swarm.maxHandoffs"}
    gap = {"id": "g", "kind": "lag", "title": "t", "reason": "r", "rules": [rule]}
    write("matrix.yaml", {"fixtures": "alone", "gaps": [gap]})
    run_pytest("--parity", "-m", "parity")
    assert cli("run").returncode == 1
    for file in ("junit.xml", "reports/latest/junit.xml"):
        cases = ElementTree.parse(tmp_path / file).iter("testcase")
        assert [[one.tag for one in case if one.tag != "properties"] for case in cases] == [["skipped"], ["failure"]]


def test_what_the_provider_cannot_carry_is_skipped_unless_nothing_is_left(run_pytest, write):
    for name, stop in (("carried", "endTurn"), ("beyond", "refusal")):
        write(
            f"in/{name}.json", {"title": "t", "model": [{"text": "a", "stopReason": stop}], "steps": [{"prompt": "Go"}]}
        )
    done = run_pytest("--parity", "--parity-provider", "openai", "in")
    assert (done.returncode, "1 passed, 1 skipped" in done.stdout) == (0, True), done.stdout
    done = run_pytest("--parity", "--parity-provider", "openai", "in", "-k", "beyond")
    assert (done.returncode, "Nothing was played" in done.stdout) == (1, True), done.stdout
