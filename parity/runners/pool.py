"""Keeps warm runners busy, and replaces one that hangs, dies or babbles at the cost of one scenario."""

import select
from collections.abc import Iterator, Mapping, Sequence
from typing import Self

from parity.common.errors import ParityError
from parity.model.sdks import SDK_NAMES, Sdk
from parity.model.target import Target
from parity.runners.protocol import TIMEOUT_SECONDS, Hello, Job, Reply, Request
from parity.runners.runner import Runner, RunnerEnded, RunnerFault
from parity.runners.waiting import Waiting

# Requests wait at the runner, so that it never idles while the harness judges.
_QUEUED_AT_RUNNER = 16
_POLL_MILLISECONDS = 100
_START_ATTEMPTS = 3


class Pool:
    """Starts one runner for each target at once. One `play` runs at a time."""

    def __init__(
        self, targets: Mapping[Sdk, Target], timeout: float = TIMEOUT_SECONDS, like: "Pool | None" = None
    ) -> None:
        """`like` is a pool on the same builds, whose runners the new ones may be forks of."""
        self._like = like
        self._sizes: dict[Sdk, int] = dict.fromkeys(targets, 1)
        self.targets = targets
        self.sdks = list(targets)
        self.timeout = timeout
        self._runners: list[Runner] = []
        self._silent: set[Runner] = set()  # those whose output has closed
        self._ids = range(1, 1)  # of the current `play`; a runner may still hold those of one left unfinished
        try:
            for sdk in targets:
                self._start(sdk)
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        for runner in self._runners:
            runner.process.kill()  # all at once, as each takes a while to go
        while self._runners:
            self._runners.pop().process.stop()

    def grow(self, sdk: Sdk, size: int) -> None:
        """The runners are added once the first has said whether they can be forks of it."""
        if sdk in self._sizes:
            self._sizes[sdk] = max(self._sizes[sdk], size)

    def _fill(self) -> None:
        for sdk, size in self._sizes.items() if len(self._runners) < sum(self._sizes.values()) else ():
            own = [runner for runner in self._runners if runner.sdk == sdk]
            for _ in range(size - len(own)) if own[0].hello else ():
                self._start(sdk)

    def _start(self, sdk: Sdk, attempt: int = 1) -> None:
        source = self._source(sdk) or (self._like._source(sdk) if self._like else None)
        self._runners.append(Runner(self.targets[sdk], self.timeout, attempt, source if attempt == 1 else None))

    def _source(self, sdk: Sdk) -> Runner | None:
        return next((one for one in self._runners if one.sdk == sdk and one.hello and one.hello.forks), None)

    def hello(self, sdk: Sdk) -> Hello:
        while True:
            for runner in self._runners:
                if runner.sdk == sdk and runner.hello:
                    return runner.hello
            self._wait()
            self._exchange({sdk: Waiting({}) for sdk in self.targets})

    def play(self, jobs: Sequence[Job]) -> Iterator[tuple[int, dict[Sdk, Reply]]]:
        """Each job's index and its replies, as soon as every SDK has answered."""
        first = self._ids.stop
        self._ids = range(first, first + len(jobs))
        waiting = {sdk: Waiting(dict(zip(self._ids, jobs, strict=True))) for sdk in self.targets}
        replies: dict[int, dict[Sdk, Reply]] = {}
        left = len(jobs)
        while left:
            self._fill()
            arrived = self._exchange(waiting) + self._feed(waiting, jobs, first)
            if not arrived:
                self._wait()
            for sdk, reply in arrived:
                if reply.id in self._ids:
                    replies.setdefault(reply.id, {})[sdk] = reply
                    if len(replies[reply.id]) == len(self.targets):
                        left -= 1
                        yield reply.id - first, replies.pop(reply.id)

    def _feed(self, waiting: dict[Sdk, Waiting], jobs: Sequence[Job], first: int) -> list[tuple[Sdk, Reply]]:
        """Returns a reply for each job that a runner lacks the capabilities for."""
        refused = []
        for runner in self._runners:
            while runner.hello and len(runner.asked) < _QUEUED_AT_RUNNER:
                if (request_id := waiting[runner.sdk].take(runner)) is None:
                    break
                job = jobs[request_id - first]
                if lacks := job.lacked_by(runner.sdk, runner.hello):
                    refused.append((runner.sdk, Reply(request_id, lacks=lacks)))
                else:
                    runner.ask(Request(request_id, job.script_for(runner.sdk)))
            runner.send()
        return refused

    def _exchange(self, waiting: dict[Sdk, Waiting]) -> list[tuple[Sdk, Reply]]:
        arrived: list[tuple[Sdk, Reply]] = []
        for runner in list(self._runners):
            try:
                for reply in runner.receive():
                    arrived.append((runner.sdk, reply))
            except RunnerFault as fault:
                message = f"The {SDK_NAMES[runner.sdk]} runner {fault}"
                attempt = 1 if runner.hello else runner.attempt + 1
                if runner.hello is None and (attempt > _START_ATTEMPTS or not isinstance(fault, RunnerEnded)):
                    mend = "Check that this build of the SDK imports. If the cache is damaged, run: parity cache clear"
                    raise ParityError(message, mend) from None
                if runner.asked:
                    arrived.append((runner.sdk, Reply(runner.asked.popleft(), error=message)))
                waiting[runner.sdk].put_back(runner.asked)
                self._runners.remove(runner)
                runner.process.stop()
                self._start(runner.sdk, attempt)
        return arrived

    def _wait(self) -> None:
        poll = select.poll()
        printing = {runner.process.output: runner for runner in self._runners if runner not in self._silent}
        for descriptor in printing:
            poll.register(descriptor, select.POLLIN)
        for runner in self._runners:
            poll.register(runner.process.channel, select.POLLIN | (select.POLLOUT if runner.unsent else 0))
        for descriptor, _ in poll.poll(_POLL_MILLISECONDS):
            if descriptor in printing and not printing[descriptor].process.drain_output():
                self._silent.add(printing[descriptor])
