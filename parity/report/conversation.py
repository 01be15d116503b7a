"""A scenario as two conversations, aligned line by line. The terminal and the page both draw these lines."""

from collections import defaultdict, deque
from collections.abc import Iterable
from itertools import zip_longest
from typing import Any

import msgspec
from msgspec import UNSET

from parity.findings import Difference
from parity.judge.align import Pair, align
from parity.judge.rewrites import REWRITES
from parity.judge.views import views_of
from parity.outcome import Json, Outcome
from parity.pointers import parts_of
from parity.report import phrases
from parity.result import ScenarioResult
from parity.sdks import SDKS
from parity.suite.fixture import Fixture

_TIMELINE = ("hookEvents", "modelCalls", "toolRuns")
_ENDING = ("interrupts", "reply", "output", "stopReason", "error", "warnings")
_LISTS = {*_TIMELINE, "interrupts", "warnings", "history", "stored", "stream", "requests"}
_Place = tuple[str, str, str]  # a channel, whose index follows, and that index


class Line(msgspec.Struct, array_like=True, omit_defaults=True, gc=False):
    """One thing that happened. A side that it did not happen to is None."""

    label: str
    python: str | None
    typescript: str | None
    quiet: bool = False  # bookkeeping, which a reader may skip
    findings: tuple[int, ...] = ()  # indexes into the scenario's findings


class Step(msgspec.Struct, gc=False):
    title: str
    lines: list[Line]
    findings: list[int]  # those that belong to no one line


def conversation(scenario: ScenarioResult) -> list[Step]:
    """Drawn from the outcomes as they were compared, as that is where the paths of differences point."""
    fixture = _decode_fixture(scenario.fixture)
    outcomes = {sdk: outcome for sdk in SDKS if (outcome := scenario.outcome(sdk)) is not None}
    recorded = [outcomes.get(sdk, {"steps": []}) for sdk in SDKS]
    rewrites, elsewhere = _rewrites(scenario)
    compared = recorded
    if len(outcomes) == len(SDKS):
        views = views_of(fixture, outcomes, scenario.left_out, rewrites)
        compared = [views.python, views.typescript]

    placed: dict[str, dict[_Place, list[int]]] = defaultdict(lambda: defaultdict(list))
    for number, finding in enumerate(scenario.findings):
        root, step, channel, index, deeper, *_ = (*parts_of(finding.path), "", "", "", "", "")
        if not isinstance(finding, Difference) or finding.gap in elsewhere:
            channel = ""
        whose = "typescript" if isinstance(finding, Difference) and finding.python is UNSET and not deeper else "python"
        place = (channel, whose, index) if channel in _LISTS and index else (channel, "", "")
        placed[step if root == "steps" else ""][place].append(number)

    steps = []
    if "" in placed or any("setupError" in outcome for outcome in recorded):
        texts = [phrases.error(outcome["setupError"]) if "setupError" in outcome else None for outcome in recorded]
        lines = [Line("error", texts[0], texts[1])] if any(texts) else []
        steps.append(Step("Building the agent", lines, _rest(placed.pop("", {}))))
    for number, planned in enumerate(fixture.steps):
        places = placed.pop(str(number), {})
        lines = _Drawing(compared, recorded, number, places, alike=compared is not recorded and not places).lines()
        steps.append(Step(phrases.step(planned), lines, _rest(places)))
    return steps


_decode_fixture = msgspec.json.Decoder(Fixture).decode


def _rewrites(scenario: ScenarioResult) -> tuple[list[str], set[str]]:
    """The rewrites to draw with, and the gaps whose differences those hide. A rewrite's witness is drawn without it."""
    shown = {difference.gap for difference in scenario.differences}
    witnessed = {gap for gap in scenario.rewrites.values() if gap in shown}
    names = [name for name in scenario.rewrites if name in REWRITES]
    if len(shown) == 1:
        return [name for name in names if scenario.rewrites[name] not in witnessed], set()
    return names, witnessed


def _rest(places: dict[_Place, list[int]]) -> list[int]:
    return sorted(number for numbers in places.values() for number in numbers)


def _step_of(outcome: Outcome, number: int) -> Json:
    return outcome["steps"][number] if 0 <= number < len(outcome["steps"]) else {}


class _Drawing:
    """The lines of one step. Takes from `places` each finding that it finds a line for."""

    def __init__(
        self,
        compared: list[Outcome],
        recorded: list[Outcome],
        number: int,
        places: dict[_Place, list[int]],
        alike: bool,
    ) -> None:
        self._python, self._typescript = (_step_of(outcome, number) for outcome in compared)
        self._recorded = [_step_of(outcome, number) for outcome in recorded]
        self._before = _step_of(compared[0], number - 1)
        self._places = places
        self._differing = {channel for channel, _, _ in places}
        self._alike = alike

    def lines(self) -> list[Line]:
        lines = self._timeline()
        channels = {**self._python, **self._typescript}
        for channel in (*_ENDING, *(name for name in channels if name not in _ENDING and name not in _TIMELINE)):
            if channel in ("error", "warnings") and channel not in self._differing:
                # Their wording is not compared, but a reader wants it.
                texts = [
                    phrases.of(channel, step[channel])[1] if step.get(channel) else None for step in self._recorded
                ]
                lines += [Line(channel, texts[0], texts[1])] if any(texts) else []
            elif channel in self._differing or self._python.get(channel) or self._typescript.get(channel):
                lines += self._channel(channel)
        return lines

    def _timeline(self) -> list[Line]:
        """Each model call and tool run follows the event that announces it."""
        calls = deque(self._items("modelCalls"))
        runs: dict[Any, deque[Line]] = defaultdict(deque)
        for line, run in self._items("toolRuns"):
            runs[run.get("id")].append(line)
        lines = []
        for line, event in self._items("hookEvents"):
            lines.append(line)
            if calls and event["on"] == "beforeModelCall":
                lines.append(calls.popleft()[0])
            elif event["on"] == "beforeToolCall" and (waiting := runs.get(event.get("toolUseId"))):
                lines.append(waiting.popleft())
        return [*lines, *(line for line, _ in calls), *(line for waiting in runs.values() for line in waiting)]

    def _channel(self, channel: str) -> list[Line]:
        left, right = self._python.get(channel, UNSET), self._typescript.get(channel, UNSET)
        if channel not in _LISTS or (channel, "", "") in self._places or not isinstance(left or right or [], list):
            return [self._line(channel, left, right, (channel, "", ""))]
        before = self._before.get(channel)
        if channel in ("history", "stored") and channel not in self._differing and before and left:
            kept = len(before) if left[: len(before)] == before else 0
            return [line for line, _ in self._items(channel, kept)]
        return [line for line, _ in self._items(channel)]

    def _items(self, channel: str, start: int = 0) -> list[tuple[Line, Any]]:
        left, right = self._python.get(channel) or [], self._typescript.get(channel) or []
        pairs: Iterable[Pair] = (
            align(left, right)
            if channel in self._differing
            else zip_longest(range(start, len(left)), range(start, len(right)))
        )
        items = []
        for i, j in pairs:
            ours, theirs = UNSET if i is None else left[i], UNSET if j is None else right[j]
            place = (channel, "typescript", str(j)) if i is None else (channel, "python", str(i))
            items.append((self._line(channel, ours, theirs, place), theirs if i is None else ours))
        return items

    def _line(self, channel: str, left: Any, right: Any, place: _Place) -> Line:
        label, text, quiet = phrases.of(channel, right if left is UNSET else left)
        if self._alike:
            return Line(label, text, text, quiet)
        python = None if left is UNSET else text
        typescript = None if right is UNSET else phrases.of(channel, right)[1]
        findings = tuple(self._places.pop(place, ()))
        return Line(label, python, typescript, quiet and not findings, findings)
