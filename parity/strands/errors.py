"""Errors in the neutral form: seen through an SDK's wrapper, marked if scripted, and with their places set apart."""

from collections.abc import Iterator
from typing import Any

from msgspec import UNSET

from parity.model.agents import agents_of
from parity.model.findings import Breach
from parity.model.fixture import Fixture
from parity.model.outcome import Json, Outcome, View, errors_in
from parity.model.sdks import Sdk
from parity.strands.setting import Setting

_LOOP_WRAPPER, _MODEL_WRAPPER = "EventLoopException", "ModelError"
_ARRIVE_BARE = ("overflow", "maxTokens", "structuredOutput")


def read_errors(outcome: Json, fixture: Fixture) -> None:
    """A place moves with every edit of an SDK, so it is kept where no expectation, diff or record sees it."""
    places = {}
    for path, error in errors_in(outcome):
        if place := _read(error, fixture):
            places[path] = place
    if places:
        outcome["places"] = places


def _read(error: Json, fixture: Fixture) -> Any:
    cause = error.get("cause")
    # With words of its own, a ModelError is the SDK's account of what went wrong, and no mere wrapper.
    if error.get("class") in (_LOOP_WRAPPER, _MODEL_WRAPPER) and cause and cause["message"] == error["message"]:
        seen_through = {**cause, "wrappedIn": error["class"]}
        error.clear()
        error |= seen_through
    if error["kind"] == "other" and any(text in error["message"] for text in scripted_texts(fixture)):
        error["scripted"] = True
    if cause := error.get("cause"):
        _read(cause, fixture)
        if cause["kind"] == "crash":  # the SDK caught it, and said what it means
            cause["kind"] = "other"
    return error.pop("at", None)


def scripted_texts(fixture: Fixture) -> Iterator[str]:
    """By its words, because on the wire it is the provider's client that raises the error."""
    for part, _, _ in agents_of(fixture):
        for turn in part.model:
            if turn.error is not UNSET and turn.error_text != "":
                yield turn.error_text or f"The model failed: {turn.error}."


def crashes(outcome: Outcome, sdk: Sdk) -> Iterator[Breach]:
    """Each crash once, though a hook may see it before the caller does."""
    seen = []
    for path, error in errors_in(outcome):
        crash = {key: error[key] for key in ("class", "message") if key in error}
        if error["kind"] == "crash" and crash not in seen:
            seen.append(crash)
            yield Breach(sdk, "crash", path, "no error, or one that the SDK raises on purpose", crash)


def loop_error_wrapper(python: View, _typescript: View, _setting: Setting) -> bool:
    """Python's caller catches an EventLoopException in place of most errors from a cycle's tools onwards."""
    too_early = {f"/steps/{index}/error" for index, step in enumerate(python["steps"]) if _failed_at_once(step)}
    errors = [error for path, error in errors_in(python) if path not in too_early]
    return _unwrap(errors, _LOOP_WRAPPER, _ARRIVE_BARE)


def _failed_at_once(step: Json) -> bool:
    """Whether an agent's invocation began, and came neither to an answer of the model nor to a tool."""
    events = {
        event["on"] for event in step["hookEvents"] if not (event["on"] == "afterModelCall" and event.get("error"))
    }
    return "beforeInvocation" in events and events.isdisjoint(("afterModelCall", "beforeTools", "beforeToolCall"))


def model_error_wrapper(_python: View, typescript: View, _setting: Setting) -> bool:
    """TypeScript's caller catches a ModelError in place of whatever else a model throws."""
    return _unwrap([error for _, error in errors_in(typescript)], _MODEL_WRAPPER, (*_ARRIVE_BARE, "throttled"))


def _unwrap(errors: list[Json], wrapper: str, bare: tuple[str, ...]) -> bool:
    wrapped = [error for error in errors if error.get("wrappedIn") == wrapper and error["kind"] not in bare]
    for error in wrapped:
        del error["wrappedIn"]  # each view has errors of its own
    return bool(wrapped)
