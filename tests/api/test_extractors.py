"""On small packages. The pinned releases are covered by their record."""

import json
import subprocess
import sys

from parity.common import bundled
from parity.engine.surfaces import compiler, steady
from parity.model.surface import Item
from parity.targets.launchers import node

PYTHON = '''
from typing import Literal, TypedDict, Unpack

class Config(TypedDict):
    mode: Literal["fast_path"]

class Base:
    def stop(self): ...

class Agent(Base):
    def __init__(self, size=1, **config: Unpack[Config]):
        """Args:
            size: Deprecated; use mode.
        """
    @property
    def busy(self): ...
    def _hidden(self): ...

class Unlisted: ...
'''
TYPESCRIPT = """
export interface Config { mode?: 'fastPath' }
export class Base { stop() {} }
export class Agent extends Base {
  constructor(options: Config & {
    /** @deprecated */
    size?: number
  }) { super() }
  get busy() { return true }
  private hidden() {}
  /** @internal */ inner() {}
}
/** @internal */ export class Unlisted {}
"""


def read(file):
    items = json.loads(file.read_text())
    public = {name for name, item in items.items() if not item.get("minor")}
    return public, [name for name, item in items.items() if item["deprecated"]]


def test_python(write, tmp_path):
    write("strands/core.py", PYTHON)
    write("strands/vendor/__init__.py", "")
    write("strands/vendor/live.py", "class Live: ...\n")
    lazy = "def __getattr__(name):\n    from .core import Base\n    from .vendor.live import Live\n"
    write("strands/__init__.py", f"from .core import Agent\n__all__ = ['Agent']\n{lazy}")
    script = bundled.PY_RUNNER / "surface/names.py"
    subprocess.run([sys.executable, script, tmp_path / "strands", tmp_path / "out"], check=True)
    public, deprecated = read(tmp_path / "out")
    expected = "Agent Agent(size) Agent(mode) Agent(mode)=fast_path Agent.busy Base Base.stop Live"
    assert ({name for name in public if not name.startswith("Config")}, deprecated) == (
        set(expected.split()),
        ["Agent(size)"],
    )


def test_typescript_from_a_checkouts_source(write, tmp_path):
    write("sdk/src/index.ts", TYPESCRIPT)
    write(
        "sdk/package.json", {"name": "@a/sdk", "type": "module", "exports": {".": {"default": "./dist/src/index.js"}}}
    )
    script = bundled.TS_RUNNER / "surface/names.ts"
    subprocess.run([node(), script, tmp_path / "sdk", tmp_path / "out", compiler()], check=True)
    public, deprecated = read(tmp_path / "out")
    expected = "Agent Agent(size) Agent(mode) Agent(mode)=fastPath Agent.busy Base Base.stop"
    assert ({name for name in public if not name.startswith("Config")}, deprecated) == (
        set(expected.split()),
        ["Agent(size)"],
    )


def test_an_error_has_all_that_it_can_be_caught_as(write, tmp_path):
    write("strands/__init__.py", "class ModelError(ValueError): ...\nclass SlowError(ModelError): ...\n")
    write("sdk/src/index.ts", "class ModelError extends RangeError {}\nexport class SlowError extends ModelError {}")
    write("sdk/package.json", {"name": "@a/sdk", "type": "module", "exports": {".": "./dist/src/index.js"}})
    out = tmp_path / "out"
    for command, bases in [
        ([sys.executable, bundled.PY_RUNNER / "surface/names.py", tmp_path / "strands", out], ["ValueError"]),
        ([node(), bundled.TS_RUNNER / "surface/names.ts", tmp_path / "sdk", out, compiler()], ["RangeError", "Error"]),
    ]:
        subprocess.run(command, check=True)
        assert json.loads(out.read_text())["SlowError"]["bases"] == sorted(["ModelError", *bases])


def test_a_default_that_is_a_clock_reading_is_left_out():
    first, second = ({"A(start)": Item("option", default=now), "A(size)": Item("option", default=4)} for now in (1, 2))
    assert [item.default for item in steady(first, second).values()] == [None, 4]
