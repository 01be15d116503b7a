"""Where an SDK lies in the monorepo, and in the two repositories that came before it."""

import json
import re
import tomllib
from contextlib import suppress
from pathlib import Path
from posixpath import dirname, join

from parity.common.errors import ParityError
from parity.model.sdks import SDK_NAMES, Sdk
from parity.targets.job import ProgramError
from parity.targets.repository import Repository
from parity.targets.spec import PACKAGES, Checkout, exact_version, locate

SHARED = "shared"  # both builds copy files from it
_FOLDERS: dict[Sdk, tuple[str, ...]] = {"python": ("strands-py", ""), "typescript": ("strands-ts", "")}
_MANIFESTS: dict[Sdk, str] = {"python": "pyproject.toml", "typescript": "package.json"}
_TESTS = re.compile(r"/__(tests|fixtures)__/|\.test\.[^/]*$")
_TSCONFIG = re.compile(r"(^|/)tsconfig[^/]*\.json$")


def find_folder(sdk: Sdk, repository: Repository, commit: str) -> str | None:
    """The SDK's folder at `commit`, which is empty for the repository's root."""
    for folder in _FOLDERS[sdk]:
        with suppress(ProgramError, ValueError, KeyError, TypeError):
            text = repository.raw("cat-file", "blob", f"{commit}:{manifest_path(sdk, folder)}").decode("utf-8-sig")
            if (tomllib.loads(text)["project"] if sdk == "python" else json.loads(text))["name"] == PACKAGES[sdk]:
                return folder
    return None


def folder_of(sdk: Sdk, repository: Repository, commit: str) -> str:
    if (folder := find_folder(sdk, repository, commit)) is None:
        raise ParityError(
            f"{repository.name} does not hold the {SDK_NAMES[sdk]} SDK at commit {commit[:8]}.",
            f"Give a checkout with the {_MANIFESTS[sdk]} of {PACKAGES[sdk]} at its root or in {_FOLDERS[sdk][0]}/.",
        )
    return folder


def manifest_path(sdk: Sdk, folder: str) -> str:
    return join(folder, _MANIFESTS[sdk])


def source_in(sdk: Sdk, folder: str) -> list[str]:
    """The paths that decide how the SDK in `folder` behaves."""
    return [join(folder, "src"), manifest_path(sdk, folder), SHARED]


def is_code(name: str, folder: str) -> bool:
    """Whether the file at this path in the repository goes into the package."""
    return name.startswith(join(folder, "src/")) and not _TESTS.search(name) and not _TSCONFIG.search(name)


def steers_build(name: str, folder: str) -> bool:
    """Whether the file can change what the build adds to the code, or how it is compiled."""
    on_top = dirname(name) == folder and not name.endswith(".md")
    return on_top or name.startswith((f"{SHARED}/", join(folder, "scripts/"))) or bool(_TSCONFIG.search(name))


def edited(sdk: Sdk, spec: str) -> list[Path]:
    """The files and folders in which a save can change the build that `spec` names. Some may not exist."""
    source = None if spec.lower() == "latest" or exact_version(spec) else locate(sdk, spec)
    if not isinstance(source, Checkout) or source.ref:
        return [source] if isinstance(source, Path) else []
    root = source.path.parent if source.path.name == _FOLDERS[sdk][0] else source.path
    return [root / path for folder in _FOLDERS[sdk] for path in source_in(sdk, folder)]
