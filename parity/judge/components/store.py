"""Damage that found nothing to change on any SDK. One SDK alone may well not save that key."""

from collections.abc import Callable, Iterator, Sequence

from parity.model.agents import Place
from parity.model.components.store import Store
from parity.model.outcome import Json


def unplayed(
    settings: Store, runs: Sequence[Sequence[Json]], _ruled_out: Callable[[str, list[Json]], bool]
) -> Iterator[tuple[Place, str]]:
    for index, damage in enumerate(settings.damage):
        steps = [step for run in runs for step in run[damage.after : damage.after + 1]]
        if all(index in step.get("missedDamage", ()) for step in steps):
            yield ("damage", index, "key"), f"No SDK's file has the key '{damage.key}'. Correct it, or remove it."
