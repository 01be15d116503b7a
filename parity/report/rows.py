"""The rows of the traceability matrix: how each SDK did on a behaviour, apart from whether the two agree."""

import shlex
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, get_args

import msgspec

from parity.model.ids import names
from parity.model.matrix import Behaviour, Feature
from parity.model.result import Result, ScenarioResult
from parity.model.sdks import SDKS, Sdk

# Each is listed worst first, and a row takes the worst of its scenarios.
Standing = Literal["error", "flaky", "breaks", "unsupported", "known", "unchecked", "meets", "not-run", "untested"]
Agreement = Literal["differ", "known", "not-compared", "agree", "not-run", "untested"]

STANDING_LABELS: dict[Standing, str] = {
    "error": "! error",
    "flaky": "≈ flaky",
    "breaks": "✗ breaks",
    "unsupported": "⊘ unsupported",
    "known": "◐ breaks, known",
    "unchecked": "○ no expectation",
    "meets": "✓ meets",
    "not-run": "· not run",
    "untested": "○ untested",
}
AGREEMENT_LABELS: dict[Agreement, str] = {
    "differ": "✗ differ",
    "known": "◐ differ, known",
    "not-compared": "⊘ not compared",
    "agree": "✓ agree",
    "not-run": "· not run",
    "untested": "○ untested",
}
DIFFERING: tuple[Agreement, ...] = ("differ", "known")
_STANDINGS, _AGREEMENTS = get_args(Standing), get_args(Agreement)


@dataclass(frozen=True)
class Row:
    feature: Feature
    behaviour: Behaviour
    scenarios: list[ScenarioResult]  # those that ran
    standing: dict[Sdk, Standing]
    agreement: Agreement
    partial: bool  # some of its scenarios ran, and perhaps not all

    @property
    def id(self) -> str:
        return f"{self.feature.id}/{self.behaviour.id}"

    @property
    def gaps(self) -> list[str]:
        return list(dict.fromkeys(gap for scenario in self.scenarios for gap in scenario.gaps))


def behaviour_rows(result: Result) -> list[Row]:
    """A row for every behaviour of the matrix, in its order, whether or not it ran."""
    claimed: dict[str, list[ScenarioResult]] = defaultdict(list)
    for scenario in result.scenarios:
        for behaviour_id in scenario.behaviours:
            claimed[behaviour_id].append(scenario)
    cut = result.incomplete or result.shard is not None
    whole_features = not cut and set(shlex.split(result.selection or "")[::2]) <= {"--feature"}
    rows = []
    for feature in result.matrix.features:
        for behaviour in feature.behaviours:
            ran = claimed.get(f"{feature.id}/{behaviour.id}", [])
            idle: Literal["not-run", "untested"] = "not-run" if behaviour.scenarios else "untested"
            standing = {
                sdk: min((standing_of(one, sdk) for one in ran), key=_STANDINGS.index, default=idle) for sdk in SDKS
            }
            agreement = min(map(agreement_of, ran), key=_AGREEMENTS.index, default=idle)
            partial = bool(ran) and not _all_ran(behaviour.scenarios, ran, whole_features)
            rows.append(Row(feature, behaviour, ran, standing, agreement, partial))
    return rows


def standing_of(scenario: ScenarioResult, sdk: Sdk) -> Standing:
    """One SDK's own result against the expectation and the provider rules."""
    if sdk in scenario.errors:
        return "error"
    if sdk in scenario.flaky:
        return "flaky"
    if breaches := [breach for breach in scenario.breaches if breach.sdk == sdk]:
        if any(breach.check == "needs" for breach in breaches):
            return "unsupported"
        return "known" if all(breach.gap for breach in breaches) else "breaks"
    if sdk not in scenario.outcomes:
        return "not-run"
    return "meets" if any(step.expect for step in _decode_expects(scenario.fixture).steps) else "unchecked"


def agreement_of(scenario: ScenarioResult) -> Agreement:
    if scenario.errors or scenario.flaky or not scenario.compared:
        return "not-compared"
    if not scenario.differences:
        return "agree"
    return "known" if all(difference.gap for difference in scenario.differences) else "differ"


def _all_ran(patterns: Iterable[str], ran: list[ScenarioResult], whole_features: bool) -> bool:
    """A result does not say what a table or a * stands for, so only a run of whole features has surely covered one."""
    if whole_features:
        return all(any(names(pattern, scenario.id) for scenario in ran) for pattern in patterns)
    return set(patterns) <= {scenario.id for scenario in ran}


class _Step(msgspec.Struct):
    expect: msgspec.Raw = msgspec.Raw()


class _Expects(msgspec.Struct):
    steps: list[_Step] = []


_decode_expects = msgspec.json.Decoder(_Expects).decode
