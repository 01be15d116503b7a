"""The real command against runners that misbehave."""

import json
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

RUNNER = Path(__file__).with_name("misbehaving_runner.py")


@pytest.fixture
def arguments(write, tmp_path):
    def for_prompts(*prompts, role="faulty"):
        for index, prompt in enumerate(prompts):
            write(f"cases/{index:02}-{prompt}.json", {"title": prompt, "steps": [{"prompt": prompt}]})
        roles = {"python": role, "typescript": "sound"}
        commands = {sdk: shlex.join([sys.executable, str(RUNNER), roles[sdk], str(tmp_path)]) for sdk in roles}
        return ["run", "cases", "--out", "out", *(f"--runner={sdk}={command}" for sdk, command in commands.items())]

    return for_prompts


def verdicts(tmp_path):
    return [one["verdict"] for one in json.loads((tmp_path / "out/result.json").read_bytes())["scenarios"]]


def survivors(tmp_path):
    pids = ",".join((tmp_path / "pids").read_text().split())
    states = subprocess.run(["ps", "-o", "stat=", "-p", pids], capture_output=True, text=True).stdout.split()
    return [state for state in states if not state.startswith("Z")]


def eventually(condition):
    for _ in range(1200):
        if condition():
            return True
        time.sleep(0.05)
    return False


def test_each_fault_costs_its_own_scenario_alone(cli, arguments, tmp_path):
    faults = ["hang", "spin", "flood", "exit", "crash", "babble", "misnumber", "shirk", "garble"]
    done = cli(*arguments("fine", *(prompt for fault in faults for prompt in (fault, "fine"))), "--timeout", "1.5")
    assert (done.returncode, verdicts(tmp_path)) == (2, ["match", *["error", "match"] * len(faults)])
    assert "Traceback" not in done.stderr
    assert "\x1b[2J" not in done.stdout
    assert eventually(lambda: not survivors(tmp_path))


def test_output_cannot_reach_the_channel(cli, arguments, tmp_path):
    assert cli(*arguments("chatter", "fine")).returncode == 0
    assert verdicts(tmp_path) == ["match", "match"]


def test_a_finding_that_does_not_repeat_is_flaky(cli, arguments, tmp_path):
    assert cli(*arguments("vary", "differ")).returncode == 1
    assert verdicts(tmp_path) == ["flaky", "diverged"]


def test_a_runner_that_cannot_start_leaves_no_earlier_green_report(cli, arguments, tmp_path):
    assert cli(*arguments("fine")).returncode == 0
    done = cli(*arguments("fine", role="unimportable"))
    assert done.returncode == 2
    assert "No module named 'strands'" in done.stdout + done.stderr
    assert not (tmp_path / "out/result.json").exists() or verdicts(tmp_path) == []


def test_a_runner_that_is_killed_while_it_starts_costs_nothing(cli, arguments, tmp_path):
    assert cli(*arguments("fine", role="unlucky")).returncode == 0
    assert (tmp_path / "killed").exists()


def test_no_secret_reaches_a_runner_or_a_report(cli, arguments, tmp_path):
    secrets = dict.fromkeys(["AWS_SECRET_ACCESS_KEY", "OPENAI_API_KEY", "AWS_PROFILE", "NODE_OPTIONS"], "hunter2")
    assert cli(*arguments("fine"), env=secrets).returncode == 0
    assert not any(
        b"hunter2" in file.read_bytes() for file in [tmp_path / "environment", *(tmp_path / "out").iterdir()]
    )


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_ending_the_harness_leaves_no_process(arguments, tmp_path, ending):
    harness = subprocess.Popen([sys.executable, "-m", "parity", *arguments("fine", "hang", "fine")], cwd=tmp_path)
    assert eventually((tmp_path / "hanging").exists)
    harness.send_signal(ending)
    assert harness.wait() == (-ending if ending == signal.SIGKILL else 2)
    assert eventually(lambda: not survivors(tmp_path))
    if ending != signal.SIGKILL:
        assert json.loads((tmp_path / "out/result.json").read_bytes())["stopped"]


def test_a_file_of_the_users_in_the_output_folder_is_kept(cli, arguments, write, tmp_path):
    write("out/index.html", "my own page")
    assert cli(*arguments("fine")).returncode == 0
    assert (tmp_path / "out/index.html.1.bak").read_text() == "my own page"


def test_an_output_folder_that_cannot_be_written_is_named(cli, arguments, write):
    write("out", "a file")
    done = cli(*arguments("fine"))
    assert (done.returncode, "out: cannot be written" in done.stderr) == (2, True)
