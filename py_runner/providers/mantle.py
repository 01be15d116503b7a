"""OpenAI's classes on Amazon Bedrock. They work out an address of AWS, so their HTTP client delivers to the server."""

from types import SimpleNamespace
from typing import Any

from py_runner.providers.given import change_environment
from py_runner.providers.line import Line
from py_runner.values import Json, snake_keys


def mantle_config(mantle: Json) -> Json:
    import boto3  # type: ignore[import-untyped]
    from botocore.credentials import Credentials  # type: ignore[import-untyped]

    config = snake_keys(mantle, "endpoint")
    if "credentials" in mantle:
        credentials = Credentials("parity", "parity") if mantle["credentials"] else None
        config["credentials_provider"] = SimpleNamespace(load=lambda: credentials)
    change_environment("AWS_REGION", None)
    match mantle.get("regionFrom"):
        case "AWS_REGION" | "AWS_DEFAULT_REGION" as variable:
            change_environment(variable, mantle["region"])
        case "session":
            config["boto_session"] = boto3.Session(region_name=mantle["region"])
        case _:
            config |= snake_keys(mantle, "region")
    return config


def deliver_to_server(http_client: Any, line: Line) -> None:
    """The address that the class chose becomes the path, which the server records."""

    async def readdress(request: Any) -> None:
        request.url = type(request.url)(f"{line.url}/{request.url.host}{request.url.raw_path.decode()}")

    http_client.event_hooks["request"].append(readdress)
