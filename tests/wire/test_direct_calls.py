"""The words for direct calls, stalls, raw events and headers."""

import pytest

from parity.common.errors import InputError
from parity.suite.scenario import read_scenarios
from parity.wire.headers import shown_headers

BEDROCK = {"title": "t", "agent": {"provider": "bedrock"}, "steps": [{"prompt": "Hi"}]}


def calling(**call):
    return {"steps": [{"do": [{"callModel": call}]}]}


def client(provider, **words):
    return {"agent": {"provider": provider, "client": words}}


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (calling(method="getConfig") | {"agent": {}}, "needs a provider"),
        (calling(method="countTokens", toolChoice={"any": {}}), "countTokens does not take it"),
        (calling(method="updateConfig"), "changes nothing"),
        (calling(method="updateConfig", options={"endpointUrl": "x"}), "is the runner's to set"),
        (calling(method="structuredOutput"), "has no schema"),
        ({"model": [{"stalls": True, "error": "other"}]}, "not the only end"),
        ({"model": [{"raw": [{"metadata": {}}], "error": "other"}]}, "would not be sent"),
        ({"agent": {"provider": "openai"}, "model": [{"raw": [{}]}]}, "no way to send raw events"),
        (client("bedrock", tokenCount=1, errorText="No"), "no error to belong to"),
        (client("bedrock", given=["client"]), "given only a key"),
        (client("bedrock", headers={"anthropic-beta": "one"}), "is not one that bedrock's client is given"),
        (client("anthropic", omit=["region"]), "only Bedrock's class"),
    ],
)
def test_a_word_that_would_have_no_effect_is_refused(write, change, said):
    with pytest.raises(InputError, match=said):
        read_scenarios(write("a.json", BEDROCK | change), "a", in_suite=False)


def test_headers_are_shown_without_what_depends_on_the_machine_or_the_day():
    sent = {
        "user-agent": "Boto3/1.45.11 os/linux#6.1 shop strands-agents/1.72.0",
        "authorization": "AWS4-HMAC-SHA256 Credential=parity/20270104/eu-west-1/bedrock/aws4_request, Signature=ab",
    }
    words = {"headers": {"user-agent": "shop"}, "shows": ["user-agent", "authorization", "anthropic-beta"]}
    assert shown_headers(sent, words) == {
        "user-agent": ["shop", "strands-agents"],
        "authorization": "signed for eu-west-1",
        "anthropic-beta": None,
    }


@pytest.mark.parametrize(
    ("sent", "shown"),
    [
        ({"authorization": "Bearer parity"}, {}),
        ({"x-api-key": "parity", "anthropic-version": "1"}, {}),
        ({"x-api-key": "other", "anthropic-version": "1"}, {"authorization": "Bearer other"}),
        ({"x-api-key": "parity"}, {"authorization": None, "x-api-key": "parity"}),
        ({"authorization": "Bearer bedrock-api-key-é"}, {"authorization": "Bearer bedrock-api-key-é"}),
        ({}, {"authorization": None}),
    ],
)
def test_credentials_are_shown_unless_they_are_the_given_ones(sent, shown):
    assert shown_headers(sent, {}) == shown
