"""What one SDK does differently in two results of the same scenario."""

from collections.abc import Iterator
from typing import Any

import msgspec

from parity.common.errors import ParityError
from parity.judge.diff import diff
from parity.judge.gaps import fingerprint
from parity.judge.handover import without_knock_on
from parity.judge.moves import moves_between, one_of_each_kind
from parity.model.fixture import Fixture
from parity.model.outcome import agent_steps
from parity.model.result import Move, ScenarioResult
from parity.model.sdks import SDKS, Sdk
from parity.strands.conventions import STRANDS


def moves_since(old: ScenarioResult, new: ScenarioResult) -> list[Move]:
    """One of each kind. Wording counts only where a check has read it."""
    try:
        moves = [move for sdk in SDKS for move in one_of_each_kind(list(_moves(sdk, old, new)))]
        return moves and without_knock_on(msgspec.json.decode(new.fixture, type=Fixture), moves)
    except (KeyError, TypeError, AttributeError, msgspec.DecodeError):
        raise ParityError(
            f"An outcome of '{new.id}' is not as parity stores one.", "Give results as `parity run` wrote them."
        ) from None


def _moves(sdk: Sdk, old: ScenarioResult, new: ScenarioResult) -> Iterator[Move]:
    if sdk in old.errors or sdk in new.errors or sdk in old.flaky or sdk in new.flaky:
        return
    if (lacked := _lacks(old, sdk)) != (lacks := _lacks(new, sdk)):
        yield Move(sdk, "/lacks", lacked, lacks)
    if old.outcomes.get(sdk) == new.outcomes.get(sdk) or not (sdk in old.outcomes and sdk in new.outcomes):
        return
    fixture = msgspec.json.decode(new.fixture, type=Fixture)
    before, after = (STRANDS.masked(fixture, one.decoded_outcomes()[sdk]) for one in (old, new))
    left_out = {*old.left_out, *new.left_out}
    if any("hookMessages" not in step for one in (before, after) for _, step in agent_steps(one)):
        left_out.add("hookMessages")  # a result of format 1 has none
    moves, reworded = moves_between(STRANDS, sdk, before, after, left_out, fixture)
    yield from moves
    if reworded and not moves and _breaches(old, sdk) != _breaches(new, sdk):
        yield from (Move(sdk, one.path, one.python, one.typescript) for one in diff(before, after))


def _breaches(scenario: ScenarioResult, sdk: Sdk) -> list[bytes]:
    return [fingerprint(breach) for breach in scenario.breaches if breach.sdk == sdk]


def _lacks(scenario: ScenarioResult, sdk: Sdk) -> list[Any]:
    return [breach.actual for breach in scenario.breaches if (breach.sdk, breach.check) == (sdk, "needs")]
