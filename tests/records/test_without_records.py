"""With no record to fall back on, only the diff can see a change. So nothing may be taken away unchecked."""

import random
import re
from typing import get_args

import pytest

from parity.model.result import GREEN
from parity.model.sdks import SDKS
from parity.model.words import HookPoint
from parity.suite.records import RecordStore
from tests.records.test_bundled_records import SCENARIOS, judge_of_the_pins, near, recorded, unshared

# What docs/comparison.md says is not compared between the SDKs.
NOT_COMPARED = re.compile(
    r".*/(error|setupError)/(class|message|cause/.*)"
    r"|/steps/\d+/deprecations.*|/steps/\d+/native.*|/places/.*|/modelId"
    r"|.*/providerData/modelId"  # which only Python keeps
)


@pytest.fixture(scope="module")
def green():
    """The judge, and each scenario that is green without its record."""
    judge, store = judge_of_the_pins(), RecordStore()
    pairs = [(one, recorded(store.of(one))) for one in SCENARIOS]
    both = [(one, own) for one, own in pairs if not any(isinstance(side, list) for side in own.values())]
    return judge, {one.id: (one, own) for one, own in both if judge.judge_again(one, own, {}).verdict in GREEN}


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


def test_one_changed_value_stays_green_only_where_it_is_wording(green):
    (judge, scenarios), draw, missed, tried, passed = green, random.Random(13), [], 0, 0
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


def replaced(value, right, wrong):
    if isinstance(value, dict):
        return {key: replaced(item, right, wrong) for key, item in value.items()}
    if isinstance(value, list):
        return [replaced(item, right, wrong) for item in value]
    return value.replace(right, wrong) if isinstance(value, str) else value


# An SDK that is wrong is wrong wherever the text stands, which no single changed value imitates.
@pytest.mark.parametrize(
    ("scenario_id", "sdk", "right", "wrong"),
    [
        ("swarm/context", "python", "Over to b\n\nUser Request: Go", "Over to b\n\nUser Request: Stop"),
        ("swarm/context", "python", "worked on this: a", "worked on this: b"),
        ("swarm/context", "python", "Previous agents who worked on this: a\n\n", ""),
        ("swarm/context", "python", "Agent name: a.", "Agent name: z."),
        ("swarm/context", "python", "Agent name: b.", "Agent name: b. Agent description: None"),
        ("swarm/context", "python", "• a:", "• b:"),
        ("swarm/context", "python", "Handing off to b", "Handing off to a"),
        ("swarm/context", "python", "Transfer control", "Keep control"),
        ("swarm/context", "typescript", "Available agents:\n- b", "Available agents:\n"),
        ("structured-output/invalid[missing]", "python", "Field 'age'", "Field 'age -> 0'"),
        ("structured-output/invalid[missing]", "python", "Property age", "Property name"),
        ("structured-output/invalid[missing]", "python", "Age", "Name"),
        ("exceptions/input-invalid[wrong-item]", "python", "tags.0", "tags.1"),
        ("exceptions/input-invalid[missing]", "python", "Field required", "Input should be less than 3"),
        ("exceptions/input-invalid[missing]", "python", "1 validation error", "2 validation errors"),
        ("swarm/member-fails", "typescript", "node_id=<b>", "node_id=<a>"),
        ("swarm/member-fails", "typescript", "node execution failed", "out of memory"),
    ],
)
def test_text_is_checked_before_it_is_taken_away(green, scenario_id, sdk, right, wrong):
    judge, (scenario, played) = green[0], green[1][scenario_id]
    changed = replaced(played[sdk], right, wrong)
    assert changed != played[sdk]
    result = judge.judge_again(scenario, {**played, sdk: changed}, {})
    assert any(one.gap is None for one in result.differences)
