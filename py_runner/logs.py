"""What the SDK logs at warning level or above, passes to `warnings.warn` or prints, and its errors that nobody sees."""

import logging
import sys
import threading
import traceback
import warnings
from typing import Any, TextIO

from py_runner import leaks
from py_runner.errors import SDK
from py_runner.values import Json, plain

_warnings: list[str] = []
_deprecations: list[str] = []
_logged_as: list[str] = []  # for each that is not a plain warning of the SDK's logger
_printed: dict[str, str] = {}  # by stream
_PRINT_FOR_OTHERS = ("pprint", "traceback")


class _Watched:
    def __init__(self, name: str) -> None:
        self._name = name
        self._stream: TextIO = getattr(sys, name)

    def write(self, text: str) -> int:
        frames = (frame for frame, _ in traceback.walk_stack(sys._getframe(1)))
        caller = next(frame for frame in frames if frame.f_globals.get("__name__") not in _PRINT_FOR_OTHERS)
        if caller.f_code.co_filename.startswith(SDK):
            _printed[self._name] = _printed.get(self._name, "") + text
        return self._stream.write(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


class _Collector(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        _warnings.append(record.getMessage())
        if record.levelno > logging.WARNING:
            _logged_as.append(record.levelname.lower())


def _note(message: Warning | str, category: type[Warning], *_args: Any, **_kwargs: Any) -> None:
    if issubclass(category, DeprecationWarning):
        _deprecations.append(str(message))
    else:
        _warnings.append(str(message))
        _logged_as.append("warnings.warn")


def _note_if_the_sdks(record: logging.LogRecord) -> bool:
    """Of what is logged on the root logger itself."""
    if record.levelno >= logging.WARNING and record.pathname.startswith(SDK):
        _warnings.append(record.getMessage())
        _logged_as.append("root logger")
    return True


def _note_lost(error: BaseException | None, where: str) -> None:
    if error and any(frame.f_code.co_filename.startswith(SDK) for frame, _ in traceback.walk_tb(error.__traceback__)):
        _warnings.append(f"Exception in {where}: {error!r}")


def _note_failed_callback(record: logging.LogRecord) -> bool:
    """On another thread's loop, chance would decide whether the step had ended by then."""
    is_of_a_callback = str(record.msg).startswith("Exception in callback")
    if record.exc_info and is_of_a_callback and threading.current_thread() is threading.main_thread():
        _note_lost(record.exc_info[1], "a callback")
    return True


def _note_failed_thread(failure: threading.ExceptHookArgs) -> None:
    _note_lost(failure.exc_value, "a thread")
    threading.__excepthook__(failure)


def capture() -> None:
    logger = logging.getLogger("strands")
    logger.addHandler(_Collector())
    logger.setLevel(logging.WARNING)
    logger.propagate = False
    warnings.simplefilter("ignore")
    # Every time, so that what a scenario shows does not depend on the ones before it.
    for category in (DeprecationWarning, FutureWarning, RuntimeWarning, UserWarning):
        warnings.simplefilter("always", category)
    warnings.showwarning = _note
    logging.getLogger().addFilter(_note_if_the_sdks)
    logging.getLogger("asyncio").addFilter(_note_failed_callback)
    threading.excepthook = _note_failed_thread
    sys.stdout, sys.stderr = _Watched("stdout"), _Watched("stderr")


def count() -> int:
    return len(_warnings)


def drain() -> Json:
    for name in sorted(_printed):
        _warnings.append(_printed.pop(name).removesuffix("\n"))
        _logged_as.append(name)
    said = {"warnings": plain([*_warnings, *leaks.lost_errors()]), "deprecations": list(dict.fromkeys(_deprecations))}
    said |= {"loggedAs": sorted(_logged_as)} if _logged_as else {}
    for noted in (_warnings, _deprecations, _logged_as):
        noted.clear()
    return said
