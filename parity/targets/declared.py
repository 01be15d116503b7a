"""The ranges that a build declares for its optional packages, and whether listed versions lie in them."""

import json
import re
from collections.abc import Mapping
from email import message_from_bytes
from functools import cache
from pathlib import Path

from packaging.markers import Marker
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from parity.model.target import Target
from parity.targets.launchers import package_dir


def python_requirements(target: Target, extra: str) -> list[Requirement]:
    """What installing the build with this extra asks for, its plain dependencies included."""
    declared = _requirements_in(package_dir(target).parent)
    return [one for one, marker in declared if not marker or marker.evaluate({"extra": extra})]


@cache
def _requirements_in(site: Path) -> list[tuple[Requirement, Marker | None]]:
    metadata = next(site.glob("strands_agents-*.dist-info/METADATA"))
    declared = []
    for one in map(Requirement, message_from_bytes(metadata.read_bytes()).get_all("Requires-Dist", [])):
        declared.append((one, one.marker))
        one.name, one.marker = canonicalize_name(one.name), None
    return [(one, marker) for one, marker in declared if one.name != "strands-agents"]


def is_met(requirement: Requirement, versions: Mapping[str, str]) -> bool:
    version = versions.get(requirement.name)
    return version is not None and requirement.specifier.contains(version, prereleases=True)


def npm_ranges(target: Target) -> dict[str, str]:
    manifest = json.loads((package_dir(target) / "package.json").read_bytes())
    return {**manifest.get("peerDependencies", {}), **manifest.get("optionalDependencies", {})}


def is_plainly_within(version: str, allowed: str) -> bool:
    """Knows only `^1.2.3`. Any other form is left to npm."""
    if not (re.fullmatch(r"\d+\.\d+\.\d+", version) and re.fullmatch(r"\^\d+\.\d+\.\d+", allowed)):
        return False
    have, least = ([*map(int, one.split("."))] for one in (version, allowed[1:]))
    fixed = next((place for place, number in enumerate(least) if number), 2) + 1
    return have >= least and have[:fixed] == least[:fixed]
