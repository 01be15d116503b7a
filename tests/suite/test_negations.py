"""What is negated has to be something that the fixture could produce."""

from pathlib import Path

import pytest

from parity.common.errors import InputError
from parity.suite.document import Document
from parity.suite.scenario import fixture_from

ABSENT = {"$absent": True}
AGENT = {"state": {"secret": 1, "userId": 2, "line1": 3}}
PAY = {"name": "pay", "do": [{"increment": "counter"}, {"return": {"receipt": "r1"}}]}
USES = [{"id": "t1", "name": "pay", "input": {"amount": 5}}, {"id": "t2", "name": "look"}]
BASE = {"title": "t", "tools": [PAY, {"name": "look"}], "model": [{"toolUses": USES}, {"text": "It is swordfish"}]}


def load(expect, agent=None, later=(), **more):
    steps = [{"prompt": "Go", "stream": True, "expect": expect}, *later]
    return fixture_from(Document(Path("f.json"), {**BASE, "agent": AGENT | (agent or {}), "steps": steps, **more}))


def none(channel, item):
    return {channel: {"$none": item}}


def block(**body):
    return none("history", {"content": {"$has": [body]}})


@pytest.mark.parametrize(
    ("expect", "words"),
    [
        ({"state": {"secert": ABSENT}}, "(?s)state.secert: .*'secret'"),
        ({"state": {"countr": ABSENT}}, "'counter'"),
        ({"state": {"$not": {"userID": 2}}}, "'userId'"),
        ({"state": {"${key}x": ABSENT}}, "not a matcher"),
        ({"state": {"x${key}": ABSENT}}, "nothing fills"),
        ({"state": {"secret": {"$not": {"contains": "x"}}}}, r"'\$contains'"),
        (none("toolRuns", {"$allOf": [{"name": "pay"}, {"name": "look"}]}), "different values"),
        ({"stopReason": {"$anyOf": [{"$not": "endTurn"}, {"$not": "cancelled"}]}}, "can never fail"),
        ({"requests": ABSENT}, "the runner decides"),
        ({"stream": {"$absent": False}}, "the runner decides"),
        ({"error": {"$not": {"scripted": False}}}, "true or absent"),
        ({"usage": {"$not": {"$exact": {"inputTokens": 10}}}}, "lacks 'outputTokens'"),
        (none("toolRuns", {"input": {"amout": 5}}), "'amount'"),
        (none("toolRuns", {"id": "t2", "name": "pay"}), "one of 'look'"),
        (none("toolRuns", {"$exact": {"name": "pay"}}), "lacks 'id'"),
        (none("hookEvents", {"$exact": {"on": "beforeToolCall"}}), "lacks 'toolUseId'"),
        (none("hookEvents", {"blocks": ["toolResult"]}), "toolResult:ID"),
        (none("hookEvents", {"blocks": ["toolUse:t9"]}), "'t9' is nowhere"),
        (none("hookEvents", {"role": "user", "toolUseId": "t1"}), "no such event"),
        (none("hookEvents", {"on": {"$anyOf": ["beforeModelCall"]}, "name": "pay"}), "no such event"),
        (none("stream", {"text": "a", "stopReason": "endTurn"}), "both 'text' and 'stopReason'"),
        (none("stream", {"message": {"role": "user"}}), "only the model's"),
        (none("stream", {"message": {"content": [{"toolResult": {}}]}}), "only the model's"),
        (none("stream", {"status": "failed"}), "only a team"),
        (none("stream", {"toolInput": {"$json": {"amout": 5}}}), "'amount'"),
        (none("modelCalls", {"toolChoice": {"tool": {"nme": "pay"}}}), "'name'"),
        (none("modelCalls", {"tools": [{"inputSchema": {"propertes": ABSENT | {"$absent": False}}}]}), "'properties'"),
        (block(text="paid", toolResult={}), "both 'text' and 'toolResult'"),
        (block(text={"$contains": "is swordish"}), "'swordfish'"),
        (block(text={"$contains": "swerdfish"}), "'swordfish'"),
        (block(text="${text}"), "nothing fills"),
        (block(text={"$contains": "swrodfish"}), "'swordfish'"),
        (block(toolResult={"content": [{"json": {"reciept": "r1"}}]}), "'receipt'"),
    ],
    ids=str,
)
def test_what_never_occurs_cannot_be_ruled_out(expect, words):
    with pytest.raises(InputError, match=words):
        load(expect)


@pytest.mark.parametrize(
    "expect",
    [
        {"state": {"secret": ABSENT, "user_id": ABSENT, "line2": ABSENT, "unlike any": ABSENT}},
        {"state": {"secrets": 1}},
        {"requests": [{"amounts": ABSENT}]},
        none("toolRuns", {"id": "t1", "name": "pay"}),
        none("toolRuns", {"input": {"$not": {"amout": 5}}}),
        none("toolRuns", {"input": {"$exact": {}}}),
        none("hookEvents", {"blocks": ["text", "toolResult:t1", "toolUse:direct-1", {"$contains": "toolUse"}]}),
        none("modelCalls", {"tools": [{"inputSchema": {"anyOf": []}}]}),
        block(text={"$contains": "swordfishes"}),
        block(text="paid", toolResult=ABSENT),
    ],
    ids=str,
)
def test_what_could_occur_can_be(expect):
    assert load(expect).has_expectations


def test_a_hook_can_give_a_tool_use_another_name():
    assert load(
        none("toolRuns", {"id": "t2", "name": "pay"}), hooks=[{"on": "beforeToolCall", "do": [{"rename": "pay"}]}]
    )


@pytest.mark.parametrize(
    ("agent", "channel", "key"),
    [
        (
            {"interventions": {"handlers": [{"name": "own", "beforeToolCall": [{"proceed": True}]}]}},
            "interventionCalls",
            "of",
        ),
        ({"memory": {"stores": [{"name": "own", "kind": "scripted"}]}}, "storeCalls", "store"),
        ({"mcp": {"servers": [{"name": "own"}, {"name": "second"}]}}, "mcpServer", "server"),
    ],
)
def test_a_component_has_only_the_parts_that_it_is_given(agent, channel, key):
    assert load(none(channel, {key: "own"}), agent)
    with pytest.raises(InputError, match="'nobody' is nowhere else"):
        load(none(channel, {key: "nobody"}), agent)


def test_what_is_left_running_is_seen_only_at_the_end_and_without_background_tasks():
    assert load({"leftRunning": ABSENT})
    with pytest.raises(InputError, match="only after the last step"):
        load({"leftRunning": ABSENT}, later=[{"prompt": "Go"}])
    with pytest.raises(InputError, match="meant to go on"):
        load({"leftRunning": ABSENT}, {"background": ["pay"]})


MCP = {"mcp": {"servers": [{"name": "docs", "tools": [{"name": "find"}], "client": {"prefix": "docs"}}]}}
BEDROCK = {"provider": "bedrock"}


@pytest.mark.parametrize(
    ("agent", "channel", "unseen", "seen"),
    [
        (MCP, "mcpServer", {"server": "docs"}, {"method": "tools/call"}),
        (MCP, "mcpServer", {"name": "docs_find"}, {"name": "find"}),
        (MCP, "mcpServer", {"headers": {"mcp-session-id": "1"}}, {"headers": {"x-tenant": "1"}}),
        (MCP, "mcpServer", {"env": {"HOME": "/"}}, {"env": {"MCP_HOME": "/"}}),
        (BEDROCK, "requests", {"(headers)": {"authorization": "x"}}, {"(headers)": {"x-tenant": "x"}}),
        (BEDROCK, "requests", {"(path)": {"$contains": "converse"}}, {"(path)": ABSENT}),
    ],
)
def test_what_a_server_does_not_record_cannot_be_ruled_out(agent, channel, unseen, seen):
    assert load(none(channel, seen), agent)
    with pytest.raises(InputError, match=r"recorded|never hears"):
        load(none(channel, unseen), agent)


def test_a_dash_is_not_an_underscore():
    with pytest.raises(InputError, match="'top-secret'"):
        load(block(text={"$contains": "top_secret"}), {"system": "It is top-secret, of course"})


def test_a_restart_runs_no_tool():
    later = [{"restart": {"from": "snapshot"}, "expect": none("toolRuns", {"name": "pay"})}, {"prompt": "Go"}]
    with pytest.raises(InputError, match="only builds the agent"):
        load({"stopReason": "endTurn"}, later=later)


def test_another_providers_word_cannot_be_ruled_out():
    expect = none("requests", {"messages": {"$has": [{"content": {"$has": [{"toolResult": {"status": "error"}}]}}]}})
    assert load(expect, BEDROCK)
    with pytest.raises(InputError, match="Bedrock's word"):
        load(expect, {"provider": "anthropic"})


def test_a_members_tool_cannot_be_ruled_out_in_its_parent():
    team = {"tools": [PAY, {"name": "ask", "agent": "a"}], "agents": [{"name": "a", "tools": [{"name": "refund"}]}]}
    assert load(none("hookEvents", {"name": {"$exact": "refund"}}), **team)
    with pytest.raises(InputError, match="tool of the member 'a'"):
        load(none("hookEvents", {"name": "refund"}), **team)


@pytest.mark.parametrize("action", [{"deleteState": "secert"}, {"removeTool": "lok"}, {"returnState": "countr"}])
def test_a_slip_in_a_name_that_an_action_looks_up_is_refused(action):
    with pytest.raises(InputError, match="Did you mean"):
        load({"stopReason": "endTurn"}, tools=[PAY, {"name": "look", "do": [action]}])
