"""Writes a suite's list of dependencies, and keeps what its user had added."""

from collections.abc import Mapping
from pathlib import Path

from parity.model.result import TargetInfo
from parity.model.sdks import Sdk
from parity.targets.lock import Lock
from parity.upkeep.backup import back_up


def write_lock(matrix: Path, builds: Mapping[Sdk, TargetInfo], pinned: Mapping[Sdk, str]) -> list[str]:
    """Returns what to tell of a backup."""
    lock, told = Lock(matrix), []
    if lock.was_added_to and lock.updated(builds, pinned):
        told = [f"{lock.path.name} as it was is kept in {back_up(matrix.parent, 'before-locking', [lock.path])}."]
    lock.write(builds, pinned)
    return told
