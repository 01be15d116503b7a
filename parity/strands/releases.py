"""What a release is too old to be compared on."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace
from packaging.version import Version

from parity.judge.versions import release_of
from parity.model.result import TargetInfo
from parity.model.sdks import Sdk

# The first release with an event or channel. Below it both sides leave it out; from it on, its absence is a difference.
FIRST_RELEASE: dict[Sdk, dict[str, str]] = {
    "python": {"pending": "1.13.0", "beforeTools": "1.51.0", "afterTools": "1.51.0"},
    "typescript": {"pending": "1.1.0"},
}
_PROBED_AS = {"pending": "interrupt"}


def left_out(targets: Mapping[Sdk, TargetInfo]) -> list[str]:
    return sorted(
        {
            name
            for sdk, target in targets.items()
            for name, first in FIRST_RELEASE[sdk].items()
            if release_of(target) < Version(first)
        }
    )


def no_older_than_it_is(sdk: Sdk, target: TargetInfo, capabilities: Collection[str]) -> TargetInfo:
    """A fork's tags may be stale, and what its runner has found must not be left out for that."""
    shown = [Version(first) for name, first in FIRST_RELEASE[sdk].items() if _PROBED_AS.get(name, name) in capabilities]
    return replace(target, counts_as=str(max(shown))) if shown and max(shown) > release_of(target) else target
