"""index.html: one file that needs no network.

All views but those of scenarios are drawn here. Scenarios are embedded in compressed bundles, which the
page's script opens only when a reader asks for one.
"""

import zlib
from base64 import b64encode
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from typing import Any, NamedTuple

import msgspec
from markupsafe import Markup

from parity.common.text import printable
from parity.judge.verdict import Judged
from parity.model.findings import Difference, Finding
from parity.model.result import Move, ScenarioResult
from parity.model.sdks import SDK_NAMES, SDKS
from parity.report import text
from parity.report.backlog import CanExport
from parity.report.changes import changes_of
from parity.report.conversation import Decoded, as_compared, conversation, decoded
from parity.report.moves_text import move_in_words
from parity.report.overview import Overview
from parity.report.rows import AGREEMENT_LABELS, STANDING_LABELS, agreement_of, standing_of
from parity.report.source_changes import source_changes
from parity.report.templating import TEMPLATES, render
from parity.report.trend import trends_of
from parity.report.verdicts import SYMBOLS
from parity.strands.normalise import NORMALISATIONS

_BUNDLE_BYTES = 500_000
_SEPARATOR = b"\x1e"  # JSON cannot hold it unescaped
_SCRIPTS = ("elements", "values", "filters", "list", "search", "scenario", "keys", "navigation")
_SCRIPT = Markup("\n".join((TEMPLATES / f"{name}.js").read_text("utf-8") for name in _SCRIPTS))
_encode = msgspec.json.Encoder().encode


class _Drawing(NamedTuple):
    steps: msgspec.Raw
    as_compared: set[str]


class Drawings:
    """What takes a scenario's decoded outcomes to draw. A run draws each as it finishes, while its runners are busy."""

    def __init__(self) -> None:
        self._by_id: dict[str, _Drawing] = {}

    def draw(self, judged: Judged) -> None:
        if not judged.result.errors:
            self._by_id[judged.result.id] = _drawing(judged.result, (judged.fixture, judged.outcomes))

    def of(self, scenario: ScenarioResult) -> _Drawing:
        return self._by_id.get(scenario.id) or _drawing(scenario, decoded(scenario))


def _drawing(scenario: ScenarioResult, played: Decoded | None) -> _Drawing:
    return _Drawing(msgspec.Raw(_encode(conversation(scenario, played))), as_compared(scenario, played))


def page_html(overview: Overview, can_export: CanExport, drawings: Drawings | None = None) -> str:
    result = overview.result
    places: list[tuple[int, int]] = []
    packer = ThreadPoolExecutor(1)  # zlib needs no interpreter, so it works while the page is drawn
    bundles = packer.map(_packed, _bundles(result.scenarios, places, drawings or Drawings()))
    packer.shutdown(wait=False)
    causes = {scenario.id: number for number, cause in enumerate(overview.causes, 1) for scenario in cause.scenarios}
    data = {
        "scenarios": [_entry(one, causes.get(one.id), at) for one, at in zip(result.scenarios, places, strict=True)],
        "builds": [overview.build(sdk) for sdk in SDKS],
        "behaviours": {row.id: row.behaviour.title for row in overview.rows},
        "symbols": SYMBOLS,
        "labels": {"standing": STANDING_LABELS, "agreement": AGREEMENT_LABELS},
        "nextSteps": overview.next_steps,
        "normalisations": NORMALISATIONS,
    }
    return render(
        "page.html",
        overview=overview,
        result=result,
        can_export=can_export,
        since=changes_of(overview),
        source_changes=source_changes(overview),
        trends=trends_of(overview.trend_points),
        data=Markup(_encode(data).decode().replace("<", "\\u003c")),
        bundles=bundles,
        script=_SCRIPT,
        script_digest=b64encode(sha256(_SCRIPT.encode()).digest()).decode(),
    )


def _entry(scenario: ScenarioResult, cause: int | None, place: tuple[int, int]) -> dict[str, Any]:
    """What the list shows and filters on."""
    return {
        "id": scenario.id,
        "title": printable(scenario.title),
        "verdict": scenario.verdict,
        "feature": scenario.feature,
        "behaviour": scenario.behaviours,
        "gap": [*scenario.gaps_shown, *scenario.fixed],
        "cause": cause and str(cause),
        "standings": [standing_of(scenario, sdk) for sdk in SDKS],
        "agreement": agreement_of(scenario),
        "place": place,
    }


def _bundles(scenarios: list[ScenarioResult], places: list[tuple[int, int]], drawings: Drawings) -> Iterator[bytes]:
    """Two JSON texts for each scenario, what is drawn and its record. Adds to `places` where each one went."""
    texts: list[bytes] = []
    number = size = 0
    for scenario in scenarios:
        places.append((number, len(texts)))
        texts += [_encode(_drawn(scenario, drawings)), _encode(scenario)]
        size += len(texts[-2]) + len(texts[-1])
        if size > _BUNDLE_BYTES or len(places) == len(scenarios):
            yield _SEPARATOR.join(texts)
            number, texts, size = number + 1, [], 0


def _packed(bundle: bytes) -> Markup:
    return Markup(b64encode(zlib.compress(bundle, 1)).decode())


def _drawn(scenario: ScenarioResult, drawings: Drawings) -> dict[str, Any]:
    drawing = drawings.of(scenario)
    return {
        "steps": drawing.steps,
        "findings": [_finding(finding, drawing.as_compared) for finding in scenario.findings],
        "moves": [_move(move) for move in scenario.record.moves] if scenario.record else [],
        "problems": text.problems(scenario, with_moves=False),
        "fixture": scenario.fixture,
        "file": scenario.file,
        "command": scenario.command,
        "firstSeen": scenario.first_seen,
        "gaps": [*scenario.gaps, *scenario.fixed],
        "looksLike": scenario.looks_like,
        "rewrites": list(scenario.rewrites.values()),
        "normalisations": scenario.normalisations,
        "leftOut": scenario.left_out,
    }


def _finding(finding: Finding, rewritten: set[str]) -> dict[str, Any]:
    if isinstance(finding, Difference):
        says = "Differs"
    else:
        says = f"{SDK_NAMES[finding.sdk]} {'lacks' if finding.check == 'needs' else f'breaks {finding.check}'}"
    return {
        "says": says,
        "at": text.anchor(finding),
        "path": printable(finding.path),
        "side": None if isinstance(finding, Difference) else SDKS.index(finding.sdk),
        "gap": finding.gap,
        "shifted": finding.basis == "shifted",
        "sides": text.sides(finding, 1200),
        "asCompared": text.anchor(finding) in rewritten,
    }


def _move(move: Move) -> dict[str, Any]:
    return {
        "says": f"{SDK_NAMES[move.sdk]} {move_in_words(move)}",
        "at": text.anchor(move),
        "path": printable(move.path),
        "sides": text.move_sides(move, 1200),
    }
