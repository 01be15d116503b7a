"""What a build needs for `store`, and its errors without the random names of temporary files."""

from collections.abc import Iterator

from parity.model.fixture import Fixture
from parity.model.outcome import Json
from parity.model.sdks import SDKS, Sdk
from parity.strands.varying import masked

_TEMPORARY = r"(?<=__strands_tmp_)[0-9a-f-]{32,36}"


def needs(settings: Json) -> Iterator[str]:
    if settings.get("storage") in ("namespaced", "slow"):
        yield "storage"
    if settings.get("repository"):
        yield "typescript:SessionRepository"
    if settings.get("storage") in ("agent", "shared", "none"):
        yield from (f"{sdk}:Agent(storage)" for sdk in SDKS)


def neutral(outcome: Json, _sdk: Sdk, fixture: Fixture) -> Json:
    return masked(outcome, fixture, {"<random>": _TEMPORARY})
