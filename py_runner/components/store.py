"""Gives the session another id or storage, and damages its files."""

import asyncio
import json
import os
import shutil
import stat
from pathlib import Path
from typing import Any

from py_runner import compat, saved
from py_runner.components import Component
from py_runner.components._repository import Repository
from py_runner.errors import ScriptFault, thrown
from py_runner.values import Json, snake_case

_FILES = {
    "state": ("snapshot_latest.json", "agent.json", "multi_agent.json"),
    "message": ("message_*.json", "snapshot_latest.json"),
    "messages": ("messages", "snapshots"),
    "snapshot": ("immutable_history/*.json",),
}
_SLOW_WRITE = 0.02  # seconds


class Played(Component):
    async def start(self) -> None:
        self._step = 0
        self._intact: dict[Path, bytes] = {}
        self._written: list[int] = []
        self._calls: list[str] = []
        self._manager: Any = None
        self._repository = Repository(self.scene)
        self._folder = str(self.scene.folder / "new" if "newFolder" in self.settings else self.scene.folder)
        self._umask = os.umask(0o022)  # the usual one, so that modes do not depend on the caller's
        self.scene.bucket = self
        if "openFolder" in self.settings:
            self.scene.folder.chmod(0o755)

    def session_manager(self, _session_id: str) -> Any:
        if self._manager is None or "sameManager" not in self.settings:
            self._manager = self._new_manager(self.scene.script["agent"], saved.session_id(self.scene))
        return self._manager

    def _new_manager(self, settings: Json, session_id: str) -> Any:
        if settings["session"] == "file" and self.settings.get("storage") == "own":
            # Its files are kept by a file session, which cannot be built without starting a session of its own.
            repository = _Noting(compat.session_manager(settings, "unused", self._folder), self._calls)
            return compat.find("session", "RepositorySessionManager")(session_id, repository)
        if settings["session"] == "file":
            return compat.session_manager(settings, session_id, self._folder)
        options = compat.snapshot_options(settings)
        if "triggerThrows" in self.settings:
            options["snapshot_trigger"] = _throw
        if self.settings.get("storage") not in ("agent", "none"):
            options["storage"] = self._storage()
        return compat.find("session", "SnapshotSessionManager")(session_id, **options)

    def configure(self, options: Json) -> None:
        if self.settings.get("storage") in ("agent", "shared"):
            options["storage"] = self._storage()

    def built(self, agent: Any) -> Any:
        if "detached" in self.settings:
            self.scene.session = self._new_manager(self.scene.script["agent"], saved.session_id(self.scene))
        return agent

    async def observed(self) -> Json:
        seen: Json = {}
        if "modes" in self.settings:
            paths = list(self.scene.folder.rglob("*"))
            seen["storeModes"] = {"files": _modes(paths, Path.is_file), "folders": _modes(paths, Path.is_dir)}
        if self.settings.get("storage") == "slow":
            seen["storeWrites"] = list(self._written)
        if self.settings.get("storage") == "own":
            seen["storageCalls"], self._calls[:] = list(self._calls), []
        if due := [call for call in self.settings.get("repository", ()) if call.get("after", 0) == self._step]:
            seen["storeResults"] = [self._repository.call(call) for call in due]
        if "files" in self.settings:
            seen["storeFiles"] = _files(self.scene.folder)
        for index, damage in enumerate(self.settings.get("damage", ())):
            if damage.get("after", 0) == self._step and not self._damage(damage):
                seen.setdefault("missedDamage", []).append(index)
        self._step += 1
        return seen

    async def close(self) -> None:
        os.umask(self._umask)

    def _storage(self) -> Any:
        storage = compat.find("storage", "LocalFileStorage")(self._folder)
        if self.settings.get("storage") == "own":
            return _Noting(storage, self._calls)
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
        if damage.get("file") == "messages":
            shutil.rmtree(found[0])
            return True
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


class _Noting:
    """A user's own storage or repository, which notes each method that is called."""

    def __init__(self, inner: Any, calls: list[str]) -> None:
        self._inner, self._calls = inner, calls

    def __getattr__(self, name: str) -> Any:
        if not name.startswith(("read", "write", "delete", "list", "create", "update")):
            raise AttributeError(name)

        def noted(*arguments: Any, **options: Any) -> Any:
            self._calls.append(name)
            return getattr(self._inner, name)(*arguments, **options)

        return noted


def _files(folder: Path) -> list[str]:
    """And the folders that are empty."""
    ends = (path for path in folder.rglob("*") if not (path.is_dir() and any(path.iterdir())))
    return sorted(path.relative_to(folder).as_posix() + "/" * path.is_dir() for path in ends)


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
