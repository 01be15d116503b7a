"""The known gaps as work to do, worst first. The page draws it from a run, and `parity gaps` from the records."""

import shlex
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import msgspec

from parity.common.text import printable
from parity.model.ids import feature_of
from parity.model.matrix import GAP_KINDS, SEVERITIES, Gap, GapKind, Matrix, Severity
from parity.model.record import CURRENT, NO_GAP
from parity.model.result import Result
from parity.model.scenario import Scenario, as_json
from parity.model.sdks import SDKS, Sdk
from parity.report.features_used import features_used
from parity.report.text import gap_command
from parity.suite.records import RecordStore

LABELS_NOTE = "The kinds, severities and SDKs at fault of the gaps that ship with parity are model-labelled."
KIND_MEANINGS: dict[GapKind, str] = {
    "bug": "At least one SDK is wrong",
    "open": "Nobody has decided which SDK is right",
    "lag": "Fixed or ported in another release",
    "deviation": "Decided upstream",
}
SEVERITY_MEANINGS: dict[Severity, str] = {
    "high": "Lost data, a wrong or unsafe action, a crash or a provider's refusal, in ordinary use",
    "medium": "Wrong behaviour in less common use, or with a workaround",
    "low": "Wording, counters, extra events",
}
_SEVERITY_RANKS: dict[Severity | None, int] = {name: rank for rank, name in enumerate(SEVERITIES)}
AT_FAULT: dict[str, str] = {
    "python": "Python",
    "typescript": "TypeScript",
    "both": "both SDKs",
    "undecided": "undecided",
}
# Whether `parity export` prints a program of a fixture. That lies above this layer, so the caller hands it in.
CanExport = Callable[[bytes | msgspec.Raw, Sdk], bool]


@dataclass(frozen=True)
class Showing:
    """A scenario in which a gap explains a finding."""

    scenario: str
    fixture: bytes | msgspec.Raw
    breaks: Collection[Sdk | None]  # the SDKs that break its `expect` under that gap
    provider: str | None = None  # if it shows only with --provider

    @cached_property
    def features(self) -> set[str]:
        return {feature_of(self.scenario), *features_used(msgspec.json.decode(self.fixture))}


@dataclass(frozen=True)
class Item:
    gap: Gap
    showings: list[Showing]
    features: list[str]
    options: Sequence[str]  # those that make a command use this suite and these builds

    @property
    def facets(self) -> dict[str, list[str]]:
        """The values of each filter that it is listed under. A fault that both SDKs share is each one's too."""
        gap = self.gap
        return {
            "sdk": [*SDKS, "both"] if gap.sdk == "both" else [gap.sdk or "undecided"],
            "severity": [gap.severity] if gap.severity else [],
            "kind": [gap.kind],
            "feature": self.features,
        }

    def fits(self, text: str, wanted: Mapping[str, Collection[str]]) -> bool:
        gap, facets = self.gap, self.facets
        described = f"{gap.id} {gap.title} {gap.python} {gap.typescript} {gap.reason} {gap.link or ''}".lower()
        filtered = all(not values or set(values) & set(facets[key]) for key, values in wanted.items())
        return filtered and all(word in described for word in text.lower().split())

    @property
    def red_command(self) -> str:
        return gap_command(self.gap.id, self.options)

    @property
    def draft_command(self) -> str:
        return command_line("draft", self.gap.id, *self.options)

    def program_commands(self, can_export: CanExport) -> dict[Sdk, str]:
        """For each SDK that may have to change: the smallest scenario, if possible one whose `expect` it breaks."""
        plain = [one for one in self.showings if one.provider is None]
        commands: dict[Sdk, str] = {}
        for sdk in (sdk for sdk in SDKS if self.gap.sdk in (sdk, "both", None)):
            best_first = sorted(plain, key=lambda one: (sdk not in one.breaks, len(one.fixture), one.scenario))
            if example := next((one for one in best_first if can_export(one.fixture, sdk)), None):
                commands[sdk] = command_line("export", example.scenario, "--sdk", sdk, *matrix_option(self.options))
        return commands


def backlog(matrix: Matrix, showings: Iterable[tuple[str, Showing]], options: Sequence[str] = ()) -> list[Item]:
    """Every gap of the matrix: by severity, then by kind, then the widest."""
    by_gap: dict[str, list[Showing]] = defaultdict(list)
    for name, showing in showings:
        by_gap[name].append(showing)
    known = {feature.id for feature in matrix.features}
    known |= {feature_of(one.scenario) for shown in by_gap.values() for one in shown}
    items = []
    for gap in matrix.gaps:
        shown = by_gap[gap.id]
        used = set(map(feature_of, gap.scenarios)).union(*(one.features for one in shown))
        items.append(Item(gap, shown, sorted(used & known - {""}), options))
    return sorted(items, key=_rank)


def showings_in_run(result: Result) -> Iterator[tuple[str, Showing]]:
    for scenario in result.scenarios:
        for gap in scenario.gaps:
            breaks = {one.sdk for one in scenario.breaches if (one.gap, one.check) == (gap, "expect")}
            yield gap, Showing(scenario.id, scenario.fixture, breaks)


def showings_in_records(scenarios: Iterable[Scenario]) -> list[tuple[str, Showing]]:
    """Those through a provider count only for a gap that shows in no other way."""
    records = RecordStore()
    found: dict[tuple[str, str], Showing] = {}
    for scenario in scenarios:
        fixture = msgspec.json.encode(as_json(scenario.fixture))
        for provider, record in sorted(records.of(scenario).items(), key=lambda entry: entry[0] or ""):
            marks = record.marks_for(CURRENT)
            for gap in {mark.gap for mark in marks} - {NO_GAP}:
                breaks = {mark.sdk for mark in marks if (mark.gap, mark.check) == (gap, "expect")}
                found.setdefault((gap, scenario.id), Showing(scenario.id, fixture, breaks, provider))
    plain = {gap for (gap, _), showing in found.items() if showing.provider is None}
    return [(gap, showing) for (gap, _), showing in found.items() if showing.provider is None or gap not in plain]


def _rank(item: Item) -> tuple[int, int, int, str]:
    gap = item.gap
    width = sum(one.provider is None for one in item.showings)
    return _SEVERITY_RANKS.get(gap.severity, len(SEVERITIES)), GAP_KINDS.index(gap.kind), -width, gap.id


def matrix_option(options: Sequence[str]) -> list[str]:
    """What a command that plays nothing takes of a run's options."""
    return [word for pair in pairwise(options) if pair[0] == "--matrix" for word in pair]


def command_line(*words: str) -> str:
    return printable(shlex.join(["parity", *words]))
