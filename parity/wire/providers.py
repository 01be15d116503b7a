"""How a provider answers a request. The server and the judge find its violations with the same function."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

import msgspec

from parity.model.agents import Place
from parity.model.findings import Breach
from parity.model.outcome import Json, Outcome, agent_steps
from parity.model.sdks import Sdk
from parity.wire.anthropic import ANTHROPIC
from parity.wire.bedrock import BEDROCK
from parity.wire.converse_rules import Violation, holds_for
from parity.wire.dialect import Response, json_response
from parity.wire.gemini import GEMINI
from parity.wire.openai import OPENAI
from parity.wire.openai_responses import RESPONSES
from parity.wire.shapes import misfits
from parity.wire.words import WORDS, words_beyond

DIALECTS = {
    "bedrock": BEDROCK,
    "openai": OPENAI,
    "openai-responses": RESPONSES,
    "anthropic": ANTHROPIC,
    "gemini": GEMINI,
}
_WELL_FORMED = "a request that fits the published types"


def request_from(body: bytes) -> Json:
    try:
        return msgspec.json.decode(body, type=Json)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return {"$unreadable": body.decode(errors="backslashreplace")}


def violations(provider: str, request: Json, model_id: str = "") -> list[Violation]:
    dialect, shape = DIALECTS[provider], f"{provider}/shape"
    if "$unreadable" in request:
        return [(shape, "", request)]
    request = dialect.spelt(request)
    named: list[Violation] = []
    odd = [(shape, path, actual) for path, actual in misfits(dialect.shape, request)]
    try:
        named += dialect.violations(request)
    except (AttributeError, KeyError, TypeError):
        odd = odd or [(shape, "", request)]
    named = [one for one in named if holds_for(one[0], model_id)]
    return named + [one for one in odd if all(one[1] != path for _, path, _ in named)]


def answer(provider: str, request: Json, turn: Json, path: str) -> Response:
    dialect = DIALECTS[provider]
    if "tokenCount" in turn:
        count = turn["tokenCount"]
        if isinstance(count, str):
            return dialect.failure({"error": count} | {key: turn[key] for key in turn.keys() & {"errorText"}})
        return json_response(200, {} if count is None else {str(dialect.count_key): count})
    # Only Bedrock has rules for some models alone, and it takes the model from the path.
    model_id = unquote("".join(re.findall(r"/model/([^/]+)/", path)))
    for rule, place, _ in violations(provider, request, model_id):
        return dialect.refusal(place[1:].replace("/", ".") or "body", dialect.rules.get(rule, _WELL_FORMED))
    fails_at_once = turn.get("error") not in (None, "dropped") and not turn["blocks"]
    return dialect.failure(turn) if fails_at_once else dialect.reply(turn, request, path)


def lacks(provider: str, script: Json, place: Place = ()) -> Iterator[tuple[Place, str]]:
    """Each turn that the server cannot stream in this provider's format, with the word that is to blame."""
    if "a2a" in script["agent"]:
        yield (*place, "agent"), "a2a"
    for index, step in enumerate(script.get("steps", ())):
        if any("structuredOutput" in one for one in step.get("do", ())) and not WORDS["outputMethod"].is_sent_by(
            provider
        ):
            yield ("steps", index), "outputMethod"
    for index, turn in enumerate(script["model"]):
        yield from (((*place, "model", index), word) for word in _lacks(provider, turn))
    for index, member in enumerate(script.get("agents", ())):
        yield from lacks(provider, member, (*place, "agents", index))


def _lacks(provider: str, turn: Json) -> Iterator[str]:
    dialect = DIALECTS[provider]
    yield from words_beyond(provider, turn)
    yield from dialect.lacks(turn)
    if turn["stopReason"] is not None and turn["stopReason"] not in dialect.stop_reasons:
        yield "stopReason"


def rejections(outcome: Outcome, sdk: Sdk) -> Iterator[Breach]:
    provider = outcome["provider"]
    for place, record in agent_steps(outcome):
        for index, request in enumerate(record["requests"]):
            for rule, path, actual in violations(provider, request, outcome.get("modelId", "")):
                wanted = DIALECTS[provider].rules.get(rule, _WELL_FORMED)
                yield Breach(sdk, rule, f"{place}/requests/{index}{path}", wanted, actual)
