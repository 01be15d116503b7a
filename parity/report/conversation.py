"""A scenario as two conversations, side by side. The terminal and the page both draw these lines.

They hold what each SDK really did. Where the two differ and no finding says so, the judge has set that aside.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from functools import reduce
from typing import Any, NamedTuple

import msgspec
from msgspec import UNSET

from parity.judge.align import align, identity
from parity.model.agents import agents_of, name_of
from parity.model.equality import canonical, same
from parity.model.findings import Difference, step_of
from parity.model.fixture import Fixture
from parity.model.outcome import Json, Outcome
from parity.model.pointers import child, keys_of, value_at
from parity.model.result import ScenarioResult
from parity.model.sdks import SDKS, Sdk
from parity.model.timeline import AgentTools, agent_tools, timeline
from parity.report import phrases
from parity.report.handover_text import played_by

_NOT_AT_THE_END = {"hookEvents", "modelCalls", "toolRuns", "requests", "agents", "hookMessages"}
_ENDING = ("interrupts", "nodes", "reply", "output", "toolResult", "stopReason", "error", "warnings")
_EXPANDED = {"modelCalls", "requests"}  # their phrases only sum them up
_HANDOFF, _LAST_REPLY = "handoff", "last reply"  # lines that are read from the events, and are no channel
# A finding's index counts the items that were compared, which a rewrite may have moved by a few.
_NEARBY = sorted(range(-12, 13), key=abs)
_NONE: Outcome = {"steps": []}
_encode = msgspec.json.Encoder().encode
_decode_fixture = msgspec.json.Decoder(Fixture).decode


class Line(msgspec.Struct, array_like=True, omit_defaults=True, gc=False):
    """One thing that happened. A side that it did not happen to is None."""

    label: str
    python: str | None
    typescript: str | None
    quiet: bool = False  # bookkeeping, which a reader may skip
    findings: tuple[int, ...] = ()  # indexes into the scenario's findings
    aside: bool = False  # the sides differ, and a normalisation or a rewrite covers that
    whole: tuple[str | None, ...] = ()  # where a phrase leaves something out: each side's pointer into its outcome


class Step(msgspec.Struct, gc=False):
    title: str
    lines: list[Line]
    findings: list[int]  # those that belong to no one line


class _Item(NamedTuple):
    member: str | None
    channel: str
    number: int | None  # in its channel, if that is a list
    value: Any
    within: tuple[str | int, ...] = ()  # its place in its agent's part of the step, if that is not channel and number


class _Place(NamedTuple):
    member: str | None
    channel: str
    keys: list[str]  # from the channel down


Decoded = tuple[Fixture, dict[Sdk, Outcome]]


def decoded(scenario: ScenarioResult) -> Decoded | None:
    """None if another version of parity wrote something that this one cannot read."""
    try:
        return _decode_fixture(scenario.fixture), scenario.decoded_outcomes()
    except (msgspec.ValidationError, AttributeError, KeyError, TypeError):
        return None


def as_compared(scenario: ScenarioResult, known: Decoded | None) -> set[str]:
    """The paths of the differences with a value that its SDK gave nowhere: a normalisation or a rewrite made it."""
    if not (known and scenario.differences and (scenario.rewrites or scenario.normalisations)):
        return set()
    gave = {sdk: canonical(outcome) for sdk, outcome in known[1].items()}
    return {
        one.path
        for one in scenario.differences
        for sdk, text in gave.items()
        if (value := getattr(one, sdk)) is not UNSET and canonical(value) not in text
    }


def conversation(scenario: ScenarioResult, known: Decoded | None = None) -> list[Step]:
    """Every finding has exactly one place in it. `known` only saves decoding the result again."""
    if not (known := known or decoded(scenario)):
        return [Step("This version of parity cannot draw the outcomes", [], list(range(len(scenario.findings))))]
    fixture, outcomes = known
    played: list[list[Any]] = [outcomes[sdk]["steps"] if sdk in outcomes else [] for sdk in SDKS]
    numbers, findings, tools = defaultdict(list), scenario.findings, agent_tools(fixture)
    swarms = {name_of(part) for part, _, _ in agents_of(fixture) if part.swarm is not UNSET}
    for number, finding in enumerate(findings):
        numbers[step_of(finding.path)].append(number)

    steps = []
    for index, planned in enumerate(fixture.steps):
        own = numbers.pop(index, [])
        differences = {n: (_place(one.path), one) for n in own if isinstance(one := findings[n], Difference)}
        differing = {place[:2] for place, _ in differences.values()}
        sides = [list(_items(one, index, tools, swarms, differing)) for one in played]
        lines = _lines(sides, differences, index)
        placed = {number for line in lines for number in line.findings}
        # A difference with no line of its own, such as a whole step, may be about any of them.
        for line in () if scenario.compared and placed == differences.keys() else lines:
            line.aside = False
        if who := played_by(scenario, fixture, index):
            left, right = (said if index < len(own) else None for said, own in zip(who, played, strict=True))
            lines[:0] = [Line("played by", left, right)] if left or right else []
        steps.append(Step(phrases.step(planned), lines, [number for number in own if number not in placed]))
    errors = [
        phrases.of("error", error)[1] if (error := outcomes.get(sdk, _NONE).get("setupError")) else None for sdk in SDKS
    ]
    if numbers or any(errors):
        lines = [Line("error", errors[0], errors[1])] if any(errors) else []
        steps.insert(0, Step("Building the agent", lines, sorted(n for own in numbers.values() for n in own)))
    return steps


def _place(path: str) -> _Place:
    keys = keys_of(path)[2:]
    member, keys = (keys[1], keys[2:]) if keys[:1] == ["agents"] and len(keys) > 1 else (None, keys)
    return _Place(member, "".join(keys[:1]), keys[1:])


def _items(
    steps: list[Json], index: int, tools: AgentTools, swarms: set[str | None], differing: set[Any]
) -> Iterator[_Item]:
    """One SDK's step: what happened, in its order, then what it left."""
    if index >= len(steps):
        return
    agents, before = (
        ({**one.get("agents", {}), None: one}) for one in (steps[index], steps[index - 1] if index else {})
    )
    happened = _happened(steps[index], agents, tools)
    yield from _with_turns(happened, agents, swarms) if len(agents) > 1 else happened
    for member, own in agents.items():
        called = len(own["modelCalls"])
        yield from (_Item(member, "requests", n, one) for n, one in enumerate(own.get("requests", ())[called:], called))
        for channel in (*_ENDING, *sorted(own.keys() - _NOT_AT_THE_END - {*_ENDING})):
            value, differs = own.get(channel, UNSET), (member, channel) in differing
            if isinstance(value, list) and value and channel != "output":
                # Messages that an earlier step has shown are not shown again.
                earlier = before.get(member, {}).get(channel) if channel in ("history", "stored") else None
                shown = len(earlier) if earlier and not differs and value[: len(earlier)] == earlier else 0
                yield from (_Item(member, channel, n, one) for n, one in enumerate(value[shown:], shown))
            elif value or (differs and value is not UNSET and (value != [] or channel == "output")):
                yield _Item(member, channel, None, value)


def _happened(step: Json, agents: dict[str | None, Json], tools: AgentTools) -> Iterator[_Item]:
    """With each request after its model call."""
    counts: Counter[tuple[str | None, str]] = Counter()
    for member, channel, value in timeline(step, tools):
        number = counts[member, channel]
        counts[member, channel] += 1
        yield _Item(member, channel, number, value)
        if channel == "modelCalls" and number < len(requests := agents[member].get("requests", ())):
            yield _Item(member, "requests", number, requests[number])


def _with_turns(items: Iterator[_Item], agents: dict[str | None, Json], swarms: set[str | None]) -> Iterator[_Item]:
    """Adds each handoff in a swarm, and as a member's invocation ends, the last reply that it added."""
    messages = {member: enumerate(own.get("hookMessages", ())) for member, own in agents.items()}
    replies: dict[str | None, _Item] = {}
    speakers: dict[str | None, str] = {}
    for item in items:
        member, event = item.member, item.value if item.channel == "hookEvents" else {}
        on = event.get("on")
        if member is not None and "blocks" in event:
            number, message = next(messages[member], (0, None))
            if message and on == "messageAdded" and event.get("role") == "assistant":
                replies[member] = _Item(member, _LAST_REPLY, None, message, ("hookMessages", number))
        if on == "afterInvocation" and member in replies:
            yield replies.pop(member)
        elif on == "beforeInvocation":
            speakers.pop(member, None)
        elif on == "beforeNodeCall" and member in swarms:
            if speakers.setdefault(member, event["node"]) != event["node"]:
                yield _Item(member, _HANDOFF, None, f"{speakers[member]} → {event['node']}")
            speakers[member] = event["node"]
        yield item


def _identity(item: _Item) -> tuple[Hashable, Hashable]:
    kind, which = (None, None) if item.number is None else identity(item.value)
    return (item.member, item.channel, kind), which


def _lines(sides: list[list[_Item]], differences: dict[int, tuple[_Place, Difference]], step: int) -> list[Line]:
    left, right = sides
    pairs = [
        (None if i is None else left[i], None if j is None else right[j]) for i, j in align(left, right, _identity)
    ]
    rows = {
        (side, *item[:3]): (row, item.value) for row, pair in enumerate(pairs) for side, item in enumerate(pair) if item
    }
    found = defaultdict(list)
    for number, (place, difference) in differences.items():
        if (row := _row_of(place, difference, rows)) is not None:
            found[row].append(number)
    lines = [_line(*pair, tuple(found.get(row, ())), step) for row, pair in enumerate(pairs)]
    for line, pair in zip(lines, pairs, strict=True) if differences else ():
        line.aside = line.aside and not any(_may_follow(pair, *one) for one in differences.values())
    return lines


def _may_follow(pair: tuple[_Item | None, _Item | None], place: _Place, difference: Difference) -> bool:
    """Whether a line with no finding of its own may differ because of this one, and so was not set aside."""
    item = next(filter(None, pair))
    if item.channel in (_HANDOFF, _LAST_REPLY):
        return place.member in (item.member, None) and place.channel != "usage"
    if place[:2] == item[:2] and not place.keys:
        return True
    # An item that only one SDK has can part its neighbours from their counterparts.
    extra = len(place.keys) == 1 and (difference.python is UNSET or difference.typescript is UNSET)
    return extra and None in pair and place.member == item.member and place.channel in (item.channel, "hookEvents")


def _row_of(place: _Place, difference: Difference, rows: dict[Any, tuple[int, Any]]) -> int | None:
    """The nearest item that has the difference's value, or else the one at its index."""
    member, channel, keys = place
    sides = [
        (side, value) for side, value in enumerate((difference.python, difference.typescript)) if value is not UNSET
    ]
    if whole := next((rows[key] for side, _ in sides if (key := (side, member, channel, None)) in rows), None):
        return whole[0]
    if not (keys and keys[0].isdecimal()):
        return None
    for offset in _NEARBY:
        for side, value in sides:
            if (row := rows.get((side, member, channel, int(keys[0]) + offset))) and same(
                value_at(row[1], keys[1:]), value
            ):
                return row[0]
    at_index = rows.get((sides[0][0] if len(keys) == 1 else 0, member, channel, int(keys[0])))
    return at_index[0] if at_index else None


def _line(left: _Item | None, right: _Item | None, findings: tuple[int, ...], step: int) -> Line:
    member, channel, _, value, _ = left or right or _Item(None, "", None, None)
    label, text, quiet = phrases.of(channel, value)
    other, differs = text, not (left and right)
    if left and right and _encode(left.value) != _encode(right.value):
        other = phrases.of(channel, right.value)[1]
        may_differ = text != other or channel == "requests" or text.endswith("...")
        differs = may_differ and not same(left.value, right.value)
    label = f"{member}: {label}" if member else label
    line = Line(label, left and text, right and other, quiet and not findings, findings, differs and not findings)
    if channel in _EXPANDED or text.endswith("...") or other.endswith("..."):
        line.whole = (left and _pointer(left, step), right and _pointer(right, step))
    return line


def _pointer(item: _Item, step: int) -> str:
    agent = () if item.member is None else ("agents", item.member)
    within = item.within or ((item.channel,) if item.number is None else (item.channel, item.number))
    return reduce(child, (*agent, *within), f"/steps/{step}")
