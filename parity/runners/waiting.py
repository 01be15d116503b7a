"""Which of one SDK's runners takes which request."""

from collections import deque
from collections.abc import Hashable, Iterable, Mapping

from parity.runners.protocol import Job

_PLAIN: frozenset[str] = frozenset()


class Waiting:
    """An import can cost as much as 200 scenarios, so each runner keeps to jobs with the same imports while it can."""

    def __init__(self, jobs: Mapping[int, Job]) -> None:
        self._jobs = jobs
        self._queues: dict[frozenset[str], deque[int]] = {}
        self._taken: dict[Hashable, frozenset[str]] = {}
        self._importers: dict[str, Hashable] = {}  # the first runner to need each
        for request_id, job in jobs.items():
            self._queues.setdefault(job.imports, deque()).append(request_id)

    def take(self, runner: Hashable) -> int | None:
        imports = self._taken.get(runner, _PLAIN)
        if not imports or imports not in self._queues:
            ready = [one for one, queue in self._queues.items() if self._jobs[queue[0]].is_ready()]
            if not ready:
                return None
            # Plain jobs go late: any runner can take them, so all finish together.
            imports = self._taken[runner] = min(ready, key=lambda one: (self._is_anothers(one, runner), not one))
            self._importers = dict.fromkeys(imports, runner) | self._importers
        request_id = self._queues[imports].popleft()
        if not self._queues[imports]:
            del self._queues[imports]
        return request_id

    def _is_anothers(self, imports: frozenset[str], runner: Hashable) -> bool:
        return any(self._importers.get(one, runner) != runner for one in imports)

    def put_back(self, request_ids: Iterable[int]) -> None:
        for request_id in reversed([one for one in request_ids if one in self._jobs]):
            self._queues.setdefault(self._jobs[request_id].imports, deque()).appendleft(request_id)
