"""What a scenario can see of a request's headers: nothing that depends on the machine, the time or a version."""

import re
from base64 import b64decode
from collections.abc import Mapping
from contextlib import suppress
from urllib.parse import unquote

from parity.model.outcome import Json

# What HTTP, the client libraries and the runners put on every request, whatever the SDK asks of them.
_ROUTINE = re.compile(
    r"accept(-encoding|-language)?|connection|content-(length|type)|host|sec-fetch-mode|user-agent|anthropic-version"
    r"|amz-sdk-.*|x-amz-(content-sha256|date|user-agent)|x-goog-api-client|x-stainless-.*|x-parity-ticket"
    r"|traceparent|tracestate"
)
# As each is when an SDK passes on what the runners give it.
_AS_GIVEN = {"authorization": ("Bearer parity", "signed for us-east-1"), "x-goog-api-key": ("parity",)}
_SCOPE = re.compile(r"Credential=([\w-]+)/\d+/([\w-]+)/")
_BEDROCK_KEY = "Bearer bedrock-api-key-"


def is_routine(name: str) -> bool:
    return name in (*_AS_GIVEN, "x-api-key") or bool(_ROUTINE.fullmatch(name))


def unusual_headers(headers: Mapping[str, str]) -> Json:
    """Those that are not routine, and credentials other than the given ones. Names are in lower case."""
    shown = {name: _shown(name, headers[name], []) for name in sorted(headers) if not _ROUTINE.fullmatch(name)}
    return {name: value for name, value in shown.items() if value not in _AS_GIVEN.get(name, ())}


def shown_headers(headers: Mapping[str, str], client: Json) -> Json:
    """Of a request to a provider: the unusual ones, and those that the fixture asks for, null if not sent."""
    if "anthropic-version" in headers and "x-api-key" in headers and "authorization" not in headers:
        headers = dict(headers)  # Anthropic's library for Node puts the key here, and that for Python there
        headers["authorization"] = f"Bearer {headers.pop('x-api-key')}"
    names = [*client.get("shows", ()), *["authorization"] * headers.keys().isdisjoint(_AS_GIVEN)]
    own = client.get("headers", {}).get("user-agent", "").split()
    asked_for = {name: _shown(name, headers[name], own) if name in headers else None for name in names}
    return asked_for | unusual_headers(headers)


def _shown(name: str, value: str, own: list[str]) -> object:
    if name == "user-agent":
        products = (word.partition("/")[0] for word in value.split())
        return [product for product in products if "strands" in product or product in own]
    if value.startswith("AWS4-HMAC-SHA256 ") and (scope := _SCOPE.search(value)):
        return _signed(*scope.groups())
    if value.startswith(_BEDROCK_KEY):  # a presigned address, in Base64
        with suppress(ValueError):
            if scope := _SCOPE.search(unquote(b64decode(value.removeprefix(_BEDROCK_KEY)).decode())):
                return f"a Bedrock key {_signed(*scope.groups())}"
    return value


def _signed(key: str, region: str) -> str:
    return f"signed for {region}" + ("" if key == "parity" else f" with the key '{key}'")
