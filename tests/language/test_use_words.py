"""The words for plugins, middleware, the tool registry and operations: one that would do nothing is refused."""

import pytest

from parity.common.errors import InputError
from parity.strands.native import steady
from parity.suite.suite import Selection, Suite

SET_RESULT = {"set": {"result": {"content": []}}}
TEAM = {"graph": {}, "agents": [{"name": "a"}]}


@pytest.mark.parametrize(
    ("parts", "problem"),
    [
        ({"agent": {"snapshotWhen": "keep"}}, "needs a snapshot session"),
        ({"agent": {"printer": True}}, "nothing records what it prints"),
        ({"agent": {"backgroundOptions": {"never": []}}}, "needs background tasks"),
        ({"agent": {"keepAll": True, "window": 2}}, "has both keepAll and window"),
        ({"agent": {"retry": {"backoff": {"kind": "constant", "jitter": "full"}}}}, "a constant back-off"),
        ({"hooks": [{"on": "beforeTools", "phase": "input"}]}, "only middleware has phases"),
        ({"hooks": [{"on": "aroundToolCall", "phase": "input", "do": [SET_RESULT]}]}, "this middleware"),
        ({"hooks": [{"on": "aroundToolCall", "phase": "output", "do": [{"cancelAgent": True}]}]}, "an output handler"),
        ({"tools": [{"name": "lookup", "later": True}]}, "nothing adds this tool later"),
        ({"steps": [{"do": [{"addTool": "lookup"}]}]}, "no tool named 'lookup'"),
        ({"steps": [{"do": [{"loadSnapshot": {}}]}]}, "no snapshot has been taken"),
        ({"steps": [{"do": [{"teamState": "save"}]}]}, "only a team"),
        ({**TEAM, "steps": [{"do": [{"teamState": "load"}]}]}, "no state has been saved"),
        ({**TEAM, "steps": [{"do": [{"mistake": "nullKey"}]}]}, "does not apply to a team"),
        ({"steps": [{"do": [{"mistake": "nodeWithSession"}]}]}, "has no session"),
        ({"steps": [{"do": [{"listSnapshots": {}}]}]}, "needs a snapshot session"),
        ({"steps": [{"prompt": "Hi", "blocking": True, "stream": True}]}, "a blocking call has no stream"),
        ({"steps": [{"prompt": "Hi", "native": True, "expect": {"native": []}}]}, "each SDK's own form"),
        ({"steps": [{"prompt": "Hi", "expect": {"backoffs": {"$absent": True}}}]}, "no back-off"),
        ({"steps": [{"prompt": "Hi", "overlaps": True}]}, "no invocation to overlap"),
        ({"steps": [{"prompt": "Hi"}, {"prompt": "Hi", "overlaps": True, "stream": True}]}, "a step that overlaps"),
        ({"steps": [{"do": [{"read": "contextSize"}]}]}, "nothing has been invoked yet"),
        ({"tools": [{"name": "stop", "do": [{"abortSignal": "now"}]}]}, "no signal to abort"),
        ({"hooks": [{"on": "beforeTools", "returns": "nothing"}]}, "only middleware returns"),
        ({"hooks": [{"on": "aroundToolCall", "returns": "unwrapped"}]}, "only an output handler"),
        ({"hooks": [{"on": "beforeTools", "also": ["aroundToolCall"]}]}, "no event of an agent"),
        ({"hooks": [{"on": "beforeTools", "also": ["afterTools"], "do": [{"cancel": True}]}]}, "on several events"),
    ],
)
def test_a_word_that_would_do_nothing_is_refused(write, parts, problem):
    path = write("odd.json", {"title": "t", "steps": [{"prompt": "Hi"}], **parts})
    with pytest.raises(InputError, match=problem):
        Suite().select(Selection(paths=[str(path)]))


def test_only_random_ids_and_clock_readings_are_masked_in_an_sdks_own_form():
    given = {"id": "span 01890a5d-ac96-474b-bcce-b302099a8057", "start_time": 1.5, "end_time": None, "latencyMs": 7}
    assert steady([given]) == [{"id": "span <id>", "start_time": "<time>", "end_time": None, "latencyMs": 7}]
