"""Makes a checkout ready to run, in three cached parts, so that an edit pays only for what it changed.

1. What the checkout's own build adds to its code: the package's metadata, and copies of files from `shared/`.
2. An environment with the dependencies that this metadata declares.
3. The code, laid out as an installed package that takes its dependencies from that environment.

No part changes once it is made. So a run never sees a later save, or another checkout.
"""

import hashlib
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from posixpath import join
from shutil import copytree, rmtree
from typing import Protocol

from msgspec.structs import replace

from parity.model.result import TargetInfo
from parity.model.sdks import Sdk
from parity.targets import node_source, progress, python_source, store
from parity.targets.job import Job
from parity.targets.launchers import runtime_identity
from parity.targets.snapshot import Snapshot, digest_of
from parity.targets.store import Build

_METADATA, _GENERATED = "metadata", "generated"
_LEFT_OUT = ""  # in place of the id of a file that the build does not put in the package


class Language(Protocol):
    """A `name` is a file's path within the SDK's folder, and `site` is where a build holds the installed files."""

    SITE: str

    def prepare(self, source: Path, metadata: Path, version: str, label: str, job: Job) -> dict[str, bytes]:
        """Runs the build in a copy of the SDK's folder, fills `metadata`, and returns the code as the build left it."""

    def requirements(self, metadata: Path) -> object: ...
    def products(self, name: str, site: Path) -> list[str]:
        """The files in `site` that came from this one."""

    def translate(self, source: Path, names: Sequence[str], site: Path, label: str, job: Job) -> None: ...
    def install(self, site: Path, folder: Path, label: str, job: Job, *, afresh: bool) -> Build: ...
    def lend(self, environment: Path, folder: Path) -> None:
        """Lets `folder` use the environment, by paths that hold once the two lie side by side."""


_LANGUAGES: dict[Sdk, Language] = {"python": python_source, "typescript": node_source}


@dataclass
class FromSource:
    sdk: Sdk
    snapshot: Snapshot
    version: str  # for a build that would ask git, as the copy has no history
    label: str
    job: Job

    def build(self, info: TargetInfo) -> tuple[Path, TargetInfo]:
        """The folder to run in, and `info` with the runtime and the dependencies."""
        requirements = self._language.requirements(self._prepared[0] / _METADATA)
        environment = store.folder_for(self.sdk, f"dependencies-{digest_of(requirements)[:20]}", self._runtime)
        installed = store.ensure(environment, lambda draft: self._install(draft, environment), self.job.check)
        info = replace(info, runtime=installed.info.runtime, dependencies=installed.info.dependencies)

        def assemble(draft: Path) -> Build:
            self._lay_out(draft / self._language.SITE, draft.with_name("source"))
            sizes = _sizes(draft)
            self._language.lend(environment, draft)
            return Build(self.sdk, info, installed.package, sizes, self._code)

        name = f"{self._family}-{digest_of((sorted(self._code.items()), environment.name))[:20]}"
        folder = store.folder_for("source", name, self._runtime, info.dependencies)
        store.hold(folder)
        store.ensure(folder, assemble, self.job.check)
        store.hold(folder)  # it may be new
        store.drop_old_sources(self.sdk)
        return folder, info

    @cached_property
    def _language(self) -> Language:
        return _LANGUAGES[self.sdk]

    @cached_property
    def _runtime(self) -> str:
        return runtime_identity(self.sdk)

    @cached_property
    def _family(self) -> str:
        """Shared by the builds in which the same file gives the same products."""
        return f"{self.sdk}-{digest_of((self.version, sorted(self.snapshot.build_files.items())))[:12]}"

    @cached_property
    def _prepared(self) -> tuple[Path, Build]:
        """A build that only copies gives the same until a file is added or removed. Any other may read anything."""
        for key in (sorted(self.snapshot.code), self.snapshot.digest):
            folder = store.folder_for("part", f"{self._family}-{digest_of(key)[:12]}", self._runtime)
            if (build := store.ensure(folder, self._prepare, self.job.check)).info.digest in (
                None,
                self.snapshot.digest,
            ):
                break
        return folder, build

    @cached_property
    def _code(self) -> dict[str, str]:
        code = self.snapshot.code | self._prepared[1].code
        return {name: content for name, content in code.items() if content != _LEFT_OUT}

    def _prepare(self, draft: Path) -> Build:
        with progress.step(f"Preparing {self.label}", f"Prepared {self.label}"):
            self.snapshot.write_to(copy := draft.with_name("source"), self.snapshot.files)
            source = copy / self.snapshot.folder
            before = {name: (source / name).read_bytes() for name in self.snapshot.code}
            originals = {(copy / name).read_bytes() for name in self.snapshot.build_files if (copy / name).is_file()}
            (draft / _METADATA).mkdir()
            after = self._language.prepare(source, draft / _METADATA, self.version, self.label, self.job)
        generated = {name: content for name, content in after.items() if before.get(name) != content}
        for name, content in generated.items():
            (draft / _GENERATED / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / _GENERATED / name).write_bytes(content)
        ids = {name: hashlib.sha256(content).hexdigest() for name, content in generated.items()}
        ids |= dict.fromkeys(before.keys() - after.keys(), _LEFT_OUT)
        only_copies = originals.issuperset(generated.values())
        info = TargetInfo("metadata of a checkout", digest=None if only_copies else self.snapshot.digest)
        return Build(self.sdk, info, "", _sizes(draft), ids)

    def _install(self, draft: Path, folder: Path) -> Build:
        """Installs the SDK as a user would, and imports it. Then takes its code out, so that nothing can run that."""
        what = f"the dependencies of {self.label}"
        with progress.step(f"Installing {what}", f"Installed {what}"):
            self._lay_out(site := draft.with_name("package"), draft.with_name("source"))
            build = self._language.install(site, draft, self.label, self.job, afresh=folder.exists())
        for path in (draft / build.package).iterdir():
            if path.name != "node_modules":
                rmtree(path) if path.is_dir() else path.unlink()
        with suppress(OSError):  # it may hold dependencies of its own
            (draft / build.package).rmdir()
        sizes = {name: size for name, size in build.sizes.items() if (draft / name).exists()}
        return replace(build, info=replace(build.info, version="dependencies of a checkout"), sizes=sizes)

    def _lay_out(self, site: Path, copy: Path) -> None:
        prepared, generated = self._prepared[0], self._prepared[1].code
        copytree(prepared / _METADATA, site)
        fresh = sorted(self._code.keys() - self._borrow(site))
        own = {join(self.snapshot.folder, name) for name in fresh if name not in generated}
        self.snapshot.write_to(copy, own | self.snapshot.build_files.keys())
        if (prepared / _GENERATED).exists():
            copytree(prepared / _GENERATED, copy / self.snapshot.folder, dirs_exist_ok=True)
        self._language.translate(copy / self.snapshot.folder, fresh, site, self.label, self.job)

    def _borrow(self, site: Path) -> set[str]:
        """Links to what the last build made of the files that are still the same. Returns their names."""
        for last in store.newest_first(f"source-{self._family}-*"):
            if store.hold(last) and (build := store.intact(last)):
                break
        else:
            return set()
        theirs, borrowed = last / self._language.SITE, set()
        made = set()
        with suppress(OSError):  # the disk may have no hard links
            for name in (name for name, content in self._code.items() if build.code.get(name) == content):
                for product in self._language.products(name, theirs):
                    if (parent := product.rpartition("/")[0]) not in made:
                        (site / parent).mkdir(parents=True, exist_ok=True)
                        made.add(parent)
                    os.link(f"{theirs}/{product}", f"{site}/{product}")
                borrowed.add(name)
        return borrowed


def _sizes(folder: Path) -> dict[str, int]:
    """Bytecode is left out, as Python may write it again."""
    files = [f"{at}/{name}" for at, _, names in os.walk(folder) for name in names if not name.endswith(".pyc")]
    return {file.removeprefix(f"{folder}/"): os.lstat(file).st_size for file in files}
