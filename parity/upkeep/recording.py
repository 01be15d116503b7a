"""Puts what a run saw into the records, and never takes out what the pinned releases need."""

from collections.abc import Iterator
from pathlib import Path

from parity.common.errors import ParityError
from parity.judge.findings_of import Played
from parity.judge.marks import marks_of
from parity.judge.moves import moves_between
from parity.judge.recording import played_in, record_of, script_digest
from parity.judge.verdict import Judge
from parity.model.ids import case_of
from parity.model.record import CURRENT, Mark, Pair, Record, Records, SdkRecord
from parity.model.result import ScenarioResult
from parity.model.scenario import Scenario
from parity.model.sdks import SDK_NAMES, SDKS, Sdk
from parity.suite.record_file import RecordFile, read_record_file, record_text, write_record_file
from parity.suite.records import record_path, with_renamed

PLAY_BOTH = "Run it without --only, and accept that run."


class Unrecordable(ParityError):
    """Something else must be recorded first."""


def played_of(result: ScenarioResult) -> Played:
    lacks = {sdk: [one.actual for one in result.breaches if (one.sdk, one.check) == (sdk, "needs")] for sdk in SDKS}
    return {sdk: result.outcome(sdk) or lacks[sdk] for sdk in SDKS}


class RecordFiles:
    """A suite's records while they are being changed. Nothing is written before `write`."""

    def __init__(self, scenarios: list[Scenario]) -> None:
        """`scenarios` has every case of each fixture that may be touched."""
        self._cases: dict[Path, list[str]] = {}
        for scenario in (one for one in scenarios if one.in_suite and one.file):
            self._cases.setdefault(record_path(Path(scenario.file or "")), []).append(case_of(scenario.id))
        self._files: dict[Path, RecordFile] = {}
        self._texts: dict[Path, str] = {}

    def of(self, scenario: Scenario) -> Records:
        path = record_path(Path(scenario.file or ""))
        if path not in self._files:
            recorded = read_record_file(path)
            self._files[path], self._texts[path] = with_renamed(recorded, self._cases[path]), record_text(recorded)
        return self._files[path].setdefault(case_of(scenario.id), {})

    @property
    def opened(self) -> list[Records]:
        return [records for cases in self._files.values() for records in cases.values()]

    def changed(self) -> Iterator[tuple[Path, RecordFile]]:
        """A case that its fixture no longer has is left out."""
        for path, cases in self._files.items():
            kept = {case: cases[case] for case in self._cases[path] if cases.get(case)}
            if record_text(kept) != self._texts[path]:
                yield path, kept

    def write(self) -> list[Path]:
        changed = list(self.changed())
        for path, cases in changed:
            write_record_file(path, cases)
        return [path for path, _ in changed]


def record(judge: Judge, scenario: Scenario, played: Played, result: ScenarioResult, records: Records) -> None:
    """The pinned release's outcome becomes the current record, and another build's an upcoming one."""
    provider, script = judge.provider_for(scenario), script_digest(scenario.fixture)
    now = {sdk: record_of(judge.conventions, scenario.fixture, played[sdk], provider) for sdk in SDKS}
    marks, pinned = marks_of(result.findings), judge.standing.pinned_in(scenario.fixture)
    if provider and None not in records:
        raise Unrecordable("has no record without --provider yet", "Run it and accept it without --provider first.")
    first_on_pins = "Run it and accept it on the matrix's own releases first."
    if (kept := records.get(provider)) is None or kept.script != script:
        if unplayed := judge.standing.unplayed:
            raise Unrecordable(f"has no record of {SDK_NAMES[unplayed]}", PLAY_BOTH)
        if len(pinned) < len(SDKS):
            raise Unrecordable("has no record of the pinned releases", first_on_pins)
        records[provider] = Record(script, now, marks={CURRENT: marks})
        return
    pair = frozenset(
        sdk for sdk in SDKS if sdk not in pinned and not _alike(judge, scenario, sdk, kept.current[sdk], now[sdk])
    )
    if not pair and len(pinned) < len(SDKS) and any(one.gap for one in kept.marks_for(CURRENT) - marks):
        raise Unrecordable("would lose a gap that the pinned releases need", first_on_pins)
    for sdk in (sdk for sdk in SDKS if sdk != judge.standing.unplayed):
        is_upcoming = sdk in kept.upcoming and _alike(judge, scenario, sdk, kept.upcoming[sdk], now[sdk])
        if sdk in pinned:
            if is_upcoming:
                _promote(kept, sdk)
            kept.current[sdk] = now[sdk]
        elif sdk in pair and not is_upcoming:
            _add_upcoming(kept, sdk, now[sdk], marks)
    kept.marks[pair] = marks


def _alike(judge: Judge, scenario: Scenario, sdk: Sdk, then: SdkRecord, now: SdkRecord) -> bool:
    """Apart from wording."""
    if then == now or then.requests != now.requests:
        return then == now
    before, after = played_in(then), played_in(now)
    if isinstance(before, list) or isinstance(after, list):
        return False
    return not moves_between(judge.conventions, sdk, before, after, fixture=scenario.fixture)[0]


def _promote(kept: Record, sdk: Sdk) -> None:
    own: Pair = frozenset([sdk])
    others = frozenset(kept.upcoming) - own
    kept.marks = {pair: kept.marks_for(pair | own) for pair in (CURRENT, others)}
    del kept.upcoming[sdk]


def _add_upcoming(kept: Record, sdk: Sdk, now: SdkRecord, marks: frozenset[Mark]) -> None:
    kept.upcoming[sdk] = now
    kept.marks = {pair: own for pair, own in kept.marks.items() if sdk not in pair}
    # The checks that it breaks are its own, whichever record the other SDK is at.
    others = {mark for mark in kept.marks_for(CURRENT) if mark.sdk != sdk}
    kept.marks[frozenset([sdk])] = frozenset(others | {mark for mark in marks if mark.sdk == sdk})
