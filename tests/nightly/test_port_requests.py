import json
import re

import pytest


def drafts(parity):
    return [path.read_text() for path in sorted(parity.folder.glob("reports/latest/port-requests/*"))]


@pytest.mark.parametrize(
    ("expect", "python", "typescript", "heading"),
    [
        ("right", "wrong", "right", "Python should match TypeScript"),
        ("better", "better", "right", "TypeScript should match Python"),
        (None, "better", "right", "TypeScript should match Python"),
        (None, "one", "other", "The SDKs differ"),
        ("right", "wrong", "wrong", "Both SDKs should change"),
    ],
)
def test_a_draft_names_its_target_and_both_behaviours(parity, expect, python, typescript, heading):
    parity.scenario("a", expect=expect)
    parity.release("python", "1.71.0", a=python)
    parity.release("typescript", "1.11.0", a=typescript)
    parity("run")
    parity("run --python 1.71.0 --typescript 1.11.0 --baseline reports/latest")
    (draft,) = drafts(parity)
    assert draft.startswith(f"# {heading}: a\n")
    assert f'`"{python}"` | `"{typescript}"`' in draft
    assert "parity run f/a --python 1.71.0 --typescript 1.11.0" in draft


def test_one_cause_has_one_draft_with_its_smallest_fixture(parity):
    parity.scenario("a", why="A longer fixture than the next.")
    parity.scenario("b", title="``` @team <b>")
    parity.release("python", "1.70.0", a="wrong", b="wrong")
    parity("run")
    (draft,) = drafts(parity)
    fixture = re.search(r"(`{3,})json\n(.*)\n\1\n", draft, re.DOTALL)[2]
    assert json.loads(fixture) == {"title": "``` @team <b>", "steps": [{"prompt": "b"}]}
    assert "@team" not in draft.splitlines()[0]
    assert "1 other scenario: `f/a`" in draft


def test_stale_drafts_go_and_edited_ones_stay(parity):
    parity.release("python", "1.70.0", a="wrong")
    parity.release("typescript", "1.10.0", b="other")
    parity("run")
    edited = parity.folder / "reports/latest" / parity.result().port_requests[0]
    edited.write_text("My notes.\n" + edited.read_text())
    parity("run")
    assert len(drafts(parity)) == 2
    parity("run f/c")
    assert [draft[:9] for draft in drafts(parity)] == ["My notes."]
