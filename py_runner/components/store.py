"""Gives the session another id or storage, and damages its files."""

import asyncio
import json
import os
import stat
from pathlib import Path
from typing import Any

from py_runner import compat, saved
from py_runner.components import Component
from py_runner.errors import ScriptFault, thrown
from py_runner.values import Json, snake_case

_FILES = {
    "state": ("snapshot_latest.json", "agent.json", "multi_agent.json"),
    "message": ("message_*.json", "snapshot_latest.json"),
    "snapshot": ("immutable_history/*.json",),
}
_SLOW_WRITE = 0.02  # seconds


class Played(Component):
    async def start(self) -> None:
        self._step = 0
        self._intact: dict[Path, bytes] = {}
        self._written: list[int] = []
        self._umask = os.umask(0o022)  # the usual one, so that modes do not depend on the caller's
        self.scene.bucket = self
        if "openFolder" in self.settings:
            self.scene.folder.chmod(0o755)

    def session_manager(self, _session_id: str) -> Any:
        settings, session_id = self.scene.script["agent"], saved.session_id(self.scene)
        if settings["session"] == "file":
            return compat.session_manager(settings, session_id, str(self.scene.folder))
        options = compat.snapshot_options(settings)
        if "triggerThrows" in self.settings:
            options["snapshot_trigger"] = _throw
        if self.settings.get("storage") not in ("agent", "none"):
            options["storage"] = self._storage()
        return compat.find("session", "SnapshotSessionManager")(session_id, **options)

    def configure(self, options: Json) -> None:
        if self.settings.get("storage") == "agent":
            options["storage"] = self._storage()

    async def observed(self) -> Json:
        seen: Json = {}
        if "modes" in self.settings:
            paths = list(self.scene.folder.rglob("*"))
            seen["storeModes"] = {"files": _modes(paths, Path.is_file), "folders": _modes(paths, Path.is_dir)}
        if self.settings.get("storage") == "slow":
            seen["storeWrites"] = list(self._written)
        for index, damage in enumerate(self.settings.get("damage", ())):
            if damage.get("after", 0) == self._step and not self._damage(damage):
                seen.setdefault("missedDamage", []).append(index)
        self._step += 1
        return seen

    async def close(self) -> None:
        os.umask(self._umask)

    def _storage(self) -> Any:
        storage = compat.find("storage", "LocalFileStorage")(str(self.scene.folder))
        if self.settings.get("storage") == "slow":
            return _SlowAtFirst(storage, self._written)
        return storage.namespace("tenant") if self.settings.get("storage") == "namespaced" else storage

    def _damage(self, damage: Json) -> bool:
        """Gives whether it found what to change."""
        self.scene.unreadable = damage["does"] != "mend"
        if damage["does"] == "mend":
            self._mend()
            return True
        patterns = _FILES[damage.get("file", "state")]
        found = [file for pattern in patterns for file in sorted(self.scene.folder.rglob(pattern))]
        if not found:
            raise ScriptFault("The session has no such file to damage.")
        self._intact.setdefault(found[0], found[0].read_bytes())
        return _damage_file(found[0], damage)

    def _mend(self) -> None:
        for file, content in self._intact.items():
            if file.is_dir():
                file.rmdir()
            file.unlink(missing_ok=True)
            file.write_bytes(content)


class _SlowAtFirst:
    """A user's own storage, as over a network. It notes the order in which its writes end."""

    def __init__(self, storage: Any, written: list[int]) -> None:
        self.read, self.delete, self.list = storage.read, storage.delete, storage.list
        self._storage, self._written, self._begun = storage, written, len(written)

    async def write(self, key: str, data: bytes) -> None:
        self._begun += 1
        number = self._begun
        await asyncio.sleep(_SLOW_WRITE if number == 1 else 0)
        await self._storage.write(key, data)
        self._written.append(number)


def _throw(**_given: Any) -> bool:
    raise thrown("runtime", "boom")


def _modes(paths: list[Path], is_of_kind: Any) -> list[str]:
    return sorted({f"{stat.S_IMODE(path.stat().st_mode):o}" for path in paths if is_of_kind(path)})


def _damage_file(file: Path, damage: Json) -> bool:
    match damage["does"]:
        case "link":
            file.symlink_to(file.rename(file.with_name("elsewhere")))
        case "remove":
            file.unlink()
        case "block":
            file.unlink()
            file.mkdir()
        case "copy":
            file.with_stem(f"{file.stem}-copy").write_bytes(file.read_bytes())
        case "write":
            file.write_text(damage["value"])
        case "set":
            content = json.loads(file.read_bytes())
            if not _set(content, damage, is_top=True):
                return False
            file.write_text(json.dumps(content))
    return True


def _set(holder: Any, damage: Json, *, is_top: bool = False) -> int:
    """Wherever the key is, in either spelling. Gives the number of places."""
    if not isinstance(holder, dict | list):
        return 0
    below = sum(_set(item, damage) for item in (holder.values() if isinstance(holder, dict) else holder))
    if isinstance(holder, list) or (is_top and "nested" in damage):
        return below
    keys = holder.keys() & {damage["key"], snake_case(damage["key"])}
    for key in keys:
        if "value" in damage:
            holder[key] = damage["value"]
        else:
            del holder[key]
    return below + len(keys)
