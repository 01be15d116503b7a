"""Anthropic's Messages API."""

from typing import Any

from py_runner.providers.given import key_arguments
from py_runner.providers.line import LIMITS, Line, client_args, observed, provider_class


def anthropic(line: Line) -> Any:
    import anthropic  # type: ignore[import-not-found, unused-ignore]

    settings = line.options(model_id="claude-sonnet-4-5", **LIMITS)
    given = line.client.get("given", ["key", "address"])
    if "client" in given:
        settings["client"] = anthropic.AsyncAnthropic(**client_args(anthropic, line))
    if "address" in given:
        arguments = client_args(anthropic, line)
        del arguments["api_key"]
        settings["client_args"] = arguments | key_arguments(line, given, "ANTHROPIC_API_KEY")
    return observed(provider_class("anthropic", "AnthropicModel"))(**settings)
