"""Puts around the runners what some jobs need: optional packages, and their components' servers."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import msgspec

from parity.common.components import each_provided
from parity.model.components import COMPONENTS
from parity.model.sdks import Sdk
from parity.model.target import Target
from parity.runners.protocol import Job, Player, Reply

Replies = Iterator[tuple[int, dict[Sdk, Reply]]]
_LARGE_IMPORTS = frozenset(["component.mcp", "component.vended"])


@dataclass
class Around:
    inner: Player
    playing: Callable[[Player, Sequence[Job]], Replies]

    @property
    def targets(self) -> Mapping[Sdk, Target]:
        return self.inner.targets

    def play(self, jobs: Sequence[Job]) -> Replies:
        return self.playing(self.inner, jobs)


def served(player: Player, jobs: Sequence[Job]) -> Player:
    needs = frozenset().union(*(job.needs for job in jobs))
    player = Around(player, _with_extras)
    for play in each_provided("engine", [name for name in COMPONENTS if f"component.{name}" in needs], "play"):
        player = Around(player, play)
    return player


def with_extras(job: Job, targets: Mapping[Sdk, Target]) -> Job:
    """Installs what `extra.NAME` among its needs stands for, and tells the runners where."""
    if not (extras := sorted(need for need in job.needs if need.startswith("extra."))):
        return job
    from parity.targets.extras import extra_folder, ruled_out

    names = [one.removeprefix("extra.") for one in extras]
    folders = {sdk: [extra_folder(sdk, name, target) for name in names] for sdk, target in targets.items()}
    lacks = job.lacks | {
        sdk: [*job.lacks.get(sdk, ()), *(word for name in names for word in ruled_out(target, name))]
        for sdk, target in targets.items()
    }
    packages = {sdk: [str(folder) for folder in found if folder] for sdk, found in folders.items()}
    script = msgspec.json.encode({**msgspec.json.decode(job.script), "packages": packages})
    needs, imports = job.needs.difference(extras) | {"packages"}, job.imports.union(extras)
    return msgspec.structs.replace(job, script=msgspec.Raw(script), needs=needs, imports=imports, lacks=lacks)


def _with_extras(player: Player, jobs: Sequence[Job]) -> Replies:
    return player.play([_with_imports(with_extras(job, player.targets)) for job in jobs])


def _with_imports(job: Job) -> Job:
    large = job.needs & _LARGE_IMPORTS
    return msgspec.structs.replace(job, imports=job.imports | large) if large else job
