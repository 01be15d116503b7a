"""What a fixture may ask of the agent's model directly."""

from msgspec import UNSET, to_builtins

from parity.model.fixture import Fixture
from parity.model.model_calls import ModelCall
from parity.suite.document import Document, Place

_TAKES = {
    "updateConfig": {"options"},
    "getConfig": set(),
    "modelInfo": set(),
    "countTokens": {"messages", "system"},
    "stream": {"messages", "system", "toolChoice", "signal"},
    "structuredOutput": {"messages", "system"},
    "summarize": {"messages", "system", "instructions", "signal"},
}


def model_calls_in(fixture: Fixture) -> list[tuple[Place, ModelCall]]:
    return [
        (("steps", index, "do", position, "callModel"), operation.call_model)
        for index, step in enumerate(fixture.steps)
        for position, operation in enumerate(step.do or ())
        if operation.call_model is not UNSET
    ]


def check_model_calls(document: Document, fixture: Fixture) -> None:
    for place, call in model_calls_in(fixture):
        if not fixture.agent.provider:
            raise document.error(place, "needs a provider", 'Add "provider" to "agent".')
        for key in sorted(to_builtins(call).keys() - _TAKES[call.method] - {"method"}):
            raise document.error((*place, key), f"{call.method} does not take it", "Remove it.")
        if call.method == "updateConfig" and not call.options:
            raise document.error(place, "changes nothing", 'Give it "options".')
        if call.method == "structuredOutput" and fixture.agent.output is UNSET:
            raise document.error(place, "has no schema", 'Add "output" to "agent".')
