"""Lets the rules of known gaps explain findings, and says which gaps hold for the builds under test."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from msgspec import UNSET

from parity.judge.diff import Parents
from parity.judge.patterns import allowance, explains, last_key_of
from parity.judge.versions import holds
from parity.model.equality import canonical
from parity.model.findings import Breach, Difference, Finding
from parity.model.ids import Claims
from parity.model.matrix import Gap, Rule
from parity.model.outcome import THROWN_KINDS
from parity.model.result import TargetInfo
from parity.model.scenario import Scenario
from parity.model.sdks import Sdk


def fingerprint(finding: Finding, path: str | None = None) -> bytes:
    """Equal for the same finding, whichever gap explains it and however the expectation is worded."""
    if isinstance(finding, Difference):
        return canonical([path or finding.path, _boxed(finding.python), _boxed(finding.typescript)])
    is_error = finding.check in ("expect", "crash") and finding.path.endswith(("/error", "/setupError"))
    actual = _unworded(finding.actual) if is_error else finding.actual
    return canonical([path or finding.path, finding.sdk, finding.check, _boxed(actual)])


def _unworded(error: Any) -> Any:
    """An SDK's own error is told by its kind, class and causes. Its wording is idiom, here as in a difference."""
    if not isinstance(error, dict) or error.get("kind") in THROWN_KINDS:
        return error
    return {key: _unworded(value) for key, value in error.items() if key != "message"}


def _boxed(value: Any) -> list[Any]:
    return [] if value is UNSET else [value]


class KnownGaps:
    """Without builds, every gap holds."""

    def __init__(self, gaps: Iterable[Gap] = (), builds: Mapping[Sdk, TargetInfo] | None = None) -> None:
        self.all = {gap.id: gap for gap in gaps}
        self._builds = builds or {}
        self.gaps = {gap.id: gap for gap in self.all.values() if holds(gap, self._builds)}
        self.rewrites = {gap.rewrite: gap.id for gap in self.gaps.values() if gap.rewrite}
        self._rules = [(rule, gap.id) for gap in self.gaps.values() for rule in gap.rules]
        self._by_key: dict[str, set[int]] = defaultdict(set)
        for number, (rule, _) in enumerate(self._rules):
            for pattern in rule.paths:
                self._by_key[last_key_of(pattern)].add(number)
        self._listed = Claims((pattern, gap.id) for gap in self.gaps.values() for pattern in gap.scenarios)

    def _rules_at(self, path: str) -> list[tuple[Rule, str]]:
        """Those that may apply there, in the matrix's order. Few do, and trying them all would be most of judging."""
        numbers = set().union(*(self._by_key.get(key, ()) for key in path.split("/")))
        return [self._rules[number] for number in sorted(numbers)]

    def also_holding(self, gaps: Collection[str]) -> "KnownGaps":
        return KnownGaps(gap for gap in self.all.values() if gap.id in self.gaps or gap.id in gaps) if gaps else self

    def may_explain(self, gap: str, finding: Finding) -> bool:
        """What one SDK gets wrong by itself does not depend on the other's version."""
        if gap in self.gaps or gap not in self.all or not isinstance(finding, Breach):
            return gap in self.gaps
        return holds(self.all[gap], {finding.sdk: self._builds[finding.sdk]})

    def is_fixed_in(self, gap: str, sdk: Sdk) -> bool:
        """Whether the gap's `fixedBy` says that this SDK's build holds its fix."""
        return gap in self.all and sdk in self._builds and self.all[gap].fixed_by.get(sdk) in self._builds[sdk].fixes

    def listed_for(self, scenario: Scenario) -> list[str]:
        return self._listed.of(scenario.id) if scenario.in_suite else []

    def explain(self, findings: Iterable[Finding], parents: Parents | None = None) -> None:
        spent: Counter[tuple[int, str, bytes]] = Counter()

        def has_room(rule: Rule, finding: Finding) -> bool:
            """Or else a rule for one extra warning or event would excuse any number of them."""
            within, _, index = finding.path.rpartition("/")
            if isinstance(finding, Breach) or not index.isdigit() or UNSET not in (finding.python, finding.typescript):
                return True
            which, room = allowance(rule, finding, parents or {}) if rule.per else (fingerprint(finding, within), 1)
            spent[id(rule), within, which] += 1
            return spent[id(rule), within, which] <= room

        for finding in (finding for finding in findings if not finding.gap):
            fitting = (pair for pair in self._rules_at(finding.path) if explains(pair[0], finding, parents))
            finding.gap = next((gap for rule, gap in fitting if has_room(rule, finding)), None)

    def missing(self, scenario: Scenario, findings: Sequence[Finding], parents: Parents | None) -> list[str]:
        """The gaps that list this scenario and do not show in it."""

        def shows(gap: Gap, finding: Finding) -> bool:
            return finding.gap == gap.id or any(explains(rule, finding, parents) for rule in gap.rules)

        return sorted(
            gap for gap in self.listed_for(scenario) if not any(shows(self.gaps[gap], one) for one in findings)
        )
