"""The messages between the harness and a runner: one JSON object to a line. See docs/runners.md."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Protocol

import msgspec

from parity.model.sdks import Sdk
from parity.model.target import Target

if TYPE_CHECKING:
    from concurrent.futures import Future

PROTOCOL = 1
CHANNEL_VARIABLE = "PARITY_CHANNEL"
FORKS_VARIABLE = "PARITY_FORKS"
MAX_REPLY_MEGABYTES = 256
TIMEOUT_SECONDS = 20.0  # for one reply, unless --timeout says otherwise


class Hello(msgspec.Struct):
    protocol: int
    version: str
    capabilities: frozenset[str]
    forks: bool = False  # whether further runners can be forked from it


class Request(msgspec.Struct):
    id: int
    script: msgspec.Raw


class Reply(msgspec.Struct):
    """An outcome, or why there is none. The harness fills in `lacks` itself, without asking the runner."""

    id: int = 0
    outcome: msgspec.Raw = msgspec.Raw(b"null")
    error: str | None = None
    lacks: list[str] = []
    seconds: float = 0  # how long the harness waited for it


class Job(msgspec.Struct):
    script: msgspec.Raw
    needs: frozenset[str]
    lacks: dict[Sdk, list[str]] = {}  # what a build is known to lack, whatever its runner announces
    own_scripts: dict[Sdk, msgspec.Raw] = {}  # in place of `script`, where each runner has its own part to play
    imports: frozenset[str] = frozenset()  # what a runner must first import, such as a provider's client
    after: "tuple[Future[None], ...]" = ()  # servers that are still starting, while other jobs are played

    def is_ready(self) -> bool:
        """Raises the error of a server that could not start."""
        return all(one.done() and one.result() is None for one in self.after)

    def script_for(self, sdk: Sdk) -> msgspec.Raw:
        return self.own_scripts.get(sdk, self.script)

    def lacked_by(self, sdk: Sdk, hello: Hello) -> list[str]:
        return sorted({*(self.needs - hello.capabilities), *self.lacks.get(sdk, ())})


def as_line(request: Request) -> bytes:
    # Node's readline, among others, would end a line at these two characters.
    text = msgspec.json.encode(request)
    return text.replace("\u2028".encode(), rb"\u2028").replace("\u2029".encode(), rb"\u2029") + b"\n"


class Player(Protocol):
    @property
    def targets(self) -> Mapping[Sdk, Target]: ...

    def play(self, jobs: Sequence[Job]) -> Iterator[tuple[int, dict[Sdk, Reply]]]:
        """Each job's index and its replies."""
