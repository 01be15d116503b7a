"""The view of an outcome that is compared: the neutral form without what only a developer reads."""

from collections.abc import Collection, Mapping
from itertools import groupby
from typing import Any

from parity.model.components import WITH_ERRORS
from parity.model.handover import EARLIER_BEHAVIOUR
from parity.model.outcome import THROWN_KINDS, Json, Outcome, View, agent_steps
from parity.strands.complaints import neutral_complaint

NORMALISATIONS = {
    "error-wording": "An error is compared by its kind, and by its message only where the fixture threw it.",
    "validation-wording": "pydantic's and zod's complaints about input are compared by place and bound.",
    "warning-wording": "A warning matches one of the other SDK's that shares its fields' values and some words.",
    "concurrent-order": "Concurrent tool calls interleave freely, so their events and runs are compared call by call.",
    EARLIER_BEHAVIOUR: "What the earlier build also comes to after a restart of its own is not lost by the upgrade.",
}
ONLY_RECORDED = ("deprecations", "loggedAs", "native", "propertyOrder", "sandboxOptions")
_NOT_COMPARED = (*ONLY_RECORDED, "hookMessages", "missedDamage")  # these go on their events, or speak of the fixture


def comparable(
    outcome: Outcome, *, concurrent: Collection[str | None], left_out: Collection[str], applied: set[str]
) -> View:
    """Leaves `outcome` as it is, and adds to `applied` the normalisations that changed something."""
    view: View = {"steps": [_step(step, None, concurrent, left_out, applied) for step in outcome["steps"]]}
    if "setupError" in outcome:
        view["setupError"] = _error(outcome["setupError"], applied)
    if "provider" in outcome:
        view["provider"] = outcome["provider"]
    if complaints := _complaints(outcome):
        applied.add("validation-wording")
        view = _reworded(view, complaints)
    return view


def _step(
    step: Mapping[str, Any],
    agent: str | None,
    concurrent: Collection[str | None],
    left_out: Collection[str],
    applied: set[str],
) -> Json:
    view = {key: value for key, value in step.items() if key not in _NOT_COMPARED and key not in left_out}
    view = _with_error(view, applied)
    events = [_with_error(event, applied) for event in _with_messages(step) if event["on"] not in left_out]
    runs = [
        {**run, "invoked": _with_error(run["invoked"], applied)} if "invoked" in run else run
        for run in step["toolRuns"]
    ]
    view |= {"hookEvents": events, "toolRuns": runs}
    view |= {key: [_with_error(entry, applied) for entry in view[key]] for key in WITH_ERRORS if key in view}
    if "agents" in step:
        view["agents"] = {name: _step(own, name, concurrent, left_out, applied) for name, own in step["agents"].items()}
    if "nodes" in step:
        view["nodes"] = {name: _with_error(node, applied) for name, node in step["nodes"].items()}
    if agent in concurrent:
        view["hookEvents"], view["toolRuns"] = in_call_order(events, runs)
        if view["hookEvents"] != events or view["toolRuns"] != runs:
            applied.add("concurrent-order")
    return view


def _with_messages(step: Mapping[str, Any]) -> list[Json]:
    events, shown = list(step["hookEvents"]), step.get("hookMessages", ())
    for index, message in zip((i for i, event in enumerate(events) if "blocks" in event), shown, strict=False):
        events[index] = {**events[index], "message": message}
    return events


def in_call_order(events: list[Json], runs: list[Json]) -> tuple[list[Json], list[Json]]:
    batches = groupby(events, key=lambda event: "toolUseId" in event)
    return [event for _, batch in batches for event in _by_call(list(batch), "toolUseId")], _by_call(runs, "id")


def _by_call(entries: list[Json], key: str) -> list[Json]:
    """Calls keep the order in which they began, and each keeps the order of its own entries."""
    calls: dict[Any, list[Json]] = {}
    for entry in entries:
        calls.setdefault(entry.get(key), []).append(entry)
    return [entry for call in calls.values() for entry in call]


def _with_error(holder: Json, applied: set[str]) -> Json:
    return {**holder, "error": _error(holder["error"], applied)} if holder.get("error") else holder


def _error(error: Mapping[str, Any], applied: set[str]) -> Json:
    compared = {key: error[key] for key in ("kind", "scripted", "wrappedIn") if key in error}
    if error["kind"] in THROWN_KINDS:
        return {**compared, "message": error["message"]}
    applied.add("error-wording")
    return compared


def _complaints(outcome: Outcome) -> dict[str, str]:
    """The message of each validation error that a tool raised, and its neutral wording."""
    errors = (event.get("error") for _, step in agent_steps(outcome) for event in step["hookEvents"])
    messages = {error["message"] for error in errors if error and error["kind"] == "validation"}
    return {message: neutral_complaint(message) for message in messages}


def _reworded(value: Any, complaints: dict[str, str]) -> Any:
    if isinstance(value, dict):
        return {key: _reworded(item, complaints) for key, item in value.items()}
    if isinstance(value, list):
        return [_reworded(item, complaints) for item in value]
    if isinstance(value, str) and len(value) > 40:
        for message, wording in complaints.items():
            if value.endswith(message):
                return value.removesuffix(message) + wording
    return value
