"""A Python checkout's code as an installed package. `from_source.Language` says what each function is for."""

import sysconfig
from collections.abc import Sequence
from email import message_from_bytes
from importlib.util import cache_from_source
from os.path import isfile
from pathlib import Path
from shutil import copy, make_archive
from sys import executable
from zipfile import ZipFile

from parity.targets import python_env
from parity.targets.job import Job
from parity.targets.launchers import interpreter
from parity.targets.lock import Listed
from parity.targets.store import Build

SITE = sysconfig.get_path("purelib", "posix_venv", {"base": "."})


def prepare(source: Path, metadata: Path, version: str, label: str, job: Job) -> dict[str, bytes]:
    built = metadata.parent.with_name("wheel")
    python_env.uv(
        ["build", "--wheel", "--python", executable, "--out-dir", built, source],
        built.parent,
        job,
        problem=f"{label} could not be built.",
        mend="Fix the checkout so that `uv build --wheel` works in it.",
        env={"SETUPTOOLS_SCM_PRETEND_VERSION": version},
    )
    with ZipFile(next(built.glob("*.whl"))) as wheel:
        about = [name for name in wheel.namelist() if name.partition("/")[0].endswith(".dist-info")]
        wheel.extractall(metadata, about)
        next(metadata.glob("*/RECORD")).write_bytes(b"")  # it holds the digests of code that will change
        return {f"src/{name}": wheel.read(name) for name in wheel.namelist() if name not in about and name[-1] != "/"}


def requirements(metadata: Path) -> object:
    fields = message_from_bytes(next(metadata.glob("*/METADATA")).read_bytes())
    return sorted(fields.get_all("Requires-Dist", [])), python_env.EXTRAS


def products(name: str, site: Path) -> list[str]:
    module = name.removeprefix("src/")
    compiled = cache_from_source(module)
    return [module, compiled] if name.endswith(".py") and isfile(f"{site}/{compiled}") else [module]  # noqa: PTH113


def translate(source: Path, names: Sequence[str], site: Path, label: str, job: Job) -> None:
    for name in names:
        (path := site / name.removeprefix("src/")).parent.mkdir(parents=True, exist_ok=True)
        copy(source / name, path)


def install(site: Path, folder: Path, label: str, job: Job, *, afresh: bool) -> Build:
    wheel = Path(make_archive(str(site), "zip", site)).read_bytes()
    return python_env.install(wheel, folder, label, job, Listed(), afresh=afresh)


def lend(environment: Path, folder: Path) -> None:
    """A virtual environment of its own, whose path goes on to the other's."""
    copy(environment / "pyvenv.cfg", folder)
    interpreter(folder).parent.mkdir()
    interpreter(folder).symlink_to(interpreter(environment).resolve())
    theirs = f"/../{environment.name}/{SITE}"
    (folder / SITE / "dependencies.pth").write_text(f"import site, sys; site.addsitedir(sys.prefix + {theirs!a})\n")
