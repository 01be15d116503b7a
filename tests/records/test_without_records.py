"""With no record to fall back on, only the diff can see a change. So nothing may be taken away unchecked."""

import json
import random
import re
from typing import get_args

import pytest

from parity.judge.gaps import fingerprint
from parity.model.result import GREEN
from parity.model.sdks import SDKS
from parity.model.words import HookPoint
from parity.suite.records import RecordStore
from tests.records.test_bundled_records import SCENARIOS, judge_of_the_pins, near, recorded, unshared

# What docs/comparison.md says is not compared between the SDKs.
NOT_COMPARED = re.compile(
    r".*/(error|setupError)/(class|message|cause/.*)"
    r"|/steps/\d+/(deprecations|loggedAs|native|propertyOrder|sandboxOptions).*|/places/.*|/modelId"
    r"|.*/providerData/modelId"  # which only Python keeps
)
LATENCY = '"count": 2, "kind": "histogram", "name": "strands.event_loop.latency"'
TOKENS = '"count": 2, "kind": "histogram", "name": "strands.event_loop.input.tokens"'
SUCCESS = 'success_count", "points": [{"attributes": {"tool_name": "lookup"'
SHARED = "• a: {'city': 'Zürich', 'rooms': [1, 2]}\\n"


@pytest.fixture(scope="module")
def judge():
    return judge_of_the_pins()


@pytest.fixture(scope="module")
def scenarios(judge):
    """Each that is green without its record."""
    store = RecordStore()
    pairs = [(one, recorded(store.of(one))) for one in SCENARIOS]
    both = [(one, own) for one, own in pairs if not any(isinstance(side, list) for side in own.values())]
    return {one.id: (one, own) for one, own in both if judge.judge_again(one, own, {}).verdict in GREEN}


def changes(value, path=""):
    """Each value can change, and each item of a list can come twice."""
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        # There is one of `hookMessages` for each event with a message, so the list cannot grow by itself.
        if isinstance(value, list) and not path.endswith("/hookMessages"):
            yield f"{path}/{key}", value, key, True
        if isinstance(item, dict | list) and item:
            yield from changes(item, f"{path}/{key}")
        elif key != "hookMessages":
            yield f"{path}/{key}", value, key, False


def is_wording(path, before, after):
    if not (isinstance(before, str) and isinstance(after, str)):
        return False
    is_json_text = after.strip() == before and before[:1] in "[{-0123456789tfn"  # compared by what it parses to
    return (
        "/warnings/" in path or before.startswith("Validation failed for") or (path.endswith("/text") and is_json_text)
    )


def test_one_changed_value_stays_green_only_where_it_is_wording(judge, scenarios):
    draw, missed, tried, passed = random.Random(13), [], 0, 0
    for scenario, played in scenarios.values():
        for _ in range(10 if scenario.fixture.agents or scenario.fixture.agent.output else 3):
            sdk = draw.choice(SDKS)
            changed = unshared(played[sdk])
            path, holder, key, repeat = draw.choice(list(changes(changed)))
            before = holder[key]
            if repeat:
                holder.insert(key, unshared(before))
            else:
                events = [name for name in get_args(HookPoint) if name != before]
                holder[key] = draw.choice(events) if key == "on" else near(before, draw)
            tried += 1
            if judge.judge_again(scenario, {**played, sdk: changed}, {}).verdict in GREEN:
                passed += 1
                if not NOT_COMPARED.fullmatch(path) and (repeat or not is_wording(path, before, holder[key])):
                    missed.append((scenario.id, sdk, path, repeat))
    print(f"{passed} of {tried} changes to {len(scenarios)} scenarios stay green")
    assert len(scenarios) > 300
    assert missed == []


def shows(judge, scenario_id, sdk, damage):
    """Whether the judge finds a new difference, once `damage` has made another outcome of the SDK's own."""
    scenario = next(one for one in SCENARIOS if one.id == scenario_id)
    played = recorded(RecordStore().of(scenario))
    changed = {**played, sdk: damage(unshared(played[sdk]))}
    assert changed != played
    results = [judge.judge_again(scenario, one, {}) for one in (played, changed)]
    before, after = ({fingerprint(one) for one in result.differences if one.gap is None} for result in results)
    return bool(after - before)


# An SDK that is wrong is wrong wherever the text stands, which no single changed value imitates.
@pytest.mark.parametrize(
    ("scenario_id", "sdk", "right", "wrong"),
    [
        ("swarm/context", "python", "Over to b\\n\\nUser Request: Go", "Over to b\\n\\nUser Request: Stop"),
        ("swarm/context", "python", "worked on this: a", "worked on this: b"),
        ("swarm/context", "python", "Previous agents who worked on this: a\\n\\n", ""),
        ("swarm/context", "python", "Agent name: a.", "Agent name: z."),
        ("swarm/context", "python", "Agent name: b.", "Agent name: b. Agent description: None"),
        ("swarm/context", "python", "• a:", "• b:"),
        ("swarm/context", "python", "Handing off to b", "Handing off to a"),
        ("swarm/context", "python", "Transfer control", "Keep control"),
        ("swarm/context", "typescript", "Available agents:\\n- b", "Available agents:\\n"),
        ("structured-output/invalid[missing]", "python", "Field 'age'", "Field 'age -> 0'"),
        ("structured-output/invalid[missing]", "python", "Property age", "Property name"),
        ("structured-output/invalid[missing]", "python", "Age", "Name"),
        ("exceptions/input-invalid[wrong-item]", "python", "tags.0", "tags.1"),
        ("exceptions/input-invalid[missing]", "python", "Field required", "Input should be less than 3"),
        ("exceptions/input-invalid[missing]", "python", "1 validation error", "2 validation errors"),
        ("swarm/member-fails", "typescript", "node_id=<b>", "node_id=<a>"),
        ("swarm/member-fails", "typescript", "node execution failed", "out of memory"),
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
        ("telemetry/graph-interrupt", "typescript", '"response": "yes"', '"response": "yes", "more": 1'),
        ("structured-output/value[default]", "typescript", '"json": {"age": 7}', '"json": {"age": 8}'),
        ("structured-output/value[default]", "typescript", '"json": {"age": 7}', '"json": {"age": 7, "more": 1}'),
        ("swarm/context", "python", SHARED, SHARED * 2),
        ("graph/node-fails", "python", "| node failed", "| graph execution failed"),
        ("wire/stale-thinking-with-config[anthropic]", "python", '"drop_block"', '"keep_block"'),
        ("openai/image-detail[openai]", "python", '"format": "image/png"', '"format": "image/gif"'),
    ],
)
def test_text_is_checked_before_it_is_taken_away(judge, scenario_id, sdk, right, wrong):
    def damage(outcome):
        return json.loads(json.dumps(outcome, sort_keys=True, ensure_ascii=False).replace(right, wrong))

    assert shows(judge, scenario_id, sdk, damage)


def swap(items):
    items[:2] = items[1::-1]


@pytest.mark.parametrize(
    ("scenario_id", "sdk", "path", "change"),
    [
        ("openai/tools-not-piled-up", "python", "requests/0/tools", swap),
        ("gemini/foreign-signature", "python", "requests/0/contents", lambda sent: sent.append(sent.pop(1))),
        ("swarm/answer-unknown", "python", "agents/first/modelCalls/0/tools", swap),
        ("interrupts/middleware-pauses-batch", "typescript", "hookEvents/9/content", swap),
        ("a2a/server-media", "python", "a2aAnswers", swap),
        ("agent-tools/bare", "python", "history/2/content/0/toolResult/content/0", lambda block: block.update(more=1)),
        ("hooks/deny-invocation[text]", "python", "hookMessages/0", lambda message: message.update(more=1)),
        ("telemetry/reply", "python", "reply/content", lambda blocks: blocks.append({"text": ""})),
    ],
)
def test_so_are_its_place_and_what_stands_beside_it(judge, scenario_id, sdk, path, change):
    def damage(outcome):
        value = outcome["steps"][0]
        for key in path.split("/"):
            value = value[int(key) if key.isdigit() else key]
        change(value)
        return outcome

    assert shows(judge, scenario_id, sdk, damage)
