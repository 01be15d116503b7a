"""Which of an agent's scripted actions fired on one SDK, worked out from the events and runs in its outcome."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Literal

from msgspec import UNSET

from parity.model.agents import AgentOrTeam
from parity.model.fixture import Hook, HookAction, Tool, ToolAction
from parity.model.outcome import Json


class Firing:
    """Tools, hooks and actions are told apart by identity, since two of them can be written alike."""

    def __init__(self, part: AgentOrTeam, steps: Sequence[Json]) -> None:
        self.calls: Counter[int] = Counter()
        self.fired: defaultdict[int, set[int]] = defaultdict(set)  # on which calls
        self.behind_a_pause: set[int] = set()  # due after an interrupt that had no answer yet
        self.without_reply: set[int] = set()  # due to change the reply of a call that had failed
        self.events = {event["on"] for step in steps for event in step["hookEvents"]}
        for step in steps:
            for run in step["toolRuns"]:
                for tool in (tool for tool in part.tools if tool.name == run["name"]):
                    self._call(tool, run)
        for on in dict.fromkeys(hook.on for hook in part.hooks):
            hooks = [hook for hook in part.hooks if hook.on == on]
            events = [event for step in steps for event in step["hookEvents"] if event["on"] == on]
            if on.startswith("around"):
                self._middleware(hooks, events)
            else:
                self._callbacks(hooks[::-1] if on.startswith("after") else hooks, events)

    def _callbacks(self, hooks: list[Hook], events: list[Json]) -> None:
        hooks = sorted(hooks, key=lambda hook: hook.order or 0)
        for event in events:
            for hook in hooks:
                if hook.node in (UNSET, event.get("node")) and self._call(hook, event) == "threw":
                    break

    def _middleware(self, hooks: list[Hook], events: list[Json]) -> None:
        """Each layer notes an event of its own, and calls the next."""
        layer = 0
        for event in events:
            layer = 0 if self._call(hooks[layer], event) else (layer + 1) % len(hooks)

    def _call(self, owner: Tool | Hook, entry: Json) -> Literal["threw", "paused", "returned"] | None:
        """What ended the call early, if anything did."""
        self.calls[id(owner)] += 1
        call, answers = self.calls[id(owner)], len(entry.get("answers", ()))
        due = [action for action in owner.do if action.calls is UNSET or call in action.calls]
        for index, action in enumerate(due):
            if isinstance(action, HookAction) and action.set and action.set.reply is not UNSET and entry.get("error"):
                self.without_reply.add(id(action))
                continue
            self.fired[id(action)].add(call)
            if action.throw is not UNSET:
                return "threw"
            if isinstance(action, ToolAction) and (action.return_ is not UNSET or action.return_state is not UNSET):
                return "returned"
            if action.interrupt is not UNSET and (answers := answers - 1) < 0:
                self.behind_a_pause.update(map(id, due[index + 1 :]))
                return "paused"
        return None
