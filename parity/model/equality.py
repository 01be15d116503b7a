"""Equality and copies of JSON values: `true` is not `1`, though Python says so, and `1.0` is."""

from typing import Any

import msgspec

canonical = msgspec.json.Encoder(order="sorted").encode


def copied(value: Any) -> Any:
    """Several times as fast as `deepcopy`."""
    return msgspec.json.decode(msgspec.json.encode(value))


def same(left: Any, right: Any) -> bool:
    if left != right:
        return False
    if isinstance(left, dict):
        return canonical(left) == canonical(right) or all(same(value, right[key]) for key, value in left.items())
    if isinstance(left, list):
        return canonical(left) == canonical(right) or all(map(same, left, right))
    return isinstance(left, bool) == isinstance(right, bool)
