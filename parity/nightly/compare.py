"""What changed between two results, and why."""

from collections import Counter
from collections.abc import Iterable, Iterator

from parity.judge.carrying import vanished
from parity.judge.gaps import fingerprint
from parity.model.dependencies import dependency_changes
from parity.model.findings import Finding
from parity.model.result import (
    CHANGE_KINDS,
    GREEN,
    ChangeKind,
    Comparison,
    Edit,
    Result,
    ScenarioChange,
    ScenarioResult,
)
from parity.model.sdks import SDK_NAMES, Sdk
from parity.nightly.edits import gap_edits, scenario_edits
from parity.nightly.moves import moves_since
from parity.nightly.regressions import how_worse, names_regressed, taken_on
from parity.report.causes import place
from parity.report.dependencies import dependency_line
from parity.strands.counterparts import Pairing
from parity.strands.surface_changes import changes

_UNJUDGED = ("error", "flaky")


def compare(old: Result, new: Result) -> Comparison:
    comparison = Comparison(old.started, old.targets, list(_caveats(old, new)), edits=list(gap_edits(old, new)))
    before = {scenario.id: scenario for scenario in old.scenarios}
    for now in new.scenarios:
        if was := before.pop(now.id, None):
            edits = list(scenario_edits(was, now))
            comparison.edits += edits
            comparison.changes += filter(None, [_change(new, was, now, edits)])
        elif now.verdict not in GREEN:
            comparison.changes.append(ScenarioChange(now.id, "added", None, now.verdict, True, note="Not explained."))
        else:
            comparison.changes.append(ScenarioChange(now.id, "added", None, now.verdict))
    if new.covers(old):
        comparison.changes += [ScenarioChange(was.id, "removed", was.verdict) for was in before.values()]
    _compare_api(old, new, comparison)
    order = list(CHANGE_KINDS)
    comparison.changes.sort(key=lambda change: (order.index(change.kind), not change.regression))
    return comparison


def _compare_api(old: Result, new: Result, comparison: Comparison) -> None:
    if old.api and new.api and old.api.surfaces != new.api.surfaces:
        comparison.api = changes(old.api.decoded(), Pairing(new.api.decoded(), new.api.stated))
    comparison.api_regressed = names_regressed(old, new, comparison.api)
    before, after = (one.api and one.api.record for one in (old, new))
    if before and before != after and (new.api or new.can_follow(old)):
        comparison.edits.append(Edit("record", "public names", "changed" if after else "removed"))


def date_findings(old: Result | None, new: Result) -> None:
    """Notes on each red scenario when it turned red, and which SDK had moved then."""
    before = {scenario.id: scenario for scenario in old.scenarios} if old else {}
    moved = {change.id: change.moved for change in new.comparison.changes} if new.comparison else {}
    for now in (scenario for scenario in new.scenarios if scenario.verdict not in GREEN):
        was = before.get(now.id)
        if old and was and _persists(was, now):
            now.first_seen, now.first_moved = was.first_seen or old.started[:10], was.first_moved
        else:
            now.first_seen, now.first_moved = new.started[:10], moved.get(now.id, [])


def _persists(was: ScenarioResult, now: ScenarioResult) -> bool:
    if now.unexplained:
        return bool(_prints(was.unexplained) & _prints(now.unexplained))
    return was.verdict == now.verdict


def _caveats(old: Result, new: Result) -> Iterator[str]:
    for name, result in (("earlier", old), ("later", new)):
        if result.incomplete:
            yield f"The {name} run did not finish, so the comparison is incomplete."
        elif result.scope and old.scope != new.scope:
            yield f"The {name} run played only: {result.scope}"
        if result.only:
            yield f"The {name} run played only {SDK_NAMES[result.only]}, against the other SDK's records."
    if old.provider != new.provider:
        yield f"The earlier run used {old.provider or 'no provider'}, and the later {new.provider or 'none'}."
    if old.gaps_applied != new.gaps_applied:
        yield f"The {'later' if old.gaps_applied else 'earlier'} run was judged with --no-gaps."
    for sdk, build in old.targets.items():
        if sdk in new.targets and (changes := dependency_changes(build.dependencies, new.targets[sdk].dependencies)):
            yield dependency_line(sdk, changes, "the earlier run's")


def _prints(findings: Iterable[Finding]) -> Counter[bytes]:
    return Counter(map(fingerprint, findings))


def _change(new: Result, was: ScenarioResult, now: ScenarioResult, edits: list[Edit]) -> ScenarioChange | None:
    open_before, open_now = _prints(was.unexplained), _prints(now.unexplained)
    rejudged = was.verdict != now.verdict or open_before != open_now or was.fixed != now.fixed
    replayed = not any(edit.what == "fixture" for edit in edits)
    moves = moves_since(was, now) if replayed else []
    if not (moves or rejudged):
        return None
    moved = list(dict.fromkeys(move.sdk for move in moves))
    unjudged = now.verdict in _UNJUDGED
    gone = [gap for gap in now.fixed if gap not in was.fixed]
    # A gap cannot show in what was not played, and may have left unexplained findings. A record knows better.
    if moved and now.outcomes.keys() >= was.outcomes.keys() and not (open_now or (now.record and now.record.differs)):
        gone += [gap for gap in was.gaps if gap not in (*now.gaps, *gone)]

    spread = taken_on(new, now, gone, moved)
    gone = [gap for gap in gone if gap not in spread]
    worse = "It has new findings." if open_now - open_before else how_worse(new, was, now, moves, gone, spread)
    regression = now.verdict != was.verdict if unjudged else bool(worse)
    kind: ChangeKind = "changed"
    if regression and not unjudged and open_now and not open_before:
        kind = "diverged"
    elif not (unjudged or regression) and (
        gone
        or (moved and vanished(was.unexplained, now.findings) == was.unexplained != [] and not _is_new_to(now, was))
    ):
        kind = "fixed"

    if unjudged:
        note = "It could not be judged." if now.verdict == "error" else "Repeats on the same builds disagree."
    elif moved:
        note = _who_moved(moved, alike=_prints(was.differences) == _prints(now.differences))
    else:
        note = _why_without_a_move(new, was, now, edits)
    if gone and not unjudged:
        note += f" No longer shows: {', '.join(gone)}."
    if regression and kind == "changed" and not unjudged:
        note += f" {worse}"
    if moved and kind == "changed" and not regression and (covering := [g for g in now.gaps if g not in was.gaps]):
        note += f" Now shows: {', '.join(covering)}."
    # A fix needs no triage, so it is told once for its feature or its gap, however many places it touched.
    cause = "" if gone or not moves else now.feature if kind == "fixed" else place(moves[0].path)
    return ScenarioChange(now.id, kind, was.verdict, now.verdict, regression, moved, moves, note, cause)


def _is_new_to(now: ScenarioResult, was: ScenarioResult) -> bool:
    """Whether it has a finding that is unexplained, or whose gap has only begun to explain anything there."""
    return bool(now.unexplained) or any(one.gap not in was.gaps for one in vanished(now.findings, was.findings))


def _who_moved(moved: list[Sdk], *, alike: bool) -> str:
    if len(moved) == 1:
        return f"{SDK_NAMES[moved[0]]} moved."
    return "Both SDKs changed alike." if alike else "Both SDKs moved."


def _why_without_a_move(new: Result, was: ScenarioResult, now: ScenarioResult, edits: list[Edit]) -> str:
    edited = {edit.what for edit in edits}
    if "fixture" in edited:
        return "Its fixture was changed."
    if was.verdict in _UNJUDGED:
        return f"It was {'flaky' if was.verdict == 'flaky' else 'not judged'} before."
    if "expectation" in edited:
        return "No SDK moved: its expectation was changed."
    if lapsed := [gap for gap in dict.fromkeys([*was.gaps, *was.fixed]) if gap not in new.active_gaps]:
        return f"No SDK moved. No longer applies: {', '.join(lapsed)}."
    if covering := [gap for gap in now.gaps if gap not in was.gaps]:
        return f"No SDK moved. Now explained by: {', '.join(covering)}."
    if compared := [name for name in was.left_out if name not in now.left_out]:
        return f"Compared for the first time: {', '.join(compared)}."
    return "No SDK moved: the gaps or the record that apply to it changed."
