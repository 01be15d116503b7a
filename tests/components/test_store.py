"""What `store`, `watch` and the words for a team's nodes refuse, and what `watch` keeps."""

import pytest

from parity.common.errors import InputError
from parity.model.fixture import Fixture
from parity.strands.components import watch
from parity.suite.document import Document
from parity.suite.fixture_rules import check_fixture

GO = {"prompt": "Go"}
MEMBERS = {"agents": [{"name": "a"}]}


def stored(session="snapshot", **store):
    return {"agent": {"session": session, "store": store}}


def restarting(*without):
    return {"steps": [GO, {"restart": {"from": "session", "without": list(without)}}]}


@pytest.mark.parametrize(
    ("words", "problem"),
    [
        ({"agent": {"store": {}}}, "needs a session in files"),
        (stored(id="../.."), "reads as a path"),
        (stored(id="/tmp"), "reads as a path"),
        (stored(storage="none"), "could reach outside"),
        (stored("file", storage="slow"), "does not apply to a file session"),
        (stored(damage=[{"does": "remove", "after": 1}]), "no step after it"),
        (stored(damage=[{"does": "remove", "key": "data"}]), "does not apply"),
        (stored(damage=[{"does": "set"}]), "nothing to set"),
        (stored(damage=[{"does": "write", "value": 1}]), "nothing to write"),
        (stored(damage=[{"does": "mend"}]), "nothing to mend"),
        (stored(damage=[{"does": "link", "file": "messages"}]), "is a folder"),
        (stored(damage=[{"does": "remove", "file": "messages"}, {"does": "mend"}]), "cannot put a folder back"),
        (stored(newFolder=True, openFolder=True), "no folder to open"),
        ({**stored(detached=True), "swarm": {}, **MEMBERS}, "does not apply to a team"),
        (stored(repository=[{"op": "readAgent"}]), "needs an agent's file session"),
        (stored("file", repository=[{"op": "readAgent", "after": 2}]), "is not a step"),
        (stored("file", repository=[{"op": "readAgent", "limit": 1}]), "does not apply"),
        (stored("file", repository=[{"op": "readMessage"}]), 'has no "id"'),
        (stored("file", repository=[{"op": "createSession", "id": "../.."}]), "reads as a path"),
        ({"agent": {"watch": {"lastedMs": 5}}}, "only a team"),
        ({"agent": {"watch": {}}, "steps": [{**GO, "native": True}]}, "fills the channel"),
        ({"agent": {"summarize": {"by": "b"}}, **MEMBERS}, "'b' is not a member"),
        ({"graph": {"nodes": ["b"]}, **MEMBERS}, "'b' is not a member"),
        ({"graph": {"nodes": [], "custom": ["a"]}, **MEMBERS}, "not given to the SDK"),
        ({"agent": {"givenAs": ["objects"]}}, "nothing to give as objects"),
        ({"steps": [GO, {"restart": {"from": "snapshot", "seeded": True}}]}, "nothing to give again"),
        ({"graph": {"custom": ["a"]}, **MEMBERS, "steps": [{**GO, "stream": True}]}, "streams nothing"),
        ({"graph": {"edges": [{"from": "a", "to": "a", "when": "x", "whenState": "y"}]}, **MEMBERS}, "two conditions"),
        ({"agent": {"session": "file"}, **restarting("window")}, "cannot be left out"),
        ({"agent": {"session": "file"}, "swarm": {}, **MEMBERS, **restarting("b")}, "'b' is not a member"),
    ],
)
def test_a_mistake_is_refused(tmp_path, words, problem):
    document = Document(tmp_path / "a.json", {"title": "A", "steps": [GO, GO], **words})
    with pytest.raises(InputError, match=problem):
        check_fixture(document, document.typed(Fixture))


def test_watch_keeps_only_what_has_changed():
    first = {"status": "executing", "messages": [{}], "startTime": 5, "updated_at": "2027-01-01T00:00:00.1+00:00"}
    later = {"messages": [{}, {}], "startTime": 6, "updated_at": "2027-01-01T00:00:00.2+00:00"}
    steps = [[("start", first), ("end", first)], [("end", later)]]
    outcome = {"steps": [{"watched": [{"at": at, "sees": sees} for at, sees in step]} for step in steps]}
    assert [step["native"] for step in watch.neutral(outcome, "python", None)["steps"]] == [
        [{"start": {"status": "executing", "messages": 1, "startTime": "<time>", "updated_at": "<time>"}}],
        [{"end": {"messages": 2, "updated_at": "<time>", "status": "<gone>"}}],
    ]
