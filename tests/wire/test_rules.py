import pytest

from parity.wire.providers import DIALECTS, request_from, violations


def say(role, *content, **more):
    return {"role": role, "content": list(content), **more}


def spec(name):
    return {"toolSpec": {"name": name, "inputSchema": {"json": {}}}}


def function(name):
    return {"type": "function", "function": {"name": name}}


def found(provider, body, model_id=""):
    settings = {"bedrock": {}, "openai": {"model": "m"}, "anthropic": {"model": "m", "max_tokens": 1}}
    return [one[:2] for one in violations(provider, settings.get(provider, {}) | body, model_id)]


def bedrock(*results, use=None, first=(), **more):
    return {
        "toolConfig": {"tools": [spec("lookup")]},
        "messages": [
            say("user", {"text": "Go"}, *first),
            say("assistant", {"toolUse": {"toolUseId": "t1", "name": "lookup", "input": {}, **(use or {})}}),
            say("user", {"toolResult": {"toolUseId": "t1", "content": list(results)}}),
        ],
        **more,
    }


def call(name="lookup"):
    return {
        "role": "assistant",
        "tool_calls": [{"id": "t1", "type": "function", "function": {"name": name, "arguments": "{}"}}],
    }


def uses(*ids, value=None):
    return say("assistant", *({"type": "tool_use", "id": one, "name": "a", "input": value or {}} for one in ids))


def result(one):
    return say("user", {"type": "tool_result", "tool_use_id": one})


GO = say("user", {"type": "text", "text": "Go"})
ANSWER = {"role": "tool", "tool_call_id": "t1", "content": "found"}
SOURCE = {"source": {"bytes": "AQ=="}}
DOCUMENT = {"document": {"name": "Notes (2) [a-b]", "format": "txt", **SOURCE}}
ACCEPTED = [
    ("openai", {"messages": [say("developer", {"type": "text", "text": "Be brief."}), GO]}),
    ("openai", {"messages": [GO, {"role": "assistant", "content": ""}, GO]}),
    ("bedrock", bedrock({"text": ""}, {"json": {}}, first=[DOCUMENT])),
    ("openai", {"messages": [GO, call(), ANSWER, GO], "tools": []}),
    ("anthropic", {"messages": [GO, uses("t1", "t2"), result("t1"), result("t2"), say("assistant")]}),
]
REJECTED = [
    ("bedrock/no-messages", "/messages", {"messages": []}),
    (
        "bedrock/shape",
        "/messages/1/content/0/reasoningContent/reasoningText/text",
        {"messages": [say("user", {"text": "a"}), say("assistant", {"reasoningContent": {"reasoningText": {}}})]},
    ),
    *(
        ("openai/empty-content", "/messages/1", {"messages": [GO, {"role": "assistant", **nothing}, GO]})
        for nothing in ({}, {"content": None}, {"content": [], "tool_calls": []})
    ),
    *(
        (
            "anthropic/thinking-signature",
            "/messages/1/content/0/signature",
            {"messages": [GO, say("assistant", {"type": "thinking", "thinking": "a", **unsigned})]},
        )
        for unsigned in ({}, {"signature": ""})
    ),
    ("bedrock/tool-name", "/messages/1/content/0/toolUse/name", bedrock(use={"name": "look up"})),
    ("bedrock/tool-name", "/toolConfig/tools/0/toolSpec/name", bedrock(toolConfig={"tools": [spec("")]})),
    ("bedrock/json-object", "/messages/1/content/0/toolUse/input", bedrock(use={"input": []})),
    ("bedrock/json-object", "/messages/2/content/0/toolResult/content/0/json", bedrock({"json": 1})),
    ("bedrock/empty-string", "/system/0/text", bedrock(system=[{"text": ""}])),
    (
        "bedrock/media-format",
        "/messages/0/content/1/image/format",
        bedrock(first=[{"image": {"format": "jpg", **SOURCE}}]),
    ),
    (
        "bedrock/document-name",
        "/messages/0/content/1/document/name",
        bedrock(first=[{"document": {"name": "a.txt", **SOURCE}}]),
    ),
    *(
        (
            "bedrock/document-name",
            "/messages/0/content/1/document/name",
            bedrock(first=[{"document": {"name": name, **SOURCE}}]),
        )
        for name in ("a  b", "a\tb", "résumé")
    ),
    ("bedrock/document-text", "/messages/0/content", {"messages": [say("user", DOCUMENT)]}),
    (
        "bedrock/media-role",
        "/messages/1/role",
        {"messages": [say("user", {"text": "a"}), say("assistant", {"image": {"format": "png", **SOURCE}})]},
    ),
    ("bedrock/shape", "", request_from(b'{"messages": NaN}')),
    ("openai/no-messages", "/messages", {"messages": []}),
    ("openai/tool-name", "/messages/1/tool_calls/0/function/name", {"messages": [GO, call("a.b"), ANSWER]}),
    ("openai/tool-name", "/tools/0/function/name", {"messages": [GO], "tools": [function("a" * 65)]}),
    ("openai/unanswered-tool-use", "/messages/1", {"messages": [GO, call(), GO]}),
    ("openai/surplus-result", "/messages/4", {"messages": [GO, call(), ANSWER, GO, ANSWER]}),
    (
        "openai/content-part",
        "/messages/2/content/0/type",
        {"messages": [GO, call(), ANSWER | {"content": [{"type": "file", "file": {}}]}]},
    ),
    ("anthropic/no-messages", "/messages", {"messages": []}),
    ("anthropic/tool-name", "/tools/0/name", {"messages": [GO], "tools": [{"name": "a" * 129, "input_schema": {}}]}),
    ("anthropic/tool-use-id", "/messages/1/content/0/id", {"messages": [GO, uses("a.b"), result("a.b")]}),
    ("anthropic/tool-input", "/messages/1/content/0/input", {"messages": [GO, uses("t1", value=[1]), result("t1")]}),
    ("anthropic/blank-text", "/messages/0/content/0/text", {"messages": [say("user", {"type": "text", "text": " "})]}),
    ("anthropic/empty-content", "/messages/1/content", {"messages": [GO, say("assistant"), GO]}),
    ("anthropic/unanswered-tool-use", "/messages/2", {"messages": [GO, GO, uses("t1"), GO]}),
    ("anthropic/surplus-result", "/messages/0", {"messages": [result("t1")]}),
    ("anthropic/results-first", "/messages/2", {"messages": [GO, uses("t1"), GO, result("t1")]}),
    ("anthropic/duplicate-id", "/messages/2", {"messages": [GO, uses("t1"), result("t1"), result("t1")]}),
    (
        "anthropic/redacted-data",
        "/messages/1/content/0/data",
        {"messages": [GO, say("assistant", {"type": "redacted_thinking", "data": {"0": 65}})]},
    ),
    ("anthropic/duplicate-id", "/messages/1", {"messages": [GO, uses("t1", "t1"), result("t1")]}),
]

ASKED, CALLED = (
    {"role": "user", "content": "Go"},
    {"type": "function_call", "call_id": "t1", "name": "f", "arguments": ""},
)
OUTPUT = {"type": "function_call_output", "call_id": "t1", "output": "found"}
SAID = {"role": "user", "parts": [{"text": "Go"}]}
CALLS = {"role": "model", "parts": [{"functionCall": {"name": "f", "args": {}}}]}
RESPONDS = {"role": "user", "parts": [{"function_response": {"name": "f", "response": {}}}]}
ACCEPTED += [
    ("openai-responses", {"model": "m", "input": [ASKED, CALLED, ASKED, OUTPUT]}),
    ("openai-responses", {"model": "m", "input": [OUTPUT], "previous_response_id": "resp_1"}),
    ("gemini", {"contents": [SAID, CALLS, RESPONDS, SAID], "tools": [{"functionDeclarations": [{"name": "a.b:c"}]}]}),
]
REJECTED += [
    (f"openai-responses/{rule}", path, {"model": "m", "input": items})
    for rule, path, items in [
        ("no-messages", "/input", []),
        ("tool-name", "/input/1/name", [ASKED, CALLED | {"name": "a.b"}, OUTPUT]),
        ("unanswered-tool-use", "/input/1", [ASKED, CALLED, ASKED]),
        ("surplus-result", "/input/1", [ASKED, OUTPUT]),
        ("content-part", "/input/0/content/0/type", [say("user", {"type": "output_text", "text": "a"})]),
        ("content-part", "/input/1/content/0/type", [ASKED, say("assistant", {"type": "input_text", "text": "a"})]),
    ]
]
REJECTED += [
    ("gemini/no-messages", "/contents", {"contents": []}),
    ("gemini/role", "/contents/0/role", {"contents": [SAID | {"role": "assistant"}]}),
    ("gemini/empty-content", "/contents/0/parts", {"contents": [SAID | {"parts": []}]}),
    ("gemini/unanswered-tool-use", "/contents/1", {"contents": [SAID, CALLS, SAID]}),
    ("gemini/surplus-result", "/contents/1", {"contents": [SAID, RESPONDS]}),
    ("gemini/call-after-user", "/contents/0/role", {"contents": [CALLS, RESPONDS]}),
    (
        "gemini/tool-name",
        "/tools/0/functionDeclarations/0/name",
        {"contents": [SAID], "tools": [{"functionDeclarations": [{"name": "1st"}]}]},
    ),
]


@pytest.mark.parametrize(("provider", "body"), ACCEPTED)
def test_a_sound_request_is_accepted(provider, body):
    assert found(provider, body) == []


@pytest.mark.parametrize(("rule", "path", "body"), REJECTED)
def test_each_rule_rejects_its_fault_alone(rule, path, body):
    provider, name = rule.split("/")
    assert found(provider, body) == [(rule, path)]
    assert name == "shape" or rule in DIALECTS[provider].rules


@pytest.mark.parametrize(
    ("model_id", "rejected"),
    [
        ("", False),
        ("global.anthropic.claude-sonnet-4-5-20250929-v1:0", False),
        ("qwen.qwen3-32b-v1:0", False),
        ("arn:aws:bedrock:us-east-1:1:application-inference-profile/meta", False),
        ("amazon.nova-lite-v1:0", True),
        ("arn:aws:bedrock:us-east-1:1:inference-profile/us.mistral.pixtral-large-2502-v1:0", True),
    ],
)
def test_only_some_models_want_the_user_first(model_id, rejected):
    body = {"messages": [say("assistant", {"text": "a"}), say("user", {"text": "b"})]}
    assert found("bedrock", body, model_id) == [("bedrock/first-message", "/messages/0/role")] * rejected
