"""Each rewrite takes away its own difference, and no fault that looks like it."""

from copy import deepcopy

import pytest

from parity.judge.diff import diff
from parity.strands.request_rewrites import REWRITES
from parity.wire.providers import DIALECTS


def left_after(name, provider, python, typescript):
    """The paths in `requests` at which the two steps still differ."""
    views = [{"provider": provider, "steps": [{"modelCalls": [], **step}]} for step in (python, typescript)]
    before = deepcopy([python, typescript])
    REWRITES[name](*views)
    assert [python, typescript] == before
    return [one.path.removeprefix("/steps/0/requests") for one in diff(*views) if "/requests" in one.path]


def sent(*messages, **more):
    return {"requests": [{"messages": list(messages), **more}]}


def say(role, *texts):
    return {"role": role, "content": [{"text": text} for text in texts]}


def parts(*texts):
    return [{"type": "text", "text": text} for text in texts]


def calling(arguments):
    return sent({"role": "assistant", "tool_calls": [{"function": {"arguments": arguments}}]})


def test_only_empty_and_automatic_defaults_are_left_out():
    spelt, bare = sent(system=[], toolConfig={"toolChoice": {"auto": {}}}), sent(toolConfig={})
    assert left_after("request-defaults", "bedrock", spelt, bare) == []
    chosen = sent(system=[{"text": ""}], toolConfig={"toolChoice": {"any": {}}})
    assert left_after("request-defaults", "bedrock", chosen, bare) == ["/0/system", "/0/toolConfig/toolChoice"]


@pytest.mark.parametrize(("texts", "differs"), [(["Hi"], False), (["Hi "], True), (["H", "i"], True)])
def test_a_string_equals_only_a_list_of_that_one_text(texts, differs):
    python, typescript = (
        sent({"role": "assistant", "content": parts(*texts)}),
        sent({"role": "assistant", "content": "Hi"}),
    )
    assert bool(left_after("request-text-form", "openai", python, typescript)) == differs


@pytest.mark.parametrize(
    ("python", "differs"),
    [('{"a": "é, b"}', False), ('{"a": "\\u00e9, b"}', True), ('{"a": "é,b"}', True), ("{", True)],
)
def test_spacing_is_taken_out_but_not_escapes_or_spaces_in_text(python, differs):
    assert bool(left_after("request-json-spacing", "openai", calling(python), calling('{"a":"é, b"}'))) == differs


@pytest.mark.parametrize(("status", "differs"), [("error", False), ("success", True)])
def test_the_error_prefix_is_taken_only_from_a_failed_result(status, differs):
    calls = [{"messages": [{"content": [{"toolResult": {"toolUseId": "t1", "status": status}}]}]}]
    python, typescript = (
        sent({"role": "tool", "tool_call_id": "t1", "content": text}) for text in ("no", "[ERROR] no")
    )
    assert bool(left_after("request-error-prefix", "openai", python, {**typescript, "modelCalls": calls})) == differs


def test_geminis_spelling_is_settled_but_not_the_users_own_keys_or_text():
    def request(call, blob, key, data, text):
        parts = [{call: {"args": {key: 1}}}, {blob: {"data": data}}, {"text": text}]
        return {"requests": [{"contents": [{"parts": parts}]}]}

    python = request("function_call", "inline_data", "a_b", "-_8=", "-_")
    assert (
        left_after("request-spelling", "gemini", python, request("functionCall", "inlineData", "a_b", "+/8=", "-_"))
        == []
    )
    left = left_after("request-spelling", "gemini", python, request("functionCall", "inlineData", "aB", "+/8=", "+/"))
    assert [path.rpartition("/")[2] for path in left] == ["args", "text"]
    schemas = ({"generationConfig": {"responseSchema": {"properties": {name: {}}}}} for name in ("a_b", "aB"))
    assert left_after("request-spelling", "gemini", *({"requests": [one]} for one in schemas)) != []


@pytest.mark.parametrize(
    ("python", "differs"),
    [
        ({"store": False, "include": ["reasoning.encrypted_content"]}, False),
        ({"store": True, "include": ["reasoning.encrypted_content"]}, True),
        ({"store": False, "include": ["reasoning.encrypted_content", "other"]}, True),
    ],
)
def test_only_the_request_for_encrypted_reasoning_is_left_out(python, differs):
    steps = [{"requests": [request]} for request in (python, {"store": python["store"]})]
    assert bool(left_after("request-encrypted-reasoning", "openai-responses", *steps)) == differs


@pytest.mark.parametrize(("python", "typescript", "differs"), [(0, None, False), (1, None, True), (0, 1, True)])
def test_only_a_cache_count_of_zero_equals_none(python, typescript, differs):
    usages = [{} if count is None else {"cacheReadInputTokens": count} for count in (python, typescript)]
    views = [{"provider": "openai-responses", "steps": [{"usage": usage}]} for usage in usages]
    REWRITES["zero-cache-counts"](*views)
    assert (bool(list(diff(*views))), usages[0]) == (differs, {"cacheReadInputTokens": python})


def step(provider, *calls):
    """Each call is a list of messages, which are sent as they are."""
    plain = DIALECTS[provider].plain
    sent = [[one for message in deepcopy(call) for one in plain.message(message, {})] for call in calls]
    return {
        "modelCalls": [{"messages": call, "tools": [], "system": None, "toolChoice": None} for call in calls],
        "requests": [{plain.messages_at[0]: messages} for messages in sent],
    }


GO, OURS, THEIRS = say("user", "Go"), say("assistant", "ours"), say("assistant", "theirs")


@pytest.mark.parametrize("provider", DIALECTS)
@pytest.mark.parametrize("theirs", [[[GO, THEIRS]], [[GO]], [[OURS, GO]], [[GO, OURS], [GO, OURS, GO]]])
def test_a_difference_between_the_calls_is_not_repeated(provider, theirs):
    assert left_after("request-echo", provider, step(provider, [GO, OURS]), step(provider, *theirs)) == []


@pytest.mark.parametrize("provider", DIALECTS)
@pytest.mark.parametrize(
    "fault",
    [
        lambda messages: messages.pop(0),
        lambda messages: messages.pop(1),
        lambda messages: messages.append(messages[1]),
        lambda messages: messages.reverse(),
        lambda messages: messages[0].update(role="changed"),
        lambda messages: messages[1].update(content="changed"),
    ],
)
def test_what_a_provider_class_does_to_differing_calls_still_shows(provider, fault):
    typescript = step(provider, [GO, THEIRS])
    fault(*typescript["requests"][0].values())
    assert left_after("request-echo", provider, step(provider, [GO, OURS]), typescript)


def test_a_request_that_no_call_accounts_for_still_shows():
    typescript = step("bedrock", [GO, THEIRS])
    typescript["requests"] *= 2
    assert left_after("request-echo", "bedrock", step("bedrock", [GO, OURS]), typescript)


@pytest.mark.parametrize("provider", DIALECTS)
@pytest.mark.parametrize("lost", ["messages", "tools", "toolChoice"])
def test_a_loss_in_a_call_that_only_one_sdk_made_still_shows(provider, lost):
    typescript = step(provider, [GO], [GO, THEIRS, GO])
    given = {
        "messages": [GO, THEIRS, GO, GO],
        "tools": [{"name": "lookup", "description": "Looks up.", "inputSchema": {}}],
        "toolChoice": {"any": {}},
    }
    typescript["modelCalls"][1][lost] = given[lost]
    assert left_after("request-echo", provider, step(provider, [GO]), typescript) == ["/1"]


@pytest.mark.parametrize("provider", ["openai", "openai-responses", "anthropic", "gemini"])
def test_the_loss_of_a_message_with_no_plain_form_still_shows(provider):
    typescript = step(provider, [GO])
    typescript["modelCalls"][0]["messages"] = [GO, {"role": "user", "content": [{"video": {}}]}]
    assert left_after("request-echo", provider, step(provider, [GO, OURS]), typescript)
