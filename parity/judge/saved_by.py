"""Judges how a build goes on from what an earlier one saved."""

from collections.abc import Collection, Sequence
from typing import Any

from msgspec import UNSET
from msgspec.structs import replace

from parity.judge.conventions import Conventions
from parity.judge.gaps import KnownGaps
from parity.judge.marks import breach_mark
from parity.judge.moves import moves_between
from parity.judge.patterns import explains
from parity.model.findings import SAVED_BY, Breach, step_of
from parity.model.outcome import Outcome
from parity.model.pointers import child
from parity.model.record import NO_GAP, Mark
from parity.model.result import Move
from parity.model.scenario import Scenario
from parity.model.sdks import Sdk


def losses(
    conventions: Conventions, sdk: Sdk, at: int, outcomes: Sequence[Outcome], left_out: Collection[str]
) -> tuple[list[Breach], bool]:
    """Where the first outcome differs, from step `at` on, both from the new build's alone and from the old one's.

    What the old build would have come to as well is its own behaviour, such as other words for a tool's error, and
    nothing that the upgrade lost. Also returns whether there is any such. `left_out` is what the old one predates.
    """
    handed, new, old = outcomes

    def moves_to(alone: Outcome, without: Collection[str] = ()) -> list[Move]:
        steps = [*handed["steps"][:at], *alone["steps"][at:]]
        return moves_between(conventions, sdk, handed, {**alone, "steps": steps}, without)[0]

    from_new, from_old = moves_to(new), [_place(move) for move in moves_to(old, left_out)]
    lost = [
        Breach(sdk, SAVED_BY, move.path, expected=move.after, actual=move.before)
        for move in from_new
        if any(_place(move).startswith(place) or place.startswith(_place(move)) for place in from_old)
    ]
    return lost, len(lost) < len(from_new)


def shared_faults(at: int, breaches: Sequence[Sequence[Breach]], marks: Collection[Mark]) -> list[Breach]:
    """Checks from step `at` on that only the old build alone passes, and that no record explains.

    A build that cannot read its own files either goes on alike from both, so `losses` sees nothing.
    """
    handed, new, old = breaches
    wanted = {breach_mark(one, NO_GAP) for one in new if not one.gap} - {breach_mark(one, NO_GAP) for one in old}
    wanted -= {mark._replace(gap=NO_GAP) for mark in marks}
    return [one for one in handed if step_of(one.path) >= at and breach_mark(one, NO_GAP) in wanted]


def shared_losses(sdk: Sdk, at: int, outcomes: Sequence[Outcome], recorded: Outcome | None) -> list[Breach]:
    """State and messages that the old build alone keeps across step `at`, and that the new one loses from any files.

    It takes no `expect` to see that. What the record has as lost is known.
    """

    def lost(outcome: Outcome | None) -> dict[str, Any]:
        if outcome is None or not 0 < at < len(outcome["steps"]):
            return {}
        before, after = outcome["steps"][at - 1 : at + 1]
        state, history = after.get("state") or {}, after.get("history") or []
        keys = {child("/state", key): one for key, one in (before.get("state") or {}).items() if key not in state}
        return keys | {f"/history/{len(history)}": one for one in (before.get("history") or [])[len(history) :][:1]}

    handed, new, old = map(lost, outcomes)
    places = (handed.keys() & new.keys()) - old.keys() - lost(recorded).keys()
    return [Breach(sdk, SAVED_BY, f"/steps/{at}{place}", expected=handed[place]) for place in sorted(places)]


def explain(known: KnownGaps, scenario: Scenario, breaches: Sequence[Breach]) -> list[str]:
    """Gives the breaches their gaps, and returns the gaps that list the scenario and do not show in it.

    A rule names a value that was lost altogether as an `expect` would. There is no record, so all that follows from a
    loss needs a rule too. Such a rule would fit other losses, so a gap holds only where its first rule applies, and
    if it lists scenarios only in those.
    """
    named = [replace(one, actual={"$absent": True}) if one.actual is UNSET else one for one in breaches]
    listed = known.listed_for(scenario)
    possible = (gap for gap in known.gaps.values() if gap.rules and (gap.id in listed or not gap.scenarios))
    KnownGaps(gap for gap in possible if any(explains(gap.rules[0], one) for one in named)).explain(named)
    for breach, twin in zip(breaches, named, strict=True):
        breach.gap = twin.gap
    return [gap for gap in listed if all(one.gap != gap for one in breaches)]


def _place(move: Move) -> str:
    """An item that is missing has no index of its own. Nor is that of a hook event the same if some are left out."""
    within, _, key = move.path.rpartition("/")
    before, events, _ = move.path.partition("/hookEvents/")
    if events:
        return before + events
    return f"{within}/-/" if key.isdecimal() and move.before is UNSET else f"{move.path}/"
