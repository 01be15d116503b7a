"""Pairs the items of two lists, so that one extra item is one difference."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Any

from parity.model.equality import canonical
from parity.model.messages import block_id, block_ids

Identity = Callable[[Any], tuple[Hashable, Hashable]]
Pair = tuple[int | None, int | None]


def align(left: Sequence[Any], right: Sequence[Any], key: Identity | None = None) -> Iterator[Pair]:
    """Index pairs in order, with None for the side that lacks the item."""
    key, start = key or identity, 0
    for one, other in zip(left, right, strict=False):
        if one != other and key(one) != key(other):
            break
        yield start, start
        start += 1
    if start == len(left) == len(right):
        return
    ours, theirs = list(map(key, left[start:])), list(map(key, right[start:]))
    # On long lists, the matcher's own shortcut keeps the time from growing with the square.
    matcher = SequenceMatcher(None, ours, theirs, autojunk=len(theirs) > 400)
    for _, low, high, other_low, other_high in matcher.get_opcodes():
        for i, j in zip_longest(range(start + low, start + high), range(start + other_low, start + other_high)):
            if i is None or j is None or ours[i - start][0] == theirs[j - start][0]:
                yield i, j
            else:
                yield i, None
                yield None, j


def identity(item: Any) -> tuple[Hashable, Hashable]:
    """What kind of thing an item is, and which one. Only items of one kind are paired."""
    if not isinstance(item, dict):
        return "value", canonical(item)
    if "on" in item:
        return (str(item["on"]), str(item.get("role"))), str(item.get("toolUseId") or item.get("blocks"))
    if "role" in item:
        return str(item["role"]), tuple(block_ids(item))
    if isinstance(item.get("messages"), list):
        return "request", (len(item["messages"]), *(tuple(block_ids(last)) for last in item["messages"][-1:]))
    if "hookEvents" in item:
        return "step", None
    if "method" in item or "event" in item:  # what an MCP server received
        return str(item.get("method") or item.get("event")), str(item.get("name"))
    if streamed := item.keys() & {"toolProgress", "stopReason"}:
        return min(streamed), canonical(item)
    return "object", str(item.get("id") or item.get("name") or block_id(item))
