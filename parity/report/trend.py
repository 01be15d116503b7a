"""Whether parity is improving: the same figures over pairs of releases and over nights, as tables and charts."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import msgspec
from packaging.version import InvalidVersion, Version

from parity.common.text import printable
from parity.model.result import TrendPoint
from parity.model.sdks import SDK_NAMES, SDKS, Sdk

NOTES = [
    "Known bugs are those of the run's matrix that showed, and one of both SDKs counts for each. A fault that"
    " has no gap, as in an older release, is not among them: its scenarios need attention.",
    "A suite that grows finds more, so compare the counts of runs with the same number of behaviours.",
]
WIDTH, HEIGHT = 300, 100  # of a chart's plot, in its own units
_Reading = Callable[[TrendPoint], float | None]


class Series(NamedTuple):
    name: str
    style: str
    values: list[float | None]  # for each point; None where it was not measured


@dataclass(frozen=True)
class Chart:
    title: str
    unit: str
    series: list[Series]

    @property
    def top(self) -> int:
        """The scale always begins at zero, so that a small change looks small."""
        most = max(value for one in self.series for value in one.values if value is not None)
        return 100 if self.unit == "%" else max(round(most), 1)

    def lines(self, series: Series) -> list[list[tuple[float, float]]]:
        """Each stretch of measured values, as coordinates."""
        step, top = WIDTH / max(len(series.values) - 1, 1), self.top
        places = [
            None if value is None else (round(index * step, 1), round(HEIGHT * (1 - value / top), 1))
            for index, value in enumerate(series.values)
        ]
        return [list(filter(None, stretch)) for measured, stretch in groupby(places, bool) if measured]

    def change(self, series: Series) -> str:
        measured = [f"{value:,.0f}{self.unit}" for value in series.values if value is not None]
        return f"{measured[0]} → {measured[-1]}" if len(measured) > 1 else measured[0]


@dataclass(frozen=True)
class Trend:
    title: str
    subtitle: str
    points: list[TrendPoint]
    label: Callable[[TrendPoint], str]

    @property
    def charts(self) -> Iterator[Chart]:
        yield from self._chart("Behaviours on which the SDKs agree", "%", [("Agree", "both", _share_matching)])
        for title, unit, read in (
            ("Behaviours that an SDK meets in full", "%", lambda one, sdk: _share(one.met.get(sdk), one)),
            ("Known bugs", "", lambda one, sdk: one.bugs.get(sdk)),
            ("Names that only one SDK has", "", lambda one, sdk: one.one_sided.get(sdk)),
        ):
            yield from self._chart(title, unit, [(SDK_NAMES[sdk], sdk, _of_sdk(read, sdk)) for sdk in SDKS])

    def _chart(self, title: str, unit: str, readings: list[tuple[str, str, _Reading]]) -> Iterator[Chart]:
        series = [Series(name, style, list(map(read, self.points))) for name, style, read in readings]
        if measured := [one for one in series if any(value is not None for value in one.values)]:
            yield Chart(title, unit, measured)

    @property
    def table(self) -> list[list[str]]:
        """With its head. A pair of figures is Python's and TypeScript's."""
        head = ["Run", *SDK_NAMES.values(), "Behaviours", "Agree", "Met", "Bugs", "One-sided", "Need attention"]
        return [head, *map(_cells, self.points)]


def trends_of(points: Sequence[TrendPoint]) -> list[Trend]:
    """Those that have at least two points."""
    in_order = sorted(points, key=lambda one: one.started)
    pairs = sorted(latest_of_each_pair(in_order), key=_versions)
    runs = [one for one in in_order if not one.swept]
    both = [
        Trend("Over pairs of releases", "Python / TypeScript, with the latest run of each pair", pairs, _pair),
        Trend("Over nights", "Each run, in the order in which they began", runs, lambda one: one.started[:10]),
    ]
    return [trend for trend in both if len(trend.points) > 1]


def distinct(points: Iterable[TrendPoint]) -> list[TrendPoint]:
    """Oldest first. A result and its baseline hold the same earlier runs."""
    return sorted({msgspec.json.encode(one): one for one in points}.values(), key=lambda one: one.started)


def latest_of_each_pair(points: Sequence[TrendPoint]) -> list[TrendPoint]:
    """A run says more of its pair than a sweep does."""
    runs_last = sorted(points, key=lambda one: not one.swept)
    return list({_pair(one): one for one in runs_last if one.released}.values())


def _pair(point: TrendPoint) -> str:
    return " / ".join(point.builds.get(sdk, "") for sdk in SDKS)


def _versions(point: TrendPoint) -> list[Version]:
    try:
        return [Version(point.builds.get(sdk, "")) for sdk in SDKS]
    except InvalidVersion:  # npm allows more than PEP 440 does
        return []


def _of_sdk(read: Callable[[TrendPoint, Sdk], float | None], sdk: Sdk) -> _Reading:
    return lambda point: read(point, sdk)


def _share(number: int | None, point: TrendPoint) -> float | None:
    return 100 * number / point.behaviours if number is not None and point.behaviours else None


def _share_matching(point: TrendPoint) -> float | None:
    return _share(point.matching, point)


def _cells(point: TrendPoint) -> list[str]:
    when = "sweep" if point.swept else point.started[:16].replace("T", " ")
    names = [printable(text) for text in (when, *(point.builds.get(sdk, "") for sdk in SDKS))]
    by_sdk = (point.met, point.bugs, point.one_sided)
    pairs = [" / ".join(_figure(figures.get(sdk)) for sdk in SDKS) if figures else "-" for figures in by_sdk]
    return [*names, _figure(point.behaviours), _figure(point.matching), *pairs, _figure(point.red)]


def _figure(number: int | None) -> str:
    return "-" if number is None else f"{number:,}"
