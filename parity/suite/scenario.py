"""A fixture with its identity."""

import os
from collections.abc import Container, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec

from parity.sdks import SDKS
from parity.suite.document import Document
from parity.suite.fixture import Fixture
from parity.suite.fixture_rules import check_fixture
from parity.suite.ids import feature_of
from parity.suite.json_file import read_json
from parity.suite.tables import cases_of


@dataclass(frozen=True)
class Scenario:
    id: str
    fixture: Fixture
    file: Path | None = None
    in_suite: bool = False  # only then do the matrix's lists of scenarios and the pins speak of it

    @property
    def feature(self) -> str:
        return feature_of(self.id)

    @cached_property
    def relative_path(self) -> str:
        return os.path.relpath(self.file) if self.file else ""

    @property
    def expects_per_sdk(self) -> bool:
        return any(sdk in step.expect for step in self.fixture.steps if step.expect for sdk in SDKS)


def fixture_from(document: Document) -> Fixture:
    fixture = document.typed(Fixture)
    check_fixture(document, fixture)
    return fixture


def as_json(fixture: Fixture) -> dict[str, Any]:
    data: dict[str, Any] = msgspec.to_builtins(fixture)
    return {key: value for key, value in data.items() if (key, value) != ("agent", {})}


def texts_in(value: Any, without: Container[str]) -> Iterator[str]:
    """Each text in a fixture's JSON that is not empty, and not below one of those keys."""
    if isinstance(value, str) and value:
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from texts_in(item, without)
    elif isinstance(value, dict):
        for key, item in value.items():
            if key not in without:
                yield from texts_in(item, without)


def read_scenarios(file: Path, file_id: str, *, in_suite: bool) -> list[Scenario]:
    return [
        Scenario(f"{file_id}[{case.case}]" if case.case else file_id, fixture_from(case), file, in_suite)
        for case in cases_of(read_json(file))
    ]
