"""What is generated loads, repeats itself, and keeps in step with the fixture language."""

import subprocess
import sys
from functools import cache
from itertools import islice

import pytest
from msgspec import convert, inspect, to_builtins

from parity.common import bundled
from parity.common.components import each_provided
from parity.fuzz.generator import BATCH_SIZE, FEATURES, batches, scenarios
from parity.fuzz.playable import bare, playable
from parity.fuzz.shrink import shrunk
from parity.fuzz.trial import Trial
from parity.model.components import COMPONENTS
from parity.model.fixture import Fixture, Schema
from parity.model.model_calls import ModelCall
from parity.model.operations import Extraction
from parity.model.turns import Citation, Guardrail, Mantle, WebSearch
from parity.model.words import Cancel

# Those that are not played, and one that comes only with a fixture of the suite: see docs/fuzzing.md.
LEFT_OUT = {"Fixture.why", "Fixture.schema", "Step.expect", "Member.hooks"}
# These set up a provider's model and client, which the wire scenarios cover.
LEFT_OUT |= {"Agent.provider_options", "Agent.client", "Client.retries", "Client.own_http", "Turn.error_later"}
LEFT_OUT |= {f"Turn.{word}" for word in ("citations", "guardrail", "paced", "quirk", "refusal", "web_search")}
LEFT_OUT |= {
    f"{owner.__name__}.{word}" for owner in (Citation, Guardrail, Mantle, WebSearch) for word in owner.__struct_fields__
}
LEFT_OUT |= {
    "Client.token_count",
    "Reasoning.encrypted",
    "Usage.reasoning_tokens",
    "Usage.tool_tokens",
    "Usage.total_tokens",
}
LEFT_OUT |= {"Client.given", "Client.key_in_environment", "Client.mantle", "Turn.finish_reason", "Turn.error_fields"}
LEFT_OUT |= {f"Client.{word}" for word in ("error_text", "omit", "headers", "shows")} | {"Turn.stalls", "Turn.raw"}
LEFT_OUT |= {"Operation.call_model", *(f"ModelCall.{word}" for word in ModelCall.__struct_fields__)}
# A handover takes both SDKs, and the gate plays one.
LEFT_OUT |= {"Restart.in_"}
# Any option that an SDK has.
LEFT_OUT |= {f"{owner}.options" for owner in ("Agent", "Graph", "Retry", "Summarize", "Swarm")}
LEFT_OUT |= {"Agent.window_options", "Agent.session_options"}
# Other ways to write a tool or a hook, which scenarios of the suite cover.
LEFT_OUT |= {"Tool.sync", "Hook.edits"}
LEFT_OUT |= {"Tool.module", "Tool.bare", "Tool.later", "Step.blocking", "Call.record", "ToolAction.call"}
LEFT_OUT |= {f"Tool.{word}" for word in ("style", "docstring", "mistake", "cleanup")}
LEFT_OUT |= {"Cleanup.set_state", "Cleanup.throw", "Schema.any_of", "Schema.ref"}
LEFT_OUT |= {f"Operation.{word}" for word in ("list_tools", "invoke_tool", "describe_tool", "set_tool_spec")}
LEFT_OUT |= {"FunctionCall.name", "FunctionCall.input", "NewSpec.name", "NewSpec.spec"}
LEFT_OUT |= {"ToolAction.wait_for_state", "ToolAction.wait_for_tasks", "ToolAction.wait_for_cancel"}
LEFT_OUT |= {"BackgroundOptions.timeout", "BackgroundOptions.manage_tool_name"}
# The clock, what only a record holds, and what needs a scenario built around it.
LEFT_OUT |= {"Step.native", "Agent.printer", "Agent.keep_all", "Agent.snapshot_when", "Agent.background_options"}
LEFT_OUT |= {f"BackgroundOptions.{word}" for word in ("agentic", "never", "max_concurrency", "wait_for_completion")}
LEFT_OUT |= {
    f"{owner}.{word}"
    for owner in ("HookAction", "ToolAction")
    for word in ("sleep", "add_tool", "replace_tool", "remove_tool")
}
LEFT_OUT |= {"HookAction.copy_invocation_state", "ToolAction.set_invocation_state"}
LEFT_OUT |= {f"Operation.{word}" for word in ("set_state", "cancel_agent", "add_tool", "replace_tool", "cut_session")}
LEFT_OUT |= {f"Operation.{word}" for word in ("save_snapshot", "list_snapshots", "restore_snapshot", "delete_session")}
LEFT_OUT |= {"Listing.limit", "Listing.start_after", "Fields.preset", "Header.schema_version", "Header.scope"}
LEFT_OUT |= {f"{owner}.unreached" for owner in ("Hook", "HookAction", "Tool", "ToolAction", "Turn")}
# Other ways to build a team or a summariser, and an application that changes between processes.
LEFT_OUT |= {f"{owner}.{word}" for owner in ("Graph", "Swarm") for word in ("nodes", "form", "timeouts")}
LEFT_OUT |= {"Graph.custom", "Edge.when_state", "Summarize.by", "Restart.without", "Restart.seeded"}
# Other ways to register a callback or to call an agent, users' mistakes, and what only one SDK has.
LEFT_OUT |= {"Hook.also", "Hook.hint", "Hook.returns", "HookAction.unregister", "Writes.reply", "Turn.irregular"}
LEFT_OUT |= {"Agent.given_as", "Step.cancel_at", "Step.keywords", "Step.overlaps", "Step.token"}
LEFT_OUT |= {f"Operation.{word}" for word in ("read", "set_executor", "shutdown", "structured_output")}
LEFT_OUT |= {f"{owner.__name__}.{word}" for owner in (Cancel, Extraction) for word in owner.__struct_fields__}
LEFT_OUT |= {
    f"{owner}.{word}"
    for owner in ("HookAction", "ToolAction")
    for word in ("abort_signal", "increment", "set_system", "store_non_json")
}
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
    assert language - set(words_used(generated())) == LEFT_OUT


def test_few_examples_are_lost_to_mutations_that_contradict_each_other():
    assert len(generated()) > 0.9 * 12 * BATCH_SIZE


def test_every_bundled_feature_has_a_generator():
    features = {folder.name for folder in bundled.FIXTURES.iterdir() if any(folder.glob("**/*.json"))}
    of_one_provider = {"anthropic", "bedrock", "gemini", "openai"}  # reached through `wire` and their own fixtures
    assert features - {"handover"} - of_one_provider == set(FEATURES)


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
