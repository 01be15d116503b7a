"""Groups red scenarios by what changed or went wrong in each, so that one change in forty scenarios reads as one."""

import re
import shlex
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import msgspec
from msgspec import UNSET

from parity.common.text import clipped, count, printable
from parity.judge.likeness import Traits, grouped, place_of, signature, traits_of
from parity.model.findings import SAVED_BY, Breach, Difference, Finding
from parity.model.result import GREEN, GapFate, Move, ScenarioResult, Verdict
from parity.model.sdks import SDK_NAMES, SDKS
from parity.report.moves_text import fate_lines, move_in_words, names_of
from parity.report.text import describe

# A missing API comes last: it says less about a release than anything that the release did.
RANKS: dict[Verdict, int] = {
    "error": 0,
    "diverged": 1,
    "failed": 1,
    "flaky": 2,
    "fixed": 3,
    "changed": 4,
    "unsupported": 5,
}
_ALIKE = 0.35  # the likeness from which two scenarios have one cause
_MENDED = ("fixed", "mended")
_INDEX = re.compile(r"/\d+(?=/|$)")


@dataclass
class Cause:
    scenarios: list[ScenarioResult]

    def among(self, ids: Container[str]) -> "Cause":
        return Cause([scenario for scenario in self.scenarios if scenario.id in ids])

    @cached_property
    def example(self) -> ScenarioResult:
        """Of the scenarios with the gravest verdict, the one with the smallest fixture."""
        return min(self.scenarios, key=lambda one: (RANKS.get(one.verdict, len(RANKS)), len(one.fixture)))

    @property
    def verdict(self) -> Verdict:
        return self.example.verdict

    @property
    def key(self) -> str:
        """Equal between runs for the same cause."""
        return " ".join([*_kind(self.example), *map(signature, _evidence(self.example)[:1])])

    @property
    def finding(self) -> Finding | None:
        """What first went wrong in the example. An error, a flake or a mere change has none."""
        return first_finding(self.example)

    @cached_property
    def moves(self) -> list[Move]:
        """For each SDK that moved in the example, the move that most of the other scenarios have too."""
        shared = Counter(
            kind for one in self.scenarios for kind in {(move.sdk, signature(move)) for move in _moves(one)}
        )
        by_sdk = ([move for move in _moves(self.example) if move.sdk == sdk] for sdk in SDKS)
        return [max(moves, key=lambda move: shared[move.sdk, signature(move)]) for moves in by_sdk if moves]

    @property
    def looks_like(self) -> list[str]:
        """The example's hints, or the gap that most of the scenarios look like if that is another."""
        votes = Counter(one.looks_like[0] for one in (self.example, *self.scenarios) if one.looks_like)
        likeliest = [gap for gap, _ in votes.most_common(1)]
        return self.example.looks_like if self.example.looks_like[:1] == likeliest else likeliest

    @property
    def title(self) -> str:
        example, finding = self.example, self.finding
        if self.verdict == "error":
            return f"No outcome from {' or '.join(SDK_NAMES[sdk] for sdk in example.errors)}"
        if self.verdict == "flaky":
            return "; ".join(f"{SDK_NAMES[sdk]} varies in {place(path)}" for sdk, path in example.flaky.items())
        if self.moves:
            words = {move.sdk: move_in_words(move) for move in self.moves}
            if len(set(words.values())) == 1:
                return f"{names_of(list(words))} {'each ' * (len(words) > 1)}{words[self.moves[0].sdk]}"
            return "; ".join(f"{SDK_NAMES[sdk]} {said}" for sdk, said in words.items())
        if finding:
            return finding_title(finding, example)
        if example.record and example.record.edited:
            return "The fixture was edited after it was recorded"
        return fate_lines(example)[0] if example.record else f"No longer shows: {printable(', '.join(example.fixed))}"

    @property
    def first_seen(self) -> str | None:
        return min((scenario.first_seen for scenario in self.scenarios if scenario.first_seen), default=None)

    @property
    def extent(self) -> str:
        verdicts = Counter(scenario.verdict for scenario in self.scenarios)
        mixed = (
            f": {', '.join(f'{n:,} {verdict}' for verdict, n in verdicts.most_common())}" if len(verdicts) > 1 else ""
        )
        since = f", first seen {printable(self.first_seen)}" if self.first_seen else ""
        return count(len(self.scenarios), "scenario") + mixed + since

    @cached_property
    def others(self) -> list[tuple[Finding, list[ScenarioResult]]]:
        """Each other kind of unexplained finding in these scenarios: an effect of this cause, or a second cause."""
        lead = self.finding and signature(self.finding)
        kinds: dict[str, tuple[Finding, dict[str, ScenarioResult]]] = {}
        for scenario in self.scenarios:
            for finding in scenario.unexplained:
                if (kind := signature(finding)) != lead:
                    kinds.setdefault(kind, (finding, {}))[1][scenario.id] = scenario
        return [(finding, list(scenarios.values())) for finding, scenarios in kinds.values()]


def causes_of(scenarios: Iterable[ScenarioResult]) -> list[Cause]:
    """Puts each red scenario under exactly one cause. The gravest verdict comes first, then the widest cause."""
    red = [scenario for scenario in scenarios if scenario.verdict not in GREEN]
    mended = {gap for scenario in red for gap, fate in _fates(scenario).items() if fate in _MENDED}
    kinds: dict[tuple[str, ...], list[ScenarioResult]] = defaultdict(list)
    for scenario in sorted(red, key=lambda one: (len(_evidence(one)), len(one.fixture))):
        kinds[_kind(scenario, mended)].append(scenario)
    order = {id(scenario): index for index, scenario in enumerate(red)}
    # Changes that read alike are one, however much their effects differ.
    by_title: dict[tuple[object, ...], list[ScenarioResult]] = defaultdict(list)
    for kind, members in kinds.items():
        for index, group in enumerate(
            grouped(members, _traits, _ALIKE) if kind[0] in ("moved", "found") else [members]
        ):
            by_title[kind, Cause(group).title if kind[0] == "moved" else index] += group
    causes = [Cause(sorted(group, key=lambda one: order[id(one)])) for group in by_title.values()]
    return sorted(causes, key=lambda one: (RANKS[one.verdict], -len(one.scenarios), order[id(one.scenarios[0])]))


def accept_command(cause: Cause, options: Sequence[str] = ()) -> str:
    """Records the cause under its likeliest gap. Without a hint, the gap is left to be filled in."""
    names = [scenario.id for scenario in cause.scenarios]
    tail = [*options, "--gap", *(cause.looks_like[:1] or ["GAP"])]
    dashed = any(name.startswith("-") for name in names)
    return shlex.join(["parity", "accept", *([*tail, "--", *names] if dashed else [*names, *tail])])


def _kind(scenario: ScenarioResult, mended: Container[str] = ()) -> tuple[str, ...]:
    """Only scenarios of one kind can have one cause. A gap that is `mended` elsewhere changes shape by that fix."""
    if scenario.errors:
        firsts = {sdk: error.partition("\n")[0] for sdk, error in scenario.errors.items()}
        return "error", *(f"{sdk} {re.sub(r'[0-9]+', '0', line)}" for sdk, line in firsts.items())
    if scenario.flaky:
        return "flaky", *(f"{sdk} {place(path)}" for sdk, path in scenario.flaky.items())
    if lacks := [signature(one) for one in scenario.unexplained if isinstance(one, Breach) and one.check == "needs"]:
        return "lacks", lacks[0]
    fates = _fates(scenario)
    if own := [gap for gap, fate in fates.items() if fate in _MENDED or (fate == "reshaped" and gap in mended)]:
        return "mended", own[0]
    if scenario.moved:
        return "moved", *sorted({move.sdk for move in _moves(scenario)})
    if scenario.unexplained:
        return "found", scenario.verdict
    return ("edited",) if scenario.record and scenario.record.edited else ("gaps", *fates)


def _fates(scenario: ScenarioResult) -> dict[str, GapFate]:
    return scenario.record.gaps if scenario.record else dict.fromkeys(scenario.fixed, "fixed")


def _moves(scenario: ScenarioResult) -> list[Move]:
    return without_warnings(scenario.record.moves if scenario.record else [])


def without_warnings(moves: list[Move]) -> list[Move]:
    """A warning that comes or goes everywhere must not hide what else has moved. Alone, it stays."""
    return [move for move in moves if place_of(move.path) not in ("warnings", "deprecations", "loggedAs")] or moves


def _evidence(scenario: ScenarioResult) -> Sequence[Finding | Move]:
    return _moves(scenario) or scenario.unexplained


def _traits(scenario: ScenarioResult) -> Traits:
    return traits_of(_evidence(scenario), msgspec.json.decode(scenario.fixture), with_fixture=False)


def first_finding(scenario: ScenarioResult) -> Finding | None:
    """The first unexplained finding of the sort that gave the scenario its verdict."""
    if scenario.verdict not in ("diverged", "failed", "unsupported"):
        return None
    findings = scenario.unexplained
    if scenario.verdict == "unsupported":
        findings = [finding for finding in findings if isinstance(finding, Breach) and finding.check == "needs"]
    return next(iter(findings), None)


def finding_title(finding: Finding, scenario: ScenarioResult) -> str:
    if isinstance(finding, Difference):
        return _difference(finding)
    if finding.is_in_the_fixture:
        return "The fixture scripts something that never happens"
    if finding.check == SAVED_BY:
        return f"What {printable(scenario.saved_by)} saved comes back otherwise, in {place(finding.path) or 'steps'}"
    if finding.check == "crash":
        return f"{SDK_NAMES[finding.sdk]} crashes with {clipped(str(finding.actual.get('class')), 40)}"
    return describe(finding) if finding.check == "needs" else f"{_breakers(scenario, finding)} {_broken(finding)}"


def place(path: str) -> str:
    """A path as a heading: `/steps/0/history/2/role` is `history.role`."""
    return printable(_INDEX.sub("", path).removeprefix("/steps/").lstrip("/").replace("/", "."))[:120]


def _difference(difference: Difference) -> str:
    where = place(difference.path)
    for sdk, ours, theirs in (
        ("Python", difference.python, difference.typescript),
        ("TypeScript", difference.typescript, difference.python),
    ):
        if theirs is UNSET and isinstance(ours, dict) and "on" in ours:
            return f"{sdk} has an extra {clipped(str(ours['on']), 40)} event"
        if theirs is UNSET and difference.path.rpartition("/")[2].isdigit():
            return f"{sdk} has an extra entry in {where}"
        if theirs is UNSET or (theirs is None and ours is not UNSET):
            return f"Only {sdk} raises an error" if where == "error" else f"Only {sdk} has {where}"
    return f"The SDKs differ in {where}"


def _breakers(scenario: ScenarioResult, first: Breach) -> str:
    alike = {one.sdk for one in scenario.breaches if (one.path, one.check, one.gap) == (first.path, first.check, None)}
    return "Both SDKs break" if len(alike) > 1 else f"{SDK_NAMES[first.sdk]} breaks"


def _broken(breach: Breach) -> str:
    if breach.check == "expect":
        return f"the expectation of {place(breach.path)}"
    return "the script" if breach.check == "script" else f"the rule {printable(breach.check)}"
