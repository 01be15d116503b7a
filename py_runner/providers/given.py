"""What the fixture's `client` hands to OpenAI's or Google's class, and what it leaves in the environment."""

import os

from py_runner.providers.line import Line
from py_runner.scene import Scene


def change_environment(name: str, value: str | None) -> None:
    """Until the scenario ends, since the classes make a client for each request."""
    Scene.current.closing.callback(_set, name, os.environ.get(name))
    _set(name, value)


def _set(name: str, value: str | None) -> None:
    if value is None:
        os.environ.pop(name, None)
    else:
        os.environ[name] = value


def key_arguments(line: Line, given: list[str], variable: str) -> dict[str, str]:
    if "keyInEnvironment" in line.client:
        change_environment(variable, "environment")
    return {"api_key": "parity"} if "key" in given else {}
