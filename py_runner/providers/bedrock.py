"""Amazon Bedrock's Converse API."""

import os
import time
from functools import cache
from types import SimpleNamespace
from typing import Any

from py_runner.providers.line import LIMITS, Line, observed


def bedrock(line: Line) -> Any:
    from botocore.config import Config  # type: ignore[import-untyped]
    from strands.models.bedrock import BedrockModel

    def label(request: Any, **_: Any) -> None:
        request.headers.update(line.headers(str(request.url)))

    # Releases before 1.7 take no endpoint_url, and botocore reads this in all of them.
    os.environ["AWS_ENDPOINT_URL"] = line.url
    model = observed(BedrockModel)(
        boto_session=_boto_session(),
        boto_client_config=Config(retries=None if "retries" in line.client else {"total_max_attempts": 1}, proxies={}),
        **line.options(model_id="us.anthropic.claude-sonnet-4-5-20250929-v1:0", **LIMITS),
    )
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
