"""Decides what in the matrix and the pins newer releases have made obsolete. It never excuses a finding."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from msgspec.structs import replace

from parity.accepting import _take as take
from parity.judge.gaps import fingerprint
from parity.report.text import some
from parity.result import Result, ScenarioResult
from parity.sdks import Sdk
from parity.suite import ids
from parity.suite.matrix import Gap
from parity.suite.pins import Pin
from parity.suite.scenario import Scenario
from parity.suite.suite import Suite


@dataclass
class Obsolete:
    gone: dict[str, list[Sdk]] = field(default_factory=dict)  # gaps that show nowhere, and the SDKs that moved there
    ended: list[str] = field(default_factory=list)  # those of them that their `versions` already exclude
    witnesses: dict[str, dict[str, list[str]]] = field(default_factory=dict)  # per gap: a pattern, and what is left
    stale: set[tuple[str, str]] = field(default_factory=set)  # a gap, and a scenario in which some of it is gone
    kept: dict[str, str] = field(default_factory=dict)  # gaps that the maintainer must look at, and why


def find_obsolete(suite: Suite, scenarios: list[Scenario], old: Result, new: Result) -> Obsolete:
    """`new` must hold its comparison with `old`."""
    found = Obsolete()
    now = {scenario.id: scenario for scenario in new.scenarios}
    moved = {change.id: change.moved for change in new.comparison.changes} if new.comparison else {}
    showed, shows = _where_gaps_show(old), _where_gaps_show(new)
    missed: dict[str, list[str]] = defaultdict(list)
    for scenario in new.scenarios:
        for gap_id in scenario.fixed:
            missed[gap_id].append(scenario.id)
    per_sdk = [scenario.id for scenario in scenarios if scenario.expects_per_sdk]
    elsewhere = {pin.gap for pin in suite.pins if pin.provider != new.provider}

    for gap in (gap for _, part in suite.parts for gap in part.gaps):
        ended = gap.id in old.active_gaps and gap.id not in new.active_gaps and bool(showed[gap.id])
        if not (ended or missed[gap.id]):
            continue
        vacated = [now[one] for one in dict.fromkeys([*missed[gap.id], *showed[gap.id]]) if one not in shows[gap.id]]
        # A gap that has only changed its shape leaves unexplained findings behind.
        if unsettled := [one.id for one in vacated if one.unexplained or one.flaky]:
            reason = "its versions end before these releases" if ended else "it no longer shows as written"
            found.kept[gap.id] = f"{reason}, but triage comes first for {some(unsettled, 3)}"
        elif any(ids.names(pattern, one) for pattern in gap.scenarios for one in per_sdk if one not in shows[gap.id]):
            found.kept[gap.id] = "a scenario that it lists still expects something else of each SDK"
        elif not shows[gap.id] and gap.id in elsewhere:
            found.kept[gap.id] = "it has pins for another provider, which this run did not play"
        elif not shows[gap.id]:
            found.gone[gap.id] = sorted({sdk for one in vacated for sdk in moved.get(one.id, ())})
            found.ended += [gap.id] * ended
        else:
            settled = [now[one] for one in missed[gap.id] if not (now[one].unexplained or now[one].flaky)]
            found.stale |= {(gap.id, one.id) for one in settled}
            if left := _witnesses_left(gap, settled, list(now), shows[gap.id]):
                found.witnesses[gap.id] = left
    return found


def pins_left(pins: list[Pin], found: Obsolete, removed: list[str], new: Result) -> list[Pin]:
    """Without those of the removed gaps, and without each pinned finding that is gone."""
    now = {scenario.id: scenario for scenario in new.scenarios}
    left = []
    for pin in (pin for pin in pins if pin.gap not in removed):
        if (pin.gap, pin.scenario) in found.stale and pin.provider == new.provider:
            showing = Counter(fingerprint(one) for one in now[pin.scenario].findings if one.gap == pin.gap)
            pin = replace(
                pin,
                differences=[one for one in pin.differences if take(showing, one)],
                breaches=[one for one in pin.breaches if take(showing, one)],
            )
        left += [pin] if pin.findings else []
    return left


def _where_gaps_show(result: Result) -> dict[str, dict[str, None]]:
    shown: dict[str, dict[str, None]] = defaultdict(dict)
    for scenario in result.scenarios:
        for gap in (*scenario.gaps, *scenario.rewrites.values()):
            shown[gap][scenario.id] = None
    return shown


def _witnesses_left(
    gap: Gap, settled: list[ScenarioResult], known: list[str], showing: dict[str, None]
) -> dict[str, list[str]]:
    clear = {scenario.id for scenario in settled if scenario.id not in showing}
    left = {
        pattern: [one for one in known if ids.names(pattern, one) and one not in clear]
        for pattern in gap.scenarios
        if any(ids.names(pattern, one) for one in clear)
    }
    if left and not any(left.get(pattern, [pattern]) for pattern in gap.scenarios):
        left[gap.scenarios[0]] = [next(iter(showing))]  # or nothing would notice its fix
    return left
