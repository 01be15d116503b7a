"""Text that differs from one play to the next, wherever in an outcome it stands. Patterns apply to its JSON."""

import json
import re
from collections.abc import Callable, Mapping
from functools import partial

import msgspec

from parity.model.fixture import Fixture
from parity.model.outcome import Json, agent_steps

UUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
Pattern = str | re.Pattern[str]


def numbered(outcome: Json, fixture: Fixture, name: str, introduced: str, repeated: str) -> Json:
    """Numbers the ids that an SDK draws at random, so that two of them stay apart."""

    def change(text: str) -> str:
        drawn = dict.fromkeys(one for one in re.findall(introduced, text) if one not in written)
        labels = {one: f"{name}-{number}" for number, one in enumerate(drawn, 1)}
        return re.sub(repeated, lambda found: labels.get(found[0], found[0]), text) if labels else text

    written = _written(fixture)
    return _changed(outcome, change)


def masked(outcome: Json, fixture: Fixture, masks: Mapping[str, Pattern]) -> Json:
    """Puts each mask in the place of what its pattern finds. A group named `before` stays."""

    def change(text: str) -> str:
        for mask, varying in masks.items():
            text = re.sub(varying, partial(_unless_in, written, mask), text)
        return text

    written = _written(fixture)
    return _changed(outcome, change)


def without_places(outcome: Json) -> Json:
    """A runner lists under `masks` the folders and addresses that it gave the SDK, each with a name."""
    names = {place: name for _, step in agent_steps(outcome) for place, name in step.pop("masks", {}).items()}
    return renamed(outcome, names)


def renamed(outcome: Json, names: Mapping[str, str]) -> Json:
    """Puts a name in the place of each of these texts."""

    def change(text: str) -> str:
        for varying in sorted(names, key=len, reverse=True):
            text = text.replace(json.dumps(varying)[1:-1], json.dumps(names[varying])[1:-1])
        return text

    return _changed(outcome, change)


def _changed(outcome: Json, change: Callable[[str], str]) -> Json:
    before = json.dumps(outcome)
    return outcome if (after := change(before)) == before else dict(json.loads(after))


def _written(fixture: Fixture) -> str:
    """Whatever the fixture holds is the user's own, however like an SDK's it looks."""
    return msgspec.json.encode(fixture).decode()


def _unless_in(written: str, mask: str, found: re.Match[str]) -> str:
    before = found.groupdict().get("before", "")
    varying = found[0].removeprefix(before)
    return found[0] if varying and varying in written else before + mask
