"""Handovers between the real SDKs, and copies of the Python one that store something otherwise."""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest
from click.testing import CliRunner

from parity.cli import cli as commands
from parity.common import bundled
from parity.common.errors import ParityError
from parity.model.result import TargetInfo
from parity.report.conversation import conversation
from parity.report.result_file import read_result
from parity.suite.suite import Suite
from parity.targets import provision
from scripts.planting import Fault, copy_of, planted

PINNED = Suite(bundled.MATRIX).targets["python"]
RENAMED = {'data["state"] = self': 'data["values"] = self', 'if "state" in data:\n': 'if "values" in data:\n'}
RENAMED['AgentState(data["state"])'] = 'AgentState(data["values"])'
ROUND_TRIP = "sessions/round-trip[snapshot-session]"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(commands, arguments, standalone_mode=False, catch_exceptions=False)


def run_pytest(folder, option):
    command = [sys.executable, "-m", "pytest", "-p", "parity.pytest_plugin", "--parity", option]
    env = {**os.environ, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)


def last(tmp_path):
    return read_result(tmp_path / "reports/latest").scenarios


def own_suite(folder, *fixtures):
    """With the bundled gaps, and these fixtures' records."""
    targets = Suite(bundled.MATRIX).targets
    (folder / "matrix.yaml").write_text(json.dumps({"targets": targets, "bundledGaps": True}))
    (folder / "shared_fixtures/f").mkdir(parents=True)
    for file in (file for name in fixtures for file in bundled.FIXTURES.glob(f"{name}.*")):
        shutil.copy(file, folder / "shared_fixtures/f")


def test_a_renamed_key_is_red_only_from_the_files_of_the_release(run, tmp_path):
    with planted(*(Fault("key", "python", "", "agent/agent.py", *edit) for edit in RENAMED.items())) as build:
        assert run("run", ROUND_TRIP, "--only", "python", *build).return_value == 0
        done = run("run", ROUND_TRIP, "sessions/empty-session", "--saved-by", f"python={PINNED}", *build)
    assert done.return_value == 1
    assert f"What Python {PINNED} saved comes back otherwise, in state.key" in done.output
    (lost,) = (one for one in last(tmp_path) if one.verdict != "match")
    assert [(one.path, one.expected) for one in lost.breaches] == [(f"/steps/{n}/state/key", "kept") for n in (1, 2)]
    before, after = (conversation(lost)[step].lines[0].python for step in (0, 1))
    assert (before, after) == (f"Python {PINNED}", f"the build under test, from what Python {PINNED} saved")


def test_a_build_that_reads_nobodys_files_is_red_and_what_was_never_saved_is_left_out(run, tmp_path):
    steps = [{"prompt": "Go"}, {"restart": {"from": "snapshot"}}]
    (tmp_path / "never.json").write_text(json.dumps({"title": "t", "agent": {"window": -1}, "steps": steps}))
    with planted(Fault("key", "python", "", "agent/agent.py", 'if "state" in data:\n', "if False:\n")) as build:
        assert run("run", ROUND_TRIP, "never.json", "--saved-by", f"python={PINNED}", *build).return_value == 1
    result = read_result(tmp_path / "reports/latest")
    assert result.not_carried == {"never": ["an error before anything is saved"]}
    assert [(one.verdict, {breach.check for breach in one.breaches}) for one in result.scenarios] == [
        ("failed", {"expect", "saved-by"})
    ]


def test_only_the_sdk_whose_files_changed_has_moved_and_its_release_stays_green(run, tmp_path):
    own_suite(tmp_path, "handover/state")
    both = '"schema_version": self.schema_version, "schemaVersion": "1.0",'
    with planted(
        Fault("key", "python", "", "types/_snapshot.py", '"schema_version": self.schema_version,', both)
    ) as build:
        assert run("run", *build).return_value == 1
        (result,) = last(tmp_path)
        assert result.outcome("typescript")["steps"][1]["state"]["user_name"] == "Ada"
        assert result.moved == ["python"]
        assert conversation(result)[1].lines[0].typescript == "TypeScript, from what Python saved"
        assert run("accept", "f/state", "--gap", "stored-keys-differ").return_value == 0
        assert run("run", *build).return_value == 0
    assert run("run").return_value == 0


def test_a_sweep_draws_the_releases_whose_files_are_lost_and_a_gap_explains_only_its_own(run, tmp_path, monkeypatch):
    own_suite(tmp_path, "sessions/round-trip")
    real = provision("python", PINNED)
    old, package = copy_of(real, tmp_path / "old")
    text = (package / "agent/agent.py").read_text()
    for find, put in RENAMED.items():
        text = text.replace(find, put, 1)
    (package / "agent/agent.py").write_text(text)
    builds = {"1.70.0": replace(old, info=TargetInfo("1.70.0")), PINNED: real}
    monkeypatch.setattr("parity.history.builds.releases", lambda _sdk, **_: [*builds, "9.0.0"])
    monkeypatch.setattr("parity.history.sweeping.provision", lambda _sdk, version, **_: builds[version])

    def sweep(saved_by=None):
        rule = {"path": "/steps/*/state/key", "breaks": "saved-by", "python": {"$absent": True}}
        gap = {"id": "g", "kind": "open", "title": "t", "reason": "r", "savedBy": {"python": saved_by}, "rules": [rule]}
        matrix = {"targets": Suite(bundled.MATRIX).targets, "gaps": [gap] if saved_by else []}
        (tmp_path / "matrix.yaml").write_text(json.dumps(matrix))
        return run("sweep", "--sdk", "python", "--saved-by")

    done = sweep()
    assert done.return_value == 1
    assert "Saved by 1.70.0: f/round-trip[snapshot-session]" in done.output
    assert f"--python {PINNED} --saved-by python=1.70.0" in done.output
    assert sweep("<1.70.0").return_value == 1
    assert sweep("<=1.70.0").return_value == 0


def test_one_sdk_alone_leaves_a_handover_out_and_says_so(run):
    done = run("run", "handover/state", "sessions/system-prompt", "--only", "python")
    assert done.return_value == 0
    assert "Left out, as one SDK alone cannot carry them: 1 scenario (handover/state)" in done.output


def test_one_sdk_alone_is_held_to_the_record_of_what_it_saves(run, tmp_path):
    own_suite(tmp_path, "handover/state", "sessions/system-prompt")
    record = tmp_path / "shared_fixtures/f/state.record"
    record.write_text(record.read_text().replace("schema_version", "version_of_schema"))
    done = run("run", "--only", "python")
    assert done.return_value == 2
    assert "Python differs from its record at /steps/0/saved/agent/keys/schemaVersion" in done.output
    done = run_pytest(tmp_path, "--parity-only=python")
    assert (done.returncode, "keys/schemaVersion" in done.stdout) == (1, True)


def test_a_sweep_leaves_a_handover_out_and_says_so(history):
    history.release("new")
    steps = [{"prompt": "Go"}, {"restart": {"from": "snapshot", "in": "other"}}]
    history.scenario("b", steps=steps)
    done = history.run("sweep", "--sdk", "python")
    assert done.return_value == 0
    assert "Left out, as a handover takes both SDKs: 1 scenario (f/b)" in done.output


def test_pytest_plays_only_what_restarts_from_the_files_of_a_release(tmp_path):
    own_suite(tmp_path, "sessions/system-prompt")
    (tmp_path / "shared_fixtures/f/plain.json").write_text(json.dumps({"title": "t", "steps": [{"prompt": "Go"}]}))
    done = run_pytest(tmp_path, f"--parity-saved-by=python={PINNED}")
    assert " 1 passed in " in done.stdout
    assert f"from what Python {PINNED} saved" in done.stdout


@pytest.mark.parametrize("option", [["--saved-by", "--read-by="], ["--against="]])
def test_an_empty_build_in_a_sweep_is_not_taken_for_the_pinned_release(run, monkeypatch, option):
    monkeypatch.setattr("parity.cli.sweep.releases_between", lambda *_: [PINNED])
    with pytest.raises(ParityError, match="is not a version"):
        run("sweep", ROUND_TRIP, "--sdk", "python", *option)


def test_the_pinned_release_loses_nothing_from_itself_where_teams_restart(cli):
    done = cli("run", "--feature=graph", "--feature=swarm", "--saved-by", f"python={PINNED}", "--timeout", "120")
    assert done.returncode == 0, done.stdout
