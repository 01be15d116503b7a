"""JSON Patch's add, remove and replace (RFC 6902). A runner has no dependency but its SDK."""

from typing import Any

from py_runner.errors import ScriptFault
from py_runner.values import Json, revived


def apply_edit(document: Json, edit: Json) -> None:
    *parents, last = [part.replace("~1", "/").replace("~0", "~") for part in edit["path"].split("/")[1:]]
    holder: Any = document
    for part in parents:
        holder = holder[_key(holder, part, edit, adding=False)]
    key = _key(holder, last, edit, adding=edit["op"] == "add")
    if edit["op"] == "remove":
        del holder[key]
    elif edit["op"] == "add" and isinstance(holder, list):
        holder.insert(int(key), revived(edit["value"]))
    else:
        holder[key] = revived(edit["value"])


def _key(holder: Any, part: str, edit: Json, *, adding: bool) -> str | int:
    if isinstance(holder, dict) and (adding or part in holder):
        return part
    if isinstance(holder, list):
        index = len(holder) if part == "-" else int(part) if part.isdecimal() else -1
        if 0 <= index < len(holder) + adding:
            return index
    raise ScriptFault(f"The saved state has nothing at {edit['path']} to {edit['op']}.")
