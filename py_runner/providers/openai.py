"""OpenAI's chat and Responses APIs."""

import inspect
from typing import Any

from py_runner.providers.given import key_arguments
from py_runner.providers.line import WINDOW, Line, client_args, observed, provider_class
from py_runner.providers.mantle import deliver_to_server, mantle_config
from py_runner.values import Json


def chat(line: Line) -> Any:
    return _with_openai_client(provider_class("openai", "OpenAIModel"), line)


def responses(line: Line) -> Any:
    return _with_openai_client(provider_class("openai_responses", "OpenAIResponsesModel"), line)


def _with_openai_client(model_class: Any, line: Line) -> Any:
    import openai  # type: ignore[import-not-found, unused-ignore]

    settings = line.options(model_id="gpt-4o", **WINDOW)
    given = line.client.get("given", _usually_given(model_class, line))
    if "mantle" in line.client:
        settings["bedrock_mantle_config"] = mantle_config(line.client["mantle"])
    if "client" in given:
        settings["client"] = openai.AsyncOpenAI(**client_args(openai, line))
    if given != ["client"]:
        arguments = settings["client_args"] = _arguments(openai, line, given)
        if "ownHttp" not in line.client:
            # The class closes its HTTP client after each call, so each call gets a new one that labels.
            line.before_call = lambda: arguments.update(_arguments(openai, line, given))
    return observed(model_class)(**settings)


def _usually_given(model_class: Any, line: Line) -> list[str]:
    if "mantle" in line.client:
        return []
    takes_client = "client" in inspect.signature(model_class).parameters
    return ["client"] if takes_client and "ownHttp" not in line.client else ["key", "address"]


def _arguments(openai: Any, line: Line, given: list[str]) -> Json:
    arguments = client_args(openai, line)
    del arguments["api_key"]
    if "address" not in given:
        del arguments["base_url"]
    if "mantle" in line.client:
        deliver_to_server(arguments["http_client"], line)
    return arguments | key_arguments(line, given, "OPENAI_API_KEY")
