"""What a scenario can see of a request's headers: nothing that depends on the machine, the time or a version."""

import re
from collections.abc import Mapping

from parity.model.outcome import Json

# What HTTP, the client libraries and the runners put on every request, whatever the SDK asks of them.
_ROUTINE = re.compile(
    r"accept(-encoding|-language)?|connection|content-(length|type)|host|sec-fetch-mode|user-agent"
    r"|authorization|x-api-key|x-goog-api-key|anthropic-version"
    r"|amz-sdk-.*|x-amz-(content-sha256|date|user-agent)|x-goog-api-client|x-stainless-.*|x-parity-ticket"
    r"|traceparent|tracestate"
)


def shown_headers(headers: Mapping[str, str], client: Json) -> Json:
    """Those that the fixture asks for, null if not sent, and any that is not routine. Names are in lower case."""
    names = [*client.get("shows", ()), *sorted(name for name in headers if not _ROUTINE.fullmatch(name))]
    own = client.get("headers", {}).get("user-agent", "").split()
    return {name: _shown(name, headers[name], own) if name in headers else None for name in names}


def _shown(name: str, value: str, own: list[str]) -> object:
    if name == "user-agent":
        products = (word.partition("/")[0] for word in value.split())
        return [product for product in products if "strands" in product or product in own]
    if signed := re.match(r"AWS4-HMAC-SHA256 Credential=\w+/\d+/([\w-]+)/", value):
        return f"signed for {signed[1]}"
    return value
