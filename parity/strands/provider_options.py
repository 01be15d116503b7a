"""The providers' options that TypeScript has as one, and Python inside `params` or as several."""

import re
from collections.abc import Iterator
from typing import Any

from parity.model.outcome import Json

# The other SDK does the same by way of another option, so these are played on one alone.
OF_ONE_SDK = {"cacheTools", "cachePrompt", "requestTimeout"}
_SAMPLING = {"temperature": "temperature", "topP": "top_p"}
_IN_PARAMS = {
    "anthropic": {**_SAMPLING, "stopSequences": "stop_sequences"},
    "gemini": {**_SAMPLING, "maxTokens": "max_output_tokens"},
    "openai-responses": {**_SAMPLING, "maxTokens": "max_output_tokens"},
    "openai": {
        **_SAMPLING,
        "maxTokens": "max_completion_tokens",
        "frequencyPenalty": "frequency_penalty",
        "presencePenalty": "presence_penalty",
    },
}
_GUARDRAIL = {
    "guardrailIdentifier": "guardrail_id",
    "guardrailVersion": "guardrail_version",
    "trace": "guardrail_trace",
    "streamProcessingMode": "guardrail_stream_processing_mode",
    "guardLatestUserMessage": "guardrail_latest_message",
    "redaction.input": "guardrail_redact_input",
    "redaction.inputMessage": "guardrail_redact_input_message",
    "redaction.output": "guardrail_redact_output",
    "redaction.outputMessage": "guardrail_redact_output_message",
}


def python_holder(provider: str, key: str) -> str | None:
    """For such an option, one that Python's class must have to take it."""
    if (provider, key) == ("bedrock", "guardrailConfig"):
        return "guardrail_id"
    return "params" if key in _IN_PARAMS.get(provider, ()) else None


def add_python_options(options: Json, provider: str, key: str, value: Any) -> None:
    """`key` is such an option, or `params` itself. What is misspelt or misshapen is passed on, for Python to refuse."""
    if key == "guardrailConfig":
        options |= {_GUARDRAIL.get(name, name): item for name, item in _flat(value, key).items()}
    elif key != "params":
        options["params"] = {**(options.get("params") or {}), _IN_PARAMS[provider][key]: value}
    else:
        options["params"] = {**value, **options.get("params", {})} if isinstance(value, dict) else value


def _flat(value: Any, key: str) -> Json:
    if not isinstance(value, dict):
        return {key: value}
    flat = dict(value)
    if isinstance(flat.get("redaction"), dict):
        flat |= {f"redaction.{name}": item for name, item in flat.pop("redaction").items()}
    return flat


def model_info_needs(options: Json) -> Iterator[str]:
    """Of options as Python gets them. Its records of a model gain fields from release to release."""
    info = options.get("model_info")
    for section, fields in info.items() if isinstance(info, dict) else ():
        for field in fields if isinstance(fields, dict) else [str(fields)]:
            name = re.sub("[A-Z]", r"_\g<0>", field).lower()
            yield f"python:Model{section.title()}.{name}"
