"""What a build needs for `context`, and its references without what the SDKs draw at random."""

import re
from collections.abc import Iterator
from typing import Any

from parity.model.fixture import Fixture
from parity.model.outcome import Json
from parity.model.sdks import SDKS, Sdk
from parity.strands.components.context_placeholders import dropped_size, placeholder_marks
from parity.strands.varying import UUID, masked, numbered

REWRITES = {"dropped-size": dropped_size, "placeholder-marks": placeholder_marks}
# The id of a message or of a removal, in a reference, a warning or a key.
_DRAWN = rf'(?:ref: |"ref": "|tracking_?[iI]d=<|/)(?:removed-)?({UUID})'
# Each begins with something to search for, which is several times as fast as a look behind.
_MASKS = {
    "<session>": re.compile(r"(?P<before>context/)[0-9a-f]{8}(?=/scopes/agent/)"),  # of an agent without a session
    "<time>": re.compile(r"\d(?<!\w\d)\d{12}(?=_\d+_)"),  # which begins the name of a legacy storage's file
    "<folder>": re.compile(r"/[\w.-]++(?:/[\w.-]++)*/a/b/c/d/storage(?=[/ ])"),
}
_NEWER_CONDITIONS = ("python:ContextManager(archive)", "typescript:OffloadConditions.blockThreshold")


def needs(settings: Json) -> Iterator[str]:
    if "manager" in settings:
        yield from ("python:ContextManager", "typescript:ContextManager")
    if isinstance(manager := settings.get("manager"), dict):
        yield "python:ContextManagerConfig"
        yield "typescript:StrategyPresetName"  # before which an agent ignores a configuration
        for strategy in manager.get("strategies", ()):
            if isinstance(strategy, dict) and _is_newer(strategy):
                yield from _NEWER_CONDITIONS
    if "offloader" in settings:
        yield from (f"{sdk}:ContextOffloader" for sdk in SDKS)
        if "legacyStorage" not in settings["offloader"] and settings.get("storage", {}).get("for") != "offloader":
            yield "python:Agent(storage)"  # before which the offloader had to be given one
        if "evictAfterCycles" in settings["offloader"]:
            yield from ("python:ContextOffloader(evict_after_cycles)", "typescript:ContextOffloader(evictAfterCycles)")
    if storage := settings.get("storage"):
        searches = "keywordSearch" in storage or any(call["op"] == "search" for call in storage.get("calls", ()))
        names = ["LocalFileStorage", *["LocalFileStorage.search"] * searches]
        names += ["Agent(storage)"] * (storage.get("for") == "agent")
        yield from (f"{sdk}:{name}" for sdk in SDKS for name in names)


def _is_newer(strategy: Json) -> bool:
    """Whether the older conditions, a ratio and two counts, have no way to say it."""
    when = strategy.get("when", {})
    in_other_units = isinstance(when.get("blockThreshold"), str) or isinstance(when.get("contextUtilization"), int)
    return in_other_units or strategy["target"] == "media"


def neutral(outcome: Json, _sdk: Sdk, fixture: Fixture) -> Any:
    return masked(numbered(outcome, fixture, "drawn", _DRAWN, UUID), fixture, _MASKS)
