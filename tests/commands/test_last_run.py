"""The last run of a suite: where it is, when it is stale, and what may replace it."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import msgspec
import pytest

from parity.common.files import write_atomically
from parity.history.sweep_record import Sweep
from parity.model.result import TargetInfo
from parity.own_suite.starting import write_suite
from parity.report.folder import clear_reports
from scripts.planting import Fault, planted

PARITY = [sys.executable, "-m", "parity"]


def names_in(folder):
    return [path.name for path in folder.iterdir()]


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    root = tmp_path_factory.mktemp("played")
    write_suite(root)
    done = subprocess.run([*PARITY, "run"], cwd=root / "shared_fixtures/orders", capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return root, done.stdout


@pytest.fixture
def suite(played, tmp_path):
    shutil.copytree(played[0], tmp_path, dirs_exist_ok=True)
    return tmp_path


def test_a_run_in_a_sub_folder_is_the_suites_last_run(played, suite, cli):
    assert "Suite: ../../matrix.yaml\nReport: ../../reports/latest/index.html" in played[1]
    for command in (["show", "orders/lookup"], ["report"], ["matrix"]):
        assert cli(*command, cwd=suite / "schemas").returncode == 0


@pytest.mark.parametrize("command", [["show", "orders/lookup"], ["accept"]])
def test_without_a_last_run_a_command_says_to_run_first(tmp_path, cli, command):
    write_suite(tmp_path)
    done = cli(*command)
    assert (done.returncode, "Run `parity run` first" in done.stderr) == (2, True)


def test_junit_has_times_and_only_the_totals_that_its_schema_allows(suite):
    root = ElementTree.parse(suite / "reports/latest/junit.xml").getroot()
    assert root.attrib.keys() == {"name", "time", "tests", "failures", "errors"}
    times = [float(case.get("time")) for case in root.iter("testcase")]
    assert float(root.find("testsuite").get("time")) == pytest.approx(sum(times))


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("matrix.yaml", "A refund waits", "It waits"),
        ("shared_fixtures/orders/lookup.json", '"title": "', '"title": "X'),
    ],
)
def test_matrix_check_fails_once_the_suite_is_edited(suite, cli, write, file, old, new):
    write("matrix.md", cli("matrix").stdout)
    assert cli("matrix", "--check", "matrix.md").returncode == 0
    write(file, (suite / file).read_text().replace(old, new))
    done = cli("matrix", "--check", "matrix.md")
    assert (done.returncode, "since the run" in done.stderr) == (1, True)


def test_matrix_check_fails_once_a_first_record_is_added(suite, cli, write):
    write("matrix.md", cli("matrix").stdout)
    cli("accept")
    done = cli("matrix", "--check", "matrix.md")
    assert (done.returncode, "The record of" in done.stderr) == (1, True)


@pytest.mark.parametrize("wrong", [["--shard", "9/2"], ["--no-such-option"], ["--python"]])
def test_a_usage_error_leaves_no_green_report(suite, cli, wrong):
    shutil.copytree(suite / "reports/latest", suite / "other")
    assert cli("run", "--out", "other", *wrong).returncode == 2
    assert (names_in(suite / "other"), len(names_in(suite / "reports/latest"))) == ([], 4)
    assert cli("run", *wrong).returncode == 2
    assert names_in(suite / "reports/latest") == []


def test_a_usage_error_costs_no_baseline_and_no_shard(suite, cli):
    assert cli("merge", "reports/latest", "--wrong").returncode == 2
    assert (suite / "reports/latest/result.json").exists()
    assert cli("run", "--baseline", "reports/latest", "--wrong").returncode == 2
    assert names_in(suite / "reports/latest") == ["baseline.json"]


def test_a_closed_output_keeps_the_exit_status(suite):
    read, write = os.pipe()
    os.close(read)
    for command, status in ((["report"], 0), (["matrix"], 0), (["show", "*"], 0), (["--help"], 0)):
        done = subprocess.run([*PARITY, *command], cwd=suite, stdout=write, stderr=subprocess.PIPE)
        assert (done.returncode, done.stderr) == (status, b"")
    assert subprocess.run([*PARITY, "show", "none"], cwd=suite, stdout=write, stderr=write).returncode == 2
    os.close(write)
    assert subprocess.run(["sh", "-c", '"$@" >&- 2>&-', "sh", *PARITY, "report"], cwd=suite).returncode == 0


@pytest.mark.parametrize("name", ["result.json", "sweep.json"])
@pytest.mark.parametrize("theirs", ['{"format":"csv"}', '{"format":1,"targets":{"x86":{}}}', '{"a":{"format":1}}'])
def test_a_users_file_of_a_reports_name_is_kept(write, tmp_path, name, theirs):
    write(name, theirs)
    clear_reports(tmp_path)
    assert (tmp_path / f"{name}.1.bak").read_text() == theirs


def test_what_parity_wrote_is_replaced_whatever_its_format(suite):
    out = suite / "reports/latest"
    clear_reports(out)
    stored = json.loads((Path(__file__).parents[1] / "formats/1/result.json").read_text())
    sweep = msgspec.to_builtins(Sweep(1, "python", ["1.0.0"], TargetInfo("1.0.0"), "", {}, [], []))
    for number in (1, 2):
        for name, content in (("result.json", stored), ("sweep.json", sweep)):
            (out / name).write_bytes(msgspec.json.encode(content | {"format": number}))
        clear_reports(out)
    assert names_in(out) == []


def test_a_rewritten_file_keeps_its_mode_and_its_links(write, tmp_path):
    file, link = write("kept/matrix.yaml", "old"), tmp_path / "matrix.yaml"
    file.chmod(0o750)
    link.symlink_to(file)
    write_atomically(link, "new")
    assert (link.is_symlink(), file.read_text(), file.stat().st_mode & 0o777) == (True, "new", 0o750)


def test_matrix_check_fails_once_a_narrowed_run_would_play_more(suite, cli, write):
    cli("run", "--feature", "orders")
    write("matrix.md", cli("matrix").stdout)
    fixture = (suite / "shared_fixtures/orders/lookup.json").read_text()
    write("shared_fixtures/other/new.json", fixture)
    assert cli("matrix", "--check", "matrix.md").returncode == 0
    write("shared_fixtures/orders/new.json", fixture)
    assert "orders/new has been added" in cli("matrix", "--check", "matrix.md").stderr


def test_a_provider_with_no_records_does_not_free_a_build_from_the_others(suite, cli):
    cli("accept")
    for added, status in (("", 0), ("__import__('warnings').warn('Old', DeprecationWarning); ", 2)):
        line = "self.hooks = HookRegistry()"
        with planted(Fault("f", "python", "", "agent/agent.py", line, added + line)) as options:
            done = cli("run", "orders/lookup", "--provider", "anthropic", *options)
        assert (done.returncode, "no record through anthropic" in done.stdout) == (status, bool(added))


def test_matrix_check_does_not_pass_away_from_the_runs_suite(suite, cli, write, tmp_path_factory):
    page = write("matrix.md", cli("matrix").stdout)
    done = cli("matrix", suite / "reports/latest", "--check", page, cwd=tmp_path_factory.mktemp("away"))
    assert (done.returncode, "name it with --matrix" in done.stderr) == (2, True)
