"""What a build needs for `steering`, and its calls without the clock."""

from collections.abc import Iterator

from parity.common.text import camel_case
from parity.model.fixture import Fixture
from parity.model.outcome import Json, agent_steps
from parity.model.sdks import SDKS, Sdk
from parity.strands.varying import masked

# In a prompt, where the ledger is JSON text.
_LEDGER_TIME = r'(?P<before>(?:session_start|timestamp|startTime|endTime)\\": \\")\d{4}-[\d:.TZ-]+'


def needs(settings: Json) -> Iterator[str]:
    yield from (f"{sdk}:SteeringHandler" for sdk in SDKS)
    if "onError" in settings:
        yield "python:SteeringHandler.on_error"


def neutral(outcome: Json, sdk: Sdk, fixture: Fixture) -> Json:
    for _, step in agent_steps(outcome):
        for call in step.get("steeringCalls", ()):
            if sdk == "python" and "stopReason" in call:
                call["stopReason"] = camel_case(call["stopReason"])
    return masked(outcome, fixture, {"<time>": _LEDGER_TIME})
