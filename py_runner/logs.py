"""What the SDK's logger says at warning level or above, and what it passes to `warnings.warn`."""

import logging
import warnings
from pathlib import Path
from typing import Any

import strands

from py_runner import leaks
from py_runner.values import Json, plain

_SDK = f"{Path(strands.__file__).parent}/"
_warnings: list[str] = []
_deprecations: list[str] = []


class _Collector(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        _warnings.append(record.getMessage())


def _note(message: Warning | str, category: type[Warning], *_args: Any, **_kwargs: Any) -> None:
    (_deprecations if issubclass(category, DeprecationWarning) else _warnings).append(str(message))


def _note_if_the_sdks(record: logging.LogRecord) -> bool:
    """Of what is logged on the root logger itself."""
    if record.levelno >= logging.WARNING and record.pathname.startswith(_SDK):
        _warnings.append(record.getMessage())
    return True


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


def count() -> int:
    return len(_warnings)


def drain() -> Json:
    said = {"warnings": plain([*_warnings, *leaks.lost_errors()]), "deprecations": list(dict.fromkeys(_deprecations))}
    _warnings.clear()
    _deprecations.clear()
    return said
