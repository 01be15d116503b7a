"""Refuses a slip in a name that an action looks up: both SDKs would find nothing, and agree."""

import re

from parity.common.spelling import is_one_slip
from parity.suite.document import Document
from parity.suite.negations import walk

_LOOK_UP = (
    "deleteState",
    "returnState",
    "waitForState",
    "copyInvocationState",
    "snapshotWhen",
    "whenState",
    "removeTool",
)
_GIVE = ("name", "increment")
_HOLD = ("state", "setState", "invocationState", "setInvocationState")
LOOKS_UP = re.compile(f'"({"|".join(_LOOK_UP)})":'.encode())


def check_names(document: Document) -> None:
    values = [(place, value) for place, value in walk(document.data, ()) if place and "expect" not in place]
    given = {value for place, value in values if place[-1] in _GIVE and isinstance(value, str)}
    given |= {key for place, value in values if place[-1] in _HOLD and isinstance(value, dict) for key in value}
    for place, name in values:
        if place[-1] in _LOOK_UP and isinstance(name, str) and name not in given:
            for meant in sorted(one for one in given if is_one_slip(name, one)):
                raise document.error(place, f"'{name}' is nowhere else in the fixture", f"Did you mean '{meant}'?")
