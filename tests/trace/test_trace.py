import json

import pytest
import yaml

from parity.trace.pairs import suggest_pairs
from parity.trace.upstream import read_runs

PYTHON = [
    ("tests.hooks.test_registry", "test_order"),
    ("tests.hooks.test_registry", "test_lower_priority_runs_first"),
    ("tests.tools.test_registry", "test_order", '<failure message="boom"/>'),
    ("tests.test_pause", "test_answers[zero]"),
    ("tests.test_pause", "test_answers[null]", "<skipped/>"),
    ("", "tests.test_broken", '<error message="collection failure"/>'),
]
TYPESCRIPT = [
    ("src/hooks/registry.test.ts", "Registry > keeps order"),
    ("src/hooks/registry.test.ts", "Registry > a lower priority runs first"),
    ("src/other.test.ts", "prints \x7f nothing"),
]


@pytest.fixture
def trace(cli, write, junit):
    def run(python, *options):
        tests = [{"python": python, "typescript": ["src/hooks/registry.test.ts > Registry > keeps order"]}]
        behaviour = {"id": "order", "title": "Order \x1b[31m", "tests": tests}
        write("matrix.yaml", {"features": [{"id": "hooks", "title": "Hooks", "behaviours": [behaviour]}]})
        files = ["--python-junit", junit("py.xml", *PYTHON), "--typescript-junit", junit("ts.xml", *TYPESCRIPT)]
        return cli("trace", *files, *options)

    return run


@pytest.mark.parametrize(
    ("test_id", "status", "nearest"),
    [
        ("tests/hooks/test_registry.py::test_order", "passed", None),
        ("hooks/test_registry.py::test_order", "passed", None),
        ("tests/tools/test_registry.py::test_order", "failed", None),
        ("test_registry.py::test_order", "missing", "tests/tools/test_registry.py::test_order"),
        ("tests/hooks/test_registry.py::test_ordre", "missing", "tests/hooks/test_registry.py::test_order"),
        ("tests/test_moved.py::test_answers[zero]", "missing", "tests/test_pause.py::test_answers[zero]"),
        ("tests/test_moved.py::test_unlike_any", "missing", None),
        ("tests/test_pause.py::test_answers", "skipped", None),
        ("tests/test_pause.py::test_answers[z*]", "passed", None),
        ("tests/test_pause.py::test_answers[one]", "missing", "tests/test_pause.py::test_answers[zero]"),
        ("tests/test_broken.py::test_order", "failed", None),
    ],
)
def test_links(junit, test_id, status, nearest):
    link = read_runs({"python": [junit("py.xml", *PYTHON)]})["python"].link(test_id)
    assert (link.status, link.nearest) == (status, nearest)


def test_lists_results_unclaimed_tests_and_suggestions(trace):
    done = trace(["tests/hooks/test_registry.py::test_order"])
    assert done.returncode == 0
    assert "Unclaimed in tests/hooks/test_registry.py (Python, 1 test)\n  test_lower_priority_runs_first" in done.stdout
    assert "test_pause" not in done.stdout
    assert "Python links: 1 passed; 1 unclaimed" in done.stdout
    assert "1 suggested pair, not confirmed" in done.stdout
    assert "\x1b" not in done.stdout


def test_a_missing_test_is_a_finding_unless_allowed(trace):
    missing = ["tests/hooks/test_registry.py::test_ordre"]
    done = trace(missing)
    assert done.returncode == 1
    assert "Python links: 1 not in this run;" in done.stdout
    assert "nearest name: tests/hooks/test_registry.py::test_order" in done.stdout
    assert trace([*missing, "tests/hooks/test_registry.py::test_order"], "--allow-missing").returncode == 0
    for none_ran in (missing, [*missing, "tests/test_pause.py::test_answers[one]"]):
        done = trace(none_ran, "--allow-missing")
        assert (done.returncode, "No linked test ran in --python-junit" in done.stderr) == (1, True)
    assert trace(["tests/tools/test_registry.py::test_order"], "--allow-missing").returncode == 1


def test_a_suggestion_is_never_a_link(trace):
    linked = ["tests/hooks/test_registry.py::test_order"]
    data = json.loads(trace(linked, "--json").stdout)
    assert [link["id"] for link in data["rows"][0]["links"] if link["sdk"] == "python"] == linked
    draft = trace(linked, "--draft").stdout
    assert yaml.safe_load(draft) is None
    assert yaml.safe_load("\n".join(line[2:] for line in draft.splitlines()[1:])) == [
        {sdk: [data["suggestions"][0][sdk]] for sdk in ("python", "typescript")}
    ]


def test_bad_arguments(trace, cli):
    assert "--python-junit" in cli("trace").stderr
    done = trace([], "--feature", "hoks")
    assert (done.returncode, "Did you mean 'hooks'?" in done.stderr) == (2, True)


def test_pairs_follow_meaning_and_file():
    python = {
        "tests/test_window.py::test_raises_when_size_is_none": "src/window.test.ts > Window > throws if size is null",
        "tests/test_window.py::test_trims_oldest_messages": "src/window.test.ts > Window > trims the oldest message",
        "tests/test_window.py::test_close_is_idempotent": "src/window.test.ts > Window > close is idempotent",
        "tests/test_window.py::test_invalid[odd role]": "src/window.test.ts > Window > throws on 'an odd role'",
        "tests/test_socket.py::test_close_is_idempotent": "src/socket.test.ts > Socket > close is idempotent",
    }
    pairs = suggest_pairs({"python": [*python, "tests/test_a.py::test_"], "typescript": [*python.values(), "b.ts > ü"]})
    assert {pair.python: pair.typescript for pair in pairs} == python
    assert suggest_pairs({"python": [], "typescript": list(python.values())}) == []


@pytest.mark.parametrize(
    ("sdk", "linked", "whole"),
    [
        ("typescript", "src/a.test.ts > Group > works", ("src/a.test.ts", "src/a.test.ts")),
        ("typescript", "src/a.test.ts > Group > works", ("src/a.test.ts", "Group")),
        ("python", "tests/test_a.py::test_works", ("", "tests.test_a")),
        ("python", "tests/test_a.py::TestGroup::test_works", ("tests.test_a", "TestGroup")),
        ("python", "tests/hooks/test_a.py::test_works", ("", "sdk.tests.hooks")),
    ],
)
def test_a_failure_around_a_test_is_its_failure(junit, sdk, linked, whole):
    passed = [("src/a.test.ts", "Group > works")] if sdk == "typescript" else []
    run = read_runs({sdk: [junit("run.xml", *passed, (*whole, '<failure message="boom"/>'))]})[sdk]
    assert (run.link(linked).status, run.link(linked).note[-4:]) == ("failed", "boom")
    assert run.link("other/test_b.py::test_b" if sdk == "python" else "src/b.test.ts > b").status == "missing"
