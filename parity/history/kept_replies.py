"""What each build replied, kept on disk so that a sweep resumes. Replies are always judged afresh."""

import zlib
from hashlib import sha256
from pathlib import Path

import msgspec

from parity.common import bundled
from parity.common.files import write_atomically
from parity.model.equality import canonical
from parity.model.sdks import Sdk
from parity.model.target import Target
from parity.runners.protocol import Job, Reply

_HARNESS = Path(__file__).parents[1]


class _File(msgspec.Struct):
    source: str
    replies: dict[str, Reply]


def runner_digest(sdk: Sdk) -> str:
    """Of all the code between a script and its reply, and of the optional packages' versions."""
    runner = bundled.PY_RUNNER if sdk == "python" else bundled.TS_RUNNER
    files = [
        file
        for folder in (runner, _HARNESS / "engine", _HARNESS / "runners", _HARNESS / "wire")
        for file in sorted(folder.rglob("*"))
        if file.suffix in (".py", ".ts")
    ]
    files += [_HARNESS / "strands/stored_form.py", bundled.EXTRAS]
    return sha256(b"\0".join(file.read_bytes() for file in files)).hexdigest()


def job_key(job: Job) -> str:
    return sha256(bytes(job.script) + canonical(sorted(job.needs))).hexdigest()[:32]


class KeptReplies:
    """Those of one build, by `job_key`. Another build, other dependencies or another runner start from none."""

    def __init__(self, folder: Path, target: Target) -> None:
        self._path = folder / f"{target.sdk}-{target.info.version}.json.z"
        self._source = sha256(canonical([target.info, runner_digest(target.sdk)])).hexdigest()

    def read(self) -> dict[str, Reply]:
        try:
            kept = msgspec.json.decode(zlib.decompress(self._path.read_bytes()), type=_File)
        except (OSError, zlib.error, msgspec.DecodeError):
            return {}
        return kept.replies if kept.source == self._source else {}

    def write(self, replies: dict[str, Reply]) -> None:
        write_atomically(self._path, zlib.compress(msgspec.json.encode(_File(self._source, replies)), 1))
