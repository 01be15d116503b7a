"""A runner reports all that it sees at each moment. Only what has changed is kept, in the channel `native`."""

from typing import Any

from parity.model.fixture import Fixture
from parity.model.outcome import Json
from parity.model.sdks import Sdk
from parity.strands.native import is_clock_reading, steady

_HELD_ELSEWHERE = ("message", "content", "redact_message", "assistant_message", "assistantMessageData")
_COUNTED = ("messages", "history")
# Python's are to the microsecond, so one that has changed shows that its file was written again.
_STAMPS = ("created_at", "updated_at")
_STAMP = "<stamp>"


def neutral(outcome: Json, _sdk: Sdk, _fixture: Fixture) -> Json:
    before: Json = {}
    for step in outcome["steps"]:
        for moment in step.pop("watched"):
            seen = steady(_brief(moment["sees"]))
            if seen != before:
                step.setdefault("native", []).append({moment["at"]: _changes(before, seen)})
            before = seen
    return outcome


def _brief(value: Any, key: str = "") -> Any:
    if key in _STAMPS and is_clock_reading(value):
        return _STAMP + value
    if key in _HELD_ELSEWHERE and isinstance(value, dict | list):
        return "..."
    if isinstance(value, list):
        return len(value) if key in _COUNTED else [_brief(item) for item in value]
    if isinstance(value, dict):
        return {name: _brief(item, name) for name, item in value.items()}
    return value


def _changes(old: Any, new: Any) -> Any:
    if isinstance(new, list):
        was = dict(enumerate(old if isinstance(old, list) else []))
        return [
            "<same>" if isinstance(one, dict) and one == was.get(index) else _changes(None, one)
            for index, one in enumerate(new)
        ]
    if not isinstance(new, dict):
        return "<time>" if isinstance(new, str) and new.startswith(_STAMP) else new
    old = old if isinstance(old, dict) else {}
    changed = {key: _changes(old.get(key), one) for key, one in new.items() if key not in old or old[key] != one}
    return changed | {key: "<gone>" for key in old if key not in new}
