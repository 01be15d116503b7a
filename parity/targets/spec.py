"""What `--python` and `--typescript` can name."""

import re

from parity.sdks import Sdk

PACKAGES: dict[Sdk, str] = {"python": "strands-agents", "typescript": "@strands-agents/sdk"}

_VERSION = re.compile(r"v?([0-9]+(?:\.[0-9]+){0,2})([-.]?(?:a|b|rc|alpha|beta|dev|post)[-.0-9a-z]{0,30})?")


def exact_version(spec: str) -> str | None:
    """The release that `spec` names, if it names one: `v1.20` is 1.20.0."""
    if not (match := _VERSION.fullmatch(spec)):
        return None
    return ".".join([*match[1].split("."), "0", "0"][:3]) + (match[2] or "")
