"""Names the known gap that an unexplained finding looks like."""

import zlib
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from parity.common import bundled
from parity.common.errors import ParityError
from parity.common.files import write_atomically
from parity.judge.gaps import KnownGaps
from parity.judge.likeness import Examples, Traits, signature, traits_of
from parity.judge.record_lines import BadLines
from parity.judge.recorded import Recorded
from parity.judge.verdict import verdict_of
from parity.model.equality import canonical
from parity.model.findings import Breach, Finding
from parity.model.matrix import Gap
from parity.model.outcome import Json
from parity.model.result import Move, ScenarioResult
from parity.model.scenario import Scenario, as_json
from parity.model.sdks import SDKS
from parity.strands.conventions import STRANDS
from parity.suite.records import RecordStore, record_files
from parity.suite.suite import Selection, Suite
from parity.targets import store

# The least likeness for a hint, and for a further one: what is left is often only an effect of the first.
_LEAST, _LEAST_FURTHER = 0.4, 0.6
_LEAST_HEIR = 0.25
_MOST_HINTS = 3
Example = tuple[str, str, Traits]  # a scenario, a gap that it records, and the traits of that gap's findings


class Hints:
    def __init__(self, examples: Iterable[Example], gaps: Iterable[Gap] = ()) -> None:
        self._gaps = {gap.id: gap.sdk for gap in gaps}  # with the SDK at fault
        self.examples = Examples((gap, traits) for _, gap, traits in examples)

    @classmethod
    def of(cls, suite: Suite) -> "Hints":
        """From the suite's own records and from the bundled ones."""
        suites = [suite] if suite.folder == bundled.FIXTURES.resolve() else [suite, Suite(bundled.MATRIX)]
        return cls((example for one in suites for example in _cached_examples(one)), suite.matrix.gaps)

    def add_to(self, result: ScenarioResult) -> None:
        if spread := [gap for gap, fate in (result.record.gaps if result.record else {}).items() if fate == "spread"]:
            result.looks_like = spread
            return
        findings = result.unexplained or [finding for finding in result.findings if finding.basis == "shifted"]
        # Where an SDK has moved and now breaks a check, no fault of the one that stood still is to blame.
        worse = {one.sdk for one in findings if isinstance(one, Breach)} & set(result.moved)
        without = {gap for gap, sdk in self._gaps.items() if worse and sdk in SDKS and sdk not in result.moved}
        result.looks_like = self.gaps_like(findings, msgspec.json.decode(result.fixture), without)

    def refile(self, result: ScenarioResult) -> None:
        """Once a fix has mended every check of a gap, the differences that it bares go to the gap that they look like.

        They were explained already, so this excuses nothing. It keeps a mended bug from showing for ever.
        """
        fates = result.record.gaps if result.record else {}
        for gap in [gap for gap, fate in fates.items() if fate == "mended"]:
            left = [finding for finding in result.findings if finding.gap == gap]
            # What was accepted under this gap, and is still the same, says that the gap is not gone.
            if any(isinstance(finding, Breach) or finding.basis != "shifted" for finding in left):
                continue
            nearest = self.examples.nearest(traits_of(left, msgspec.json.decode(result.fixture)))
            heir, _, example = next((one for one in nearest if one[0] != gap and one[1] >= _LEAST_HEIR), ("", 0, {}))
            # Only if the likeliest gap has each kind of difference on record, and is no fault of the SDK that moved.
            if all(signature(one) in example for one in left) and self._gaps.get(heir, "both") not in (
                "both",
                *result.moved,
            ):
                for finding in left:
                    finding.gap, finding.basis = heir, "shifted"
                fates |= {gap: "fixed", heir: "bared"}
                result.fixed.append(gap)
                result.verdict = verdict_of(result)

    def gaps_like(self, findings: Sequence[Finding | Move], fixture: Json, without: Container[str] = ()) -> list[str]:
        """The likeliest gap, and then one for the kinds of finding that its example does not have."""
        gaps: list[str] = []
        while findings and len(gaps) < _MOST_HINTS:
            nearest = [one for one in self.examples.nearest(traits_of(findings, fixture)) if one[0] not in without]
            if not nearest or nearest[0][1] < (_LEAST_FURTHER if gaps else _LEAST) or nearest[0][0] in gaps:
                break
            gap, _, example = nearest[0]
            gaps.append(gap)
            findings = [finding for finding in findings if signature(finding) not in example]
        return gaps


def recorded_findings(suite: Suite, scenarios: Iterable[Scenario]) -> Iterator[tuple[Scenario, str, list[Finding]]]:
    """The findings in each scenario's current record, by gap."""
    known, records = KnownGaps(suite.matrix.gaps), RecordStore([None])
    for scenario in scenarios:
        if (record := records.of(scenario).get(None)) and record.gaps:
            by_gap: dict[str | None, list[Finding]] = {}
            with suppress(BadLines):  # told when that scenario is judged
                for finding in Recorded(STRANDS, known, scenario, record).findings():
                    by_gap.setdefault(finding.gap, []).append(finding)
            yield from ((scenario, gap, own) for gap, own in by_gap.items() if gap and gap in known.all)


def recorded_examples(suite: Suite, scenarios: Iterable[Scenario]) -> Iterator[Example]:
    for scenario, gap, findings in recorded_findings(suite, scenarios):
        yield scenario.id, gap, traits_of(findings, as_json(scenario.fixture))


def _cached_examples(suite: Suite) -> list[Example]:
    """Working them out means judging every record, which takes longer than a short run."""
    if not (files := record_files(suite.folder)):
        return []
    code = [*Path(bundled.__file__).parents[1].glob("[jms]*/*.py"), Path(__file__)]
    sources = [*files, *(file.with_suffix(".json") for file in files), *(document.file for document, _ in suite.files)]
    stamp = zlib.crc32(canonical([(str(path), _stamp(path)) for path in (*sources, *code)]))
    cache = store.home() / "hints" / f"{zlib.crc32(bytes(suite.folder)):08x}.json"
    with suppress(OSError, msgspec.DecodeError):
        kept, examples = msgspec.json.decode(cache.read_bytes(), type=tuple[int, list[Example]])
        if kept == stamp:
            return examples
    scenarios: list[Scenario] = []
    for fixture_file in (file.with_suffix(".json") for file in files):
        with suppress(ParityError):  # a fixture that is not part of this run may be half written
            scenarios += suite.read(Selection([str(fixture_file)]))
    examples = list(recorded_examples(suite, scenarios))
    with suppress(ParityError):
        write_atomically(cache, msgspec.json.encode((stamp, examples)))
    return examples


def _stamp(path: Path) -> tuple[int, int]:
    return (found.st_mtime_ns, found.st_size) if path.exists() and (found := path.stat()) else (0, 0)
