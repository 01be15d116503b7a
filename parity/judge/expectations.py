"""Holds one SDK's outcome to what its fixture states."""

from collections.abc import Iterator

from msgspec import UNSET

from parity.model.findings import Breach
from parity.model.fixture import Fixture, Step
from parity.model.matchers import mismatches
from parity.model.outcome import Json, Outcome, agent_steps, errors_in
from parity.model.sdks import SDKS, Sdk

_NO_ERROR = {"$absent": True}


def broken_expectations(fixture: Fixture, outcome: Outcome, sdk: Sdk) -> Iterator[Breach]:
    if not fixture.has_expectations:
        return
    expects = [expect_of(step, sdk) for step in fixture.steps]
    # An error that no expect names breaks the fixture, or two unrelated crashes would match.
    setup = expects[0].pop("setupError", _NO_ERROR)
    found = list(mismatches(setup, outcome.get("setupError", UNSET), "/setupError"))
    for index, expect in enumerate(expects if "setupError" not in outcome or not found else ()):
        if index < len(outcome["steps"]):
            found += mismatches({"error": _NO_ERROR, **expect}, outcome["steps"][index], f"/steps/{index}")
        elif expect:
            found.append((f"/steps/{index}", expect, UNSET))
    for path, expected, actual in found:
        yield Breach(sdk, "expect", path, expected, actual)


def expect_of(step: Step, sdk: Sdk) -> Json:
    expect = step.expect or {}
    return {**{key: value for key, value in expect.items() if key not in SDKS}, **expect.get(sdk, {})}


def script_faults(outcome: Outcome, sdk: Sdk) -> Iterator[Breach]:
    """Where the run left the script: a model call past the last turn, or a word that had nothing to act on."""
    for at, step in agent_steps(outcome):
        for position, call in enumerate(step["modelCalls"]):
            if call.get("unscripted"):
                path = f"{at}/modelCalls/{position}"
                yield Breach(sdk, "script", path, "a scripted turn", "a call past the model's last turn")
    # From within a tool or a node, the fault does not reach the caller: the SDK makes a result of it.
    for path, error in errors_in(outcome):
        if error.get("scriptFault"):
            yield Breach(sdk, "script", path, "a step that can be played", error["message"])
