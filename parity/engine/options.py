"""Spells a fixture's `options` for each SDK, and says which of them a build lacks."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from operator import getitem
from pathlib import Path

import msgspec

from parity.common import bundled
from parity.common.errors import InputError
from parity.engine.surfaces import names_of_build, names_unless_as_recorded
from parity.model.matrix import Api
from parity.model.scenario import Scenario
from parity.model.sdks import SDKS, Sdk
from parity.model.surface import Surface, split
from parity.model.target import Target
from parity.runners.protocol import Job
from parity.strands.counterparts import Pairing
from parity.strands.options import CLASSES, BadOption, UnknownOption, names_of, python_value, word_for
from parity.strands.provider_options import add_python_options, python_holder
from parity.suite.document import Document
from parity.suite.fixture_options import Given, options_in
from parity.suite.matrix_file import read_matrix_file
from parity.suite.suite import Suite
from parity.suite.surface_file import SurfaceRecord, read_surface_record, surface_path

_CLASSES = "|".join({"GraphBuilder", r"\w+Config", *(name for pair in CLASSES.values() for name in pair)})
_BEARING = re.compile(rf"(^| )({_CLASSES})\b| value |=")  # the rest would only take time to pair


class Options:
    def __init__(self, targets: Mapping[Sdk, Target], fixtures: Path = bundled.FIXTURES) -> None:
        record = read_surface_record(surface_path(fixtures), _BEARING) or SurfaceRecord()
        self._stated = read_matrix_file(surface_path(bundled.FIXTURES).with_name("matrix.yaml"))[1].api or Api()
        self._recorded = {
            sdk: {name: item for name, item in record.upcoming[sdk].items() if item} | record.current[sdk]
            for sdk in SDKS
        }
        found = {sdk: names_unless_as_recorded(target) for sdk, target in targets.items()}
        self._has = {sdk: found.get(sdk) or record.current[sdk] for sdk in SDKS}
        # These may have gained an option since the record.
        self._unread = [one for sdk, one in targets.items() if not (found[sdk] or one.info.is_release)]
        self._pair()

    def _pair(self) -> None:
        bearing: dict[Sdk, Surface] = {
            sdk: {name: item for name, item in self._has[sdk].items() if _BEARING.search(name)} for sdk in SDKS
        }
        self._pairing = Pairing({sdk: self._recorded[sdk] | bearing[sdk] for sdk in SDKS}, self._stated)

    def passed_on(self, scenario: Scenario, job: Job) -> Job:
        script = msgspec.json.decode(job.script)
        lacks = {sdk: list(job.lacks.get(sdk, ())) for sdk in SDKS}
        for given in options_in(scenario.fixture):
            spelt: dict[Sdk, dict[str, object]] = {sdk: {} for sdk in SDKS}
            for key, value in given.options.items():
                self._read_builds_that_may_have(given, key)
                names = self.names(scenario, given, key)
                for sdk in SDKS:
                    if self._lacks(sdk, names):
                        lacks[sdk].append(f"{given.owner}.options.{key}")
                    elif sdk == "python" and (key == "params" or python_holder(given.owner, key)):
                        add_python_options(spelt[sdk], given.owner, key, value)
                    else:
                        own = python_value(names, value, self._pairing) if sdk == "python" else value
                        spelt[sdk][split(names[sdk])[1][1:-1]] = own
                        lacks[sdk] += (f"{given.owner}.options.{key}.{one}" for one in self._fields_lacking(own))
            reduce(getitem, given.place[:-1], script)[given.place[-1]] = spelt
        return Job(msgspec.Raw(msgspec.json.encode(script)), job.needs | {"options"}, lacks)

    def names(self, scenario: Scenario, given: Given, key: str) -> dict[Sdk, str]:
        try:
            names = names_of(given.owner, key, self._pairing)
            if word := word_for(names.get("python", ""), given.part):
                raise BadOption(f"is set by '{word}' too", "Remove one of them.")
        except BadOption as error:
            document = Document(scenario.file or Path(scenario.id), None)
            raise document.error((*given.place, key), *error.args) from None
        return names

    def _lacks(self, sdk: Sdk, names: Mapping[Sdk, str]) -> bool:
        name = names.get(sdk, "")
        if sdk == "python" and name.startswith("Graph("):  # its guide makes a graph with the builder
            name = f"GraphBuilder.set_{split(name)[1][1:-1]}"
        return name not in self._has[sdk]

    def _fields_lacking(self, value: object) -> list[str]:
        """Of a class that Python builds for an option: those that a later release added."""
        if not (isinstance(value, dict) and "$new" in value):
            return []
        fields = {f"{value['$new'][1]}.{field}": field for field in value["of"]}
        later = self._recorded["python"].keys() - self._has["python"].keys()
        return [field for name, field in fields.items() if name in later]

    def _read_builds_that_may_have(self, given: Given, key: str) -> None:
        try:
            names = names_of(given.owner, key, self._pairing)
        except UnknownOption:
            names = {}
        except BadOption:
            return
        for target in [one for one in self._unread if self._lacks(one.sdk, names)]:
            self._unread.remove(target)
            self._has[target.sdk] = names_of_build(target)
            self._pair()


def misspelt_options(scenarios: Sequence[Scenario], suite: Suite) -> Iterator[InputError]:
    """By the record alone: the suite's own if it has one."""
    options = Options({}, suite.folder if surface_path(suite.folder).exists() else bundled.FIXTURES)
    for scenario in scenarios:
        for given in options_in(scenario.fixture):
            for key in given.options:
                try:
                    options.names(scenario, given, key)
                except InputError as error:
                    yield error
