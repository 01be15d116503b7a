"""Starts an S3-compatible server when a scenario first needs it, and gives each SDK a bucket of its own."""

import atexit
import secrets
import subprocess
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import cache
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

import msgspec
from msgspec.structs import replace

from parity import wire
from parity.common.errors import ParityError
from parity.model.outcome import Json
from parity.model.sdks import Sdk
from parity.runners.process import minimal_environment
from parity.runners.protocol import Job, Player, Reply
from parity.runners.script import parts_of
from parity.targets.extras import extra_folder


def play(player: Player, jobs: Sequence[Job]) -> Iterator[tuple[int, dict[Sdk, Reply]]]:
    buckets: list[dict[str, Json]] = [{} for _ in jobs]
    placed = [_placed(job, list(player.targets), own) for job, own in zip(jobs, buckets, strict=True)]
    with ThreadPoolExecutor() as threads:
        made = threads.submit(_make, buckets)
        placed = [
            replace(job, after=(*job.after, made)) if own else job for job, own in zip(placed, buckets, strict=True)
        ]
        for index, replies in player.play(placed):
            for bucket in buckets[index]:
                _control("DELETE", bucket)
            yield index, replies


def _placed(job: Job, sdks: Sequence[Sdk], buckets: dict[str, Json]) -> Job:
    if "component.s3" not in job.needs:
        return job
    script, url = msgspec.json.decode(job.script), f"http://{_address()}"
    script["reaches"] = [*script.get("reaches", ()), url]
    for settings in (part["agent"]["s3"] for part in parts_of(script) if "s3" in part["agent"]):
        for sdk in sdks:
            buckets[bucket := f"bucket-{secrets.token_hex(8)}"] = dict(settings)
            settings[sdk] = {"url": url, "bucket": bucket}
    return replace(job, script=msgspec.Raw(msgspec.json.encode(script)), imports=job.imports | {"s3"})


def _make(buckets: Sequence[dict[str, Json]]) -> None:
    for own in buckets:
        for bucket, settings in own.items():
            _control("PUT", bucket, settings)


def _control(method: str, bucket: str, settings: Json | None = None) -> None:
    try:
        with closing(HTTPConnection(_address())) as connection:
            connection.request(method, f"/_parity/{bucket}", msgspec.json.encode(settings))
            status = connection.getresponse().status
    except OSError as error:
        mend = "Run the command again. If the cache is damaged, run: parity cache clear"
        raise ParityError(f"The S3 server does not answer: {error}", mend) from None
    if status != 200:
        raise ParityError(f"The S3 server could not set up a bucket (HTTP {status}).", 'Check the keys of "objects".')


@cache
def _address() -> str:
    """One server lasts as long as this process, since it takes as long to start as all of its scenarios to play."""
    script, home = Path(wire.__file__).with_name("s3_server.py"), TemporaryDirectory(prefix="parity-")
    command = [sys.executable, "-I", "-S", str(script), str(extra_folder("python", "s3-server"))]
    with TemporaryFile() as output:
        environment, pipe = minimal_environment(home.name), subprocess.PIPE
        server = subprocess.Popen(
            command, env=environment, stdin=pipe, stdout=pipe, stderr=output, start_new_session=True
        )
        atexit.register(_stop, server, home)
        assert server.stdout
        if not (port := server.stdout.readline().strip()):
            output.seek(0)
            said = output.read().decode(errors="replace").strip().rpartition("\n")[2]
            raise ParityError(f"The S3 server cannot be started: {said}", "Check that it may listen on 127.0.0.1.")
    return f"127.0.0.1:{int(port)}"


def _stop(server: subprocess.Popen[bytes], home: TemporaryDirectory[str]) -> None:
    with server, home:
        server.kill()
