"""Anthropic's Messages API."""

from typing import Any

from py_runner.providers.line import LIMITS, Line, client_args, observed


def anthropic(line: Line) -> Any:
    import anthropic  # type: ignore[import-not-found, unused-ignore]
    from strands.models.anthropic import AnthropicModel

    settings = line.options(model_id="claude-sonnet-4-5", **LIMITS)
    return observed(AnthropicModel)(client_args=client_args(anthropic, line), **settings)
