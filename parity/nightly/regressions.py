"""How a scenario can get worse from one result to the next, though it has no new unexplained finding."""

import re
from collections.abc import Collection, Iterator, Sequence

from parity.judge.carrying import left_in_new_places, vanished
from parity.judge.likeness import place_of, signature
from parity.model.result import GREEN, AgainstRecord, Move, Result, ScenarioResult
from parity.model.sdks import SDK_NAMES, SDKS, Sdk
from parity.model.surface import SurfaceFinding, split
from parity.strands.normalise import ONLY_RECORDED

_OF_AN_ERROR = re.compile(r"[eE]rror/(class|extends|cause|message)\b")


def taken_on(new: Result, now: ScenarioResult, gone: Collection[str], moved: Collection[Sdk]) -> list[str]:
    """The gaps that are gone though the SDK at fault has not moved. With a record, the judge has said which."""
    if now.record or not moved or not now.compared:
        return []
    at_fault = {gap.id: SDKS if gap.sdk == "both" else [gap.sdk] for gap in new.matrix.gaps if gap.sdk}
    return [gap for gap in gone if any(sdk not in moved for sdk in at_fault.get(gap, ()))]


def how_worse(
    new: Result,
    was: ScenarioResult,
    now: ScenarioResult,
    moves: Sequence[Move],
    gone: Collection[str],
    spread: Sequence[str],
) -> str | None:
    """`moves` are those from one result to the other."""
    moved = {move.sdk for move in moves}
    if spread:
        return f"It now does the same as the SDK at fault in: {', '.join(spread)}."
    if _left_its_record(was, now, moves):
        return "It no longer equals its record."
    if now.fixed and (move := _beside_a_fix(new, was, now, moves)):
        return f"Beside the fix, {SDK_NAMES[move.sdk]} no longer equals its record at {move.path}."
    return "It has gone back to a known difference." if _went_back(was, now, moved, gone) else None


def names_regressed(old: Result, new: Result, between: Sequence[SurfaceFinding]) -> bool:
    """A public name has left its record in a new way, or a port or an accepted change of one has been undone.

    A name that is not on record is one finding, whatever it holds, so a change in it shows only `between` the two.
    """
    unrecorded = {(one.sdk, one.name) for one in new.api_findings if one.what in ("added", "ported", "both")}
    if any((one.sdk, name) in unrecorded for one in between for name in _with_owners(one.name)):
        return True
    before, after = ({one.key for one in result.api_findings} for result in (old, new))
    if not (old.api and new.api and old.api.record == new.api.record) or after - before:
        return bool(after - before)
    if any(one.what == "ported" and one.key not in after for one in old.api.findings):
        return True
    return any(name not in new.api.upcoming.get(sdk, ()) for sdk, names in old.api.upcoming.items() for name in names)


def _with_owners(name: str) -> Iterator[str]:
    while name:
        yield name
        name = split(name)[0]


def _left_its_record(was: ScenarioResult, now: ScenarioResult, moves: Sequence[Move]) -> bool:
    """In a new way that is no fix. Neither a graver verdict nor a fix beside it hides that."""
    if now.record is None:
        return False
    before, fates = was.record or AgainstRecord(), now.record.gaps
    if any(fate == "spread" != before.gaps.get(gap) for gap, fate in fates.items()):
        return True
    # The record of an edited fixture cannot say who moved.
    further = bool(moves) if now.record.edited else _went_further(before, now.record, moves)
    new = vanished(now.findings, was.findings)
    shifted = [one for one in new if one.basis == "shifted" and fates.get(one.gap or "") not in ("mended", "bared")]
    shifted += left_in_new_places(was, now)
    if now.fixed or now.record.has_leftovers:
        if now.fixed != was.fixed or fates != before.gaps:
            # Whether new values under another gap follow from the fix, only a reader of the record can say.
            return bool(shifted)
    elif now.verdict == "changed":
        return was.verdict in GREEN or further
    return bool(moves) and further and (bool(shifted) or not vanished(was.findings, now.findings))


def _beside_a_fix(new: Result, was: ScenarioResult, now: ScenarioResult, moves: Sequence[Move]) -> Move | None:
    """A change that leaves no finding: both SDKs made it, or it is in what only a record holds."""
    own = [move for move in moves if now.record and move.sdk in now.record.moved]
    blamed = {gap.sdk for gap in new.matrix.gaps if gap.id in now.fixed}
    if len(blamed) == 1 and "both" not in blamed and len({move.sdk for move in own}) > 1:
        return next(move for move in own if move.sdk not in blamed)
    mended = [place_of(one.path) for one in vanished(was.findings, now.findings)]
    return next((move for move in own if _is_apart_from(mended, place_of(move.path))), None)


def _is_apart_from(mended: Sequence[str], place: str) -> bool:
    """A fix of an error may change its class, and one of a warning its level."""
    if _OF_AN_ERROR.search(place):
        return not any("error" in one.lower() for one in mended)
    channel = place.partition("/")[0]
    return channel in ONLY_RECORDED and not (channel == "loggedAs" and "warnings" in mended)


def _went_further(before: AgainstRecord, after: AgainstRecord, moves: Sequence[Move]) -> bool:
    """A result keeps one move of each kind from the record, so a second of that kind shows only among `moves`."""
    if any(move not in before.moves for move in after.moves):
        return True
    undone = {(move.sdk, signature(move)) for move in before.moves if move not in after.moves}
    backwards = (Move(move.sdk, move.path, move.after, move.before) for move in moves if move.sdk in after.moved)
    return any((move.sdk, signature(move)) not in undone for move in backwards)


def _went_back(was: ScenarioResult, now: ScenarioResult, moved: Collection[Sdk], gone: Collection[str]) -> bool:
    """A run lets a build equal its current record, so only the earlier result shows that a fix has been undone."""
    before, after = (one.record or AgainstRecord() for one in (was, now))
    if before.digest != after.digest or not (went := set(moved) - set(after.upcoming)):
        return False
    if went & set(before.upcoming) - set(after.moved):
        return True
    # A gap that a fix has bared, or that explains what was unexplained, is no step back.
    return not (gone or was.unexplained) and bool(set(now.gaps) - set(was.gaps))
