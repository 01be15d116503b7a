"""What the SDK's logger says at warning level or above, and Python's own deprecation warnings."""

import logging
import warnings
from typing import Any

from py_runner.values import Json, plain

_warnings: list[str] = []
_deprecations: list[str] = []


class _Collector(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        _warnings.append(record.getMessage())


def _note_deprecation(message: Warning | str, *_args: Any, **_kwargs: Any) -> None:
    _deprecations.append(str(message))


def capture() -> None:
    logger = logging.getLogger("strands")
    logger.addHandler(_Collector())
    logger.setLevel(logging.WARNING)
    logger.propagate = False
    warnings.simplefilter("ignore")
    # Every time, so that what a scenario shows does not depend on the ones before it.
    warnings.simplefilter("always", DeprecationWarning)
    warnings.showwarning = _note_deprecation


def drain() -> Json:
    said = {"warnings": plain(_warnings), "deprecations": list(dict.fromkeys(_deprecations))}
    _warnings.clear()
    _deprecations.clear()
    return said
