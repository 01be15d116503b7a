"""Fixtures of format 1 that later rules refuse."""

import json

import pytest

from parity.common.errors import ParityError
from parity.suite.suite import Selection, Suite
from parity.upkeep.old_fixtures import carry_fixtures

PLAIN = """\ufeff{"title": "Holds \\"{}\\"",\r
\t"tools": [{"name": "look"}], "model": [{"toolUses": [{"id": "t1", "name": "look", "input": {}}]}, {"text": "a"}],\r
\t"steps": [{"prompt": "Go", "expect": {"history": [{}, {}, {}, {}], "toolRuns": [{"input": %s}], "output": %s}}]}"""
STEPS = [{"prompt": "Go", "expect": {"state": {"k": "${state}"}}}]
TABLE = {
    "title": "T",
    "model": [{"text": "a"}],
    "steps": STEPS,
    "cases": {"a": {"state": {}}, "b": {"state": {"k": {}}}},
}


def suite_of(folder, **fixtures):
    (folder / "matrix.yaml").write_text("format: 1\nfixtures: fixtures\n")
    (folder / "fixtures").mkdir()
    for name, text in fixtures.items():
        (folder / f"fixtures/{name}.json").write_bytes(text.encode())
    return Suite(folder / "matrix.yaml", migrating=True)


def test_only_the_refused_objects_change_and_the_original_is_kept(tmp_path):
    suite = suite_of(tmp_path, plain=PLAIN % ("{}", "{ }"), table=json.dumps(TABLE))
    files, backup = carry_fixtures(suite)
    assert files[0].read_bytes().decode() == PLAIN % (('{"$absent": false}',) * 2)
    assert (backup / "fixtures/plain.json").read_bytes().decode() == PLAIN % ("{}", "{ }")
    states = [one.fixture.steps[0].expect["state"] for one in suite.read(Selection())[1:]]
    assert states == [{"k": {"$absent": False}}, {"k": {"k": {"$absent": False}}}]
    assert carry_fixtures(suite) == ([], None)


def test_what_cannot_be_respelt_is_listed_at_once_and_nothing_changes(tmp_path):
    shared = json.dumps({**TABLE, "agent": {"state": {"k": "${state}"}}})
    suite = suite_of(
        tmp_path, plain=PLAIN % ("{}", "{}"), shared=shared, typo=PLAIN.replace("history", "histry") % (1, 1)
    )
    (suite.folder / "whole.json").write_text(PLAIN.replace("output", "state") % ("{}", "{}"))
    with pytest.raises(
        ParityError, match=r"(?s)3 fixtures cannot.*shared\.json.*typo\.json.*expect\.state: \{\} match"
    ):
        carry_fixtures(suite)
    assert (tmp_path / "fixtures/plain.json").read_bytes().decode() == PLAIN % ("{}", "{}")
    assert not list(tmp_path.glob("*.bak"))
