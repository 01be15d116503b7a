"""Adds each option's default to the file that `names` wrote, by constructing the class and reading it back."""

import enum
import importlib
import inspect
import json
import math
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from py_runner.fence import allow_only
from py_runner.values import Json


def _agent() -> Any:
    from strands import Agent

    return Agent(model=_model(), callback_handler=None)


def _model() -> Any:
    from strands.models import Model

    def refuse(*_: Any, **__: Any) -> None:
        raise RuntimeError("This model is never called.")

    methods = dict.fromkeys(("stream", "structured_output", "update_config"), refuse)
    return type("Unused", (Model,), methods | {"get_config": lambda _: {}})()


def _graph() -> Any:
    from strands.multiagent import GraphBuilder

    builder = GraphBuilder()
    builder.add_node(_agent(), "a")
    return builder.build()


# The least that a class needs. What is given here has no default to read.
_NEEDS: dict[str, Callable[[], Json]] = {
    "Agent": lambda: {"model": _model()},
    "AnthropicModel": lambda: {"client_args": {"api_key": "parity"}, "model_id": "parity"},
    "OpenAIModel": lambda: {"client_args": {"api_key": "parity"}, "model_id": "parity"},
    "Swarm": lambda: {"nodes": [_agent()]},
}


class Reader:
    def __init__(self, items: Json) -> None:
        self.items, self._names = items, list(items)

    def options_of(self, name: str) -> list[str]:
        return [key[len(name) + 1 : -1] for key in self._names if key.startswith(f"{name}(") and key.endswith(")")]

    def plain(self, value: Any) -> Any:
        """As JSON, or None. One of the SDK's public objects is named by its class."""
        if isinstance(value, enum.Enum):
            value = value.value
        if isinstance(value, float):
            return "<unlimited>" if math.isinf(value) else int(value) if value.is_integer() else value
        if isinstance(value, str | Path):
            return str(value).replace(str(Path.home()), "~")
        if isinstance(value, int):
            return value
        name = type(value).__name__
        return f"<{name}>" if self.items.get(name, {}).get("modules") and name != "HookRegistry" else None

    def held(self, made: Any, name: str, given: Json, *, nested: bool = False) -> Json:
        """What an object holds for each option. Where that is another of the SDK's objects, its options too."""
        fields = getattr(made, "__dict__", {})
        fields = fields | (fields["config"] if isinstance(fields.get("config"), dict) else {})
        found = {}
        for option in (one for one in self.options_of(name) if one not in given):
            value = fields.get(option, fields.get(f"_{option}"))
            if (plain := self.plain(value)) is not None:
                found[option] = plain
                inner = {} if nested else self.held(value, type(value).__name__, {}, nested=True)
                found |= {f"{option}.{key}": its for key, its in inner.items()}
        return found

    def read(self, target: Any, name: str) -> Json:
        # A value in the signature holds even if the class cannot be constructed here. None often stands for another.
        parameters = inspect.signature(target.__init__ if inspect.isclass(target) else target).parameters
        found = {one: self.plain(parameters[one].default) for one in self.options_of(name) if one in parameters}
        if not inspect.isclass(target):
            return found
        try:
            given = _NEEDS.get(name, dict)()
            made = _graph() if name == "Graph" else target(**given)
        except Exception:
            return found
        return found | self.held(made, name, given)

    def find(self, name: str) -> Any:
        owner, _, method = name.partition(".")
        try:
            module = importlib.import_module(
                "strands." + self.items[owner]["file"].removesuffix(".py").replace("/", ".")
            )
            target = getattr(module, owner.rpartition("/")[2])
        except Exception:  # it needs an extra that is not installed
            return None
        return getattr(target, method) if method else target

    def add_field_default(self, name: str) -> None:
        """Of a dataclass or a pydantic model, whose fields are its options."""
        owner, _, field = name.partition(".")
        target = self.find(owner)
        fields = getattr(target, "__dataclass_fields__", None) or getattr(target, "model_fields", {})
        if field in fields and (value := self.plain(fields[field].default)) is not None:
            self.items[name]["default"] = value

    def add_defaults(self, name: str) -> None:
        file = self.items[name]["file"]
        if (target := self.find(name)) is None:
            return
        for option, value in self.read(target, name).items():
            if value is not None:
                nested = {"kind": "option", "file": file, "minor": True}
                self.items.setdefault(f"{name}({option})", nested)["default"] = value


def main(file: Path) -> None:
    allow_only(None)
    importlib.import_module("strands")  # if this fails, no default could be read
    reader = Reader(json.loads(file.read_bytes()))
    for name, item in list(reader.items.items()):
        if item["kind"] in ("class", "function", "method") and reader.options_of(name):
            reader.add_defaults(name)
        elif item["kind"] == "field" and reader.items[name.partition(".")[0]]["kind"] == "class":
            reader.add_field_default(name)
    file.write_text(json.dumps(reader.items))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
    os._exit(0)  # an object may have started a thread
