"""Mistakes in `interventions`."""

from collections.abc import Iterator

from msgspec import UNSET

from parity.model.agents import AgentOrTeam
from parity.model.components._callbacks import callbacks_in
from parity.model.components.interventions import HITL_NAME, Cedar, Decision, InterventionHandler, Interventions
from parity.suite.components._callbacks import check_decisions, exactly_one, needs
from parity.suite.document import Document, Place

_WRITTEN_ON = {"input": "beforeToolCall", "text": "afterToolCall"}


def check(document: Document, settings: Interventions, part: AgentOrTeam, place: Place) -> None:
    if settings == Interventions():
        raise document.error(place, "has no handler", 'Add "handlers", "hitl" or "cedar".')
    for index, handler in enumerate(settings.handlers):
        _check_handler(document, handler, (*place, "handlers", index))
    if settings.hitl is not UNSET:
        needs(document, settings.hitl, (*place, "hitl"), {"trusts": "enableTrust"})
        if settings.hitl.llm is not UNSET:
            exactly_one(document, settings.hitl, (*place, "hitl"), ("llm", "classifier"))
    if settings.cedar is not UNSET:
        _check_cedar(document, settings.cedar, (*place, "cedar"))
    if settings.cedar_of is not UNSET:
        owners = [one.name for one in part.agents if one.agent.interventions and one.agent.interventions.cedar]
        if settings.cedar_of not in owners:
            mend = 'Name one of "agents" that has "cedar".'
            raise document.error((*place, "cedarOf"), f"'{settings.cedar_of}' has no Cedar handler to share", mend)


def interrupts(settings: Interventions) -> Iterator[str]:
    if settings.hitl is not UNSET:
        yield HITL_NAME
    for handler in settings.handlers:
        for decision in (reply for callback in callbacks_in(handler) for reply in callback.replies):
            if decision.confirm is not UNSET:
                yield handler.name
            if decision.interrupt is not UNSET:
                yield decision.interrupt


def _check_handler(document: Document, handler: InterventionHandler, place: Place) -> None:
    check_decisions(document, handler, place)
    needs(document, handler, place, {"awaitable": "sync"})
    for callback in callbacks_in(handler):
        for index, decision in enumerate(callback.replies):
            _check_decision(document, decision, callback.entry["on"], (*place, *callback.place, index))


def _check_decision(document: Document, decision: Decision, point: str, place: Place) -> None:
    if decision.interrupt is not UNSET and point != "beforeToolCall":
        raise document.error((*place, "interrupt"), f"cannot be raised on {point}", "Move it to beforeToolCall.")
    if decision.transform is not UNSET:
        exactly_one(document, decision.transform, (*place, "transform"))
        for word, only_on in _WRITTEN_ON.items():
            if getattr(decision.transform, word) is not UNSET and point != only_on:
                raise document.error((*place, "transform", word), f"is not there on {point}", f"Move it to {only_on}.")


def _check_cedar(document: Document, cedar: Cedar, place: Place) -> None:
    for word in ("policies", "schema"):
        if (getattr(cedar, word) or "").endswith((".cedar", ".cedarschema")):
            mend = 'Write the text itself, and add "files": true to have it read from a file.'
            raise document.error((*place, word), "would be read as a path", mend)
    if cedar.later and cedar.later.policies is not UNSET and not cedar.files:
        raise document.error((*place, "later", "policies"), "can only be reloaded from a file", 'Add "files": true.')
