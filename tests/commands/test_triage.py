"""From a new difference to a recorded gap, with the real SDKs."""

import json
import shlex

import pytest

MATRIX = """\
# A comment of the user's.
features:
  - id: pay
    title: Paying
    behaviours:
      - {id: spelling, title: A number is spelt alike, scenarios: [pay/float]}
gaps:
  - {id: timing, kind: deviation, title: t, reason: r, rewrite: tool-use-timing}
  - {id: dialect, kind: open, title: t, reason: r, rewrite: schema-dialect}
  - {id: spelling, kind: open, title: t, reason: r}
"""


def returning(value):
    return {
        "title": "Returns a number",
        "tools": [{"name": "get", "do": [{"return": value}]}],
        "model": [{"toolUses": [{"id": "t1", "name": "get"}]}, {"text": "done"}],
        "steps": [{"prompt": "Go"}],
    }


@pytest.fixture
def verdict(write, tmp_path):
    write("matrix.yaml", MATRIX)
    write("shared_fixtures/pay/float.json", returning(2.0))
    return lambda: json.loads((tmp_path / "reports/latest/result.json").read_bytes())["scenarios"][0]


def test_accept_records_exactly_what_ran(cli, write, verdict, tmp_path):
    red = cli("run")
    assert (red.returncode, verdict()["verdict"]) == (1, "diverged")
    assert verdict()["command"] in red.stdout
    assert "no gap 'speling'" in cli("accept", "pay/float", "--gap", "speling").stderr

    assert "2.0" in cli("accept", "pay/float", "--gap", "spelling", "--dry-run").stdout
    assert not (tmp_path / "shared_fixtures/pay/float.record").exists()
    assert cli("accept", "pay/float", "--gap", "spelling").returncode == 0
    assert (tmp_path / "matrix.yaml").read_text() == MATRIX
    assert (cli(*shlex.split(verdict()["command"])[1:]).returncode, verdict()["verdict"]) == (0, "known")

    write("shared_fixtures/pay/float.json", returning(2))
    assert "changed since it ran" in cli("accept", "pay/float", "--gap", "spelling").stderr
    assert (cli("run").returncode, verdict()["verdict"]) == (1, "changed")
    assert cli("accept").returncode == 0
    assert "spelling" not in (tmp_path / "shared_fixtures/pay/float.record").read_text()


@pytest.mark.parametrize("refused", ["error", "flaky"])
def test_accept_refuses_what_no_gap_excuses(cli, write, verdict, refused):
    targets = {sdk: {"version": "1.0.0"} for sdk in ("python", "typescript")}
    write("result.json", {"format": 2, "targets": targets, "scenarios": [{"id": "pay/float", "verdict": refused}]})
    done = cli("accept", "pay/float", "--gap", "spelling", "--result", "result.json")
    assert (done.returncode, f"is {refused}" in done.stderr) == (2, True)


def test_check_lists_every_loose_end(cli, write, verdict):
    write("matrix.yaml", MATRIX.replace("[pay/float]}", "[pay/flaot]}\n      - {id: empty, title: t}"))
    done = cli("check")
    assert done.returncode == 2
    for words in ("line 6", "Did you mean 'pay/float'?", "'empty' has no scenario", "no behaviour claims 'pay/float'"):
        assert words in done.stderr


def test_a_malformed_fixture_exits_2_without_a_traceback(cli, write):
    done = cli("run", write("bad.json", '{"title": "t",}'))
    assert (done.returncode, "Traceback" in done.stderr, "bad.json: line 1" in done.stderr) == (2, False, True)


def test_a_lost_fixture_stops_a_whole_run(cli, write, verdict, tmp_path):
    (tmp_path / "shared_fixtures/pay/float.json").rename(tmp_path / "float.json")
    write("shared_fixtures/pay/other.json", returning(2))
    done = cli("run")
    assert (done.returncode, "'pay/float' names no scenario" in done.stderr) == (2, True)


def test_odd_text_and_an_accented_path_play_in_an_ascii_locale(cli, write, tmp_path):
    write("é d/café.json", returning("a\u2028b\u2029c"))
    done = cli("run", "é d", env={"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"})
    assert (done.returncode, done.stderr) == (0, "")
    assert json.loads((tmp_path / "reports/latest/result.json").read_bytes())["scenarios"][0]["id"] == "café"


def test_a_scenario_that_one_sdk_cannot_play_is_not_shown_as_agreement(cli, tmp_path):
    done = cli("run", "interrupts/from-model-hook")
    assert (done.returncode, "Nothing was compared" in done.stdout) == (0, True)
    assert 'skipped="1"' in (tmp_path / "reports/latest/junit.xml").read_text("utf-8")


def test_an_edited_expectation_is_accepted_once_and_not_again_for_each_provider(cli, write):
    write("matrix.yaml", "bundledGaps: true\ngaps:\n  - {id: terse, kind: bug, title: t, reason: r}\n")

    def expecting(text):
        step = {"prompt": "Go", "expect": {"reply": {"content": [{"text": text}]}}}
        write("shared_fixtures/talk/reply.json", {"title": "Replies", "model": [{"text": "Hi"}], "steps": [step]})
        assert cli("run").returncode == 1

    expecting("Hello")
    cli("accept", "--gap", "terse")
    cli("run", "--provider", "bedrock")
    assert "Wrote 1 record file" in cli("accept").stdout
    expecting("Good day")
    assert cli("run", "--provider", "bedrock").returncode == 1
    cli("run")
    cli("accept", "--gap", "terse")
    assert cli("run", "--provider", "bedrock").returncode == 0
