"""The context manager and the offloader, with their storage."""

import importlib.util
import json
import re
from collections.abc import Iterator
from typing import Any

from py_runner.components import Component
from py_runner.components._storage import call_storage, new_storage, root_of
from py_runner.values import Json, snake_case, snake_keys

_LATEST = "<latest>"
_STABLE = "strands.context_manager"
_OLDER_CONDITIONS = {"contextUtilization": "utilization", "blockThreshold": "threshold"}
_REFERENCE = re.compile(r"\[refs?: ([^\],]+)|\[Stored references:\]\\n  (\S+)")


class Played(Component):
    async def start(self) -> None:
        self._steps = 0
        self._storage: Any = None
        self.scene.turns = self._copying_references(self.scene.turns)

    def configure(self, options: Json) -> None:
        settings = self.settings
        if "windowLimit" in settings:
            options["model"].update_config(context_window_limit=settings["windowLimit"])
        if "storage" in settings and self._storage is None:
            self._storage = self._new_storage(settings["storage"])
        options |= self._storage_for("agent")
        if "manager" in settings:
            manager = settings["manager"]
            options["context_manager"] = self._pipeline(manager) if isinstance(manager, dict) else manager
        if "offloader" in settings:
            options["plugins"] = [*options.get("plugins", ()), self._offloader(dict(settings["offloader"]))]

    async def observed(self) -> Json:
        step, self._steps = self._steps, self._steps + 1
        calls = self.settings.get("storage", {}).get("calls", ())
        due = [call for call in calls if call.get("after", 0) == step]
        return {"storageResults": [await call_storage(self.scene, self._storage, call) for call in due]} if due else {}

    def _new_storage(self, spec: Json) -> Any:
        options = {}
        if "keywordSearch" in spec:
            from strands.storage.search import KeywordSearchStrategy

            options["search_strategy"] = KeywordSearchStrategy()
        storage = new_storage(self.scene, spec["kind"], **options)
        return storage.namespace(spec["namespace"]) if "namespace" in spec else storage

    def _storage_for(self, user: str) -> Json:
        return {"storage": self._storage} if self.settings.get("storage", {}).get("for") == user else {}

    def _pipeline(self, spec: Json) -> Any:
        config: Json = {}
        name = "archive" if _is_stable() else "stash"
        if "strategies" in spec:
            config["strategies"] = [self._strategy(one) for one in spec["strategies"]]
        if "archive" in spec:
            config[name] = False
        elif archive := self._storage_for("archive") | snake_keys(spec, "retrievalTool"):
            config[name] = archive
        return _managers().ContextManager(**config) if "instance" in spec else config

    def _strategy(self, spec: Json | str) -> Any:
        if isinstance(spec, str):
            return snake_case(spec)
        config = snake_keys(spec, "previewTokens", "systemPrompt")
        if "preview" in spec:
            config["preview"] = snake_case(spec["preview"])
        if "model" in spec:
            config["model"] = self.scene.below[spec["model"]].agent.model
        target = snake_case(spec["target"]) if isinstance(spec["target"], str) else spec["target"]
        method = getattr(_managers().Offload, spec["method"])
        strategy = method(target, config) if config else method(target)
        if "when" not in spec:
            return strategy
        return strategy.when(**snake_keys(spec["when"] if _is_stable() else _older_conditions(spec["when"])))

    def _offloader(self, spec: Json) -> Any:
        from strands.vended_plugins.context_offloader import ContextOffloader, FileStorage, InMemoryStorage

        options = self._storage_for("offloader")
        if kind := spec.pop("legacyStorage", None):
            options["storage"] = InMemoryStorage() if kind == "memory" else FileStorage(str(root_of(self.scene)))
        return ContextOffloader(**options, **snake_keys(spec))

    def _copying_references(self, turns: Iterator[Json]) -> Iterator[Json]:
        """The model copies a reference from what it was last shown, since an SDK may draw one at random."""
        latest = _LATEST
        for turn in turns:
            for call in self.scene.step["modelCalls"][-1:]:
                for found in _REFERENCE.finditer(json.dumps(call["messages"])):
                    latest = found[1] or found[2]
            blocks = [
                {**block, "rawInput": block["rawInput"].replace(_LATEST, latest)} if "rawInput" in block else block
                for block in turn["blocks"]
            ]
            yield {**turn, "blocks": blocks}


def _is_stable() -> bool:
    """The manager left `experimental` with new names for its options."""
    return importlib.util.find_spec(_STABLE) is not None


def _managers() -> Any:
    return importlib.import_module(_STABLE if _is_stable() else "strands.experimental.context_manager")


def _older_conditions(when: Json) -> Json:
    amounts = {name: float(one[:-1]) / 100 if isinstance(one, str) else one for name, one in when.items()}
    return {_OLDER_CONDITIONS.get(name, name): amount for name, amount in amounts.items()}
