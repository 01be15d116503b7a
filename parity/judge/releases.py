"""Which gaps hold for a pair of builds, and what a release is too old to be compared on."""

from collections.abc import Mapping

from packaging.specifiers import SpecifierSet
from packaging.version import InvalidVersion, Version

from parity.errors import ParityError
from parity.result import TargetInfo
from parity.sdks import Sdk
from parity.suite.matrix import Gap

# The first release with an event or channel. Below it both sides leave it out; from it on, its absence is a difference.
FIRST_RELEASE: dict[Sdk, dict[str, str]] = {
    "python": {"pending": "1.13.0", "beforeTools": "1.51.0", "afterTools": "1.51.0"},
    "typescript": {"pending": "1.1.0"},
}


def release_of(target: TargetInfo) -> Version:
    try:
        return Version(target.counts_as or target.version)
    except InvalidVersion:
        mend = "Say which release it follows with --python-counts-as or --typescript-counts-as."
        raise ParityError(f"'{target.counts_as or target.version}' is not a version.", mend) from None


def holds(gap: Gap, targets: Mapping[Sdk, TargetInfo]) -> bool:
    if any(reference in targets[sdk].fixes for sdk, reference in gap.fixed_by.items()):
        return False
    return all(
        SpecifierSet(versions).contains(release_of(targets[sdk]), prereleases=True)
        for sdk, versions in gap.versions.items()
    )


def left_out(targets: Mapping[Sdk, TargetInfo]) -> list[str]:
    return sorted(
        {
            name
            for sdk, target in targets.items()
            for name, first in FIRST_RELEASE[sdk].items()
            if release_of(target) < Version(first)
        }
    )
