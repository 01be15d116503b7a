"""Whether the shards of a run or a sweep are all there, and belong together."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

from parity.common.errors import InputError, ParityError
from parity.model.result import Shard

T = TypeVar("T")


def check_whole(shards: Sequence[tuple[Path, Shard | None]]) -> None:
    """Every shard must be there, once."""
    seen: dict[int, Path] = {}
    count = 0
    for path, shard in shards:
        if shard is None:
            raise InputError(path, "", "is not a shard", "Give only what was written with --shard I/N.")
        if shard.count != (count := count or shard.count):
            problem = f"is shard {shard}, but {shards[0][0]} is one of {count}"
            raise InputError(path, "", problem, "Give every job the same N in --shard I/N.")
        if shard.index in seen:
            raise InputError(path, "", f"is shard {shard}, as is {seen[shard.index]}", "Give each shard once.")
        seen[shard.index] = path
    if missing := [f"{index}/{count}" for index in range(1, count + 1) if index not in seen]:
        names = f"Shard {missing[0]} is" if len(missing) == 1 else f"Shards {', '.join(missing)} are"
        raise ParityError(f"{names} missing.", "Run what is missing, and give every shard's folder.")


def check_alike(parts: Sequence[tuple[Path, T]], aspects: Mapping[str, Callable[[T], object]], mend: str) -> None:
    """Each aspect stands under what is said of a shard in which it is not as in the first."""
    (first_path, first), *others = parts
    for path, part in others:
        for problem, aspect in aspects.items():
            if aspect(part) != aspect(first):
                raise InputError(path, "", f"{problem} than {first_path}", mend)
