"""OpenAI's chat and Responses APIs."""

import inspect
from typing import Any

from py_runner.providers.line import WINDOW, Line, client_args, observed


def chat(line: Line) -> Any:
    from strands.models.openai import OpenAIModel

    return _with_openai_client(OpenAIModel, line)


def responses(line: Line) -> Any:
    from strands.models.openai_responses import OpenAIResponsesModel

    return _with_openai_client(OpenAIResponsesModel, line)


def _with_openai_client(provider_class: Any, line: Line) -> Any:
    import openai  # type: ignore[import-not-found, unused-ignore]

    settings = line.options(model_id="gpt-4o", **WINDOW)
    arguments = client_args(openai, line)
    if "ownHttp" in line.client:
        return observed(provider_class)(client_args=arguments, **settings)
    if "client" in inspect.signature(provider_class).parameters:
        return observed(provider_class)(client=openai.AsyncOpenAI(**arguments), **settings)
    # Older releases take no client. They make an HTTP client for each call, so each call gets one that labels.
    line.before_call = lambda: arguments.update(client_args(openai, line))
    return observed(provider_class)(client_args=arguments, **settings)
