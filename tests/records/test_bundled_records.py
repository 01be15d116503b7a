"""The bundled records hold every value of every outcome, through each provider too."""

import random
import re
from typing import get_args

import pytest

from parity.common import bundled
from parity.common.components import components_in
from parity.engine import Engine, Setup
from parity.engine.judging import judge_for
from parity.judge.record_lines import lines_of, outcome_of
from parity.judge.recording import played_in, requests_of, script_digest
from parity.model.equality import same
from parity.model.outcome import THROWN_KINDS
from parity.model.result import GREEN, TargetInfo
from parity.model.sdks import SDKS
from parity.model.timeline import agent_tools
from parity.model.turns import Provider
from parity.model.words import HookPoint
from parity.strands.conventions import STRANDS
from parity.suite.record_file import read_record_file, record_text
from parity.suite.records import RecordStore, record_files
from parity.suite.suite import Selection, Suite
from parity.upkeep.recording import played_of
from tests.wire.published import agrees

SCENARIOS = Suite(bundled.MATRIX).select(Selection())


def test_every_scenario_is_recorded_as_it_stands_and_through_each_provider():
    store = RecordStore()
    begun = {(scenario.feature, provider) for scenario in SCENARIOS for provider in store.of(scenario)}
    for scenario in SCENARIOS:
        providers = [None, *([] if scenario.fixture.agent.provider else get_args(Provider))]
        # Through these two a feature is recorded whole or not at all.
        optional = [one for one in ("openai-responses", "gemini") if (scenario.feature, one) not in begun]
        providers = [one for one in providers if one not in optional]
        providers = [one for one in providers if not Setup(provider=one).cannot_carry(scenario)]
        scripts = {provider: record.script for provider, record in store.of(scenario).items()}
        assert scripts == dict.fromkeys(providers, script_digest(scenario.fixture)), "Run: scripts/record"


def test_a_file_is_written_as_it_was_read():
    for path in record_files(bundled.FIXTURES):
        assert record_text(read_record_file(path)) == path.read_text("utf-8"), path


def is_wording(path, holder):
    """What the design lets pass, said again here without the judge's help."""
    is_message = re.search(r"(error|setupError|cause)/message$", path) and holder.get("kind") not in (
        None,
        *THROWN_KINDS,
    )
    return is_message or re.fullmatch(r"/steps/\d+/(warnings|deprecations)/\d+|/provider|/places/.*", path)


def leaves(value, path=""):
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        if isinstance(item, dict | list) and item:
            yield from leaves(item, f"{path}/{key}")
        elif key != "hookMessages" and not is_wording(f"{path}/{key}", value):
            yield f"{path}/{key}", value, key


def near(value, draw):
    if isinstance(value, str):
        return draw.choice([f"{value} ", f"{value}x", value.swapcase() if value.swapcase() != value else "x"])
    if isinstance(value, bool | int | float):
        return draw.choice([int(value), not value]) if isinstance(value, bool) else value + 1
    return [7] if isinstance(value, list) else {"k": 7} if isinstance(value, dict) else "x"


def judge_of_the_pins():
    suite = Suite(bundled.MATRIX)
    return judge_for(suite, {sdk: TargetInfo(version, spec=version) for sdk, version in suite.targets.items()})


def recorded(records):
    """What the SDKs do, since CI's `parity run` holds each to this."""
    return {sdk: played_in(records[None].current[sdk]) for sdk in SDKS}


def changes_that_stay_green(judge, scenario, played, records, draw):
    for sdk in (sdk for sdk in SDKS if not isinstance(played[sdk], list)):
        changed = unshared(played[sdk])
        path, holder, key = draw.choice(list(leaves(changed)))
        events = [name for name in get_args(HookPoint) if name != holder[key]]
        holder[key] = draw.choice(events) if key == "on" else near(holder[key], draw)
        if judge.judge_again(scenario, {**played, sdk: changed}, records).verdict in GREEN:
            yield scenario.id, sdk, path


def test_no_one_value_of_any_scenario_can_change_and_stay_green():
    draw, judge, store, missed = random.Random(12), judge_of_the_pins(), RecordStore(), []
    for scenario in SCENARIOS:
        played = recorded(records := store.of(scenario))
        assert judge.judge_again(scenario, played, records).verdict in GREEN, scenario.id  # as under --only
        missed += changes_that_stay_green(judge, scenario, played, records, draw)
    assert missed == []


@pytest.mark.parametrize("provider", [None, "bedrock", "openai", "anthropic"])
def test_nor_can_one_of_a_sample_that_is_played_in_another_order(provider):
    draw, setup, missed = random.Random(12), Setup(matrix=bundled.MATRIX, provider=provider), []
    # Each component's imports and servers would be most of the time.
    pool = [one for one in SCENARIOS if not (provider and (components_in(one.fixture) or one.fixture.agent.provider))]
    scenarios = [one for one in draw.sample(pool, 60 if provider else 200) if not setup.cannot_carry(one)]
    with Engine(setup) as engine:
        results = dict(engine.play(scenarios))
    for index, scenario in enumerate(scenarios):
        result, records = results[index], engine.records.of(scenario)
        assert result.verdict in GREEN, (scenario.id, result.errors)
        for sdk in (sdk for sdk in SDKS if sdk in result.outcomes):
            masked, tools = STRANDS.masked(scenario.fixture, result.outcome(sdk)), agent_tools(scenario.fixture)
            assert same(outcome_of(lines_of(masked, tools)), masked), scenario.id
            for _, request in requests_of(masked):
                assert agrees(masked["provider"], request), scenario.id
        missed += changes_that_stay_green(engine.judge, scenario, played_of(result), records, draw)
    assert missed == []


def unshared(value):
    if isinstance(value, dict):
        return {key: unshared(item) for key, item in value.items()}
    return [unshared(item) for item in value] if isinstance(value, list) else value
