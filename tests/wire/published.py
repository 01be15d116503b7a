"""Whether a request fits its provider's published types, as the installed client libraries have them."""

import json
from collections.abc import Iterator
from functools import cache

import botocore.session
from anthropic.types.beta import message_create_params as beta
from anthropic.types.message_create_params import MessageCreateParamsBase
from botocore.validate import ParamValidator
from google.genai import types as genai
from openai.types.chat.completion_create_params import CompletionCreateParamsBase
from openai.types.responses.response_create_params import ResponseCreateParamsBase
from pydantic import BaseModel, TypeAdapter, ValidationError

from parity.wire.providers import violations


def agrees(provider, request):
    """The server may refuse more than the types do, but only under a rule that has a source of its own."""
    broken = {rule for rule, _, _ in violations(provider, request)}
    return broken != {f"{provider}/shape"} if fits(provider, request) else bool(broken)


def fits(provider, request):
    if request.get("(headers)", {}).get("anthropic-beta"):
        provider = "anthropic-beta"
    request = {key: value for key, value in request.items() if not key.startswith("(")}  # not of the body
    if provider == "bedrock":
        request = {"modelId": "m", **request}
        shape = _converse_stream()
        return not ParamValidator().validate(request, shape).has_errors() and _in_enums(shape, request)
    try:
        if provider == "gemini":
            _GeminiRequest.model_validate_json(json.dumps(request))
        else:
            _drain(_adapter(provider).validate_python(_with_assumed(request), strict=True))
    except (ValidationError, AttributeError):  # Google's enums raise the second for what is not text
        return False
    return True


class _GeminiRequest(BaseModel, extra="forbid"):
    """The package has a type for each part of the body, but none for the whole."""

    contents: list[genai.Content]
    systemInstruction: genai.Content | None = None
    tools: list[genai.Tool] | None = None
    toolConfig: genai.ToolConfig | None = None
    generationConfig: genai.GenerationConfig | None = None


def _with_assumed(value):
    """The Responses API's types require two keys that neither SDK always sends, and that have defaults."""
    if isinstance(value, list):
        return [_with_assumed(item) for item in value]
    if not isinstance(value, dict):
        return value
    assumed = {"strict": None} if value.get("type") == "function" and "parameters" in value else {}
    assumed |= {"detail": "auto"} if value.get("type") == "input_image" else {}
    return assumed | {key: _with_assumed(item) for key, item in value.items()}


@cache
def _converse_stream():
    return botocore.session.Session().get_service_model("bedrock-runtime").operation_model("ConverseStream").input_shape


def _in_enums(shape, value):
    """botocore leaves these to the service."""
    if shape.type_name == "structure" and not shape.is_document_type:
        return all(_in_enums(shape.members[key], item) for key, item in value.items())
    if shape.type_name == "list":
        return all(_in_enums(shape.member, item) for item in value)
    return not getattr(shape, "enum", None) or value in shape.enum


@cache
def _adapter(provider):
    types = {
        "openai": CompletionCreateParamsBase,
        "openai-responses": ResponseCreateParamsBase,
        "anthropic": MessageCreateParamsBase,
        "anthropic-beta": beta.MessageCreateParamsBase,
    }
    return TypeAdapter(types[provider])


def _drain(value):
    """pydantic checks the items of an Iterable only as they are read."""
    if isinstance(value, dict | list | Iterator):
        for item in value.values() if isinstance(value, dict) else value:
            _drain(item)
