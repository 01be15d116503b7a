"""The Bedrock server, as botocore reads it, and its rules against botocore's service model."""

import re

import botocore.session
import pytest
from botocore.config import Config
from botocore.exceptions import ClientError
from botocore.validate import validate_parameters
from urllib3.exceptions import ProtocolError

from parity.wire import bedrock
from parity.wire.converse_rules import violations
from tests.wire.conftest import CITATIONS

SESSION = botocore.session.get_session()
MODEL = SESSION.get_service_model("bedrock-runtime")
HELLO = [{"role": "user", "content": [{"text": "Hi"}]}]


@pytest.fixture
def converse(server, ticket):
    def events(turn, messages=HELLO, *, whole=False):
        config = Config(retries={"total_max_attempts": 1}, proxies={})
        client = SESSION.create_client(
            "bedrock-runtime", "us-east-1", endpoint_url=server.url_for("bedrock"), config=config
        )
        client.meta.events.register("before-send", lambda request, **_: request.headers.update(ticket(turn)))
        if whole:
            return client.converse(modelId="us.model-v1:0", messages=messages)
        return list(client.converse_stream(modelId="us.model-v1:0", messages=messages)["stream"])

    return events


def test_botocore_decodes_a_whole_turn_into_events_of_the_service_model(converse):
    use = {"id": "t1", "name": "lookup", "input": {"city": "東京"}}
    events = converse({"reasoning": {"text": "Hm", "signature": "c2ln"}, "text": "Sure 🙂", "toolUses": [use]})
    for event in events:
        validate_parameters(event, MODEL.shape_for("ConverseStreamOutput"))
    assert [event["contentBlockDelta"] for event in events if "contentBlockDelta" in event] == [
        {"contentBlockIndex": 0, "delta": {"reasoningContent": {"text": "Hm"}}},
        {"contentBlockIndex": 0, "delta": {"reasoningContent": {"signature": "c2ln"}}},
        {"contentBlockIndex": 1, "delta": {"text": "Sure 🙂"}},
        {"contentBlockIndex": 2, "delta": {"toolUse": {"input": '{"city": "東京"}'}}},
    ]
    assert events[-2] == {"messageStop": {"stopReason": "tool_use"}}
    assert events[-1]["metadata"]["usage"] == {"inputTokens": 10, "outputTokens": 5, "totalTokens": 15}


@pytest.mark.parametrize(("given", "total"), [({}, 21), ({"totalTokens": 21}, 21), ({"totalTokens": 99}, 99)])
def test_the_total_includes_the_cached_tokens(converse, given, total):
    usage = {"inputTokens": 10, "outputTokens": 5, "cacheReadInputTokens": 4, "cacheWriteInputTokens": 2}
    assert converse({"text": "Hi", "usage": usage | given})[-1]["metadata"]["usage"] == usage | {"totalTokens": total}


def test_citations_and_a_guardrails_trace_fit_the_service_model_streamed_or_whole(converse):
    turn = {"text": "Rain", "citations": CITATIONS, "guardrail": {"input": "BLOCKED", "output": "NONE"}, "split": 3}
    events, whole = converse(turn), converse(turn, whole=True)
    del whole["ResponseMetadata"]
    validate_parameters(whole, MODEL.shape_for("ConverseResponse"))
    for event in events:
        validate_parameters(event, MODEL.shape_for("ConverseStreamOutput"))
    deltas = [event["contentBlockDelta"]["delta"] for event in events if "contentBlockDelta" in event]
    cited = whole["output"]["message"]["content"][0]["citationsContent"]["citations"]
    assert deltas == [{"text": "Rai"}, {"text": "n"}, *({"citation": one} for one in cited)]
    assert [len(*one["location"].values()) for one in cited] == [3, 3, 3, 3, 1]
    assert whole["trace"] == events[-1]["metadata"]["trace"]
    assert "BLOCKED" in str(whole["trace"]["guardrail"]["inputAssessment"])


@pytest.mark.parametrize("error", bedrock.ERRORS)
def test_errors_have_the_service_models_names_and_statuses(converse, error):
    with pytest.raises(ClientError) as at_once:
        converse({"error": error})
    shape = MODEL.shape_for(type(at_once.value).__name__)
    assert at_once.value.response["ResponseMetadata"]["HTTPStatusCode"] == shape.metadata["error"]["httpStatusCode"]
    if error == "denied":
        return  # a stream has no such event
    with pytest.raises(ClientError) as in_stream:
        converse({"text": "Half", "error": error, "errorText": "Stop"})
    found = in_stream.value.response["Error"]
    assert MODEL.shape_for("ConverseStreamOutput").members[found["Code"]].name == shape.name
    assert found["Message"] == "Stop"


def test_a_stream_can_end_early_or_lose_its_connection(converse):
    assert "contentBlockStop" in converse({"text": "Half", "stopReason": None})[-1]
    with pytest.raises(ProtocolError):
        converse({"text": "Half", "error": "dropped"})


def test_a_rejection_is_a_validation_exception_that_names_the_place(converse):
    with pytest.raises(ClientError, match=r"\(ValidationException\).* messages\.0\.content\.0\.text "):
        converse({"text": "never sent"}, [{"role": "user", "content": [{"text": " "}]}])


def test_lists_are_those_of_the_service_model():
    assert set(bedrock.STOP_REASONS.values()) <= set(MODEL.shape_for("StopReason").enum)
    for kind, formats in bedrock.FORMATS.items():
        assert set(formats) == set(MODEL.shape_for(f"{kind.title()}Format").enum)


@pytest.mark.parametrize(("shape", "key", "rule"), [("ToolName", "name", "name"), ("ToolUseId", "toolUseId", "use-id")])
def test_names_and_ids_are_held_to_the_service_models_constraints(shape, key, rule):
    limits = MODEL.shape_for(shape).metadata
    for value in [*map(chr, range(256)), "", "a\n", "a" * limits["max"], "a" * (limits["max"] + 1)]:
        message = {"role": "assistant", "content": [{"toolUse": {"name": "a", "toolUseId": "a", key: value}}]}
        allowed = re.fullmatch(limits["pattern"], value) is not None and len(value) <= limits["max"]
        assert allowed == all(found != f"bedrock/tool-{rule}" for found, _, _ in violations([message], [])), value
