"""What a build needs for `store`."""

from collections.abc import Iterator

from parity.model.outcome import Json
from parity.model.sdks import SDKS


def needs(settings: Json) -> Iterator[str]:
    if settings.get("storage") in ("namespaced", "slow"):
        yield "storage"
    if settings.get("storage") in ("agent", "none"):
        yield from (f"{sdk}:Agent(storage)" for sdk in SDKS)
