"""The gate, on copies of the pinned Python release with faults planted in them."""

import json
import shlex
import shutil

import pytest
from msgspec.structs import replace

from parity.report.result_file import read_result
from scripts.planting import faults, planted

FAULTS = {fault.id: fault for fault in faults()}
LOSES_MESSAGE, IGNORES_RETRY = FAULTS["error-loses-message"], FAULTS["retry-ignored"]
THROWS = {
    "title": "A tool throws",
    "tools": [{"name": "fail", "do": [{"throw": {"kind": "value"}}]}],
    "model": [{"toolUses": [{"id": "t1", "name": "fail"}]}, {"text": "done"}],
    "steps": [{"prompt": "Go"}],
}
RETRIES = {**THROWS, "hooks": [{"on": "afterToolCall", "do": [{"calls": [1], "retry": True}]}]}


@pytest.fixture
def gate(cli, write, tmp_path):
    write("matrix.yaml", "bundledGaps: true")
    write("shared_fixtures/f/throws.json", THROWS)

    def search(fixture, *options):
        done = cli("fuzz", "--against-pinned", write("given.json", fixture), "--out", "out", *options)
        assert done.returncode < 2, done.stdout + done.stderr
        return read_result(tmp_path / "out")

    return search


def record(cli):
    assert (cli("run").returncode, cli("accept").returncode) == (0, 0)


def test_the_pinned_releases_do_not_differ_from_themselves(cli):
    done = cli("fuzz", "--against-pinned", "--no-fixtures", "--feature=interrupts", "--examples=60", "--seed=1")
    assert (done.returncode, "Nothing new in 60 generated scenarios" in done.stdout) == (0, True), done.stderr


def test_a_finding_can_be_played_again_and_recorded_and_is_then_only_named(gate, cli, tmp_path):
    with planted(LOSES_MESSAGE) as options:
        result = gate({**THROWS, "agent": {"system": "Be brief."}}, *options)  # the suite's own has no record yet
        [finding] = result.scenarios
        assert (result.exit_status, finding.moved) == (1, ["python"])
        assert "agent" not in json.loads(bytes(finding.fixture))
        assert cli(*shlex.split(finding.command)[1:]).returncode == 1
        shutil.move(tmp_path / finding.file, tmp_path / "shared_fixtures/f/throws.json")
        record(cli)
        result = gate(THROWS, *options)
        assert (result.exit_status, list(result.search.shown.values())) == (0, ["f/throws"])
        assert gate(THROWS, "--no-fixtures", *options).exit_status == 1


def test_a_second_change_does_not_hide_behind_one_that_the_suite_shows(gate, cli):
    record(cli)
    with planted(LOSES_MESSAGE, IGNORES_RETRY) as options:
        assert gate(THROWS, *options).exit_status == 0
        result = gate(RETRIES, *options)
    assert ["retry" in bytes(finding.fixture).decode() for finding in result.scenarios] == [True]


@pytest.mark.parametrize(
    ("text", "findings"),
    [
        ("Error: {error_msg}{'!' * (vars(logger).setdefault('first', e) is e)}", 0),
        ("Error: {error_msg} {__import__('uuid').uuid4().int}", 1),
        ("Error: {error_msg}{'!' * (next(vars(logger).setdefault('n', __import__('itertools').count())) % 9 == 0)}", 1),
    ],
    ids=["once", "always, with another value each time", "one time in nine"],
)
def test_only_what_moves_again_is_a_finding(gate, text, findings):
    with planted(replace(LOSES_MESSAGE, replace=text)) as options:
        result = gate(THROWS, *options)
    assert (len(result.scenarios), result.search.unconfirmed) == (findings, 1 - findings)


def test_a_target_that_is_no_release_is_not_compared_with_itself(cli, write):
    write("matrix.yaml", "targets: {python: latest}")
    done = cli("fuzz", "--against-pinned", "--examples=1")
    assert (done.returncode, "compared with itself" in done.stderr) == (2, True)
