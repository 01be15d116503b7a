"""A file that a user wrote, parsed but not yet typed, and errors that point into it."""

import re
from dataclasses import dataclass, field
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from parity.common.errors import InputError, suggest

MAX_DEPTH = 64
TOO_DEEP = (f"is nested deeper than the limit of {MAX_DEPTH} levels", "Flatten it.")
Place = tuple[str | int, ...]
T = TypeVar("T")

_TYPE_WORDS = {"str": "text in quotes", "int": "a whole number", "bool": "true or false", "array": "a list"}


class DocumentError(InputError):
    """With its place as keys, for a caller that can correct it."""

    keys: Place


@dataclass
class Document:
    file: Path
    data: Any
    lines: dict[Place, int] = field(default_factory=dict)
    case: str | None = None

    def error(self, place: Place, problem: str, mend: str) -> InputError:
        keys = "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in place).removeprefix(".")
        line = next((self.lines[place[:end]] for end in range(len(place), 0, -1) if place[:end] in self.lines), None)
        where = (f"line {line}" if line else "", f"case '{self.case}'" if self.case else "", keys)
        error = DocumentError(self.file, ", ".join(filter(None, where)), problem, mend)
        error.keys = place
        return error

    def typed(self, kind: type[T], place: Place = ()) -> T:
        try:
            return msgspec.convert(reduce(getitem, place, self.data), kind)
        except msgspec.ValidationError as error:
            raise self._explained(str(error), kind, place) from None

    def _explained(self, message: str, kind: type, start: Place) -> InputError:
        problem, _, at = message.partition(" - at `")
        steps = re.findall(r"\.([$\w]+)|\[(\d+|\.\.\.)\]", at.rpartition("`$")[2] or at)
        place: Place = tuple(name or (int(index) if index.isdigit() else "*") for name, index in steps)
        choices, place = _choices(kind, place), (*start, *place)
        if found := re.match(r"Object contains unknown field `(.*)`", problem, re.DOTALL):
            return self.error((*place, found[1]), f"'{found[1]}' is not a key here", suggest(found[1], choices))
        if found := re.match(r"Object missing required field `(.*)`", problem):
            return self.error(place, f"'{found[1]}' is missing", "Add it.")
        if found := re.match(r"Invalid enum value '?(.*?)'?$", problem, re.DOTALL):
            return self.error(place, f"'{found[1]}' is not allowed here", suggest(found[1], choices))
        wanted = re.sub(
            r"\w+", lambda word: _TYPE_WORDS.get(word[0], word[0]), problem.split("`")[1:2][0] if "`" in problem else ""
        )
        mend = (
            f"Write {wanted.replace(' | ', ' or ').replace('object', 'an object')} here."
            if ", got " in problem
            else "Change the value to fit."
        )
        return self.error(place, problem[0].lower() + problem[1:], mend)


def _choices(kind: type, place: Place) -> list[str]:
    """The keys or words that the type allows at a place."""
    from msgspec import inspect

    def variants(node: inspect.Type) -> list[inspect.Type]:
        if isinstance(node, inspect.Metadata):
            return variants(node.type)
        return (
            [one for member in node.types for one in variants(member)]
            if isinstance(node, inspect.UnionType)
            else [node]
        )

    def children(node: inspect.Type, key: str | int) -> list[inspect.Type]:
        if isinstance(node, inspect.StructType):
            return [one.type for one in node.fields if one.encode_name == key]
        if isinstance(node, inspect.DictType):
            return [node.value_type]
        return [node.item_type] if isinstance(node, inspect.ListType) else []

    def words(node: inspect.Type) -> list[str]:
        if isinstance(node, inspect.StructType):
            return [one.encode_name for one in node.fields]
        if isinstance(node, inspect.DictType):
            return words(node.key_type)
        if isinstance(node, inspect.LiteralType):
            return [value if isinstance(value, str) else str(value).lower() for value in node.values]
        return []

    nodes = variants(inspect.type_info(kind))
    for key in place:
        nodes = [one for node in nodes for below in children(node, key) for one in variants(below)]
    return [word for node in nodes for word in words(node)]
