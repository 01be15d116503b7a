"""Carries Python's instruments over to TypeScript's. No name is shared, but most of what they measure is."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from msgspec import UNSET

from parity.model.agents import agents_of, name_of
from parity.model.equality import canonical, same
from parity.model.outcome import Json, View
from parity.model.turns import Usage
from parity.strands.components.telemetry_form import TIME
from parity.strands.setting import Setting

_LOOP, _TOOL, _AGENT = "strands.event_loop", "strands.tool", "gen_ai.agent"
_LATENCY = f"{_AGENT}.model.latency"
# An instrument's name, kind and unit in Python, and in TypeScript.
_COUNTERPARTS = {
    (f"{_LOOP}.cycle_count", "counter", "Count"): (f"{_AGENT}.cycle.count", "counter", ""),
    (f"{_LOOP}.cycle_duration", "histogram", "s"): (f"{_AGENT}.cycle.duration", "histogram", "ms"),
    (f"{_LOOP}.latency", "histogram", "ms"): (_LATENCY, "histogram", "ms"),
    (f"{_LOOP}.input.tokens", "histogram", "token"): (f"{_AGENT}.tokens.input", "counter", ""),
    (f"{_LOOP}.output.tokens", "histogram", "token"): (f"{_AGENT}.tokens.output", "counter", ""),
    (f"{_TOOL}.call_count", "counter", "Count"): (f"{_AGENT}.tool.call.count", "counter", ""),
    (f"{_TOOL}.error_count", "counter", "Count"): (f"{_AGENT}.tool.error.count", "counter", ""),
    (f"{_TOOL}.duration", "histogram", "s"): (f"{_AGENT}.tool.duration", "histogram", "ms"),
}


def metric_names(python: View, typescript: View, _setting: Setting) -> bool:
    changed = False
    for step, events in _measured(python):
        changed = changed or bool(step["instruments"])
        calls = [(event.get("name"), event["toolUseId"]) for event in events if "toolUseId" in event]
        _take_out(step, *_derived(step["instruments"]))
        carried = (_carried_over(one, calls, _replies(events)) for one in step["instruments"])
        step["instruments"] = sorted(carried, key=lambda one: one["name"])
    for step, events in _measured(typescript):
        count = sum(event["on"] == "beforeInvocation" for event in events)
        _take_out(step, _counter(f"{_AGENT}.invocation.count", "", [{"attributes": {}, "value": count}]))
    return changed


def zero_latency(python: View, typescript: View, _setting: Setting) -> bool:
    """Where TypeScript has no latency, Python has one of zero for each reply."""
    changed = False
    for (ours, events), (theirs, _) in zip(_measured(python), _measured(typescript), strict=False):
        if all(one["name"] != _LATENCY for one in theirs["instruments"]):
            changed |= _take_out(ours, _histogram(_LATENCY, "ms", [0] * _replies(events)))
    return changed


def cache_metrics(python: View, _typescript: View, setting: Setting) -> bool:
    """Python measures the cache tokens of each turn that has any."""
    changed = False
    for index, step in enumerate(python["steps"]):
        if "instruments" in step:
            played = list(_played_usages(python["steps"][: index + 1], setting))
            counts = {
                "read": [usage.cache_read_input_tokens for usage in played],
                "write": [usage.cache_write_input_tokens for usage in played],
            }
            for use, values in counts.items():
                given = [value for value in values if value is not UNSET]
                changed |= _take_out(step, _histogram(f"{_LOOP}.cache_{use}.input.tokens", "token", given))
    return changed


def _played_usages(steps: list[Json], setting: Setting) -> Iterator[Usage]:
    for part, _, _ in agents_of(setting.fixture):
        own = [step["agents"][name] if (name := name_of(part)) else step for step in steps]
        turns = part.model[: sum(len(one["modelCalls"]) for one in own)]
        yield from (turn.usage for turn in turns if turn.usage)


def _measured(view: View) -> Iterator[tuple[Json, list[Json]]]:
    """Each step that has instruments, with every agent's hook events up to its end. A team has no history."""
    events: list[Json] = []
    for step in view["steps"]:
        agents = [own for own in (step, *step.get("agents", {}).values()) if own["history"] is not None]
        events = [*events, *(event for own in agents for event in own["hookEvents"])]
        if "instruments" in step:
            yield step, events


def _replies(events: list[Json]) -> int:
    return sum(event["on"] == "afterModelCall" and not event.get("error") for event in events)


def _take_out(step: Json, *expected: Json) -> bool:
    """Each at most once."""
    before, kept = step["instruments"], list(step["instruments"])
    for one in expected:
        if found := [index for index, other in enumerate(kept) if same(one, other)]:
            del kept[found[0]]
    step["instruments"] = kept
    return len(kept) < len(before)


def _counter(name: str, unit: str, points: list[Json]) -> Json:
    return {"name": name, "kind": "counter", "unit": unit, "total": sum(p["value"] for p in points), "points": points}


def _histogram(name: str, unit: str, values: list[int]) -> Json:
    total, count = sum(values), len(values)
    points = [{"attributes": {}, "value": total, "count": count}]
    return {"name": name, "kind": "histogram", "unit": unit, "total": total, "count": count, "points": points}


def _derived(instruments: list[Json]) -> Iterator[Json]:
    """The counters that only Python has, as its other instruments give them."""
    points = {one["name"]: one["points"] for one in instruments}
    yield _counter(f"{_LOOP}.start_cycle", "Count", points.get(f"{_LOOP}.cycle_count", []))
    timed = points.get(f"{_LOOP}.cycle_duration", [])
    ended = [{"attributes": point["attributes"], "value": point.get("count", 0)} for point in timed]
    yield _counter(f"{_LOOP}.end_cycle", "Count", ended)
    failed = Counter({canonical(p["attributes"]): p["value"] for p in points.get(f"{_TOOL}.error_count", [])})
    calls = points.get(f"{_TOOL}.call_count", [])
    succeeded = [{**point, "value": point["value"] - failed[canonical(point["attributes"])]} for point in calls]
    yield _counter(f"{_TOOL}.success_count", "Count", [point for point in succeeded if point["value"]])


def _series(attributes: Json, calls: list[tuple[Any, Any]]) -> Json:
    """Python keeps a series for each cycle and each tool call."""
    shared = {"gen_ai.tool.name" if key == "tool_name" else key: value for key, value in attributes.items()}
    if re.fullmatch(r"<id \d+>", str(shared.get("event_loop_cycle_id"))):
        del shared["event_loop_cycle_id"]
    if (shared.get("gen_ai.tool.name"), shared.get("tool_use_id")) in calls:
        del shared["tool_use_id"]
    return shared


def _carried_over(one: Json, calls: list[tuple[Any, Any]], replies: int) -> Json:
    if not (counterpart := _COUNTERPARTS.get((one["name"], one["kind"], one["unit"]))):
        return one
    name, kind, unit = counterpart
    # A histogram of tokens becomes a counter only if it has measured each reply once.
    once_each = one.get("count") == replies == sum(point.get("count", 0) for point in one["points"])
    counted = one["kind"] == "histogram" and (kind == "histogram" or not once_each)
    summed = ("value", "count") if counted else ("value",)
    points: dict[str, Json] = {}
    for point in one["points"]:
        attributes = _series(point["attributes"], calls)
        merged = points.setdefault(repr(attributes), {"attributes": attributes, **dict.fromkeys(summed, 0)})
        merged |= {key: TIME if point[key] == TIME else merged[key] + point[key] for key in summed}
    count = {"count": one["count"]} if counted else {}
    return {"name": name, "kind": kind, "unit": unit, "total": one["total"], **count, "points": [*points.values()]}
