"""The components' rewrites and rules take away only what they have checked, with no record to fall back on."""

import json

import pytest

from parity.judge.gaps import fingerprint
from parity.suite.records import RecordStore
from tests.records.test_bundled_records import SCENARIOS, judge_of_the_pins, recorded

LATENCY = '"count": 2, "kind": "histogram", "name": "strands.event_loop.latency"'
TOKENS = '"count": 2, "kind": "histogram", "name": "strands.event_loop.input.tokens"'
SUCCESS = 'success_count", "points": [{"attributes": {"tool_name": "lookup"'


@pytest.fixture(scope="module")
def judge():
    return judge_of_the_pins()


@pytest.mark.parametrize(
    ("scenario_id", "sdk", "right", "wrong"),
    [
        ("context/archive-restart[own-files]", "python", '"ref": "t1"', '"ref": "t2"'),
        ("context/archive-restart[own-files]", "python", '"tokens": 60', '"tokens": 61'),
        ("context/archive-restart[own-files]", "python", '"method": "truncate"', '"method": "drop"'),
        ("context/targets[results]", "python", "60", "61"),
        ("context/agentic-status", "typescript", '"maximum": 0.8', '"maximum": 0.9'),
        ("context/agentic-status", "typescript", "0.8", "0.9"),
        ("telemetry/metrics", "python", LATENCY, LATENCY.replace("2", "3")),
        ("telemetry/metrics", "python", TOKENS, TOKENS.replace("2", "3")),
        ("telemetry/metrics", "python", SUCCESS, SUCCESS.replace("lookup", "pay")),
        ("telemetry/metrics", "python", '"tool_use_id": "t1"', '"tool_use_id": "t2"'),
        ("telemetry/metrics-no-latency", "python", '"count": 1, "value": 0', '"count": 2, "value": 0'),
        ("telemetry/metrics-cache", "python", '"value": 4}], "total": 4', '"value": 5}], "total": 5'),
        ("telemetry/tool-call", "python", "<id 2>", "<id 1>"),
        ("telemetry/tool-call", "typescript", "cycle-2", "cycle-3"),
        ("telemetry/tool-returns-error", "python", '"description": "No such order"', '"description": "Fine"'),
        ("telemetry/interrupt", "python", "'name': 'approve'", "'name': 'refuse'"),
        ("telemetry/interrupt", "typescript", "raised: approve", "raised: refuse"),
        ("telemetry/graph-interrupt", "typescript", '"INTERRUPTED"', '"COMPLETED"'),
        ("telemetry/graph-interrupt", "typescript", "tool:t1:approve", "tool:t2:approve"),
        ("telemetry/graph-parallel", "typescript", '"gen_ai.agent.input": "Go"', '"gen_ai.agent.input": "Stop"'),
        ("telemetry/swarm", "python", 'finish_reasons": ["end_turn"]', 'finish_reasons": ["tool_use"]'),
    ],
)
def test_a_wrong_value_is_a_new_difference(judge, scenario_id, sdk, right, wrong):
    scenario = next(one for one in SCENARIOS if one.id == scenario_id)
    played = recorded(RecordStore().of(scenario))
    text = json.dumps(played[sdk], sort_keys=True)
    assert right in text
    changed = {**played, sdk: json.loads(text.replace(right, wrong))}
    assert unexplained(judge, scenario, changed) - unexplained(judge, scenario, played)


def test_only_an_a2a_client_may_end_its_reply_with_an_empty_block(judge):
    scenario = next(one for one in SCENARIOS if one.id == "telemetry/reply")
    played = recorded(RecordStore().of(scenario))
    step = played["python"]["steps"][0]
    step["reply"] = {**step["reply"], "content": [*step["reply"]["content"], {"text": ""}]}
    assert unexplained(judge, scenario, played)


def unexplained(judge, scenario, played):
    return {fingerprint(one) for one in judge.judge_again(scenario, played, {}).differences if one.gap is None}
