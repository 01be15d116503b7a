"""A build's surface: read once by the extractors, then kept with the build."""

import re
import shutil
import sys
import zlib
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from packaging.version import Version

from parity.common import bundled
from parity.common.files import write_atomically
from parity.judge.versions import release_of
from parity.model.result import TargetInfo
from parity.model.sdks import SDK_NAMES
from parity.model.surface import Surface, split
from parity.model.target import Target
from parity.runners.process import minimal_environment
from parity.suite.suite import Suite
from parity.suite.surface_file import SurfaceRecord, read_surface_record, surface_path
from parity.targets import package_dir, progress, store
from parity.targets.job import Job
from parity.targets.launchers import node, target_in

TYPESCRIPT = "5.9.3"
_LONGEST_DEFAULT = 80


def surface_of(target: Target) -> Surface:
    return _kept(target, "defaults", _read_defaults)


def names_of_build(target: Target) -> Surface:
    """Without the defaults, which take as long again."""
    return _kept(target, "names", _read_names)


def names_unless_as_recorded(target: Target) -> Surface | None:
    """None where the bundled record will do: for its own release, and for a later checkout that nothing has read."""
    if target.folder is None:
        return None
    if not _cache_file(target, "names").exists():
        recorded, info = Version(Suite(bundled.MATRIX).targets[target.sdk]), target.info
        if release_of(info) >= recorded if info.commit else not info.digest and Version(info.version) == recorded:
            return None
    return names_of_build(target)


def names_lacking(target: Target, names: set[str]) -> set[str]:
    """A checkout is read only for a name that the pinned release lacks, since it may have gained it."""
    if not names or target.folder is None:
        return set()
    if found := names_unless_as_recorded(target):
        return names - found.keys()
    classes = re.compile("|".join({re.escape(split(name)[0]) for name in names}))
    record = read_surface_record(surface_path(bundled.FIXTURES), classes) or SurfaceRecord()
    absent = names - record.current[target.sdk].keys()
    return absent - names_of_build(target).keys() if absent and not target.info.is_release else absent


def _cache_file(target: Target, what: str) -> Path:
    assert target.folder
    extractors = (bundled.PY_RUNNER if target.sdk == "python" else bundled.TS_RUNNER) / "surface"
    digest = zlib.crc32(b"".join(path.read_bytes() for path in sorted(extractors.glob("*.[pt][ys]"))))
    return target.folder / f"{what}-{digest:08x}.json"


def _kept(target: Target, what: str, read: Callable[[Target, Path], Surface]) -> Surface:
    file = _cache_file(target, what)
    try:
        return msgspec.json.decode(file.read_bytes(), type=Surface)
    except (OSError, ValueError):
        pass
    label = f"the {what} of the {SDK_NAMES[target.sdk]} SDK {target.info.version}"
    if what != "names":
        names_of_build(target)
    with progress.step(f"Reading {label}", f"Read {label}"), TemporaryDirectory(prefix="parity-") as scratch:
        # Afresh, as a debugger or a coverage tool may have been put into the command.
        surface = read(target_in(file.parent, target.sdk, target.info), Path(scratch).resolve())
    write_atomically(file, msgspec.json.encode(surface))
    return surface


def _run(target: Target, command: list[str | Path], file: Path, env: dict[str, str] | None = None) -> Surface:
    problem = f"The public names of the {SDK_NAMES[target.sdk]} SDK {target.info.version} could not be read."
    mend = "Fix the build, or select scenarios, which leaves its names out."
    Job().run(command, cwd=file.parent, env=env, problem=problem, mend=mend)
    return msgspec.json.decode(file.read_bytes(), type=Surface)


def _read_names(target: Target, scratch: Path) -> Surface:
    """This runs no SDK code."""
    file, package = scratch / "names.json", package_dir(target).resolve()
    if target.sdk == "python":
        return _run(target, [sys.executable, "-X", "utf8", bundled.PY_RUNNER / "surface/names.py", package, file], file)
    return _run(target, [node(), Path(target.command[-1]).parent / "surface/names.ts", package, file, compiler()], file)


def _read_defaults(target: Target, scratch: Path) -> Surface:
    *program, runner = target.command
    script = "py_runner.surface.defaults" if target.sdk == "python" else Path(runner).parent / "surface/defaults.ts"

    def read_in(home: Path) -> Surface:
        home.mkdir()
        file = Path(shutil.copy(_cache_file(target, "names"), home))
        return _run(target, [*program, script, file], file, minimal_environment(str(home)) | target.env)

    return steady(read_in(scratch / "first"), read_in(scratch / "second"))


def steady(first: Surface, second: Surface) -> Surface:
    """Without the defaults that differ from one process to the next, such as an id or the time."""
    for name, item in first.items():
        if name not in second or item.default != second[name].default:
            item.default = None
        elif isinstance(text := item.default, str) and len(text) > _LONGEST_DEFAULT:
            item.default = f"{text[:40]}... #{zlib.crc32(text.encode()):08x}"
    return first


def compiler() -> Path:
    from parity.targets import node_env

    job, main = Job(), "node_modules/typescript/lib/typescript.js"

    def install(folder: Path) -> store.Build:
        problem = "The TypeScript compiler could not be installed."
        node_env.npm(["install", "--no-save", f"typescript@{TYPESCRIPT}"], job, cwd=folder, problem=problem)
        return store.Build("typescript", TargetInfo(f"tsc {TYPESCRIPT}"), main, {main: (folder / main).stat().st_size})

    folder = store.folder_for("part", f"tsc-{TYPESCRIPT}")
    return folder / store.ensure(folder, install, job.check).package
