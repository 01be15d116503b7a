"""Errors as the outcome names them."""

import asyncio
import dis
from json import JSONDecodeError
from pathlib import Path
from types import TracebackType

import strands

from py_runner import debug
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
SDK, _RUNNER = f"{Path(strands.__file__).parent}/", f"{Path(__file__).parent}/"
_RAISE = dis.opmap["RAISE_VARARGS"]
_SLIPS = AttributeError | ImportError | IndexError | KeyError | NameError | TypeError
own_faults: list[BaseException] = []


class ScriptFault(Exception):
    """The script asks for something that this run gives no way to do."""


def thrown(kind: str, message: str) -> BaseException:
    """The built-in class itself, since its name can reach the model; marked, since the SDK raises these too."""
    error = _THROWN[kind](message)
    vars(error)["fixture_kind"] = kind
    return error


def _frames(error: BaseException) -> list[TracebackType]:
    """Innermost first."""
    frames, frame = [], error.__traceback__
    while frame:
        frames.append(frame)
        frame = frame.tb_next
    return frames[::-1]


def _file(frame: TracebackType) -> str:
    return frame.tb_frame.f_code.co_filename


def _is_crash(error: BaseException) -> bool:
    """One of the language's own errors that no `raise` made, or a library's complaint of being misused."""
    frames = _frames(error)
    if not frames or type(error).__module__ not in ("builtins", "json.decoder") or isinstance(error, OSError):
        return False
    origin = frames[0]
    if origin.tb_frame.f_code.co_code[origin.tb_lasti] != _RAISE or isinstance(error, AssertionError):
        return True
    return isinstance(error, _SLIPS | JSONDecodeError) and not _file(origin).startswith(SDK)


def _place(error: BaseException) -> Json:
    for frame in _frames(error):
        if _file(frame).startswith(SDK):
            return {"at": f"{_file(frame).removeprefix(SDK)}:{frame.tb_lineno}"}
    return {}


def note_if_own(error: BaseException) -> None:
    """A slip in the runner's code reaches the SDK as any error does, and must not pass for the SDK's behaviour."""
    if isinstance(error, _SLIPS) and any(_file(origin).startswith(_RUNNER) for origin in _frames(error)[:1]):
        own_faults.append(error)


def kind_of(error: BaseException) -> str:
    if "fixture_kind" in vars(error):
        return str(vars(error)["fixture_kind"])
    if isinstance(error, ValueError) and str(error).startswith("Validation failed for input parameters"):
        return "validation"
    if _is_crash(error):
        return "crash"
    return next((_TYPED[base.__name__] for base in type(error).__mro__ if base.__name__ in _TYPED), "other")


def described(error: BaseException, depth: int = 4) -> Json:
    note_if_own(error)
    debug.show(error)
    description: Json = {"kind": kind_of(error), "message": plain(str(error)), "class": type(error).__name__}
    description |= _place(error)
    if error.__cause__ and depth:
        description["cause"] = described(error.__cause__, depth - 1)
    if isinstance(error, ScriptFault):
        description["scriptFault"] = True
    return description
