"""What a scenario has done so far. It outlives the agents that restarts replace. Each member has its own."""

import tempfile
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

from py_runner.components import Component
from py_runner.values import Json

# On some disks, removing a folder takes longer than its scenario. What is left goes with the runner's home.
_remover = ThreadPoolExecutor(1)


class Scene:
    # Tools are built once and reused, so their bodies look the scene up.
    current: ClassVar["Scene"]

    def __init__(self, script: Json, parent: "Scene | None" = None) -> None:
        self.script = script
        self.name: str = script.get("name", "")
        self._parent = parent
        self._taken = 0  # turns
        self.turns = self._turns()
        self.hands_off = False  # a swarm, once its members' turns have been put in this SDK's words
        self.agent: Any = None
        self.step: Json = {}
        self.raised_by: dict[str, str | None] = parent.raised_by if parent else {}  # interrupt id to tool use id
        self.returned: list[Json] = []  # every interrupt that a step has returned, with its id
        self.checkpoint: Any = None  # the latest that a step has returned, as JSON
        self.session: Any = None  # the agent's session manager
        self.bucket: Any = None  # the component that keeps the session, if the folder does not
        self.snapshot: Any = None  # the latest that a step has taken
        self.result: Any = None  # the latest that a step has returned
        self.request: Any = None  # the context of the latest invocation, which outlasts an error
        self.signal: Any = None  # the cancel signal that the latest step passed
        self.overlapping: list[Any] = []  # the tasks of the steps that began before their turn
        self.unreadable = False  # whether a step has cut the session's files short
        self.last_sent: list[str] = []  # the messages of the latest model call, if they were many
        self.components: list[Component] = []
        self.closing = ExitStack()  # what is undone when the scenario ends
        self._calls: Counter[int] = Counter()
        self.members = [Scene(member, self) for member in script.get("agents", ())]
        self.below: dict[str, Scene] = {}  # its members, and theirs
        for member in self.members:
            self.below |= {member.name: member, **member.below}
        self.begin_step()

    @property
    def is_team(self) -> bool:
        return "graph" in self.script or "swarm" in self.script

    @cached_property
    def folder(self) -> Path:
        """The harness's, if it gives one. A member's lies beside that of the agent that lists it."""
        if self._parent:
            folder = Path(f"{self._parent.folder}.{self._parent.members.index(self)}")
        elif "folder" in self.script:
            folder = Path(self.script["folder"], "0")
        else:
            self._temporary = tempfile.TemporaryDirectory()
            folder = Path(self._temporary.name, "0")
        folder.mkdir(mode=0o700, exist_ok=True)
        return folder

    def _turns(self) -> Iterator[Json]:
        while self._taken < len(self.script["model"]):
            self._taken += 1
            yield self.script["model"][self._taken - 1]

    def begin_step(self) -> None:
        own: Json = {"history": None, "state": None, "pending": None} if self.name else {"interrupts": []}
        self.step = {**own, "modelCalls": [], "toolRuns": [], "hookEvents": []}
        for member in self.members:
            member.begin_step()

    def due(self, owner: Json) -> list[Json]:
        """Counts a call of a tool or hook, and gives the actions that apply to it."""
        self._calls[id(owner)] += 1
        call = self._calls[id(owner)]
        return [action for action in owner["do"] if call in action.get("calls", (call,))]

    def progress(self) -> Json:
        """How far the script has got, and what the caller holds. None of it is the SDK's to save."""
        scenes = (self, *self.below.values())
        return {
            "turns": [one._taken for one in scenes],
            "calls": [[one._calls[id(owner)] for owner in one._owners] for one in scenes],
            "raisedBy": self.raised_by,
            "returned": self.returned,
            "checkpoint": self.checkpoint,
            "unreadable": self.unreadable,
        }

    def go_on_from(self, progress: Json) -> None:
        for one, taken, calls in zip((self, *self.below.values()), progress["turns"], progress["calls"], strict=True):
            one._taken = taken
            one._calls.update(dict(zip(map(id, one._owners), calls, strict=True)))
        self.raised_by |= progress["raisedBy"]
        self.unreadable = progress["unreadable"]
        self.returned, self.checkpoint = progress["returned"], progress["checkpoint"]

    @property
    def _owners(self) -> list[Json]:
        return [*self.script["tools"], *self.script["hooks"]]

    def close(self) -> None:
        self.closing.close()
        if "_temporary" in vars(self):
            _remover.submit(self._temporary.cleanup)
