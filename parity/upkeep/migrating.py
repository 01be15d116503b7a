"""Carries a suite of format 1 over: what its pins explained becomes records."""

import shutil
from collections import defaultdict
from dataclasses import dataclass, field, replace
from pathlib import Path

from parity.common.errors import ParityError
from parity.common.files import write_atomically
from parity.common.text import count
from parity.engine import Engine, Setup
from parity.judge.verdict import Judge
from parity.model.result import FORMAT, Result, ScenarioResult
from parity.model.scenario import Scenario
from parity.suite.suite import Selection, Suite
from parity.upkeep.backup import back_up
from parity.upkeep.locking import write_lock
from parity.upkeep.matrix_edit import Edit, edited
from parity.upkeep.pins import Pin, explain_by_pins, read_pins
from parity.upkeep.recording import RecordFiles, played_of, record


@dataclass
class Migration:
    suite: Suite
    files: RecordFiles
    texts: dict[Path, str] = field(default_factory=dict)  # each file of the matrix that changes
    runs: list[Result] = field(default_factory=list)
    not_carried: list[str] = field(default_factory=list)

    def write(self) -> tuple[list[Path], Path | None]:
        """The record files, and the backup. The pins go last, so that a migration that is cut short can be repeated."""
        pins = [self.suite.pins_folder] if self.suite.has_pins else []
        backup = back_up(self.suite.path.parent, "format-1", [*self.texts, *pins]) if self.texts or pins else None
        written = self.files.write()
        if self.runs:
            write_lock(self.suite.path, self.runs[0].targets, self.suite.targets)
        for path, text in reversed(self.texts.items()):
            write_atomically(path.resolve(), text)
        for folder in pins:
            folder.unlink() if folder.is_symlink() else shutil.rmtree(folder)
        return written, backup


def plan_migration(suite: Suite, setup: Setup) -> Migration:
    # A matrix on its own is tried on the bundled fixtures, which have their records.
    scenarios = suite.select(Selection()) if suite.has_own_fixtures else []
    migration = Migration(suite, RecordFiles(scenarios), _matrix_texts(suite))
    pins: dict[str, list[Pin]] = defaultdict(list)
    for pin in read_pins(suite.pins_folder) if suite.has_pins else ():
        pins[pin.scenario].append(pin)
    providers = sorted({pin.provider for own in pins.values() for pin in own if pin.provider})
    for provider in (None, *providers) if scenarios else ():
        with Engine(replace(setup, provider=provider), suite, records=False) as engine:
            played = [one for one in scenarios if not (provider and one.fixture.agent.provider)]
            played = [one for one in played if not engine.setup.cannot_carry(one)]
            migration.runs.append(run := engine.run(played))
        if run.incomplete:
            raise ParityError(run.stopped or "The run did not finish.", "Nothing was changed. Migrate again.")
        for scenario, result in zip(played, run.scenarios, strict=True):
            _carry(migration, engine.judge, scenario, result, pins[scenario.id])
    for name in sorted(pins.keys() - {scenario.id for scenario in scenarios}):
        migration.not_carried.append(f"{name}: it has pins, but no fixture.")
    return migration


def _carry(migration: Migration, judge: Judge, scenario: Scenario, result: ScenarioResult, pins: list[Pin]) -> None:
    provider, records = judge.provider_for(scenario), migration.files.of(scenario)
    if provider in records and not pins:
        return  # a suite without pins runs as it is, and so may have been accepted already
    name = f"{scenario.id} through {provider}" if provider else scenario.id
    if result.verdict in ("error", "flaky") or (provider and None not in records):
        migration.not_carried.append(f"{name}: it has no record, as it could not be judged or did not repeat itself.")
        return
    for key in dict.fromkeys([None, provider]):
        own = [pin for pin in pins if pin.provider == key]
        stale = explain_by_pins(result.findings, [pin for pin in own if pin.gap in judge.known.gaps])
        if key == provider:
            idle = [pin for pin in own if pin.gap not in judge.known.gaps]
            migration.not_carried += [
                f"{name}: its pins of {pin.gap}, which no longer show as pinned." for pin in stale
            ]
            migration.not_carried += [f"{name}: its pins of {pin.gap}, no gap of these releases." for pin in idle]
    if result.unexplained:
        migration.not_carried.append(
            f"{name}: no pin explains {count(len(result.unexplained), 'finding')}, so it is red."
        )
    record(judge, scenario, played_of(result), result, records)


def _matrix_texts(suite: Suite) -> dict[Path, str]:
    texts = {}
    for index, (document, matrix) in enumerate(suite.files if suite.has_own_fixtures else suite.files[:1]):
        signed = [at for at, gap in enumerate(document.data.get("gaps", ())) if "signs" in gap]
        edits: list[Edit] = [(("gaps", at, "signs"), None) for at in signed]
        if matrix.format != FORMAT and (index == 0 or "format" in document.data):
            edits.append((("format",), FORMAT))
        if edits:
            texts[document.file] = edited(document, edits)[1]
    return texts
