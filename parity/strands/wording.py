"""What may change in an SDK's own error or log line, and still be only its wording."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import msgspec

from parity.model.components import WITH_ERRORS
from parity.model.fixture import Fixture
from parity.model.outcome import THROWN_KINDS
from parity.model.scenario import as_json, texts_in
from parity.strands.errors import scripted_texts

_LISTS = "|".join(("hookEvents", *WITH_ERRORS))
_ERROR = rf"/setupError|/steps/\d+(/agents/[^/]*)?(/({_LISTS})/\d+|/toolRuns/\d+/invoked|/nodes/[^/]*)?/error"
_ERROR_MESSAGE = re.compile(rf"({_ERROR})(/cause)*/message")
_LOG_LINE = re.compile(r"/steps/\d+/(warnings|deprecations)/\d+")
_FIELD = re.compile(r"([\w.]+)=<(.*?)>(?=,? [\w.]+=<| \| |$)", re.DOTALL)
# Python's own reports of a fault, with the error's class or the coroutine's name. They are no SDK's wording.
_LEAK = re.compile(r"Task exception was never retrieved: \w+|coroutine '.*' was never awaited")
_NUMBER = re.compile(r"https?://\S+|(?<![\w.])(\d+(?:\.\d+)*)")  # but not those in a link
# What a language leaves where a value was to be written out.
_UNFILLED = re.compile(r"\[object \w+\]|\b(?:undefined|NaN)\b|\{[A-Za-z_][\w.]*(?:![rs])?\}")
_NOTHING = re.compile(r"\W*(None|null)?\W*")
_NOT, _NEGATED = {"not", "no", "never"}, re.compile(r"\b(can(?=not|'t)|\w+(?=n't))(?:not|n?'t)")


def is_wording(path: str, before: Any, after: Any, around: tuple[Any, Any], fixture: Fixture | None) -> bool:
    """`around` has the two values' parents."""
    if not (isinstance(before, str) and isinstance(after, str) and after.strip()):
        return False
    if _ERROR_MESSAGE.fullmatch(path):
        if any(error["kind"] in THROWN_KINDS for error in around):
            return False
        if _quotes_its_cause(around[0]) and not _quotes_its_cause(around[1]):
            return False
    elif not _LOG_LINE.fullmatch(path):
        return False
    if _fields(before) != _fields(after) or _LEAK.findall(before) != _LEAK.findall(after):
        return False
    if _is_opposite(before, after) or _numbers(before) - _numbers(after):
        return False
    if set(_UNFILLED.findall(after)) - set(_UNFILLED.findall(before)):
        return False
    if any(re.search(rf"\w\.{key}\b", before) and not _holds(after, key) for key in _keys(fixture)):
        return False
    return all(_holds(after, text) for text in _supplied(fixture) if _quotes(before, text))


def _fields(text: str) -> dict[str, str | bool]:
    """The value of an `error` is itself wording, as long as it says something."""
    return {key: not _NOTHING.fullmatch(value) if key == "error" else value for key, value in _FIELD.findall(text)}


def _is_opposite(before: str, after: str) -> bool:
    """Whether all that changed is that a negation came or went."""
    old, new = (Counter(re.findall(r"\w+", _NEGATED.sub(r"\1 not ", text.lower()))) for text in (before, after))
    changed = (old - new) + (new - old)
    return changed.keys() <= _NOT and changed.total() % 2 == 1


def _numbers(text: str) -> set[str]:
    return set(filter(None, _NUMBER.findall(text)))


def _keys(fixture: Fixture | None) -> set[str]:
    """An error names an option as in `limits.turns`."""
    return set(re.findall(r'"(\w+)":', msgspec.json.encode(fixture).decode()))


def _quotes_its_cause(error: Any) -> bool:
    said = error.get("cause", {}).get("message")
    return isinstance(said, str) and bool(said) and said in error["message"]


def _supplied(fixture: Fixture | None) -> Iterator[str]:
    """The texts that come from a provider's server or from the fixture, and so are not the SDK's to reword."""
    from parity.wire.providers import DIALECTS

    for dialect in DIALECTS.values():
        yield from (*dialect.error_texts.values(), *dialect.rules.values())
    if fixture:
        yield from scripted_texts(fixture)
        yield from texts_in(as_json(fixture), ("title", "why", "expect"))


def _quotes(message: str, text: str) -> bool:
    """A plain word, such as a member called `a`, may be the SDK's own unless it is set off."""
    if text not in message:
        return False
    if not text.isalpha():
        return _holds(message, text)
    return re.search(rf"""['"`<(\[]{text}['"`>)\]]|(^|: ){text}$""", message) is not None


def _holds(message: str, text: str) -> bool:
    return re.search(rf"(?<!\w){re.escape(text)}(?!\w)", message) is not None
