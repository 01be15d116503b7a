"""Sends scripts to the runners with the server's address, and adds what the server heard to their outcomes."""

from collections.abc import Iterator, Sequence

import msgspec
from msgspec.structs import replace

from parity.engine.jobs import check_names
from parity.model.outcome import Json, agent_steps
from parity.model.sdks import Sdk
from parity.runners.protocol import Job, Player, Reply
from parity.runners.script import parts_of
from parity.strands.options import CLASSES
from parity.strands.provider_options import model_info_needs
from parity.wire.headers import shown_headers
from parity.wire.providers import DIALECTS, lacks
from parity.wire.server import Server

_NEEDS = {
    "openai-responses": ("python:OpenAIResponsesModel", "typescript:OpenAIModel(api)=responses"),
    "gemini": ("python:GeminiModel", "typescript:GoogleModel", "extra.gemini"),
}
# The methods that not every build's models have.
_METHODS = {
    "countTokens": ("python:Model.count_tokens", "typescript:Model.countTokens"),
    "modelInfo": ("python:Model.model_info", "typescript:Model.modelInfo"),
    "structuredOutput": ("typescript:Model.structuredOutput",),
    "summarize": ("python:Model.summarize", "typescript:Model.summarize"),
}
# Their options decide a request's path: the model, and whether the reply is streamed.
# Elsewhere a path shows only if it is not the usual one.
_OPTIONS_IN_PATH = ("bedrock", "gemini")


def play(pool: Player, jobs: Sequence[Job], providers: Sequence[str | None]) -> Iterator[tuple[int, dict[Sdk, Reply]]]:
    """As `Pool.play`, with each job that has a provider on the wire."""
    server = Server()
    try:
        wired, options = list(jobs), {}
        for index, provider in enumerate(providers):
            if provider:
                script = msgspec.json.decode(jobs[index].script)
                options[index] = script["agent"].get("providerOptions", {}).get("typescript", {})
                options[index] = options[index] | _settings(script, "client")
                wired[index] = _wired(script, jobs[index], provider, server)
        check_names(wired, pool.targets)
        for index, replies in pool.play(wired):
            if provider := providers[index]:
                replies = {sdk: _with_requests(one, provider, options[index], server) for sdk, one in replies.items()}
            yield index, replies
    finally:
        server.close()


def _wired(script: Json, job: Job, provider: str, server: Server) -> Job:
    place = {"provider": provider, "url": server.url_for(provider), "turns": str(server.turns)}
    for own in parts_of(script):
        own["wire"] = place | _settings(script, "providerOptions", "client")
        for number, turn in enumerate(own["model"], 1):
            turn["number"] = number
    # No runner has these capabilities, so a generated scenario that cannot be carried is never bent to fit.
    beyond = {f"wire.{word}" for _, word in lacks(provider, script)}
    needs = job.needs | {"wire", *_NEEDS.get(provider, ()), *beyond}
    needs |= {*_client_needs(provider, script), *_call_needs(script)}
    needs |= set(model_info_needs(script["agent"].get("providerOptions", {}).get("python", {})))
    imports = job.imports | {provider.removesuffix("-responses")}
    return replace(job, script=msgspec.Raw(msgspec.json.encode(script)), needs=needs, imports=imports)


def _client_needs(provider: str, script: Json) -> Iterator[str]:
    client, python_class = script["agent"].get("client", {}), CLASSES[provider][0]
    if "client" in client.get("given", ()):
        yield f"python:{python_class}(client)"
    if provider == "bedrock" and "key" in client.get("given", ()):
        yield from ("python:BedrockModel(api_key)", "typescript:BedrockModel(apiKey)")
    if "mantle" in client:
        yield from (f"python:{python_class}(bedrock_mantle_config)", "typescript:OpenAIModel(bedrockMantleConfig)")
        yield "typescript:BedrockMantleConfig.endpoint" if "endpoint" in client["mantle"] else "extra.mantle"


def _call_needs(script: Json) -> Iterator[str]:
    for operation in (one for step in script["steps"] for one in step.get("do", ()) if "callModel" in one):
        yield from _METHODS.get(operation["callModel"]["method"], ())
    if any("stalls" in turn for part in parts_of(script) for turn in part["model"]):
        yield "cancelAgent"


def _settings(script: Json, *keys: str) -> Json:
    return {key: script["agent"][key] for key in keys if key in script["agent"]}


def _with_requests(reply: Reply, provider: str, options: Json, server: Server) -> Reply:
    """The runner has listed tickets under `requests`. One that the server never heard of was never sent."""
    if reply.error is not None or reply.lacks:
        return reply
    shows_path = provider in _OPTIONS_IN_PATH and not options.keys().isdisjoint(("modelId", "stream"))
    shows_path |= "mantle" in options.get("client", ())

    def heard(ticket: str) -> Json | None:
        path, body = server.requests.pop(ticket, ("", None))
        headers = server.headers.pop(ticket, {})
        if body is None:
            return None
        if shows_path or path not in DIALECTS[provider].paths:
            body["(path)"] = path
        if shown := shown_headers(headers, options.get("client", {})):
            body["(headers)"] = shown
        if server.was_waited_for(ticket):
            body["(waited)"] = True
        return body

    try:
        outcome = msgspec.json.decode(reply.outcome)
        for _, record in agent_steps(outcome):
            record["requests"] = [body for body in map(heard, record.get("requests", ())) if body is not None]
            for count in (one for one in record.get("tokenCounts", ()) if "request" in one):
                if (body := heard(count.pop("request"))) is not None:
                    count["request"] = body
    except (msgspec.DecodeError, RecursionError, AttributeError, KeyError, TypeError):
        return reply  # the judge says what is wrong with it
    model = {"modelId": options["modelId"]} if isinstance(options.get("modelId"), str) else {}
    return replace(reply, outcome=msgspec.Raw(msgspec.json.encode({**outcome, "provider": provider, **model})))
