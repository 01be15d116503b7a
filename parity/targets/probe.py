"""The first import of a new environment, which proves that it works and shows which files it needs."""

import os
from collections.abc import Sequence
from pathlib import Path

import msgspec

from parity.model.result import TargetInfo
from parity.model.sdks import Sdk
from parity.targets.job import Job
from parity.targets.store import Build

# An SDK that is being imported sees none of the user's secrets, and has no cause to look for credentials.
_KEPT = ("PATH", "SYSTEMROOT", "LD_LIBRARY_PATH")
_ENVIRONMENT = {
    "AWS_EC2_METADATA_DISABLED": "true",
    "AWS_ACCESS_KEY_ID": "parity",
    "AWS_SECRET_ACCESS_KEY": "parity",
    "AWS_REGION": "us-east-1",
}


class _Answer(msgspec.Struct):
    version: str
    runtime: str
    package: str
    dependencies: dict[str, str]
    files: list[str]


def probe(sdk: Sdk, command: Sequence[str | Path], folder: Path, label: str, job: Job) -> Build:
    """Runs `command`, whose last line of output is the JSON of an `_Answer`, with absolute paths."""
    output = job.run(
        command,
        cwd=folder,
        env={name: os.environ[name] for name in _KEPT if name in os.environ} | _ENVIRONMENT,
        problem=f"{label} was installed, but cannot be imported.",
        mend="Fix that build or choose another. If it used to work, run `parity cache clear`.",
    )
    answer = msgspec.json.decode(output.splitlines()[-1], type=_Answer)
    inside = f"{folder.resolve()}{os.sep}"
    return Build(
        sdk,
        TargetInfo(answer.version, runtime=answer.runtime, dependencies=dict(sorted(answer.dependencies.items()))),
        package=answer.package.removeprefix(inside),
        sizes={
            file.removeprefix(inside): Path(file).stat().st_size for file in answer.files if file.startswith(inside)
        },
    )
