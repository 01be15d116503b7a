"""Joins the SDKs' own test results to the matrix."""

from collections import Counter
from collections.abc import Sequence

import msgspec

from parity.model.matrix import Feature, Matrix
from parity.model.sdks import SDKS, Sdk
from parity.trace import names
from parity.trace.junit import STATUSES, Case, Status
from parity.trace.pairs import Pair, suggest_pairs
from parity.trace.scope import linked_ids
from parity.trace.upstream import Link, Runs, UpstreamRun

STATUS_WORDS: dict[Status, str] = {
    "failed": "✗ failed",
    "missing": "? not in this run",
    "skipped": "- skipped",
    "flaky": "≈ passed on a rerun",
    "passed": "✓ passed",
}
Links = dict[Sdk, dict[str, Link]]


class Row(msgspec.Struct):
    """One entry of a behaviour's `tests`."""

    behaviour: str
    title: str
    kind: str
    reason: str | None
    links: list[Link]


class Trace(msgspec.Struct):
    rows: list[Row]
    counts: dict[Sdk, dict[Status, int]]  # of linked ids, for each SDK whose results were given
    unclaimed: dict[Sdk, list[Case]]
    suggestions: list[Pair]

    def exit_status(self, *, allow_missing: bool) -> int:
        tolerated = {"passed", "flaky", "missing", "skipped"} if allow_missing else {"passed", "flaky"}
        return 0 if all(counts.keys() <= tolerated for counts in self.counts.values()) and not self.untried() else 1

    def untried(self) -> list[Sdk]:
        """The SDKs that have links, of which none ran: their results show nothing."""
        return [sdk for sdk, counts in self.counts.items() if counts and counts.keys() <= {"missing", "skipped"}]


def links_of(features: Sequence[Feature], runs: Runs) -> Links:
    return {sdk: {one: run.link(one) for one in dict.fromkeys(linked_ids(features, sdk))} for sdk, run in runs.items()}


def counts_of(links: Links) -> dict[Sdk, dict[Status, int]]:
    counted = {sdk: Counter(link.status for link in found.values()) for sdk, found in links.items()}
    return {sdk: {status: counts[status] for status in STATUSES if counts[status]} for sdk, counts in counted.items()}


def tally(counts: dict[Status, int]) -> str:
    return ", ".join(f"{number:,} {STATUS_WORDS[status][2:]}" for status, number in counts.items()) or "none linked"


def join(matrix: Matrix, features: Sequence[Feature], runs: Runs, texts: Sequence[str] = ()) -> Trace:
    """`features` is the part of the matrix to show. A test that another part claims is still claimed."""
    links = links_of(features, runs)
    rows = [
        Row(
            f"{feature.id}/{behaviour.id}",
            behaviour.title,
            names.kind_of(row),
            row.reason,
            [links[sdk][one] for sdk in links for one in getattr(row, sdk)],
        )
        for feature in features
        for behaviour in feature.behaviours
        for row in behaviour.tests
    ]
    free = {sdk: _free(matrix, run) for sdk, run in runs.items()}
    files = {sdk: {file for one in links[sdk] for file in run.files(one)} for sdk, run in runs.items()}

    def wanted(test_id: str) -> bool:
        return not texts or any(text.casefold() in test_id.casefold() for text in texts)

    unclaimed = {
        sdk: [case for case in free[sdk] if case.file in files[sdk] and wanted(run.id_of(case))]
        for sdk, run in runs.items()
    }
    anywhere = list(features) == matrix.features
    suggestions = [
        pair
        for pair in (suggest_pairs({sdk: _whole_tests(runs[sdk], free[sdk]) for sdk in SDKS}) if len(runs) == 2 else [])
        if wanted(pair.python) or wanted(pair.typescript)
        if anywhere or any(names.split(sdk, getattr(pair, sdk))[0] in files[sdk] for sdk in SDKS)
    ]
    return Trace(rows, counts_of(links), unclaimed, suggestions)


def _free(matrix: Matrix, run: UpstreamRun) -> list[Case]:
    claimed = {run.id_of(case) for one in set(linked_ids(matrix.features, run.sdk)) for case in run.matching(one)}
    return [case for case in run.cases if run.id_of(case) not in claimed]


def _whole_tests(run: UpstreamRun, free: Sequence[Case]) -> list[str]:
    """Ids to pair. A port may turn each case of a table into a test, so a case stands both alone and in its table."""
    tables = Counter(names.without_case(run.sdk, run.id_of(case)) for case in free)
    whole = [table for table, number in tables.items() if number == len(run.matching(table))]
    return list(dict.fromkeys([*map(run.id_of, free), *whole]))
