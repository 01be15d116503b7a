"""Amazon Bedrock's Converse API."""

import os
import time
from functools import cache
from types import SimpleNamespace
from typing import Any

from py_runner.providers.given import change_environment
from py_runner.providers.line import LIMITS, Line, observed
from py_runner.values import Json


def bedrock(line: Line) -> Any:
    from botocore.config import Config  # type: ignore[import-untyped]
    from strands.models.bedrock import BedrockModel

    def label(request: Any, **_: Any) -> None:
        request.headers.update(line.headers(str(request.url)))

    # Releases before 1.7 take no endpoint_url, and botocore reads this in all of them.
    os.environ["AWS_ENDPOINT_URL"] = line.url
    config: Json = {} if "retries" in line.client else {"retries": {"total_max_attempts": 1}}
    if "headers" in line.client:
        config["user_agent_extra"] = line.client["headers"]["user-agent"]
    settings = line.options(model_id="us.anthropic.claude-sonnet-4-5-20250929-v1:0", **LIMITS)
    if "key" in line.client.get("given", ()):
        settings["api_key"] = "parity"
    settings["boto_session"] = _boto_session()
    if "region" in line.client.get("omit", ()):
        del settings["boto_session"]
        change_environment("AWS_REGION", None)
    model = observed(BedrockModel)(boto_client_config=Config(**config) if config else None, **settings)
    model.client.meta.events.register("before-send", label)
    return model


@cache
def _boto_session() -> Any:
    """Shared for the service model that it has loaded. Each model has a client of its own."""
    import boto3  # type: ignore[import-untyped]
    import botocore.endpoint  # type: ignore[import-untyped]

    # botocore has no setting for its back-off, which is at zero here like every other.
    botocore.endpoint.time = SimpleNamespace(**{**vars(time), "sleep": lambda _seconds: None})
    return boto3.Session(aws_access_key_id="parity", aws_secret_access_key="parity", region_name="us-east-1")
