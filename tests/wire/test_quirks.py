"""Unusual replies and clients: what the client libraries read, and which fixtures are refused."""

from typing import get_args

import openai
import pytest
from msgspec import convert
from openai.lib.streaming.chat import ChatCompletionStreamState
from openai.types.responses import Response, ResponseStreamEvent
from pydantic import TypeAdapter

from parity.common.errors import InputError
from parity.model.turns import Quirk, Turn
from parity.runners.script import scripted_turn
from parity.suite.document import Document
from parity.suite.scenario import fixture_from
from parity.wire.providers import answer
from parity.wire.quirks import QUIRKS
from tests.wire.test_openai_and_anthropic import USES, options

EVENT = TypeAdapter(ResponseStreamEvent)
FULL = {"reasoning": {"text": "Hm"}, "text": "Sure", "toolUses": USES, "split": 3}
REQUESTS = {
    "openai": {
        "model": "m",
        "messages": [{"role": "user", "content": "Hi"}],
        "stream": True,
        "stream_options": {"include_usage": True},
    },
    "openai-responses": {"model": "m", "input": "Hi", "stream": True},
    "gemini": {"contents": [{"parts": [{"text": "Hi"}]}]},
}


def test_the_language_and_the_server_know_the_same_quirks():
    assert set(get_args(Quirk)) == QUIRKS.keys()


@pytest.mark.parametrize(("quirk", "provider"), [(name, to) for name in QUIRKS for to in QUIRKS[name].senders.split()])
def test_each_quirk_changes_the_reply(quirk, provider):
    signed = FULL | {"reasoning": {"text": "Hm", "signature": "c2ln"}}
    turn = scripted_turn(convert({"error": "throttled"} if quirk == "plainError" else signed, Turn))
    usual, odd = (answer(provider, REQUESTS[provider], one, "") for one in (turn, turn | {"quirk": quirk}))
    assert usual.status == odd.status == (429 if quirk == "plainError" else 200)
    assert usual != odd


def test_openais_own_accumulator_tells_interleaved_calls_apart(server, ticket):
    state, headers = ChatCompletionStreamState(), ticket({"toolUses": USES, "split": 3, "quirk": "interleavedCalls"})
    with openai.OpenAI(**options(openai, server.url_for("openai"))) as client:
        for chunk in client.chat.completions.create(**REQUESTS["openai"], extra_headers=headers):
            state.handle_chunk(chunk)
    calls = state.get_final_completion().choices[0].message.tool_calls
    assert [call.function.arguments for call in calls] == ['{"city": "東京"}', "{}"]


@pytest.mark.parametrize("quirk", [name for name in QUIRKS if "responses" in QUIRKS[name].senders])
def test_a_response_with_a_quirk_still_fits_its_types(server, ticket, quirk):
    with openai.OpenAI(**options(openai, server.url_for("openai-responses"))) as client:
        stream = client.responses.create(**REQUESTS["openai-responses"], extra_headers=ticket(FULL | {"quirk": quirk}))
        events = [EVENT.validate_python(event.to_dict()) for event in stream]
    assert len(events[-1].response.output) == 4


def test_a_response_comes_whole_unless_a_stream_is_asked_for(server, ticket):
    with openai.OpenAI(**options(openai, server.url_for("openai-responses"))) as client:
        whole = client.responses.create(model="m", input="Hi", extra_headers=ticket(FULL))
    assert Response.model_validate(whole.to_dict()).output_text == "Sure"


@pytest.mark.parametrize(
    ("agent", "turn", "said"),
    [
        ({}, {"text": "a", "quirk": "interleavedCalls"}, "has nothing to change"),
        ({}, {"text": "a", "quirk": "bareEnd"}, "openai has no way to send the quirk bareEnd"),
        ({}, {"text": "a", "errorFields": {"code": 1}}, "has no error to belong to"),
        ({}, {"finishReason": "eos", "stopReason": "maxTokens"}, "is not the only end"),
        ({"client": {"given": ["key"]}}, {}, "the provider's real address"),
        ({"client": {"given": ["client", "unknownOption"]}}, {}, "without an address"),
        ({"client": {"keyInEnvironment": True}}, {}, "would not be read"),
        ({"client": {"mantle": {"regionFrom": "session"}}}, {}, "has no region"),
        ({"client": {"mantle": {"region": "a.example"}}}, {}, "region"),
        ({"provider": "gemini", "client": {"mantle": {}}}, {}, "only for OpenAI's classes"),
    ],
)
def test_a_word_without_effect_is_refused(tmp_path, agent, turn, said):
    fixture = {"title": "t", "agent": {"provider": "openai", **agent}, "model": [turn], "steps": [{"prompt": "Go"}]}
    with pytest.raises(InputError, match=said):
        fixture_from(Document(tmp_path / "one.json", fixture))
