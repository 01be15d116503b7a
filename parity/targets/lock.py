"""The file beside a matrix that lists the versions of its pinned releases' dependencies."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import yaml

from parity.common import bundled
from parity.common.errors import InputError, ParityError
from parity.common.files import read_limited, write_atomically
from parity.model.dependencies import DependencyChange, dependency_changes
from parity.model.result import TargetInfo
from parity.model.sdks import SDKS, Sdk
from parity.targets.spec import PACKAGES, exact_version

# An npm package that is installed within another is named PARENT/NAME.
NPM_NAME = r"(?:@[\w.~-]+/)?\w[\w.~-]*"
_NAMES: dict[Sdk, str] = {"python": r"\w[\w.-]*", "typescript": rf"{NPM_NAME}(?:/{NPM_NAME})*"}
_VERSION = r"[0-9][\w.+!-]*"
_HEADER = "# The dependencies that each release is installed with. `parity accept` and `parity upgrade` write this.\n"
_SHAPE = "Under python or typescript put a release, and under that a line for each dependency, such as `zod: 4.1.12`."

_Releases = dict[Sdk, dict[str, dict[str, str]]]


@dataclass(frozen=True)
class Listed:
    """The dependencies of one release, if any file lists them."""

    versions: dict[str, str] = field(default_factory=dict)
    file: Path | None = None

    def mend_or(self, other: str) -> str:
        if not self.file:
            return other
        where = "a copy of that file beside your matrix" if self.file == bundled.LOCK else "that file"
        return f"If a listed version cannot be had, add it to your index, or list another in {where}.\n  {other}"

    def problem(self, label: str) -> str:
        return f"{label} could not be installed{f' with the dependencies in {self.file}' if self.file else ''}."

    def check(self, label: str, installed: Mapping[str, str]) -> None:
        """npm replaces a version that is out of range without a word, and a user's settings can make uv do so."""
        others = [(name, now, self._wanted(name)) for name, now in installed.items()]
        lines = [f"{name} {now} was installed in place of {was}" for name, now, was in others if was not in (None, now)]
        if lines:
            mend = "List versions that the release allows, and set no override for the installer."
            raise ParityError("\n    ".join([self.problem(label), *lines]), mend)

    def _wanted(self, name: str) -> str | None:
        """npm may also put a second copy within a listed package that does not take the listed version."""
        *parents, own = re.findall(NPM_NAME, name)
        within_listed = "/".join(parents) in (*self.versions, PACKAGES["typescript"])
        return self.versions.get(name) or (self.versions.get(own) if within_listed else None)


class Lock:
    """A suite's own file has the say on the releases that it lists, and the bundled one on all others."""

    def __init__(self, matrix: Path | None = None) -> None:
        self.path = matrix.with_suffix(".lock") if matrix else bundled.LOCK

    def listed(self, sdk: Sdk, spec: str) -> Listed:
        release = exact_version(spec.strip())
        for path, releases in self._files.items():
            if release and release in releases.get(sdk, {}):
                return Listed(releases[sdk][release], path)
        return Listed()

    def recorded_instead(self, sdk: Sdk, pinned: str) -> list[str]:
        """The releases that the suite's own file lists, if the pinned one is not among them: it was moved by hand."""
        releases, release = self._files.get(self.path, {}).get(sdk, {}), exact_version(pinned.strip())
        return [] if release is None or release in releases else list(releases)

    def drift(self, builds: Mapping[Sdk, TargetInfo], pinned: Mapping[Sdk, str]) -> dict[Sdk, list[DependencyChange]]:
        """For each build that is not the pinned release, its dependencies that differ from that release's."""
        return {
            sdk: changes
            for sdk, build in builds.items()
            if build.spec != exact_version(pinned[sdk].strip())
            and (changes := dependency_changes(self.listed(sdk, pinned[sdk]).versions, build.dependencies))
        }

    def updated(self, builds: Mapping[Sdk, TargetInfo], pinned: Mapping[Sdk, str]) -> str | None:
        """The file's text with those of `builds` that are releases, or None if there is nothing to change.

        Once a pin has moved to a release that is not listed, the others go.
        """
        old = self._files.get(self.path, {})
        new: _Releases = {}
        for sdk in SDKS:
            releases = {} if self.recorded_instead(sdk, pinned[sdk]) else dict(old.get(sdk, {}))
            if (build := builds.get(sdk)) and build.dependencies and (release := exact_version(build.spec)):
                # What this platform does not need stays listed for those that do.
                releases[release] = self.listed(sdk, release).versions | build.dependencies
            if releases:
                new[sdk] = releases
        return None if new == old else _HEADER + yaml.safe_dump(new)

    @property
    def was_added_to(self) -> bool:
        """Whether it has a comment or a second release, which writing it anew could lose."""
        own = self._files.get(self.path, {})
        commented = own and b"#" in self.path.read_bytes().replace(_HEADER.strip().encode(), b"")
        return bool(commented) or any(len(releases) > 1 for releases in own.values())

    def write(self, builds: Mapping[Sdk, TargetInfo], pinned: Mapping[Sdk, str]) -> bool:
        """Writes `updated`, and says whether the file changed."""
        if text := self.updated(builds, pinned):
            write_atomically(self.path.resolve(), text)
            del self._files
        return text is not None

    @cached_property
    def _files(self) -> dict[Path, _Releases]:
        return {path: _read(path) for path in dict.fromkeys([self.path, bundled.LOCK]) if path.exists()}


def _read(path: Path) -> _Releases:
    def fault(node: Any, problem: str, mend: str = _SHAPE) -> InputError:
        return InputError(path, f"line {node.start_mark.line + 1}", problem, mend)

    def text(node: Any, pattern: str, kind: str) -> str:
        if not (isinstance(node, yaml.ScalarNode) and re.fullmatch(pattern, node.value, re.ASCII)):
            raise fault(node, f"does not give {kind}")
        return str(node.value)

    def entries(node: Any, pattern: str, kind: str) -> dict[Any, Any]:
        if node is None or node.value == "":
            return {}
        if not isinstance(node, yaml.MappingNode):
            raise fault(node, f"does not give {kind} and a colon")
        found = {}
        for key, value in node.value:
            if (name := text(key, pattern, kind)) in found:
                raise fault(key, f"'{name}' is a duplicate", "Keep one of the two.")
            found[name] = value
        return found

    try:
        root = yaml.compose(read_limited(path, 1), Loader=yaml.CBaseLoader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        mend = "Save it as UTF-8, indent with spaces, and put quotes around a name that starts with @."
        raise InputError(path, f"line {mark.line + 1}" if mark else "", "is not valid YAML", mend) from None
    return {
        sdk: {
            exact_version(release) or release: {
                name.lower().replace("_", "-") if sdk == "python" else name: text(version, _VERSION, "an exact version")
                for name, version in entries(dependencies, _NAMES[sdk], "a package's name").items()
            }
            for release, dependencies in entries(releases, f"v?{_VERSION}", "a release").items()
        }
        for sdk, releases in entries(root, "|".join(SDKS), "an SDK").items()
    }
