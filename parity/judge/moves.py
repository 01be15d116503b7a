"""What one SDK does differently in two outcomes of the same scenario."""

from collections.abc import Collection, Iterator
from typing import Any

from parity.judge.conventions import Conventions
from parity.judge.diff import Parents, diff
from parity.judge.likeness import signature
from parity.model.fixture import Fixture
from parity.model.outcome import Json, Outcome
from parity.model.result import Move
from parity.model.sdks import Sdk

_KEPT = 12


def moves_between(
    conventions: Conventions,
    sdk: Sdk,
    before: Outcome,
    after: Outcome,
    left_out: Collection[str] = (),
    fixture: Fixture | None = None,
) -> tuple[list[Move], bool]:
    """The moves between two masked outcomes, and whether an error or a log line is worded otherwise.

    With the `fixture`, a text of its own that such a line has lost is a move.
    """
    parents: Parents = {}
    moves, reworded = [], False
    for one in diff(_without(before, left_out), _without(after, left_out), parents=parents):
        around = parents.get(one.path.rpartition("/")[0], (None, None))
        if conventions.is_wording(one.path, one.python, one.typescript, around, fixture):
            reworded = True
        else:
            moves.append(Move(sdk, one.path, one.python, one.typescript))
    return moves, reworded


def one_of_each_kind(moves: list[Move]) -> list[Move]:
    """One value that moved shows again in every later request, and a result keeps it once."""
    kinds: dict[str, Move] = {}
    for move in moves:
        kinds.setdefault(signature(move), move)
    return list(kinds.values())[:_KEPT]


def _without(outcome: Outcome, left_out: Collection[str]) -> Json:
    def agent(step: Any) -> Json:
        kept = {key: value for key, value in step.items() if key not in left_out}
        kept["hookEvents"] = [event for event in step["hookEvents"] if event["on"] not in left_out]
        if "hookMessages" in kept:
            kept["hookMessages"] = list(_messages_kept(step, left_out))
        if "agents" in step:
            kept["agents"] = {name: agent(own) for name, own in step["agents"].items()}
        return kept

    return {**outcome, "steps": list(map(agent, outcome["steps"]))} if left_out else dict(outcome)


def _messages_kept(step: Json, left_out: Collection[str]) -> Iterator[Any]:
    events = (event for event in step["hookEvents"] if "blocks" in event)
    return (one for event, one in zip(events, step["hookMessages"], strict=False) if event["on"] not in left_out)
