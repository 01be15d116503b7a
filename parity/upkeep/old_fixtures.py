"""Fixtures of format 1 that no longer load. `{}` in an `expect` is respelt, and the rest is left to the user."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from parity.common.errors import InputError, ParityError
from parity.common.files import write_atomically
from parity.common.text import count
from parity.model.fixture import Fixture
from parity.runners.script import script_of
from parity.suite.document import Document, DocumentError, Place
from parity.suite.expect_rules import ANY_OBJECT
from parity.suite.fixture_files import fixture_files
from parity.suite.json_file import read_json
from parity.suite.scenario import fixture_from
from parity.suite.suite import Suite
from parity.suite.tables import PLACEHOLDER, cases_of
from parity.upkeep.backup import back_up

ANY_VALUE = '{"$absent": false}'
_TEXT_OR_EMPTY_OBJECT = re.compile(rb'"(?:[^"\\]|\\.)*+"|(\{\s*\})')


def carry_fixtures(suite: Suite) -> tuple[list[Path], Path | None]:
    """The files that it has rewritten, and their backup. It changes none unless all would then load."""
    texts, refusals = {}, []
    for file in sorted(Path(one.path) for one in fixture_files(suite.folder, suite.folder)):
        try:
            if text := _respelt(file):
                texts[file] = text
        except InputError as error:
            refusals.append(str(error))
    if refusals:
        heading = f"{count(len(refusals), 'fixture')} cannot be carried over as written. Nothing was changed."
        raise ParityError("\n".join([heading, *refusals, ""]), "Correct each, and migrate again.")
    backup = back_up(suite.path.parent, "format-1-fixtures", texts) if texts else None
    for file, text in texts.items():
        write_atomically(file.resolve(), text)
    return list(texts), backup


def _respelt(file: Path) -> bytes | None:
    """None if it loads as it is. The layout stays."""
    document, text = read_json(file), None
    earlier: dict[tuple[str | None, Place], DocumentError] = {}
    while refusals := list(_refusals(document)):
        text = text or file.read_bytes()
        spans = [found.span(1) for found in _TEXT_OR_EMPTY_OBJECT.finditer(text) if found[1]]
        empty = [place for place, value in _values(document.data, ()) if value == {}]
        span_at = dict(zip(empty, spans, strict=True)) if len(spans) == len(empty) else {}
        refused = set()
        for case, error in refusals:
            is_empty = error.problem.endswith(ANY_OBJECT)
            if not (is_empty and (span := span_at.get(_as_written(document.data, error.keys, case)))):
                # Where a value is always there, the new spelling is refused too.
                raise earlier.get((case, error.keys[:-1]), error)
            earlier[case, error.keys] = error
            refused.add(span)
        for start, end in sorted(refused, reverse=True):
            text = text[:start] + ANY_VALUE.encode() + text[end:]
        before, document = document, Document(file, json.loads(text))
        if _scripts(document) != _scripts(before):  # a table's value that the script uses too
            raise refusals[0][1]
    return text


def _refusals(document: Document) -> Iterator[tuple[str | None, DocumentError]]:
    for case in cases_of(document):
        try:
            fixture_from(case)
        except DocumentError as error:
            yield case.case, error


def _scripts(document: Document) -> list[Any]:
    return [script_of(case.typed(Fixture)) for case in cases_of(document)]


def _values(value: Any, place: Place) -> Iterator[tuple[Place, Any]]:
    """In the order of the text."""
    yield place, value
    for key, item in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield from _values(item, (*place, key))


def _as_written(data: Any, place: Place, case: str | None) -> Place:
    """A place in a case may lie within the value of a placeholder."""
    for depth, key in enumerate(place if case else (), 1):
        data = data.get(key) if isinstance(data, dict) else data[int(key)] if isinstance(data, list) else None
        if isinstance(data, str) and (found := PLACEHOLDER.fullmatch(data)):
            return ("cases", str(case), found[2], *place[depth:])
    return place
