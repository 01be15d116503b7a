"""What a scenario can see of a request's headers: nothing that depends on the machine, the time or a version."""

import re
from collections.abc import Mapping

from parity.model.outcome import Json


def shown_headers(headers: Mapping[str, str], client: Json) -> Json:
    """`headers` has its names in lower case. A header that was not sent is null."""
    own = client.get("headers", {}).get("user-agent", "").split()
    return {name: _shown(name, headers[name], own) if name in headers else None for name in client["shows"]}


def _shown(name: str, value: str, own: list[str]) -> object:
    if name == "user-agent":
        products = (word.partition("/")[0] for word in value.split())
        return [product for product in products if "strands" in product or product in own]
    if signed := re.match(r"AWS4-HMAC-SHA256 Credential=\w+/\d+/([\w-]+)/", value):
        return f"signed for {signed[1]}"
    return value
