"""Rewrites for what only Python's placeholders say. Each takes away only what it has checked."""

import json
import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

from parity.model.equality import canonical, same
from parity.model.messages import blocks_of
from parity.model.outcome import Json, View
from parity.model.scenario import as_json
from parity.strands.setting import Setting

# By how a placeholder begins, the methods that leave it.
_METHODS = {
    "[Truncated": ("truncate",),
    "[... earlier messages elided": ("truncate",),
    "[Summarized": ("summarize",),
    "[Dropped": ("drop",),
    "[Offloaded": ("truncate", "summarize"),
}
_REFERENCE = re.compile(r" \[ref: ([^\]]+)\]\Z")
_SIZE = re.compile(r"\[[^\]]*?~([\d,]+) tokens")
_DROPPED = re.compile(r"\[Dropped: ~([\d,]+) tokens\] \[ref: ([^\]]+)\]")
_SENT = ("modelCalls", "requests")  # where a mark would be a fault

Sizes = Callable[[str | None], set[int]]


def placeholder_marks(python: View, _typescript: View, setting: Setting) -> bool:
    """Python keeps a placeholder's method, reference and size under `offloaded`."""
    if b'"offloaded"' not in canonical(python):
        return False
    sizes = _sizes(python, setting)

    def unmarked(value: Any) -> Any:
        if not (isinstance(value, dict) and value.keys() == {"text", "offloaded"}):
            return value
        agrees = any(same(value["offloaded"], mark) for mark in _marks(str(value["text"]), sizes))
        return {"text": value["text"]} if agrees else value

    return _change(python, unmarked, but=_SENT)


def dropped_size(python: View, _typescript: View, setting: Setting) -> bool:
    """Python says how large a dropped block was."""
    if b"[Dropped: " not in canonical(python):
        return False
    sizes = _sizes(python, setting)

    def without_size(found: re.Match[str]) -> str:
        return f"[Dropped] [ref: {found[2]}]" if _number(found[1]) in sizes(found[2]) else found[0]

    return _change(python, lambda value: _DROPPED.sub(without_size, value) if isinstance(value, str) else value)


def _marks(text: str, sizes: Sizes) -> Iterator[Json]:
    """Those that agree with a placeholder's text."""
    reference, size = _REFERENCE.search(text), _SIZE.match(text)
    rest: Json = {"ref": reference[1]} if reference else {}
    # A preview's heading has an estimate of its own, which is compared as text.
    is_not_in_text = text.startswith(("[Truncated", "[Dropped] "))
    counts = sizes(rest.get("ref")) if is_not_in_text else {_number(size[1]) if size else 0}
    for method in next((methods for start, methods in _METHODS.items() if text.startswith(start)), ()):
        yield from ({"method": method, **rest, **({"tokens": count} if count else {})} for count in counts)


def _number(text: str) -> int:
    return int(text.replace(",", ""))


def _sizes(python: View, setting: Setting) -> Sizes:
    """Gives the sizes that a placeholder may stand for: those of its tool result, or else of any block."""
    originals: dict[str | None, set[int]] = defaultdict(set)
    previews: dict[str | None, set[int]] = defaultdict(set)
    for holder in _objects([python["steps"], as_json(setting.fixture)]):
        use = holder.get("toolUseId") if isinstance(holder.get("toolUseId"), str) else None
        text = holder.get("text", holder.get("prompt"))
        if blocks := blocks_of(holder) if use else [{"text": text}] * isinstance(text, str):
            is_preview = str(blocks[0].get("text")).startswith(tuple(_METHODS))
            (previews if is_preview else originals)[use].add(sum(map(_tokens, blocks)))

    def sizes(reference: str | None) -> set[int]:
        uses = [reference] if reference and reference in originals else list(originals)
        # One that replaces a preview stands for the preview and its original.
        return {size + more for use in uses for size in originals[use] for more in (0, *previews[use])}

    return sizes


def _tokens(block: Json) -> int:
    """Python's estimate."""
    if "json" in block:
        return math.ceil(len(json.dumps(block["json"])) / 2)
    return math.ceil(len(str(block.get("text", ""))) / 4)


def _objects(value: Any) -> Iterator[Json]:
    if isinstance(value, dict):
        yield value
    for item in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _objects(item)


def _change(view: View, change: Callable[[Any], Any], but: tuple[str, ...] = ()) -> bool:
    def changed(value: Any) -> Any:
        value = change(value)
        if isinstance(value, dict):
            return {key: changed(item) for key, item in value.items()}
        return [changed(item) for item in value] if isinstance(value, list) else value

    any_changed = False
    for step in view["steps"]:
        channels = {key: changed(value) for key, value in step.items() if key not in (*but, "agents")}
        any_changed = any_changed or any(value != step[key] for key, value in channels.items())
        step |= channels
    return any_changed
