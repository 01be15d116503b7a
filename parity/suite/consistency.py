"""Whether the matrix, the records and the fixtures speak of the same things."""

import shlex
from collections.abc import Iterator

from parity.common.errors import InputError, ParityError
from parity.model import ids
from parity.model.scenario import Scenario
from parity.suite.dangling import dangling_ids
from parity.suite.record_file import read_record_file
from parity.suite.records import record_files, record_path
from parity.suite.suite import Suite


def _loose_records(suite: Suite, scenarios: list[Scenario], recorded: set[str]) -> Iterator[ParityError]:
    """Adds to `recorded` each gap that a record names."""
    gap_ids = {gap.id for gap in suite.matrix.gaps}
    known = {(record_path(one.file), ids.case_of(one.id)): one.id for one in scenarios if one.file}
    for path in record_files(suite.folder):
        for case, records in read_record_file(path).items():
            named = {gap for record in records.values() for gap in record.gaps}
            recorded |= named
            if (scenario := known.get((path, case))) is None:
                mend = "Restore the case, or drop its record: parity run && parity accept"
                yield InputError(path, case, "is the record of a scenario that is gone", mend)
            for gap in sorted(named - gap_ids) if scenario else ():
                mend = f"Restore the gap, or run: {shlex.join(['parity', 'accept', '--remove', '--gap', gap])}"
                yield InputError(path, case, f"names the gap '{gap}', which is gone", mend)


def inconsistencies(suite: Suite, scenarios: list[Scenario]) -> Iterator[ParityError]:
    yield from dangling_ids(suite.files, [scenario.id for scenario in scenarios])
    yield from suite.not_included()
    recorded: set[str] = set()
    yield from _loose_records(suite, scenarios, recorded)
    for document, part in suite.files:
        for index, feature in enumerate(part.features):
            for position, behaviour in enumerate(feature.behaviours):
                if not (behaviour.scenarios or behaviour.untested):
                    mend = "List its scenarios, or say under `untested` why it has none."
                    yield document.error(
                        ("features", index, "behaviours", position), f"'{behaviour.id}' has no scenario", mend
                    )
        for index, gap in enumerate(part.gaps):
            of_the_past = gap.saved_by or any("<" in one for one in gap.versions.values())
            if not (gap.scenarios or gap.id in recorded or of_the_past):
                mend = "List a scenario that shows it, so that its fix will be noticed."
                yield document.error(("gaps", index), f"'{gap.id}' has no scenario", mend)
    claims = behaviour_claims(suite)
    for scenario in scenarios:
        if not claims.of(scenario.id):
            mend = f"Add it to the `scenarios` of a behaviour in {suite.path}."
            yield InputError(scenario.file or "", "", f"no behaviour claims '{scenario.id}'", mend)


def behaviour_claims(suite: Suite) -> ids.Claims[str]:
    return ids.Claims(
        (pattern, f"{feature.id}/{behaviour.id}")
        for feature in suite.matrix.features
        for behaviour in feature.behaviours
        for pattern in behaviour.scenarios
    )
