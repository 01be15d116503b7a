"""The table form: one file, many cases, each filling the file's ${placeholders}."""

import json
import re
from collections.abc import Iterator
from typing import Any

from parity.common.errors import suggest
from parity.common.files import MEGABYTE
from parity.suite.document import Document, Place
from parity.suite.json_file import check_values

MAX_EXPANDED_MEGABYTES = 32
PLACEHOLDER = re.compile(r"\$(\$?)\{(\w+)\}")


def cases_of(document: Document) -> Iterator[Document]:
    """The document itself, or one document for each of its cases."""
    if not (isinstance(document.data, dict) and "cases" in document.data):
        yield document
        return
    template = dict(document.data)
    cases = template.pop("cases")
    if not (cases and isinstance(cases, dict) and all(name and isinstance(one, dict) for name, one in cases.items())):
        raise document.error(("cases",), "is not a table", 'Write {"case name": {"placeholder": value}, ...}.')
    text = json.dumps(template)
    used = [name for escape, name in PLACEHOLDER.findall(text) if not escape]
    size = 0
    for name, given in cases.items():
        case = Document(document.file, None, case=name)
        if "*" in name or not name.isprintable():
            raise case.error((), "cannot be part of an id", "Rename the case without * or unprintable characters.")
        values = {"case": name, **given}
        for missing in sorted(set(used) - values.keys()):
            raise case.error((), f"has no value for ${{{missing}}}", f'Add "{missing}" to the case.')
        for unused in sorted(given.keys() - set(used)):
            raise case.error((), f"'{unused}' fills no placeholder", suggest(unused, used))
        sizes = {key: len(json.dumps(value)) for key, value in values.items()}
        size += len(text) + sum(sizes[key] for key in used)
        if size > MAX_EXPANDED_MEGABYTES * MEGABYTE:
            raise document.error(
                ("cases",), f"expands past the limit of {MAX_EXPANDED_MEGABYTES} MB", "Split the table."
            )
        case.data = _filled(template, values, case, ())
        check_values(case, case.data, ())
        if isinstance(title := case.data.get("title"), str) and title == template.get("title"):
            case.data["title"] = f"{title} ({name})"
        yield case


def _filled(value: Any, values: dict[str, Any], case: Document, place: Place) -> Any:
    if isinstance(value, dict):
        filled = {}
        for written, item in value.items():
            key = _written_out(written, values)
            if key in filled:
                raise case.error((*place, written), f"gives the key '{key}' twice", "Give the case another value.")
            filled[key] = _filled(item, values, case, (*place, key))
        return filled
    if isinstance(value, list):
        return [_filled(item, values, case, (*place, index)) for index, item in enumerate(value)]
    if not isinstance(value, str) or "${" not in value:
        return value
    if (whole := PLACEHOLDER.fullmatch(value)) and not whole[1]:
        return values[whole[2]]
    return _written_out(value, values)


def _written_out(text: str, values: dict[str, Any]) -> str:
    def as_text(found: re.Match[str]) -> str:
        if found[1]:
            return found[0][1:]
        filler = values[found[2]]
        return filler if isinstance(filler, str) else json.dumps(filler, ensure_ascii=False)

    return PLACEHOLDER.sub(as_text, text)
