"""What is generated loads, repeats itself, and keeps in step with the fixture language."""

import subprocess
import sys
from functools import cache
from itertools import islice
from typing import get_args

import pytest
from msgspec import convert, inspect, to_builtins

from parity.common import bundled
from parity.common.components import each_provided
from parity.fuzz.generator import BATCH_SIZE, FEATURES, batches, scenarios
from parity.fuzz.playable import bare, playable
from parity.fuzz.shrink import shrunk
from parity.fuzz.trial import Trial
from parity.model.components import COMPONENTS
from parity.model.fixture import BackgroundOptions, Fixture, Schema
from parity.model.operations import Extraction
from parity.model.turns import Mantle, Provider
from parity.model.words import Cancel


def of(owners, words):
    return {f"{owner}.{word}" for owner in owners.split() for word in words.split()}


def all_of(*owners):
    return {f"{owner.__name__}.{word}" for owner in owners for word in owner.__struct_fields__}


# Those that are not played, and one that comes only with a fixture of the suite: see docs/fuzzing.md.
LEFT_OUT = {"Fixture.why", "Fixture.schema", "Step.expect", "Member.hooks"}
# How a provider's client is built, which no reply bears on; what an SDK remembers for the life of its process.
LEFT_OUT |= of("Client", "own_http given key_in_environment mantle headers shows") | all_of(Mantle)
LEFT_OUT |= of("Client", "token_count error_text omit")
# A reply that takes real time, events that must be written for their turn, and a method that only Python has.
LEFT_OUT |= {"Turn.stalls", "Turn.raw", "ModelCall.instructions"}
# A handover takes both SDKs, and the gate plays one.
LEFT_OUT |= {"Restart.in_"}
# Any option that an SDK has.
LEFT_OUT |= of("Agent Graph Retry Summarize Swarm", "options") | {"Agent.session_options"}
# Other ways to write or use a tool, which scenarios of the suite cover.
LEFT_OUT |= of("Tool", "module bare docstring mistake") | {"Step.blocking", "Schema.any_of", "Schema.ref"}
LEFT_OUT |= of("Operation", "invoke_tool describe_tool set_tool_spec")
LEFT_OUT |= {"FunctionCall.name", "FunctionCall.input", "NewSpec.name", "NewSpec.spec"}
LEFT_OUT |= of("Operation", "stream_tool read_tool_spec") | of("StreamCall", "name input objects")
LEFT_OUT |= {"Schema.form", "Schema.offered_as", "Call.message"}
LEFT_OUT |= of("Operation", "normalize_spec convert_output") | of("Conversion", "output description deprecated")
# The clock, what only a record holds, and what needs a scenario built around it.
LEFT_OUT |= of("HookAction ToolAction", "sleep") | of("ToolAction", "wait_for_state wait_for_tasks wait_for_cancel")
LEFT_OUT |= {"Step.native", "Agent.printer", "Agent.background_options"} | all_of(BackgroundOptions)
LEFT_OUT |= {"Operation.cut_session", "Header.schema_version", "Header.scope"}
LEFT_OUT |= of("Hook HookAction Tool ToolAction Turn", "unreached")
# Other ways to build a team or a summariser, and an application that changes between processes.
LEFT_OUT |= of("Graph Swarm", "nodes form timeouts")
LEFT_OUT |= {"Graph.custom", "Edge.when_state", "Summarize.by", "Restart.without", "Restart.seeded"}
# Users' mistakes, and what only one SDK has.
LEFT_OUT |= {"Hook.hint", "Hook.returns", "Writes.reply", "Turn.irregular", "Step.keywords", "Step.token"}
LEFT_OUT |= {"HookAction.store_non_json"} | of("Operation", "mistake use_part team_state")
LEFT_OUT |= of("Operation", "set_executor shutdown structured_output") | all_of(Cancel, Extraction)
LEFT_OUT = LEFT_OUT.union(*each_provided("fuzz", COMPONENTS, "LEFT_OUT"))


@cache
def generated():
    return [fixture for batch in islice(batches(scenarios(), 0), 12) for fixture in batch]


def words_of_the_language(node, seen):
    if isinstance(node, inspect.StructType):
        if node.cls not in seen:
            seen.add(node.cls)
            for field in node.fields:
                yield f"{node.cls.__name__}.{field.name}"
                yield from words_of_the_language(field.type, seen)
        return
    below = [getattr(node, name, None) for name in ("type", "item_type", "value_type")]
    for child in filter(None, [*below, *getattr(node, "types", ())]):
        yield from words_of_the_language(child, seen)


def words_used(value):
    if isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from words_used(item)
    elif hasattr(value, "__struct_fields__"):
        given = to_builtins(value)
        for name, key in zip(value.__struct_fields__, value.__struct_encode_fields__, strict=True):
            if key in given:
                yield f"{type(value).__name__}.{name}"
                held = getattr(value, name)
                yield from words_used(convert(held, Schema) if name == "parameters" else held)


def test_every_word_of_the_fixture_language_is_generated():
    language = set(words_of_the_language(inspect.type_info(Fixture), set()))
    missing = language - set(words_used(generated()))
    # A rare word may miss the first batches by chance, so only then are more drawn.
    further = islice(batches(scenarios(), 1), 60)
    while missing - LEFT_OUT and (batch := next(further, None)):
        missing -= set(words_used(batch))
    assert missing == LEFT_OUT


def test_few_examples_are_lost_to_mutations_that_contradict_each_other():
    assert len(generated()) > 0.9 * 12 * BATCH_SIZE


def test_every_bundled_feature_has_a_generator():
    features = {folder.name for folder in bundled.FIXTURES.iterdir() if any(folder.glob("**/*.json"))}
    assert features - {"handover", "parts"} == set(FEATURES)  # a part's lines are fixed, with nothing to vary


def test_each_provider_is_drawn_with_what_it_can_carry():
    fixtures = next(batches(scenarios(["wire"]), 0))
    assert {fixture.agent.provider for fixture in fixtures} == set(get_args(Provider))
    assert len(fixtures) > 0.95 * BATCH_SIZE  # a turn that its provider cannot send does not load


def test_a_feature_narrows_what_is_generated():
    fixtures = next(batches(scenarios(["swarm"]), 0))
    assert fixtures
    assert all("swarm" in bare(fixture) for fixture in fixtures)


def test_a_seed_gives_the_same_scenarios_whichever_modules_are_loaded(tmp_path):
    code = "from parity.fuzz.generator import *; print(ascii(next(batches(scenarios(), 7))))"
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True).strip()
    first, second = islice(batches(scenarios(), 7), 2)
    assert printed == ascii(first)
    assert second != first != generated()[: len(first)]
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "keys",
    [
        {"hooks": [{"on": "afterModelCall", "do": [{"retry": True}]}]},
        {"hooks": [{"on": "afterInvocation", "do": [{"set": {"resume": "More"}}]}]},
        {"tools": [{"name": "wait", "do": [{"waitFor": "afterInvocation"}]}]},
        {"steps": [{"restart": {"from": "session"}}]},
    ],
)
def test_a_scenario_that_would_not_end_or_load_is_never_played(keys):
    assert playable({"steps": [{"prompt": "Go"}]})
    assert playable({"steps": [{"prompt": "Go"}], **keys}) is None


@pytest.mark.parametrize("action", [{"cancelAgent": True}, {"calls": [1], "set": {"resume": "More"}}])
def test_a_background_call_that_would_race_a_hook_is_never_played(action):
    tools = [{"name": "report", "do": [{"waitFor": "afterInvocation"}]}]
    fixture = {"agent": {"background": ["report"]}, "tools": tools, "steps": [{"prompt": "cancelAgent"}]}
    assert playable(fixture)
    assert playable({**fixture, "hooks": [{"on": "afterInvocation", "do": [action]}]}) is None


@pytest.mark.parametrize(
    "keys",
    [
        {"agent": {"provider": "bedrock", "providerOptions": {"stream": False}}},
        {"model": [{"text": " ", "paced": True}]},
        {"model": [{"text": "Half", "stalls": True}]},
        {"steps": [{"prompt": "Go", "cancelAt": "text"}]},
    ],
)
def test_a_scenario_that_would_wait_for_the_network_or_race_it_is_never_played(keys):
    paced = {"agent": {"provider": "bedrock"}, "model": [{"text": "done", "paced": True}], "steps": [{"prompt": "Go"}]}
    assert playable(paced)
    assert playable(paced | keys) is None


@pytest.mark.parametrize(
    "keys",
    [{"tools": [{"name": "slow"}]}, {"model": []}, {"hooks": [{"on": "beforeToolCall", "do": [{"cancel": True}]}]}],
)
def test_a_call_overlaps_only_an_invocation_that_is_sure_to_wait(keys):
    fixture = {
        "tools": [{"name": "slow", "do": [{"wait": 20}]}],
        "model": [{"toolUses": [{"id": "t1", "name": "slow"}]}],
        "steps": [{"prompt": "Go"}, {"prompt": "Too soon", "overlaps": True}],
    }
    assert playable(fixture)
    assert playable(fixture | keys) is None


def test_shrinking_keeps_only_what_the_finding_needs():
    def attempt(fixture):
        throws = any(action.throw for hook in fixture.hooks for action in hook.do)
        return Trial(fixture) if throws else None

    large = max((one for one in generated() if attempt(one) and not one.agents), key=lambda fixture: len(str(fixture)))
    *_, smallest = shrunk(attempt(large), attempt)
    assert smallest.data.keys() == {"steps", "hooks"}
    assert smallest.data["steps"] == [{"prompt": "Go"}]
    assert [hook["do"] for hook in smallest.data["hooks"]] == [[{"throw": {}}]]


def test_a_background_tool_with_a_namesake_that_does_nothing_is_never_played():
    tools = [{"name": "report", "do": [{"waitFor": "afterInvocation"}]}, {"name": "report"}]
    assert playable({"agent": {"background": ["report"]}, "tools": tools, "steps": [{"prompt": "Go"}]}) is None
