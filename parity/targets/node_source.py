"""A TypeScript checkout's code as an installed package. `from_source.Language` says what each function is for."""

import json
import os
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from posixpath import dirname, normpath
from shutil import copy, make_archive
from typing import Any

from parity.common.errors import ParityError
from parity.targets import esbuild, node_env
from parity.targets.job import Job
from parity.targets.launchers import COMPILE_CACHE
from parity.targets.layout import is_code
from parity.targets.lock import Listed
from parity.targets.store import Build

SITE = f"node_modules/{node_env.PACKAGE}"
_ONLY_TSC = re.compile(r"tsc( [^&|;]*)?")
_MEND = "Fix the checkout so that `npm run build` works in it."


def prepare(source: Path, metadata: Path, version: str, label: str, job: Job) -> dict[str, bytes]:
    problem = f"{label} could not be built."
    try:
        manifest = _manifest(source)
    except (FileNotFoundError, ValueError) as error:
        raise ParityError(f"{problem} Its package.json cannot be read: {error}", _MEND) from None
    scripts = manifest.get("scripts", {})
    if "postbuild" in scripts or not _ONLY_TSC.fullmatch(scripts.get("build", "tsc")):
        problem = f"{label} cannot be played from its source: its build does more than call tsc."
        raise ParityError(problem, "Run `npm pack` in it, and give the tarball instead.")
    if "prebuild" in scripts:
        node_env.npm(["run", "prebuild"], job, cwd=source, problem=problem, mend=_MEND)
    copy(source / "package.json", metadata)
    files = [Path(at, name) for at, _, names in os.walk(source / "src", followlinks=True) for name in names]
    named = {file.relative_to(source).as_posix(): file for file in files if file.exists()}
    return {name: file.read_bytes() for name, file in named.items() if is_code(name, "")}


def requirements(metadata: Path) -> object:
    fields = ("dependencies", "optionalDependencies", "peerDependencies", "peerDependenciesMeta")
    return json.dumps([*map(_manifest(metadata).get, fields), node_env.COMPANIONS], sort_keys=True)


def products(name: str, site: Path) -> list[str]:
    """The source comes along, for the source maps."""
    built = _output_folder(site) + name.removeprefix("src")
    return [name, f"{built[:-3]}.js", f"{built[:-3]}.js.map"] if _is_typescript(name) else [name, built]


def translate(source: Path, names: Sequence[str], site: Path, label: str, job: Job) -> None:
    """File by file as tsc does, with the checkout's tsconfig.json, and with no type checks."""
    if typescript := list(filter(_is_typescript, names)):
        options = ["--sourcemap", "--sources-content=false", "--outbase=src", f"--outdir={_output_folder(site)}"]
        esbuild.run([*options, *typescript], source, job, problem=f"{label} could not be built.", mend=_MEND)
    for name in names:
        for product in products(name, site):
            (site / product).parent.mkdir(parents=True, exist_ok=True)
            copy(source / (product if _is_typescript(name) else name), site / product)


def install(site: Path, folder: Path, label: str, job: Job, *, afresh: bool) -> Build:
    tarball = Path(make_archive(str(site), "gztar", site.parent, site.name)).read_bytes()
    (folder / COMPILE_CACHE).mkdir()
    return node_env.install(tarball, folder, label, job, Listed(), afresh=afresh)


def lend(environment: Path, folder: Path) -> None:
    """A link to each installed package. The compile cache is shared too: Node checks it against each file's content."""
    copy(environment / "package.json", folder)
    installed = [*environment.glob("node_modules/*"), *environment.glob(f"{dirname(SITE)}/*")]
    for path in [environment / COMPILE_CACHE, *installed, *environment.glob(f"{SITE}/node_modules")]:
        if not (link := folder / (name := path.relative_to(environment))).exists():
            link.symlink_to(Path("../" * len(name.parts), environment.name, name))


def _is_typescript(name: str) -> bool:
    return name.endswith(".ts") and not name.endswith(".d.ts")


@cache
def _output_folder(site: Path) -> str:
    """Where the package has what came from `src/`."""
    return normpath(dirname(str(_manifest(site).get("main", "dist/index.js"))))


def _manifest(folder: Path) -> Any:
    return json.loads((folder / "package.json").read_bytes())
