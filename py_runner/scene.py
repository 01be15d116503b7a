"""What one scenario has done so far. It outlives the agents that restarts replace."""

import tempfile
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

from py_runner.values import Json


class Scene:
    # Tools are built once and reused, so their bodies look the scene up.
    current: ClassVar["Scene"]

    def __init__(self, script: Json) -> None:
        self.script = script
        self.turns: Iterator[Json] = iter(script["model"])
        self.agent: Any = None
        self.step: Json = {}
        self.raised_by: dict[str, str | None] = {}  # interrupt id to tool use id
        self.returned: list[Json] = []  # every interrupt that a step has returned, with its id
        self._calls: Counter[int] = Counter()
        self.begin_step()

    @cached_property
    def folder(self) -> Path:
        self._folder = tempfile.TemporaryDirectory()
        return Path(self._folder.name)

    def begin_step(self) -> None:
        self.step = {"interrupts": [], "modelCalls": [], "toolRuns": [], "hookEvents": []}

    def due(self, owner: Json) -> list[Json]:
        """Counts a call of a tool or hook, and gives the actions that apply to it."""
        self._calls[id(owner)] += 1
        call = self._calls[id(owner)]
        return [action for action in owner["do"] if call in action.get("calls", (call,))]

    def close(self) -> None:
        if "folder" in vars(self):
            self._folder.cleanup()
