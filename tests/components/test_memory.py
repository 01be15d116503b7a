"""What `memory` refuses, and what it masks."""

import msgspec
import pytest

from parity.common.errors import ParityError
from parity.model.fixture import Fixture
from parity.strands.components.memory import neutral
from parity.suite.scenario import read_scenarios

FILE = {"name": "notes", "kind": "file"}
SCRIPTED = {"name": "notes", "kind": "scripted"}


def fixture(store, **more):
    return {"title": "t", "agent": {"memory": {"stores": [store], **more}}, "steps": [{"prompt": "Go"}]}


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (fixture({**FILE, "entries": ["a"]}), "does not apply to a file store"),
        (fixture({**FILE, "inMemory": True, "files": {"a.md": ""}}), "does not apply to a store in memory"),
        (fixture({**FILE, "name": "../notes"}), "part of a path"),
        (fixture({**FILE, "files": {"../a.md": ""}}), "part of a path"),
        (fixture({**SCRIPTED, "fails": {"add": [1]}}), "not one of the store's"),
        (fixture({**FILE, "extraction": {"extractor": {"model": "clerk"}}}), 'not in "agents"'),
        (fixture({**FILE, "extraction": True}, flushAfter=[]), "still be running"),
        (fixture(FILE, addToolConfig={"waitForWrites": False}), "still be writing"),
        (fixture(FILE, searches=[{"query": "q", "after": 1}]), "past the last"),
    ],
)
def test_a_mistake_is_refused(write, content, words):
    with pytest.raises(ParityError, match=words):
        read_scenarios(write("a.json", content), "a", in_suite=False)


def test_the_clock_and_the_runners_class_are_masked_and_nothing_else():
    said = ["entry-1767225600000.md", "model=<Observed> | ModelExtractor: skipping", "1767225600000", "model=<a> | b"]
    step = {"warnings": said, "hookEvents": []}
    outcome = neutral({"steps": [step]}, "python", msgspec.convert(fixture(FILE), Fixture))
    assert outcome["steps"][0]["warnings"] == ["entry-<time>.md", "model=<model> | ModelExtractor: skipping", *said[2:]]
