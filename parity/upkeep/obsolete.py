"""Decides what in the matrix newer releases have made obsolete. It never excuses a finding."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from parity.common.text import some
from parity.judge.carrying import left_in_new_places
from parity.model import ids
from parity.model.matrix import Gap
from parity.model.result import AgainstRecord, Result
from parity.model.scenario import Scenario
from parity.model.sdks import SDKS, Sdk
from parity.suite.suite import Suite


@dataclass
class Obsolete:
    gone: dict[str, list[Sdk]] = field(default_factory=dict)  # gaps that show nowhere, and the SDKs that moved there
    ended: list[str] = field(default_factory=list)  # those of them that their `versions` already exclude
    listed: dict[str, dict[str, list[str]]] = field(default_factory=dict)  # per gap: a pattern, and what is left of it
    kept: dict[str, str] = field(default_factory=dict)  # gaps that the maintainer must look at, and why


def find_obsolete(
    suite: Suite,
    scenarios: list[Scenario],
    old: Result,
    new: Sequence[Result],
    undecided: Collection[str],
    recorded: Collection[str],
    recorded_before: Collection[str],
) -> Obsolete:
    """`new` begins with the plain run, which holds its comparison with `old`, and goes on with each provider's.

    `undecided` has the scenarios that still need a gap, and `recorded` the gaps that the records will still name.
    A gap in `recorded_before` counts as having shown, if only through a provider.
    """
    found, plain = Obsolete(), new[0]
    moved = {change.id: change.moved for change in plain.comparison.changes} if plain.comparison else {}
    showed, shows = _where_gaps_show([old]), _where_gaps_show([plain])
    elsewhere = {*_where_gaps_show(new[1:]), *recorded}
    compared = [one.id for one in plain.scenarios if one.compared]
    records = {one.id: one.record for one in plain.scenarios}
    before = {one.id: one for one in old.scenarios}
    with_more = {
        one.id: one.record.gaps for one in plain.scenarios if one.record and left_in_new_places(before[one.id], one)
    }
    per_sdk = [scenario.id for scenario in scenarios if scenario.expects_per_sdk]

    for gap in (gap for _, file in suite.files for gap in file.gaps):
        if gap.id not in old.active_gaps:
            continue
        listed = [one for one in compared if any(ids.names(pattern, one) for pattern in gap.scenarios)]
        vacated = [one for one in dict.fromkeys([*showed[gap.id], *listed]) if one not in shows[gap.id]]
        ended = gap.id not in plain.active_gaps
        needed = [one for one in per_sdk if one in listed and gap.kind == "deviation"]
        # A gap that has only changed its shape leaves unexplained findings behind.
        if unsettled := [one for one in vacated if one in undecided]:
            reason = "its versions end before these releases" if ended else "it no longer shows as recorded"
            found.kept[gap.id] = f"{reason}, but a decision comes first for {some(unsettled, 3)}"
        elif any(one in vacated for one in needed):
            found.kept[gap.id] = "a scenario that it lists still expects something else of each SDK"
        elif spread := [one for one in vacated if _has_spread(gap, records.get(one), moved.get(one, []))]:
            found.kept[gap.id] = (
                f"it is not fixed, as both SDKs now do the same in {some(spread, 3)}; "
                "give that an `expect` which shows the fault, or take it out of the gap by hand"
            )
            continue
        elif doubted := [one for one, fates in with_more.items() if fates.get(gap.id) in ("fixed", "mended")]:
            found.kept[gap.id] = (
                f"its fix came with differences where the SDKs agreed before, in {some(doubted, 3)}; "
                "read them with `parity show`, and then edit the gap by hand"
            )
            continue
        elif not (shows[gap.id] or gap.id in elsewhere):
            if showed[gap.id] or gap.id in recorded_before:
                found.gone[gap.id] = sorted({sdk for one in vacated for sdk in moved.get(one, ())})
                found.ended += [gap.id] * ended
            elif vacated:
                found.kept[gap.id] = "it did not show before the upgrade either; if it is gone, delete it by hand"
            continue
        if remaining := [*shows[gap.id], *unsettled] if not ended else []:
            cleared = set(vacated) - {*unsettled, *needed}
            if left := _listed_left(gap, cleared, [one.id for one in plain.scenarios], remaining[0]):
                found.listed[gap.id] = left
    return found


def _has_spread(gap: Gap, record: AgainstRecord | None, moved: list[Sdk]) -> bool:
    """Whether it is gone only because the SDK that was not at fault has moved."""
    if record and gap.id in record.gaps:
        return record.gaps[gap.id] == "spread"
    return gap.sdk in SDKS and bool(moved) and gap.sdk not in moved


def _where_gaps_show(results: Sequence[Result]) -> dict[str, dict[str, None]]:
    shown: dict[str, dict[str, None]] = defaultdict(dict)
    for scenario in (scenario for result in results for scenario in result.scenarios):
        for gap in scenario.gaps_shown:
            shown[gap][scenario.id] = None
    return shown


def _listed_left(gap: Gap, cleared: set[str], known: list[str], stand_in: str) -> dict[str, list[str]]:
    """For each listed pattern that names a cleared scenario, the others that it names."""
    left = {
        pattern: [one for one in known if ids.names(pattern, one) and one not in cleared]
        for pattern in gap.scenarios
        if any(ids.names(pattern, one) for one in cleared)
    }
    if left and not any(left.get(pattern, [pattern]) for pattern in gap.scenarios):
        left[gap.scenarios[0]] = [stand_in]  # or nothing would notice its fix
    return left
