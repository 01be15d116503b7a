"""The record of both SDKs' public surfaces: a name to a line."""

import json
import re
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, get_args

from parity.common.errors import InputError
from parity.common.files import read_limited
from parity.model.sdks import SDKS, Sdk
from parity.model.surface import Item, Kind, Surface, split

_HEAD = "# The public names of both SDKs. `parity accept` writes this file."
_TAGS: dict[Sdk, str] = {"python": "py", "typescript": "ts"}
_SDKS = {tag: sdk for sdk, tag in _TAGS.items()}
_LINE = re.compile(
    rf'(upcoming )?(py|ts) (gone|{"|".join(get_args(Kind))}) ("(?:[^"\\]|\\.)*"|\S+)( minor)?( deprecated)?'
    r"(?: in (\S+))?(?: from (\S+))?(?: extends (\S+))?(?: = (.+))?"
)


@dataclass
class SurfaceRecord:
    current: dict[Sdk, Surface] = field(default_factory=lambda: {sdk: {} for sdk in SDKS})
    # How a later build differs, with None for a name that it has lost.
    upcoming: dict[Sdk, dict[str, Item | None]] = field(default_factory=lambda: {sdk: {} for sdk in SDKS})
    digest: str = ""


def surface_path(fixtures: Path) -> Path:
    return fixtures / "api" / "sdks.surface"


def read_surface_record(path: Path, only: re.Pattern[str] | None = None) -> SurfaceRecord | None:
    """`only` is found in the lines to read."""
    if not path.exists():
        return None
    content = read_limited(path, 20)
    text = content.decode("utf-16" if content[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig", errors="replace")
    lines = [line.strip() for line in text.splitlines()]
    record = SurfaceRecord(digest=f"{zlib.crc32(''.join(lines).encode()):08x}")
    for number, line in enumerate(lines, 1):
        try:
            if line and line[0] != "#" and (only is None or only.search(line)):
                _read_line(line, record)
        except ValueError:
            mend = "After a merge conflict, take either side, run, and accept again."
            raise InputError(path, f"line {number}", "is not a line of this record", mend) from None
    return record


def _read_line(line: str, record: SurfaceRecord) -> None:
    if not (found := _LINE.fullmatch(line)):
        raise ValueError
    kind: Any
    upcoming, tag, kind, name, minor, deprecated, file, modules, bases, default = found.groups()
    sdk, name = _SDKS[tag], json.loads(name) if name[0] == '"' else name
    if file is None:
        owner = split(name)[0]
        file = (record.upcoming[sdk].get(owner) or record.current[sdk].get(owner) or Item(kind)).file
    item = Item(kind, file, modules.split(",") if modules else [], bool(minor), bool(deprecated))
    item.bases = bases.split(",") if bases else []
    item.default = default and json.loads(default)
    if upcoming:
        record.upcoming[sdk][name] = None if kind == "gone" else item
    elif kind == "gone":
        raise ValueError
    else:
        record.current[sdk][name] = item


def surface_text(record: SurfaceRecord) -> str:
    lines = [_line(sdk, name, record.current[sdk][name]) for sdk in SDKS for name in sorted(record.current[sdk])]
    for sdk in SDKS:
        lines += [f"upcoming {_line(sdk, name, record.upcoming[sdk][name])}" for name in sorted(record.upcoming[sdk])]
    return "\n".join([_HEAD, *lines, ""])


def _line(sdk: Sdk, name: str, item: Item | None) -> str:
    spelled = name if re.fullmatch(r"[!#-~]+", name) else json.dumps(name)
    if item is None:
        return f"{_TAGS[sdk]} gone {spelled}"
    words = [_TAGS[sdk], item.kind, spelled, *["minor"] * item.minor, *["deprecated"] * item.deprecated]
    words += [] if split(name)[0] else ["in", item.file]
    words += ["from", ",".join(item.modules)] if item.modules else []
    words += ["extends", ",".join(item.bases)] if item.bases else []
    return " ".join(words + ([] if item.default is None else ["=", json.dumps(item.default)]))
