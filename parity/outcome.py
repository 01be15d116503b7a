"""What one SDK did in one scenario, as plain JSON: `{"steps": [...]}`, perhaps with a `setupError`."""

from typing import Any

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
CHANNELS = ("error", "stopReason", *ALWAYS_RECORDED, "reply", "output", "stream", "deprecations")
THROWN_KINDS = ("value", "runtime", "assertion")
