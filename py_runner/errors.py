"""Errors as the outcome names them."""

import asyncio
import traceback
from pathlib import Path

from py_runner.values import Json, plain

_THROWN: dict[str, type[BaseException]] = {
    "value": ValueError,
    "runtime": RuntimeError,
    "assertion": AssertionError,
    "abort": asyncio.CancelledError,
}
# By name, because not every release has every class.
_TYPED = {
    "ConcurrencyException": "concurrency",
    "ContextWindowOverflowException": "overflow",
    "MaxTokensReachedException": "maxTokens",
    "ModelThrottledException": "throttled",
    "SessionException": "session",
    "StructuredOutputException": "structuredOutput",
}
own_faults: list[BaseException] = []


class ScriptFault(Exception):
    """The script asks for something that this run gives no way to do."""


def thrown(kind: str, message: str) -> BaseException:
    """The built-in class itself, since its name can reach the model; marked, since the SDK raises these too."""
    error = _THROWN[kind](message)
    vars(error)["fixture_kind"] = kind
    return error


def _unwrapped(error: BaseException) -> BaseException:
    while type(error).__name__ == "EventLoopException":
        error = vars(error)["original_exception"]
    return error


def note_if_own(error: BaseException) -> None:
    """A slip in the runner's code reaches the SDK as any error does, and must not pass for the SDK's behaviour."""
    if isinstance(error, AttributeError | ImportError | IndexError | KeyError | NameError | TypeError):
        files = [frame.f_code.co_filename for frame, _ in traceback.walk_tb(error.__traceback__)]
        if files and Path(files[-1]).parent == Path(__file__).parent:
            own_faults.append(error)


def kind_of(error: BaseException) -> str:
    error = _unwrapped(error)
    if "fixture_kind" in vars(error):
        return str(vars(error)["fixture_kind"])
    if isinstance(error, ValueError) and str(error).startswith("Validation failed for input parameters"):
        return "validation"
    return next((_TYPED[base.__name__] for base in type(error).__mro__ if base.__name__ in _TYPED), "other")


def described(error: BaseException, depth: int = 3) -> Json:
    error = _unwrapped(error)
    note_if_own(error)
    description: Json = {"kind": kind_of(error), "message": plain(str(error)), "class": type(error).__name__}
    if error.__cause__ and depth:
        description["cause"] = described(error.__cause__, depth - 1)
    if isinstance(error, ScriptFault):
        description["scriptFault"] = True
    return description
