"""Plays a scenario with version 1 of the MCP library, which the SDK supports beside the one that it installs."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
from types import ModuleType

# The SDK's MCP package looks at the library once, on import, so it is imported once for each version.
_BOUND_TO_A_VERSION = ("mcp.", "strands.tools.mcp.", "py_runner.components._mcp_clients.")
_set_aside: dict[str, ModuleType] = {}


@contextmanager
def first_version(folders: list[str]) -> Iterator[None]:
    _exchange()
    try:
        if "mcp" not in sys.modules:
            spec = PathFinder.find_spec("mcp", folders)
            assert spec
            assert spec.loader
            sys.modules["mcp"] = module_from_spec(spec)
            spec.loader.exec_module(sys.modules["mcp"])
        yield
    finally:
        _exchange()


def _exchange() -> None:
    names = [name for name in sys.modules if f"{name}.".startswith(_BOUND_TO_A_VERSION)]
    in_use = {name: sys.modules.pop(name) for name in names}
    sys.modules.update(_set_aside)
    _set_aside.clear()
    _set_aside.update(in_use)
