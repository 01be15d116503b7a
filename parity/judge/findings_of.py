"""The findings in a scenario's outcomes, with those explained that a rule or a rewrite explains."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from msgspec import UNSET

from parity.judge.conventions import Conventions, Views
from parity.judge.diff import Parents, diff
from parity.judge.expectations import broken_expectations, script_faults
from parity.judge.gaps import KnownGaps, fingerprint
from parity.judge.patterns import path_matches
from parity.judge.unreached import unreached
from parity.model.findings import Breach, Difference, Finding
from parity.model.outcome import Outcome
from parity.model.scenario import Scenario
from parity.model.sdks import SDKS, Sdk

# What an SDK did, or else the capabilities that it lacks.
Played = Mapping[Sdk, Outcome | list[str]]


@dataclass
class Found:
    differences: list[Difference] = field(default_factory=list)
    breaches: list[Breach] = field(default_factory=list)
    views: Views | None = None  # if both SDKs played it
    parents: Parents = field(default_factory=dict)

    @property
    def findings(self) -> list[Finding]:
        return [*self.differences, *self.breaches]


def findings_of(
    conventions: Conventions, known: KnownGaps, scenario: Scenario, played: Played, left_out: Sequence[str] = ()
) -> Found:
    found, fixture = Found(), scenario.fixture
    outcomes = {sdk: one for sdk, one in played.items() if not isinstance(one, list)}
    for sdk, one in played.items():
        if isinstance(one, list):
            found.breaches += [Breach(sdk, "needs", f"/needs/{name}", "supported", name) for name in one]
        else:
            found.breaches += [*broken_expectations(fixture, one, sdk), *script_faults(one, sdk)]
            found.breaches += conventions.broken_rules(one, sdk)
    # A generated scenario has no file, and no author whose mistake it could be.
    if scenario.file:
        found.breaches += unreached(fixture, outcomes, of_both=len(played) == len(SDKS))

    def hidden_by(rewrite: str, remaining: set[bytes]) -> Iterator[Difference]:
        views = conventions.views(fixture, outcomes, left_out, [name for name in known.rewrites if name != rewrite])
        for difference in _differences(views):
            if fingerprint(difference) not in remaining:
                difference.gap = known.rewrites[rewrite]
                yield difference

    if len(outcomes) == len(SDKS):
        views = found.views = conventions.views(fixture, outcomes, left_out, known.rewrites)
        remaining = list(_differences(views, found.parents))
        found.differences += remaining
        # In a scenario that a rewrite's gap lists, what the rewrite takes away is shown.
        for name in (name for name in views.rewrites if known.rewrites[name] in known.listed_for(scenario)):
            found.differences += hidden_by(name, set(map(fingerprint, remaining)))
    known.explain(found.findings, found.parents)
    return found


def _differences(views: Views, parents: Parents | None = None) -> Iterator[Difference]:
    """Warnings that say the same have been taken away, so two that are left have nothing to do with each other."""
    for one in diff(views.python, views.typescript, parents=parents):
        if UNSET not in (one.python, one.typescript) and path_matches("/steps/*/warnings/*", one.path):
            yield from (Difference(one.path, python=one.python), Difference(one.path, typescript=one.typescript))
        else:
            yield one
