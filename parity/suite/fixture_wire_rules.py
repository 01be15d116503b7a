"""What a fixture may ask of a provider."""

from msgspec import UNSET, to_builtins

from parity.model.agents import agents_of
from parity.model.fixture import Fixture
from parity.model.turns import Client, Turn, Usage
from parity.runners.script import script_of, scripted_turn
from parity.suite.document import Document, Place
from parity.suite.fixture_model_call_rules import check_model_calls
from parity.wire.quirks import QUIRKS
from parity.wire.words import WORDS, words_beyond


def check_wire(document: Document, fixture: Fixture) -> None:
    provider = fixture.agent.provider
    check_model_calls(document, fixture)
    for part, place, parent in agents_of(fixture):
        own = part.agent
        if parent and own.provider not in (UNSET, provider):
            mend = "Members use the provider of the fixture's own agent, or else that of --provider. Remove it."
            raise document.error((*place, "agent", "provider"), "does not apply to a member", mend)
        for key, value in (("providerOptions", own.provider_options), ("client", own.client)):
            if value is not UNSET and (parent or not provider):
                mend = 'Put it beside "provider" in the fixture\'s own "agent".'
                raise document.error((*place, "agent", key), "needs a provider", mend)
        for index, turn in enumerate(part.model):
            _check_turn(document, turn, (*place, "model", index))
            _check_form(document, turn, (*place, "model", index))
            if not provider and turn != Turn(text=turn.text, tool_uses=turn.tool_uses):
                _check_off_the_wire(document, turn, (*place, "model", index))
    if provider:
        from parity.wire.providers import DIALECTS, lacks

        _check_client(document, fixture.agent.client or Client(), provider, bool(DIALECTS[provider].count_key))
        _check_given(document, fixture.agent.client or Client(), provider)
        for place, word in lacks(provider, script_of(fixture)):
            mend = 'Change the turn, or choose another "provider" or none.'
            if word == "stopReason":
                mend += f" Its stop reasons: {', '.join(DIALECTS[provider].stop_reasons)}."
            raise document.error(place, f"{provider} has no way to send {WORDS[word].name}", mend)


def _check_turn(document: Document, turn: Turn, place: Place) -> None:
    has_text = turn.text not in (UNSET, [])
    streams = has_text or turn.tool_uses or turn.reasoning
    if turn.error_later and not (turn.error and streams):
        mend = 'Give the turn an "error", and text or a tool use to come before it.'
        raise document.error((*place, "errorLater"), "has nothing to delay", mend)
    for word, given in (("paced", turn.paced), ("split", turn.split)):
        if given and not (streams or turn.refusal):
            raise document.error((*place, word), "has nothing to stream", "Give the turn text or a tool use.")
    if turn.stalls and (turn.cancel_agent or turn.paced or turn.error):
        mend = 'Remove "cancelAgent", "paced" and "error": the runner cancels the call in the stall.'
        raise document.error((*place, "stalls"), "is not the only end of this turn", mend)
    if turn.raw and (turn.error or turn.stalls) and not streams:
        raise document.error((*place, "raw"), "would not be sent before the turn's end", "Give the turn text too.")
    if turn.error == "denied" and streams:
        raise document.error((*place, "error"), "no provider denies access within a reply", "Remove the turn's blocks.")
    if turn.citations and not has_text:
        raise document.error((*place, "citations"), "has no text to belong to", 'Give the turn a "text".')
    for index, citation in enumerate(turn.citations or ()):
        if citation.kind in ("web", "searchResult") and citation.source is UNSET:
            raise document.error((*place, "citations", index), "does not say where it is from", 'Give it a "source".')
    usage = turn.usage or Usage(input_tokens=0, output_tokens=0)
    if (usage.reasoning_tokens or 0) > usage.output_tokens or (usage.tool_tokens or 0) > usage.input_tokens:
        mend = "Count reasoningTokens in outputTokens too, and toolTokens in inputTokens."
        raise document.error((*place, "usage"), "has a part that is more than its whole", mend)


def _check_form(document: Document, turn: Turn, place: Place) -> None:
    """Of the words that change how a reply is sent, none may be without effect."""
    for key in QUIRKS[turn.quirk].needs if turn.quirk else ():
        if not to_builtins(turn).get(key):
            raise document.error((*place, "quirk"), "has nothing to change", f'Give the turn "{key}".')
    if turn.error_fields is not UNSET and turn.error in (UNSET, "dropped"):
        raise document.error((*place, "errorFields"), "has no error to belong to", 'Give the turn an "error".')
    if turn.finish_reason and (turn.error or turn.stop_reason is not UNSET):
        mend = 'Remove the turn\'s "stopReason" and "error".'
        raise document.error((*place, "finishReason"), "is not the only end of this turn", mend)


def _check_given(document: Document, client: Client, provider: str) -> None:
    place, given = ("agent", "client"), client.given
    if client.mantle and not provider.startswith("openai"):
        raise document.error((*place, "mantle"), "is only for OpenAI's classes", "Remove it.")
    if client.mantle and client.mantle.region_from and not client.mantle.region:
        raise document.error((*place, "mantle", "regionFrom"), "has no region to put there", 'Add a "region".')
    if client.key_in_environment and (given is UNSET or given == ["client"]):
        raise document.error((*place, "keyInEnvironment"), "would not be read", 'Add "given": ["address"].')
    if given is UNSET:
        return
    if provider == "bedrock" and ("client" in given or client.key_in_environment):
        raise document.error(place, "Bedrock's class is given only a key", 'Write "given": ["key", "address"].')
    if not (client.mantle or "client" in given or "address" in given):
        mend = 'Add "address" or "client".'
        raise document.error((*place, "given"), "would leave the class with the provider's real address", mend)
    if "unknownOption" in given and "address" not in given:
        raise document.error((*place, "given"), "has an unknown option without an address", 'Add "address".')


def _check_off_the_wire(document: Document, turn: Turn, place: Place) -> None:
    for word in (WORDS[one] for one in words_beyond("scripted", scripted_turn(turn))):
        mend = f'Give the fixture\'s own "agent" a "provider" among: {", ".join(word.senders.split())}.'
        raise document.error(place, f"only a provider can send {word.name}", mend)


def _check_client(document: Document, client: Client, provider: str, counts_tokens: bool) -> None:
    place = ("agent", "client")
    if provider == "bedrock" and client.own_http:
        raise document.error((*place, "ownHttp"), "botocore takes no HTTP client", "Remove it.")
    if provider == "gemini" and client.own_http:
        raise document.error((*place, "ownHttp"), "Gemini's class is always given one", "Remove it.")
    if client.token_count is not UNSET and not counts_tokens:
        raise document.error((*place, "tokenCount"), f"{provider} has no way to count tokens", "Remove it.")
    if client.error_text is not UNSET and not isinstance(client.token_count, str):
        raise document.error((*place, "errorText"), "has no error to belong to", 'Give "tokenCount" an error.')
    if "region" in (client.omit or ()) and provider != "bedrock":
        raise document.error((*place, "omit"), "only Bedrock's class is given a region", 'Remove "region".')
    for name in client.headers or ():
        if provider != "anthropic" and (provider, name) != ("bedrock", "user-agent"):
            mend = "Anthropic's takes each, and Bedrock's a user-agent."
            raise document.error((*place, "headers", name), f"is not one that {provider}'s client is given", mend)
