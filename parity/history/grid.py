"""What a sweep says: stretches of releases that are alike, regressions, and where each gap begins."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

import msgspec
from packaging.specifiers import SpecifierSet

from parity.common.text import count, some
from parity.history.sweep_record import Behaviour, Cell, GapRow, Status, Sweep
from parity.model.sdks import SDK_NAMES

# Each state of a scenario, a behaviour or a gap: its symbol and its words.
STATES = {
    "holds": ("✓", "holds"),
    "partly": ("◐", "holds in part"),
    "breaks": ("✗", "does not hold"),
    "unsupported": ("⊘", "lacks what it needs"),
    "unchecked": ("·", "states no expectation"),
    "error": ("!", "could not be judged"),
    "shows": ("●", "the gap shows"),
    "traces": ("◐", "only part of it shows"),
    "gone": ("✓", "the SDKs agree"),
    "differs": ("≠", "they differ in another way"),
    "unknown": ("⊘", "its scenarios cannot run"),
}


class Span(msgspec.Struct, omit_defaults=True):
    """Neighbouring releases in one state."""

    first: str
    last: str
    releases: int
    state: str
    detail: str = ""

    @property
    def name(self) -> str:
        return self.first if self.first == self.last else f"{self.first} to {self.last}"


class Regression(msgspec.Struct, rename="camel"):
    """Scenarios that held, and then did not over the same releases."""

    last_good: str
    first_bad: str
    last_bad: str
    fixed_in: str | None
    gap: str | None  # the known gap that explains it on `last_bad`
    scenarios: list[str]
    note: str  # what the first of the scenarios does on `first_bad`
    command: str

    @property
    def title(self) -> str:
        end = f"fixed in {self.fixed_in}" if self.fixed_in else f"still broken in {self.last_bad}"
        return f"Broke in {self.first_bad}, {end}" + (f" (known gap {self.gap})" if self.gap else "")

    @property
    def lead(self) -> str:
        """Comes before its scenarios."""
        return f"Last held in {self.last_good}"


@dataclass(frozen=True)
class GapHistory:
    gap: GapRow
    spans: list[Span]
    outside: list[str]  # releases on which it shows although its range leaves them out

    @property
    def begins(self) -> str | None:
        return next((span.first for span in self.spans if span.state == "shows"), None)

    @property
    def summary(self) -> str:
        if self.begins is None:
            return "shows in full on none of these releases"
        text = f"shows on {', '.join(span.name for span in self.spans if span.state == 'shows')}"
        if start := [span.first for span in self.spans].index(self.begins):
            text += f"; on {self.spans[start - 1].last} {STATES[self.spans[start - 1].state][1]}"
        return text + (f"; {count(len(self.outside), 'release')} outside {self.gap.versions}" if self.outside else "")


class Grid:
    heading = "Regressions"  # over `regressions`

    def __init__(self, sweep: Sweep) -> None:
        self.sweep = sweep
        self.versions = [column.version for column in sweep.columns]

    def cells(self, scenario: str) -> list[Cell]:
        return [column.scenarios[scenario] for column in self.sweep.columns]

    def command(self, scenario: str, version: str) -> str:
        return f"{self.sweep.scenarios[scenario].command} --{self.sweep.sdk} {version}"

    def scenario_spans(self, scenario: str) -> list[Span]:
        """A span's detail is that of its last release."""
        return self._spans(
            (cell.status, cell.note + f" ({cell.gap})" * bool(cell.gap)) for cell in self.cells(scenario)
        )

    def behaviour_spans(self, behaviour: Behaviour) -> list[Span]:
        return self._spans(self.behaviour_states(behaviour), by_detail=True)

    def behaviour_states(self, behaviour: Behaviour) -> list[tuple[str, str]]:
        statuses = ([column.scenarios[one].status for one in behaviour.scenarios] for column in self.sweep.columns)
        return [_together(self._counted(own)) for own in statuses]

    def _counted(self, statuses: list[Status]) -> list[Status]:
        return statuses

    @cached_property
    def regressions(self) -> list[Regression]:
        """Those that still stand come first, then the newest. A shard has none: its releases are no neighbours."""
        alike: dict[tuple[int, int, int, int | None, str | None], list[str]] = defaultdict(list)
        for scenario in () if self.sweep.shard else self.sweep.scenarios:
            cells = self.cells(scenario)
            for good, first, last, fixed in _regressions_in(cells):
                alike[good, first, last, fixed, cells[last].gap].append(scenario)
        return [
            Regression(
                *(self.versions[good], self.versions[first], self.versions[last]),
                fixed_in=None if fixed is None else self.versions[fixed],
                gap=gap,
                scenarios=scenarios,
                note=self.cells(scenarios[0])[first].note,
                command=self.command(scenarios[0], self.versions[first]),
            )
            for (good, first, last, fixed, gap), scenarios in sorted(
                alike.items(), key=lambda entry: (entry[0][3] is not None, -entry[0][1])
            )
        ]

    @cached_property
    def gaps(self) -> list[GapHistory]:
        histories = []
        for gap in self.sweep.gaps:
            states = {column.version: column.gaps[gap.id] for column in self.sweep.columns}
            declared = SpecifierSet(gap.versions)
            outside = [version for version, state in states.items() if state == "shows" and version not in declared]
            histories.append(GapHistory(gap, self._spans((state, "") for state in states.values()), outside))
        return histories

    @cached_property
    def errors(self) -> dict[str, list[str]]:
        """Each reason why something could not be judged, and where."""
        places = defaultdict(list)
        for column in self.sweep.columns:
            if column.problem:
                places[column.problem].append(column.version)
        for scenario in self.sweep.scenarios:
            cells = zip(self.sweep.columns, self.cells(scenario), strict=True)
            for span in self._spans(("" if column.problem else cell.status, cell.note) for column, cell in cells):
                if span.state == "error":
                    places[span.detail].append(f"{scenario} on {span.name}")
        return dict(places)

    @property
    def standing(self) -> list[Regression]:
        """Regressions that last to the newest release, and that no gap explains."""
        return [one for one in self.regressions if not (one.fixed_in or one.gap)]

    @property
    def unexplained(self) -> list[str]:
        """Scenarios that the newest release breaks with no gap to say why, whether or not they ever held."""
        newest = self.sweep.columns[-1].scenarios if self.versions and not self.sweep.shard else {}
        return [scenario for scenario, cell in newest.items() if cell.status == "breaks" and not cell.gap]

    @property
    def never_held(self) -> list[str]:
        """The unexplained scenarios that are listed under no regression."""
        listed = {scenario for one in self.standing for scenario in one.scenarios}
        return [scenario for scenario in self.unexplained if scenario not in listed]

    @property
    def never_held_heading(self) -> str:
        return f"Broken on {self.versions[-1]} with no known gap, and held on none of these releases"

    @property
    def exit_status(self) -> int:
        return 2 if self.sweep.missing or self.errors else 1 if self.standing or self.unexplained else 0

    @property
    def scope(self) -> str:
        sweep = self.sweep
        span = f"{SDK_NAMES[sweep.sdk]} {sweep.releases[0]} to {sweep.releases[-1]}"
        shard = f" (shard {sweep.shard})" if sweep.shard else ""
        return f"{span}: {count(len(sweep.planned), 'release')}{shard}, {count(len(sweep.scenarios), 'scenario')}"

    @property
    def left_out(self) -> str:
        """A note of the scenarios that were selected and not played, if there are any."""
        if not (names := self.sweep.left_out):
            return ""
        why = "they hold more than files" if self.sweep.saved_by else "a handover takes both SDKs"
        return f"Left out, as {why}: {count(len(names), 'scenario')} ({some(names, 3)})"

    @property
    def headline(self) -> str:
        if missing := self.sweep.missing:
            return f"Interrupted with {count(len(missing), 'release')} to go: the same command resumes"
        if self.errors:
            return "Some of the grid could not be judged"
        if self.sweep.shard:
            return (
                f"Shard {self.sweep.shard} is done: `parity merge` joins the shards and judges {self.heading.lower()}"
            )
        return self.conclusion

    @property
    def conclusion(self) -> str:
        fixed = sum(bool(one.fixed_in) for one in self.regressions)
        known = len(self.regressions) - fixed - len(self.standing)
        kinds = {"unexplained": len(self.standing), "known": known, "since fixed": fixed}
        tally = ", ".join(f"{number:,} {kind}" for kind, number in kinds.items() if number)
        text = f"{count(len(self.regressions), 'regression')}: {tally}" if tally else "No regressions"
        if self.unexplained:
            text += f"; {count(len(self.unexplained), 'scenario')} broken on {self.versions[-1]} with no known gap"
        return text

    def _spans(self, states: Iterable[tuple[str, str]], *, by_detail: bool = False) -> list[Span]:
        spans = []
        pairs = zip(self.versions, states, strict=True)
        for _, group in groupby(pairs, key=lambda pair: pair[1] if by_detail else pair[1][0]):
            alike = list(group)
            spans.append(Span(alike[0][0], alike[-1][0], len(alike), *alike[-1][1]))
        return spans


def _together(statuses: list[Status]) -> tuple[str, str]:
    """A behaviour's state on one release, from those of its scenarios."""
    checked = [status for status in statuses if status != "unchecked"]
    if not checked or "error" in checked:
        return ("error" if checked else "unchecked"), ""
    if not (held := checked.count("holds")):
        return ("breaks" if "breaks" in checked else "unsupported"), ""
    return ("holds", "") if held == len(checked) else ("partly", f"{held}/{len(checked)}")


def _regressions_in(cells: list[Cell]) -> Iterator[tuple[int, int, int, int | None]]:
    """The last good, first bad, last bad and next good release of each. Losing an API is one too."""
    good = None
    bad: list[int] = []
    for index, cell in enumerate(cells):
        if cell.status in ("holds", "unchecked"):
            if good is not None and bad:
                yield good, bad[0], bad[-1], index
            good, bad = index, []
        elif cell.status != "error":
            bad.append(index)
    if good is not None and bad:
        yield good, bad[0], bad[-1], None
