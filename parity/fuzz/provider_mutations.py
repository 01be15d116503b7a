"""Mutations that send a scenario through a provider, with the options and the replies that this provider has."""

from collections import defaultdict
from collections.abc import Callable
from typing import get_args

from parity.fuzz import values
from parity.fuzz.choices import Choices
from parity.fuzz.mutations import insert, mutation
from parity.model.outcome import Json
from parity.model.turns import Provider
from parity.wire.quirks import QUIRKS, REASONING_KEYS
from parity.wire.words import WORDS

_Change = Callable[[Choices, Json, str], None]
_ALL: tuple[str, ...] = get_args(Provider)
_OPENAI = ("openai", "openai-responses")
_CHANGES: dict[str, list[_Change]] = defaultdict(list)  # by provider

_THINKING = {"thinking": {"type": "enabled", "budget_tokens": 1024}}
_CACHES = [{"strategy": "auto"}, {"ttl": "1h"}, {"ttl": "5m", "systemPromptTTL": False}, {"toolsTTL": False}]
_SAMPLING: dict[str, list[object]] = {"maxTokens": [50], "temperature": [0, 0.5], "topP": [0.5]}
# Only options that both SDKs have, and only values that the provider takes.
_OPTIONS: dict[str, dict[str, list[object]]] = {
    "bedrock": {
        **_SAMPLING,
        "modelId": ["us.amazon.nova-pro-v1:0", "eu.anthropic.claude-sonnet-4-5", "us.meta.llama3-3-70b-instruct-v1:0"],
        "additionalRequestFields": [_THINKING, {"top_k": 5}],
        "cacheConfig": [*_CACHES],
        "includeToolResultStatus": [True, False],
        "stopSequences": [["END"]],
        "stream": [False],
    },
    "anthropic": {
        "maxTokens": [50],
        "modelId": ["claude-haiku-4-5", "claude-sonnet-4-6"],
        "params": [_THINKING, {"metadata": {"user_id": "a"}}],
        "cacheConfig": [*_CACHES],
        "stopSequences": [["END"]],
    },
    "openai": {
        **_SAMPLING,
        "modelId": ["gpt-4o-mini", "gpt-4.1"],
        "params": [{"reasoning_effort": "low"}, {"seed": 7}],
        "cacheConfig": [{"cacheKey": "k1", "ttl": "24h"}],
        "frequencyPenalty": [0.1],
    },
    "openai-responses": {
        **_SAMPLING,
        "modelId": ["gpt-4o-mini", "gpt-4.1"],
        "params": [{"reasoning": {"effort": "low"}}],
        "cacheConfig": [{"cacheKey": "k1", "ttl": "24h"}],
        "stateful": [True],
    },
    "gemini": {
        "modelId": ["gemini-2.5-pro"],
        "params": [{"temperature": 0.5}, {"thinkingConfig": {"includeThoughts": True}}],
    },
}
_SEARCH_TOOLS: dict[str, Json] = {
    "anthropic": {"anthropicTools": [{"type": "web_search_20250305", "name": "web_search"}]},
    "openai-responses": {"params": {"tools": [{"type": "web_search"}]}},
}
_ODD_QUIRKS = ("noDelta", "noCallIndex", "noItemId")  # with each, one SDK loses the reply
_PAGE = {"kind": "web", "title": "Oslo", "quote": "Oslo is cold.", "source": "https://example.com/oslo"}


def _through(*providers: str) -> Callable[[Choices, Json], None]:
    def go(rng: Choices, fixture: Json) -> None:
        # From OpenAI's chat API, TypeScript loses all but one call of a batch, which would drown the rest.
        batched = any(len(turn.get("toolUses", ())) > 1 for turn in fixture["model"])
        suitable = [one for one in providers if one != "openai" or not batched]
        provider = fixture["agent"].setdefault("provider", rng.choice(suitable))
        for _ in range(rng.choice([0, 1, 1, 1, 2, 2])):
            rng.choice(_CHANGES[provider])(rng, fixture, provider)

    return go


mutation("wire", 12)(_through(*_ALL))
mutation("bedrock", 2)(_through("bedrock"))
mutation("anthropic", 2)(_through("anthropic"))
mutation("openai", 2)(_through(*_OPENAI))
mutation("gemini", 2)(_through("gemini"))


def _change(*providers: str, weight: int = 1) -> Callable[[_Change], _Change]:
    def register(change: _Change) -> _Change:
        for provider in providers:
            _CHANGES[provider] += [change] * weight
        return change

    return register


def _senders(word: str) -> list[str]:
    return [provider for provider in _ALL if WORDS[word].is_sent_by(provider)]


def _carried(rng: Choices, provider: str, by_word: dict[str, Json], *anywhere: Json) -> Json:
    """One of the values that need no word, or a word that this provider can send."""
    chosen: Json = rng.pick([*anywhere, *(one for word, one in by_word.items() if provider in _senders(word))])
    return chosen


def _some_reply(rng: Choices, fixture: Json, *needs: str) -> Json:
    """A turn that ends well and has one of these keys. If there is none, a turn that is never played."""
    keys = needs or ("text", "toolUses")
    turns: list[Json] = [turn for turn in fixture["model"] if "error" not in turn and any(map(turn.get, keys))]
    return rng.choice(turns or [{}])


def _set(fixture: Json, key: str, settings: Json) -> None:
    fixture["agent"][key] = fixture["agent"].get(key, {}) | settings


def _ask_again(fixture: Json) -> None:
    """So that the reply is also sent back."""
    fixture["steps"].append({"prompt": "Again"})


@_change(*_ALL, weight=5)
def _set_an_option(rng: Choices, fixture: Json, provider: str) -> None:
    name, choices = rng.choice(list(_OPTIONS[provider].items()))
    _set(fixture, "providerOptions", {name: rng.pick(choices)})
    if rng.one_in(2):
        fixture["agent"].setdefault("system", "Be brief.")


@_change(*_ALL)
def _change_an_option_later(rng: Choices, fixture: Json, provider: str) -> None:
    update = {"method": "updateConfig", "options": {"modelId": rng.pick(_OPTIONS[provider]["modelId"])}}
    fixture["steps"].append({"do": [{"callModel": update}]})
    _ask_again(fixture)


@_change(*_ALL)
def _call_the_class(rng: Choices, fixture: Json, _provider: str) -> None:
    said = {"messages": [{"role": "user", "content": [{"text": rng.pick(values.TEXTS)}]}]}
    choice = {"toolChoice": rng.pick([{"auto": {}}, {"any": {}}])} if fixture["tools"] else {}
    call = {"method": "stream", **said, **rng.pick([choice, {"system": "Be brief."}, {"signal": "live"}])}
    fixture["steps"].append({"do": [{"callModel": call}]})


@_change(*_senders("guardrail"), weight=2)
def _guard(rng: Choices, fixture: Json, _provider: str) -> None:
    settings = rng.pick([{}, {"guardLatestUserMessage": True}, {"redaction": {"input": False, "output": True}}])
    guardrail = {"guardrailIdentifier": "g1", "guardrailVersion": "1", **settings}
    _set(fixture, "providerOptions", {"guardrailConfig": guardrail})
    action = rng.choice(["BLOCKED", "BLOCKED", "ANONYMIZED", "NONE"])
    turn = _some_reply(rng, fixture, "text")
    turn["guardrail"] = {rng.choice(["input", "output"]): action}
    turn |= {"stopReason": "guardrailIntervened"} if action == "BLOCKED" else {}
    _ask_again(fixture)


@_change(*_senders("webCitations"))
def _cite(rng: Choices, fixture: Json, provider: str) -> None:
    span = {"title": "Notes", "quote": rng.pick(values.TEXTS), "index": rng.below(2), "start": 1, "end": 3}
    kind = rng.choice(["documentChar", "documentPage", "documentChunk"])
    document = rng.pick([{"kind": kind, **span}], [{"kind": "searchResult", "source": "notes", **span}], 4)
    cited = [_carried(rng, provider, {"citations": document}, _PAGE) for _ in range(rng.choice([1, 1, 2]))]
    _some_reply(rng, fixture, "text")["citations"] = cited
    _ask_again(fixture)


@_change(*_senders("webSearch"))
def _search_the_web(rng: Choices, fixture: Json, provider: str) -> None:
    _set(fixture, "providerOptions", rng.pick([_SEARCH_TOOLS[provider]]))
    failed = {"query": "Oslo", "error": "max_uses_exceeded"}
    _some_reply(rng, fixture)["webSearch"] = _carried(rng, provider, {"searchError": failed}, {"query": "Oslo"})
    _ask_again(fixture)


@_change(*_senders("refusal"))
def _refuse(rng: Choices, fixture: Json, _provider: str) -> None:
    turn = _some_reply(rng, fixture, "text")
    turn.clear()
    turn["refusal"] = "I cannot help with that."


@_change(*_senders("reasoning"), weight=2)
def _reason(rng: Choices, fixture: Json, provider: str) -> None:
    forms: dict[str, Json] = {
        "signature": {"text": rng.pick(values.TEXTS), "signature": "c2ln"},
        "redacted": {"redacted": {"$bytes": "AQID"}},
        "encrypted": {"text": "Hmm", "encrypted": "opaque"},
    }
    _some_reply(rng, fixture)["reasoning"] = _carried(rng, provider, forms)
    _ask_again(fixture)


@_change(*_ALL, weight=2)
def _report_usage(rng: Choices, fixture: Json, provider: str) -> None:
    parts = {word: {word: 2} for word in ("reasoningTokens", "toolTokens")}
    parts["cacheWrites"] = {"cacheWriteInputTokens": 2}
    part = _carried(rng, provider, parts, {"cacheReadInputTokens": 3}, {"totalTokens": 19})
    # Bedrock's whole reply must have one.
    none = [None] if provider in _senders("noUsage") and provider != "bedrock" else []
    _some_reply(rng, fixture)["usage"] = rng.pick([{"inputTokens": 12, "outputTokens": 7, **part}], none)


@_change(*_ALL, weight=2)
def _stream_in_pieces(rng: Choices, fixture: Json, _provider: str) -> None:
    _some_reply(rng, fixture)["split"] = rng.choice([1, 3])
    if rng.one_in(2):
        _some_reply(rng, fixture, "text")["paced"] = True


@_change(*_ALL, weight=2)
def _fail(rng: Choices, fixture: Json, provider: str) -> None:
    failure: Json = {"error": rng.choice(["throttled", "throttled", "overloaded", "invalid", "denied", "other"])}
    if rng.one_in(3):
        _set(fixture, "client", {"retries": True})
    elif rng.one_in(2) and failure["error"] != "denied":
        failure |= {"text": "Half", "errorLater": True} | rng.pick([{}], [{"error": "dropped"}], 4)
    elif rng.one_in(2):
        failure |= _carried(rng, provider, {"errorFields": {"errorFields": {"param": "model"}}}, {})
    insert(rng, fixture["model"], failure)


@_change(*_senders("finishReason"))
def _finish_otherwise(rng: Choices, fixture: Json, provider: str) -> None:
    reasons = {"openai": "length", "openai-responses": "max_output_tokens", "gemini": "OTHER"}
    turn = _some_reply(rng, fixture, "text")
    turn.pop("stopReason", None)
    turn["finishReason"] = reasons[provider]


@_change(*_OPENAI, "gemini", weight=2)
def _reply_with_a_quirk(rng: Choices, fixture: Json, provider: str) -> None:
    own = [name for name in QUIRKS if provider in _senders(f"quirk.{name}")]
    name = rng.pick([name for name in own if name not in _ODD_QUIRKS], own)
    needs = QUIRKS[name].needs
    if "error" in needs:
        insert(rng, fixture["model"], {"error": rng.choice(["throttled", "other"]), "quirk": name})
        return
    turn = _some_reply(rng, fixture, *(key for key in needs if key != "reasoning"))
    turn["quirk"] = name
    if "reasoning" in needs or name in REASONING_KEYS:
        turn["reasoning"] = {"text": "Hmm", **({"signature": "c2ln"} if provider == "gemini" else {})}
