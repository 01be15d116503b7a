"""parity show and parity report."""

import json

import msgspec
import pytest

from tests.report.results import green, marked_up, red

REPORTS = {"index.html", "junit.xml", "result.json", "summary.md"}


@pytest.fixture
def stored(write):
    return write("reports/latest/result.json", msgspec.json.encode(red()))


def test_show_sets_the_outcomes_side_by_side(cli, stored):
    lines = cli("show", "pay/bill-7", env={"COLUMNS": "160"}).stdout.splitlines()
    assert any('"bill 7 paid"' in line and '"bill 7 lost"' in line for line in lines)
    assert not any("beforeModelCall" in line for line in lines)
    assert lines[-1] == "$ parity run pay/bill-7"
    assert "beforeModelCall" in cli("show", "pay/bill-7", "--all").stdout


def test_show_gives_the_raw_record(cli, stored):
    record = json.loads(cli("show", "pay/cut", "--json").stdout)
    assert record["outcomes"]["python"]["steps"][0]["stopReason"] == "maxTokens"


def test_show_suggests_an_id(cli, stored):
    done = cli("show", "pay/crush")
    assert (done.returncode, "Did you mean 'pay/crash'?" in done.stderr) == (2, True)


def test_show_prints_no_control_character(cli, write):
    done = cli("show", "*", "--all", "--result", write("r.json", msgspec.json.encode(marked_up())))
    assert "</script>" in done.stdout
    assert done.stdout.replace("\n", "").isprintable()


def test_report_renders_beside_a_result_without_touching_it(cli, stored):
    stored.write_text(json.dumps(json.loads(stored.read_text()), indent=2))
    before = stored.read_bytes()
    assert cli("report", stored).returncode == 2
    assert {path.name for path in stored.parent.iterdir()} == REPORTS
    assert stored.read_bytes() == before


def test_report_of_a_renamed_result_spares_the_reports_of_its_folder(cli, stored, write):
    before = stored.read_bytes()
    assert cli("report", write("reports/latest/monday.json", msgspec.json.encode(green()))).returncode == 0
    assert {path.name for path in (stored.parent / "monday-report").iterdir()} == REPORTS
    assert stored.read_bytes() == before


def test_report_keeps_a_file_that_is_not_its_own(cli, stored, write):
    write("site/index.html", "mine")
    cli("report", "--out", "site")
    assert (stored.parents[2] / "site/index.html.1.bak").read_text() == "mine"


def test_report_refuses_half_a_result(cli, stored):
    stored.write_bytes(stored.read_bytes()[:5000])
    done = cli("report", stored)
    assert (done.returncode, "is not a whole result" in done.stderr, "Traceback" in done.stderr) == (2, True, False)
