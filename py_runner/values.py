"""To and from plain JSON. A value that JSON lacks is an object with one key, which starts with $."""

import base64
import dataclasses
import importlib
import json
import math
import re
from typing import Any

Json = dict[str, Any]


def plain(value: Any) -> Any:
    """A copy as JSON, taken now because the SDK changes its objects later."""
    if isinstance(value, dict):
        # Most values are ASCII text, and a call for each would double the time.
        return {key: item if type(item) is str and item.isascii() else plain(item) for key, item in value.items()}
    if isinstance(value, str):
        return value if value.isascii() else _text(value)
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, (list, tuple)):
        return [plain(item) for item in value]
    if isinstance(value, float):
        return value if math.isfinite(value) else {"$number": json.dumps(value)}
    if isinstance(value, bytes):
        return {"$bytes": base64.b64encode(value).decode()}
    return {"$object": type(value).__name__}


def fields_of(value: Any) -> Any:
    """A validated pydantic model as its values. None stands in for an optional field that was left out."""
    if isinstance(value, list):
        return [fields_of(item) for item in value]
    if isinstance(value, dict):
        return {key: fields_of(item) for key, item in value.items()}
    if dataclasses.is_dataclass(value):
        return fields_of(vars(value))
    if not hasattr(value, "model_fields_set"):
        return value
    aliases = {key: field.alias for key, field in type(value).model_fields.items()}
    given = ((key, item) for key, item in value if item is not None or key in value.model_fields_set)
    return {aliases.get(key) or key: fields_of(item) for key, item in given}


def _text(value: str) -> str | Json:
    try:
        value.encode()
    except UnicodeEncodeError:
        return {"$illFormed": value.encode(errors="backslashreplace").decode()}
    return value


def revived(value: Any) -> Any:
    """A fresh copy of a fixture's value, as the SDK should get it."""
    if isinstance(value, list):
        return [revived(item) for item in value]
    if not isinstance(value, dict):
        return value
    if value.keys() == {"$number"}:
        return float(value["$number"])
    if value.keys() == {"$bytes"}:
        return base64.b64decode(value["$bytes"])
    return {key: revived(item) for key, item in value.items()}


def snake_case(word: str) -> str:
    return re.sub(r"[A-Z]", lambda capital: f"_{capital[0].lower()}", word)


def literal(word: Any) -> Any:
    """One of the SDK's own, such as a stop reason. The judge recases it, which would hide one in camelCase."""
    return f"{word} (as Python spelt it)" if isinstance(word, str) and re.search("[a-z][A-Z]", word) else word


def snake_keys(settings: Json, *keys: str) -> Json:
    """The settings under Python's names; with `keys`, only those."""
    return {snake_case(key): value for key, value in settings.items() if key in keys or not keys}


def options_of(settings: Json, key: str = "options") -> Json:
    """A constructor's options, as the harness has spelt them for this SDK."""
    return {name: _built(value) for name, value in settings.get(key, {}).get("python", {}).items()}


def _built(value: Any) -> Any:
    """`$new` has the file and the name of one of the SDK's classes, for an option that takes no dictionary."""
    if not (isinstance(value, dict) and "$new" in value):
        return revived(value)
    file, name = value["$new"]
    module = importlib.import_module(f"strands.{file.removesuffix('.py').replace('/', '.')}")
    return getattr(module, name)(**value["of"])
