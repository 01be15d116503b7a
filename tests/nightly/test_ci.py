"""Runs the shell steps of the action and the workflows as GitHub's runner would, and lints them."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[2]
ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
WORKFLOWS = {path.stem: yaml.safe_load(path.read_text()) for path in (ROOT / ".github/workflows").glob("*.yml")}


class Job:
    """The runner's temporary folder outlives the job here, which stands in for the cache and the artifacts."""

    def __init__(self, project):
        self.folder, self.temp = project.folder, project.folder / "runner temp"
        command = self.temp / "parity-venv/bin/parity"
        command.parent.mkdir(parents=True)
        command.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -m parity "$@"\n')
        command.chmod(0o755)

    def steps(self, steps, values, **env):
        """Returns the exit status of the last step that ran."""
        self.values = values = {"runner.temp": str(self.temp), **values}
        output, summary = self.temp / "output", self.temp / "summary"
        summary.write_text("")
        for step in (step for step in steps if "run" in step):
            output.write_text("")
            given = {
                name: re.sub(r"\$\{\{ (\S+) }}", lambda found: values.get(found[1], ""), value)
                for name, value in step.get("env", {}).items()
            }
            files = {"RUNNER_TEMP": self.temp, "GITHUB_OUTPUT": output, "GITHUB_STEP_SUMMARY": summary}
            shell = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]]
            status = subprocess.run(shell, cwd=self.folder, env=os.environ | files | given | env).returncode
            for name, _, value in (line.partition("=") for line in output.read_text().splitlines()):
                values[f"steps.{step['id']}.outputs.{name}"] = value
            self.summary = summary.read_text()
            if status:
                break
        return status

    def action(self, **inputs):
        shutil.rmtree(self.temp / "parity-jobs/parity/report", ignore_errors=True)
        given = {name: one.get("default", "") for name, one in ACTION["inputs"].items()}
        given |= {name.replace("_", "-"): value for name, value in inputs.items()}
        return self.steps(ACTION["runs"]["steps"], {f"inputs.{name}": value for name, value in given.items()})


@pytest.fixture
def job(parity):
    return Job(parity)


def runners(parity, **answers):
    sides = {"python": parity.runner("1.70.0", **answers), "typescript": parity.runner("1.10.0")}
    return shlex.join(f"--runner={sdk}={shlex.join(command)}" for sdk, command in sides.items())


def git(*arguments):
    identity = ["-c", "user.name=t", "-c", "user.email=t@example.invalid"]
    return subprocess.check_output(["git", *identity, *arguments], text=True).strip()


def test_nights_hand_on_their_baseline(parity, job):
    assert job.action(baseline="true", args=runners(parity)) == 0
    assert "no baseline" in job.summary
    assert job.action(baseline="true", args=runners(parity, a="crashes")) == 2
    assert job.action(baseline="true", args=runners(parity, a="wrong")) == 1
    assert "Newly diverged" in job.summary
    assert job.values["steps.play.outputs.baseline"] == "kept"


def test_inputs_are_never_code_and_a_failed_set_up_has_a_summary(parity, job):
    assert job.action(matrix="$(touch x) *", args="-k '`touch x`' -k $HOME") == 2
    assert "$(touch x) *" in job.summary
    assert not (parity.folder / "x").exists()
    assert job.action(name="../up") == 2


def test_shards_are_merged(parity, job):
    work = job.temp / "parity-jobs/parity"
    for index in (1, 2):
        parity(["run", "--shard", f"{index}/2", "--out", str(work / f"shards/shard-{index}")])
        assert job.action(command="merge", baseline="true") == (2 if index == 1 else 0)
    assert "3 scenarios" in job.summary


def test_a_pull_request_fails_only_for_what_it_brings(parity, job):
    parity.scenario("a", expect="never")
    git("init", "-q", "-b", "work")
    git("add", "matrix.yaml", "shared_fixtures")
    git("commit", "-qm", "Base")
    base = git("rev-parse", "HEAD")
    git("commit", "-qm", "Later on main", "--allow-empty")
    git("update-ref", "refs/remotes/origin/main", "HEAD")
    git("checkout", "-q", base)
    for folder in ("strands-py", "strands-ts"):
        (parity.folder / folder).mkdir()

    assert job.steps(WORKFLOWS["pull-request"]["jobs"]["here"]["steps"], {"github.base_ref": "main"}) == 0
    assert job.values["steps.base.outputs.base-sdks"] == f"{parity.folder}@{base}"
    inputs = {"base_matrix": job.values["steps.base.outputs.base-matrix"], "args": runners(parity)}
    assert job.action(**inputs) == 1
    assert job.action(**inputs, fail_on="regressions") == 0
    parity.scenario("b", expect="never")
    assert job.action(**inputs, fail_on="regressions") == 1
    assert job.action(**inputs | {"base_matrix": "missing.yaml"}, fail_on="regressions") == 1
    # What `args` names must not take the base's place, or both runs would be of the pull request.
    assert job.action(**inputs | {"args": f"{inputs['args']} --matrix matrix.yaml"}, fail_on="regressions") == 1


def test_the_summary_says_why_changed_lines_could_not_be_measured_and_the_check_stands(parity, job):
    assert job.action(args=runners(parity), coverage_base="main") == 0
    assert "## What the scenarios reach of this change" in job.summary
    assert "    Error: --base needs a checkout." in job.summary


def test_a_pull_request_of_the_sdks_is_fetched_with_its_merge_base(parity, job):
    git("init", "-q", "-b", "main")
    git("commit", "-qm", "Base", "--allow-empty")
    base = git("rev-parse", "HEAD")
    git("update-ref", "refs/pull/7/head", git("commit-tree", "-p", base, "-m", "Port", "HEAD^{tree}"))
    git("commit", "-qm", "Later on main", "--allow-empty")
    steps = WORKFLOWS["pull-request"]["jobs"]["sdk"]["steps"]
    assert job.steps(steps, {"inputs.number": "7"}, REPOSITORY=str(parity.folder)) == 0
    assert job.values["steps.base.outputs.base-sdks"] == f"{job.temp}/sdks@{base}"
    assert job.values["steps.base.outputs.commit"] == base
    assert git("-C", f"{job.temp}/sdks", "log", "-1", "--format=%s", "refs/pull/7/head") == "Port"


def test_workflows_can_only_read_and_no_script_holds_an_expression():
    assert [workflow["permissions"] for workflow in WORKFLOWS.values()] == [{"contents": "read"}] * 3
    jobs = [ACTION["runs"], *(job for workflow in WORKFLOWS.values() for job in workflow["jobs"].values())]
    assert not [step for job in jobs for step in job["steps"] if "${{" in step.get("run", "")]


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not on the PATH")
def test_actionlint_passes(tmp_path):
    # It reads an action's inputs but not its steps, so those are linted as a workflow.
    inputs = {name: {"type": "string"} for name in ACTION["inputs"]}
    job = {"runs-on": "ubuntu-latest", "steps": ACTION["runs"]["steps"]}
    as_workflow = {"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"action": job}}
    (tmp_path / "action-steps.yml").write_text(yaml.safe_dump(as_workflow))
    files = [*(ROOT / ".github/workflows").glob("*.yml"), tmp_path / "action-steps.yml"]
    linted = subprocess.run(["actionlint", *files], cwd=ROOT, capture_output=True, text=True)
    assert (linted.returncode, linted.stdout) == (0, "")
