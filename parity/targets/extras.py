"""Optional packages, installed when a scenario first needs them. One folder serves every build that allows it."""

import json
import sys
from functools import cache
from pathlib import Path

import yaml

from parity.common import bundled
from parity.model.result import TargetInfo
from parity.model.sdks import SDK_NAMES, Sdk
from parity.model.target import Target
from parity.targets import store
from parity.targets.launchers import runtime_identity
from parity.targets.lock import Listed

Ranges = tuple[tuple[str, str], ...]  # a package, and what the build asks of it
_IN_PLACE_OF = {"mcp-1": "mcp"}
_asked: dict[tuple[Path | None, str], Ranges] = {}


@cache
def _listed() -> dict[str, dict[str, dict[str, str]]]:
    listed: dict[str, dict[str, dict[str, str]]] = yaml.load(bundled.EXTRAS.read_bytes(), yaml.CBaseLoader)
    return listed


def extra_folder(sdk: Sdk, name: str, target: Target | None = None) -> Path | None:
    """None where the SDK needs nothing more for it."""
    if not _listed()[name].get(sdk):
        return None
    return _folder(sdk, name, _asked_instead(target, name) if target and target.folder else ())


def ruled_out(target: Target, name: str) -> list[str]:
    """Where the extra takes the place of one of the build's dependencies: that version, if no user could have it."""
    if not (target.folder and target.sdk == "python" and name in _IN_PLACE_OF):
        return []
    from parity.targets import declared

    package, versions = _IN_PLACE_OF[name], _listed()[name]["python"]
    asked = (one for one in declared.python_requirements(target, name) if one.name == package)
    return [] if all(declared.is_met(one, versions) for one in asked) else [f"{package} {versions[package]}"]


def _asked_instead(target: Target, name: str) -> Ranges:
    """The build's own ranges, unless the listed versions are within them."""
    if (key := (target.folder, name)) not in _asked:
        from parity.targets import declared

        versions, own = _listed()[name][target.sdk], target.info.dependencies
        if target.sdk == "python":
            wanted = [one for one in declared.python_requirements(target, name) if one.name not in own]
            ranges = [(one.name, str(one)) for one in wanted]
            fits = all(declared.is_met(one, versions) for one in wanted)
        else:
            ranges = [one for one in declared.npm_ranges(target).items() if one[0] in versions.keys() - own.keys()]
            fits = all(declared.is_plainly_within(versions[package], allowed) for package, allowed in ranges)
        _asked[key] = () if fits else tuple(sorted(ranges))
    return _asked[key]


@cache
def _folder(sdk: Sdk, name: str, ranges: Ranges) -> Path:
    versions = _listed()[name][sdk]
    key = versions | ({"within": str(ranges)} if ranges else {})
    folder = store.folder_for("part", f"{name}-{sdk}", runtime_identity(sdk), key)
    store.ensure(folder, lambda draft: _install(sdk, name, versions, ranges, draft), lambda: None)
    return folder


def _install(sdk: Sdk, name: str, versions: dict[str, str], ranges: Ranges, folder: Path) -> store.Build:
    """Given `ranges`, each installer keeps of `versions` what they allow."""
    from parity.targets import node_env, progress, python_env
    from parity.targets.job import Job

    what = f"{SDK_NAMES[sdk]} packages for {name}" + (" in the build's own ranges" if ranges else "")
    problem = f"The {what} could not be installed."
    with progress.step(f"Installing the {what}", f"Installed the {what}"):
        if sdk == "python":
            (folder / "listed.txt").write_text("".join(f"{package}=={at}\n" for package, at in versions.items()))
            python = ["--python", sys.executable]
            if ranges:
                arguments = ["pip", "compile", "-", "--output-file=listed.txt", *python]
                python_env.uv(arguments, folder, Job(), problem=problem, stdin="\n".join(one for _, one in ranges))
            arguments = ["pip", "install", "--no-deps", *python, "--target", str(folder), "--requirement=listed.txt"]
            python_env.uv(arguments, folder, Job(), problem=problem)
            manifests = folder.glob("*.dist-info/METADATA")
        else:
            outermost = {path: version for path, version in versions.items() if path.count("/") == path.startswith("@")}
            wanted = outermost | dict(ranges)
            (folder / "package.json").write_text(json.dumps({"private": True, "dependencies": wanted}))
            node_env.write_lock_file(folder, Listed(versions))
            # Peers, such as zod, must be the build's own.
            node_env.npm(["install", "--legacy-peer-deps", "--no-bin-links"], Job(), cwd=folder, problem=problem)
            manifests = folder.glob("node_modules/*/package.json")
    sizes = {str(path.relative_to(folder)): path.stat().st_size for path in manifests}
    return store.Build(sdk, TargetInfo(name), ".", sizes)
