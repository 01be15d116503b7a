"""What one SDK did in one scenario, as plain JSON: `{"steps": [...]}`, perhaps with a `setupError`."""

from collections.abc import Iterator
from typing import Any

from parity.pointers import child

Json = dict[str, Any]
Outcome = dict[str, Any]

ALWAYS_RECORDED = (
    "interrupts",
    "toolRuns",
    "hookEvents",
    "modelCalls",
    "history",
    "stored",
    "state",
    "pending",
    "usage",
    "warnings",
)
CHANNELS = (
    "error",
    "stopReason",
    "nodes",
    "agents",
    *ALWAYS_RECORDED,
    "reply",
    "output",
    "toolResult",
    "checkpoint",
    "stream",
    "metrics",
    "polluted",
    "deprecations",
    "requests",
)
# What a step holds under `agents` for each member.
MEMBER_CHANNELS = ("toolRuns", "hookEvents", "modelCalls", "history", "stored", "state", "pending")
THROWN_KINDS = ("value", "runtime", "assertion", "abort")


def agent_steps(outcome: Outcome) -> Iterator[tuple[str, Json]]:
    """Each step with its path, and after it each member's own part of that step."""
    for index, step in enumerate(outcome["steps"]):
        yield f"/steps/{index}", step
        for name, own in step.get("agents", {}).items():
            yield child(f"/steps/{index}/agents", name), own


def per_agent(outcome: Outcome) -> dict[str | None, Outcome]:
    """The outcome, and by name each member's part of it as an outcome that shares its steps' objects."""
    steps = outcome["steps"]
    names = steps[0].get("agents", ()) if steps else ()
    members = {name: {"member": name, "steps": [step["agents"][name] for step in steps]} for name in names}
    return {None: outcome} | members
