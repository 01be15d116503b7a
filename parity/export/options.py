"""A fixture's `options`, under the names and in the units that a run gives them to one SDK."""

from functools import cache, reduce
from operator import getitem
from typing import Any

import msgspec

from parity.common.errors import InputError
from parity.engine.options import Options
from parity.export.words import NotExportable
from parity.model.fixture import Fixture
from parity.model.outcome import Json
from parity.model.scenario import Scenario
from parity.model.sdks import Sdk
from parity.runners.protocol import Job
from parity.suite.fixture_options import options_in


@cache
def _as_recorded() -> Options:
    return Options({})


def with_options_spelt(fixture: Fixture, script: Json, sdk: Sdk) -> Json:
    if not (options := list(options_in(fixture))):
        return script
    job = Job(msgspec.Raw(msgspec.json.encode(script)), frozenset(), {})
    try:
        job = _as_recorded().passed_on(Scenario(id=fixture.title, fixture=fixture), job)
    except InputError:
        raise NotExportable("an option that the pinned releases do not pair") from None
    if sdk == "python" and (lacking := job.lacks[sdk]):  # its unit there would be a guess
        raise NotExportable(f"`{lacking[0]}`, which Python lacks")
    spelt: Any = msgspec.json.decode(job.script)
    for given in options:
        *path, word = given.place
        holder = reduce(getitem, path, spelt)
        lacked = {key: one for key, one in given.options.items() if f"{given.owner}.options.{key}" in job.lacks[sdk]}
        holder[word] = holder[word][sdk] | lacked
        if any(isinstance(one, dict) and "$new" in one for one in holder[word].values()):
            raise NotExportable("an option that takes one of Python's classes")
    return dict(spelt)
