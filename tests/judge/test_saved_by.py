import json

import pytest

from parity.common.errors import ParityError
from parity.engine import Setup, saved_by_in
from parity.fuzz.playable import untitled
from parity.judge.gaps import KnownGaps
from parity.judge.saved_by import explain, losses, shared_losses
from parity.strands.conventions import STRANDS
from parity.strands.stored_form import stored_form
from tests.judge.outcomes import gap, scenario_of

PROMPT, HANDOVER = {"prompt": "Go"}, {"restart": {"from": "snapshot", "in": "other"}}


def outcome(*texts, state=None):
    history = [{"role": "user", "content": [{"text": text}]} for text in texts]
    return {"steps": [{"history": history, "state": state or {}, "hookEvents": []}] * 2}


def lost(handed, new, old):
    return [one.path for one in losses(STRANDS, "python", 1, [handed, new, old], ())[0]]


def test_what_the_old_release_words_otherwise_is_no_loss_and_hides_none():
    new, old = outcome("Error: x", "b", state={"k": 1}), outcome("x failed", "b", state={"k": 1})
    assert lost(old, new, old) == []
    assert lost(outcome("x failed", "b"), new, old) == ["/steps/1/state/k"]
    assert lost(outcome("x failed", state={"k": 1}), new, old) == ["/steps/1/history/1"]
    assert lost(outcome("neither", "b", state={"k": 1}), new, old) == ["/steps/1/history/0/content/0/text"]


@pytest.mark.parametrize(("listed", "gaps"), [("f/s", ["g", None]), ("f/other", [None, None])])
def test_a_known_loss_excuses_no_other_loss_and_none_in_another_scenario(listed, gaps):
    whole = outcome("a", state={"k": 1, "second": 2})
    breaches, _ = losses(STRANDS, "python", 1, [outcome("a"), whole, whole], ())
    rule = {"path": "/steps/1/state/k", "breaks": "saved-by", "python": {"$absent": True}}
    explain(KnownGaps([gap(scenarios=[listed], rules=[rule])]), scenario_of(), breaches)
    assert [one.gap for one in sorted(breaches, key=lambda one: one.path)] == gaps


def test_a_rule_for_what_follows_from_a_loss_excuses_nothing_without_that_loss():
    whole = outcome("a", state={"follows": 1})
    (breach,), _ = losses(STRANDS, "python", 1, [outcome("a"), whole, whole], ())
    gone = {"breaks": "saved-by", "python": {"$absent": True}}
    rules = [{"path": f"/steps/1/state/{key}", **gone} for key in ("cause", "follows")]
    explain(KnownGaps([gap(rules=rules)]), scenario_of(), [breach])
    assert breach.gap is None


def test_a_stored_form_pairs_the_sdks_keys_and_leaves_the_users_alone(tmp_path):
    time = "2020-01-02T03:04:05Z"
    state = {"created_at": time, "duration": 3}
    (tmp_path / "0").mkdir()
    (tmp_path / "0/snapshot.json").write_text(json.dumps({"created_at": time, "data": {"state": state}}))
    (file,) = stored_form(tmp_path).values()
    assert file["content"] == {"createdAt": "<time>", "data": {"state": state}}
    assert file["keys"] == {"createdAt": "created_at"}


@pytest.mark.parametrize(
    ("fixture", "said"),
    [
        ({"steps": [HANDOVER, PROMPT]}, "comes before anything"),
        ({"steps": [PROMPT, HANDOVER, HANDOVER]}, "second handover"),
        ({"steps": [PROMPT | {"expect": {"saved": {"$length": 1}}}]}, "no files are handed over"),
        ({"agent": {"sameId": True}, "steps": [PROMPT]}, "needs a session"),
    ],
)
def test_a_mistaken_handover_is_refused(fixture, said):
    with pytest.raises(ParityError, match=said):
        untitled(fixture)


@pytest.mark.parametrize(
    ("given", "more", "said"),
    [
        (["1.54.0"], {}, "names no build"),
        (["python=1.54.0", "typescript=1.10.0"], {}, "given twice"),
        (["python=1.54.0"], {"specs": {"typescript": "1.10.0"}}, "does not play TypeScript"),
        (["python=1.54.0"], {"only": "python"}, "--only goes by the records"),
    ],
)
def test_options_that_cannot_go_together_are_refused(given, more, said):
    with pytest.raises(ParityError, match=said):
        Setup(saved_by=saved_by_in(given), **more)


def test_a_build_that_loses_state_from_any_files_is_caught_with_no_expect():
    whole = outcome("a", "b", state={"k": 1})
    lossy = {"steps": [whole["steps"][0], outcome("a")["steps"][0]]}
    found = shared_losses("python", 1, [lossy, lossy, whole], whole)
    assert [one.path for one in found] == ["/steps/1/history/1", "/steps/1/state/k"]
    assert shared_losses("python", 1, [lossy, lossy, whole], lossy) == []
    assert shared_losses("python", 1, [lossy, lossy, lossy], None) == []
