"""Tools in modules of the scenario's folder, which the SDK finds and imports itself."""

import importlib
import os
import sys
from pathlib import Path
from typing import Any, ClassVar

from py_runner.components import Component
from py_runner.tools import build_tool, module_members
from py_runner.values import Json

_PACKAGE = "tools"  # the one directory that the SDK looks in
_SOURCE = f"from {__name__} import Played\n\nglobals().update(Played.members[{{name!r}}])\n"
_BAD_IMPORT = "import a_package_that_is_not_installed\n"


def _import_on_demand(name: str) -> Any:
    """A module's `__getattr__` for an optional dependency, as in PEP 562."""
    if name != "optional":
        raise AttributeError(name)
    return importlib.import_module("a_package_that_is_not_installed")


class Played(Component):
    members: ClassVar[dict[str, Json]] = {}  # what each module defines, by its name

    async def start(self) -> None:
        self._added: list[list[str]] = []
        self._before = Path.cwd()
        self._root = self.scene.folder.resolve()
        (self._root / _PACKAGE).mkdir()
        os.chdir(self._root)
        sys.path.insert(0, str(self._root))

    def configure(self, options: Json) -> None:
        specs = [spec for spec in self.scene.script["tools"] if "file" in spec and "later" not in spec]
        for spec in specs:
            self._write(spec)
        options["tools"] += [_source(spec) for spec in specs if "by" in spec["file"]]
        if "directory" in self.settings:
            options["load_tools_from_directory"] = self.settings["directory"]

    def add(self, registry: Any, spec: Json) -> None:
        if "file" not in spec:
            self._added.append(registry.process_tools([build_tool(self.scene, spec)]))
            return
        self._write(spec)
        if spec["file"]["by"] == "reload":
            registry.reload_tool(_name(spec))
        elif spec["file"]["by"] == "filepath":
            registry.load_tool_from_filepath(spec["name"], _path(spec))
        elif spec["file"]["by"] == "homePath":
            registry.load_tool_from_filepath(spec["name"], f"~/{os.path.relpath(_path(spec), Path.home())}")
        else:
            self._added.append(registry.process_tools([_source(spec)]))

    async def observed(self) -> Json:
        added, self._added = self._added, []
        return {"toolsAdded": added}

    async def close(self) -> None:
        os.chdir(self._before)
        sys.path.remove(str(self._root))
        self.members.clear()
        for name in [name for name in sys.modules if name.partition(".")[0] == _PACKAGE]:
            del sys.modules[name]

    def _write(self, spec: Json) -> None:
        flaw = spec["file"].get("flaw")
        if flaw == "absent":
            return
        self.members.setdefault(_name(spec), {}).update(self._defined(spec, flaw))
        if "lazy" in spec["file"]:
            members = self.members[_name(spec)]
            members |= {"__getattr__": _import_on_demand, "__dir__": lambda: [*members, "optional"]}
        # Moved into place, or the SDK's watcher would reload it on its own thread, at a time of its own.
        draft = self._root / "draft"
        draft.write_text(_BAD_IMPORT if flaw == "badImport" else _SOURCE.format(name=_name(spec)))
        draft.replace(self._root / _path(spec))
        importlib.invalidate_caches()

    def _defined(self, spec: Json, flaw: str | None) -> Json:
        if "module" not in spec:
            return {spec["name"]: build_tool(self.scene, spec)}
        members = module_members(self.scene, spec)
        match flaw:
            case "noSpec":
                del members["TOOL_SPEC"]
            case "noDescription":
                del members["TOOL_SPEC"]["description"]
            case "noFunction":
                del members[spec["name"]]
            case "notCallable":
                members[spec["name"]] = "text"
        return members


def _name(spec: Json) -> str:
    return str(spec["file"].get("name", spec["name"]))


def _path(spec: Json) -> str:
    return f"./{_PACKAGE}/{_name(spec)}.py"


def _source(spec: Json) -> Any:
    """The entry of the agent's `tools`."""
    module = f"{_PACKAGE}.{_name(spec)}"
    if spec["file"]["by"] == "module":
        return importlib.import_module(module)
    return {
        "path": _path(spec),
        "importPath": module,
        "function": f"{module}:{spec['name']}",
        "entry": {"path": _path(spec)},
        "namedEntry": {"name": spec["name"], "path": _path(spec)},
    }[spec["file"]["by"]]
