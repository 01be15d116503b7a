"""Random ids and shifted lists make no noise, and hide nothing."""

import json

import pytest

from parity.judge.diff import diff
from tests.judge.outcomes import judged, step

FIRST, SECOND = "11111111-1111-4111-8111-111111111111", "22222222-2222-4222-8222-222222222222"
EARLY, LATE = "2026-01-01T10:00:00.5Z", "2026-01-01T10:00:01+00:00"


def verdict(python, typescript):
    return judged(step(state=python), step(state=typescript), agent={"background": ["report"]}).verdict


def test_a_tasks_id_and_times_are_masked_wherever_they_are_repeated():
    def state(task, time):
        record = {"taskId": task, "createdAt": time}
        return {"record": record, "sent": json.dumps(record), "interrupt": f"v1:{task}"}

    assert verdict(state(FIRST, EARLY), state(SECOND, LATE)) == "match"


@pytest.mark.parametrize(("python", "typescript"), [(FIRST, SECOND), (EARLY, LATE)])
def test_a_users_own_ids_and_times_are_compared_beside_a_background_task(python, typescript):
    assert verdict({"order": python}, {"order": typescript}) == "diverged"


@pytest.mark.parametrize(("key", "python", "typescript"), [("taskId", FIRST, SECOND), ("createdAt", EARLY, LATE)])
def test_a_fixtures_own_values_are_compared_even_under_a_tasks_keys(key, python, typescript):
    agent = {"background": ["report"], "state": {"either": [python, typescript]}}
    assert judged(step(state={key: python}), step(state={key: typescript}), agent=agent).verdict == "diverged"


def test_a_providers_blocks_are_aligned_whichever_key_comes_first():
    asked = [{"role": "user", "content": [{"text": "Go", "type": "text"}]}]
    blank = {"role": "assistant", "content": [{"text": " ", "type": "text"}]}
    again = {"role": "user", "content": [{"type": "text", "text": "Go"}]}
    assert [one.path for one in diff([*asked, blank, *asked], [again, again])] == ["/1"]


def test_an_extra_piece_of_progress_is_one_difference():
    half, found = {"toolProgress": "half"}, {"toolProgress": "found"}
    assert [(one.path, one.python) for one in diff([half, found, half], [half, half])] == [("/1", found)]
