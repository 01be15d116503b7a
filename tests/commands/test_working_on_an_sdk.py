"""--only, --without-gap and --watch, with the real SDKs."""

import json
import shlex
import shutil
import signal
import subprocess
import sys

import pytest

from parity.common import bundled
from parity.engine import one_gap
from parity.model.record import Record
from parity.suite.record_file import read_record_file
from parity.suite.records import RecordStore
from parity.suite.suite import Selection, Suite
from parity.targets import layout
from scripts.planting import Fault, planted

MATRIX = """\
gaps:
  - {id: timing, kind: deviation, title: t, reason: r, rewrite: tool-use-timing}
  - {id: dialect, kind: open, title: t, reason: r, rewrite: schema-dialect}
  - {id: spelling, kind: bug, title: t, reason: r}
  - {id: other, kind: open, title: t, reason: r}
"""
ONLY = "Only Python was played."
NONE = Record("", {})
WAITING = "Waiting for a save. Ctrl-C ends.\n"


def returning(value, **step):
    return {
        "title": "Returns a value",
        "tools": [{"name": "get", "do": [{"return": value}]}],
        "model": [{"toolUses": [{"id": "t1", "name": "get"}]}, {"text": "done"}],
        "steps": [{"prompt": "Go", **step}],
    }


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    root = tmp_path_factory.mktemp("suite")
    (root / "matrix.yaml").write_text(MATRIX)
    (root / "shared_fixtures/pay").mkdir(parents=True)
    for name, value in {"float": 2.0, "three": 3.0, "whole": 2}.items():
        (root / f"shared_fixtures/pay/{name}.json").write_text(json.dumps(returning(value)))
    for command in ("run", "accept pay/float --gap spelling", "accept pay/three --gap other", "accept"):
        subprocess.run([sys.executable, "-m", "parity", *command.split()], cwd=root, capture_output=True)
    return root


@pytest.fixture
def verdicts(recorded, tmp_path):
    shutil.copytree(recorded, tmp_path, dirs_exist_ok=True)
    path = tmp_path / "reports/latest/result.json"
    return lambda: {one["id"][4:]: one["verdict"] for one in json.loads(path.read_bytes())["scenarios"]}


def test_only_needs_no_install_of_the_other_and_says_so_everywhere(cli, write, verdicts, tmp_path):
    write("matrix.yaml", f"targets: {{typescript: 1.999.0}}\n{MATRIX}")
    (tmp_path / "matrix.lock").unlink()  # it would tell that the records are of another release
    run = cli("run", "--only", "python")
    assert (run.returncode, verdicts()) == (0, {"float": "known", "three": "known", "whole": "match"})
    reports = [(tmp_path / "reports/latest" / name).read_text() for name in ("index.html", "summary.md", "junit.xml")]
    assert all(ONLY in text for text in (run.stdout, cli("matrix").stdout, *reports))
    command = [sys.executable, "-m", "pytest", "-q", "--parity", "--parity-only=python"]
    tested = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert ONLY in tested and "3 passed" in tested


def test_only_never_passes_what_it_cannot_compare(cli, write, verdicts, tmp_path):
    write("shared_fixtures/pay/whole.json", returning(5))
    write("shared_fixtures/pay/new.json", returning(1))
    write("shared_fixtures/pay/wrong.json", returning(1, expect={"stopReason": "maxTokens"}))
    before = {path: path.read_bytes() for path in tmp_path.rglob("*.record")}
    run = cli("run", "--only", "python")
    assert verdicts() == {"float": "known", "three": "known", "whole": "error", "new": "error", "wrong": "failed"}
    assert run.returncode == 2 and "Not compared: TypeScript has no record" in run.stdout
    assert "without --only" in cli("accept", "--gap", "other").stdout
    assert {path: path.read_bytes() for path in tmp_path.rglob("*.record")} == before


def test_accept_after_only_records_that_sdk_alone(cli, verdicts, tmp_path):
    path, lock = tmp_path / "shared_fixtures/pay/float.record", (tmp_path / "matrix.lock").read_text()
    before = read_record_file(path)[""][None]
    fault = Fault("spelt-out", "python", "", "tools/decorator.py", "json.dumps(result,", "json.dumps(int(result),")
    with planted(fault) as options:
        cli("run", "pay/float", "--only", "python", *options)
    assert verdicts() == {"float": "changed"}
    assert cli("accept").returncode == 0
    after = read_record_file(path)[""][None]
    assert (after.current, list(after.upcoming)) == (before.current, ["python"])
    assert (tmp_path / "matrix.lock").read_text() == lock


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ("--only python --typescript 1.18.0", "does not play TypeScript"),
        ("--only python --provider openai", "only digests"),
        ("--without-gap speling", "Did you mean 'spelling'"),
        ("--without-gap spelling --no-gaps", "not both"),
        ("--without-gap spelling --provider openai", "Give no --provider"),
        ("--without-gap spelling pay/whole", "No selected scenario"),
    ],
)
def test_options_that_cannot_go_together_leave_no_green_report(cli, verdicts, tmp_path, options, problem):
    run = cli("run", *options.split())
    assert (run.returncode, problem in run.stderr) == (2, True), run.stderr
    assert not (tmp_path / "reports/latest/result.json").exists()


def test_the_command_that_reports_give_for_a_gap_is_red_for_it_alone(cli, verdicts, tmp_path):
    command = "parity run --without-gap spelling"
    green = cli("run")
    reports = [(tmp_path / "reports/latest" / name).read_text() for name in ("index.html", "summary.md")]
    assert all(command in text for text in (green.stdout, *reports))
    red = cli(*shlex.split(command)[1:])
    assert (red.returncode, verdicts()) == (1, {"float": "diverged"})
    assert '"2.0"' in red.stdout and "spelling shows in 1 of 1 scenario" in red.stdout
    assert "Nothing to record" in cli("accept").stdout


def test_a_gap_that_shows_only_through_a_provider_is_played_through_it():
    suite, records = Suite(bundled.MATRIX), RecordStore()
    scenarios = suite.select(Selection())
    named = [(way, gap) for one in scenarios for way, record in records.of(one).items() for gap in record.gaps]
    plain = {gap for way, gap in named if not way} | {gap.id for gap in suite.matrix.gaps if gap.scenarios}
    way, gap = min((way, gap) for way, gap in named if gap not in plain)
    chosen, provider = one_gap.showing(gap, suite, scenarios, None)
    assert provider == way and chosen == [one for one in scenarios if gap in records.of(one).get(way, NONE).gaps]


def test_watch_plays_again_after_each_save_and_outlasts_a_bad_one(write, verdicts, tmp_path):
    command = [sys.executable, "-m", "parity", "run", "pay/whole", "--only", "typescript", "--watch"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as watch:

        def next_run():
            return "".join(iter(lambda: watch.stdout.readline() or pytest.fail("ended"), WAITING))

        try:
            assert "1 match" in next_run()
            write("shared_fixtures/pay/whole.json", "{")
            assert "Error: " in next_run()
            write("shared_fixtures/pay/whole.json", returning(2, expect={"stopReason": "maxTokens"}))
            assert "1 failed" in next_run()
        finally:
            watch.send_signal(signal.SIGINT)


def test_what_is_watched_in_a_checkout(tmp_path):
    (tmp_path / "strands-py").mkdir()
    wanted = {tmp_path / name for name in ("strands-py/src", "strands-py/pyproject.toml", "shared")}
    assert wanted <= {*layout.edited("python", str(tmp_path))} & {*layout.edited("python", f"{tmp_path}/strands-py")}
    assert [layout.edited("python", spec) for spec in ("1.72.0", "latest", f"{tmp_path}@main")] == [[], [], []]
