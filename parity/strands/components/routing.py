"""What a build needs for `routing`, and the classifier's messages in their neutral form."""

from collections.abc import Iterator

from parity.model.fixture import Fixture
from parity.model.outcome import Json, agent_steps
from parity.model.sdks import Sdk
from parity.strands.neutral import sent_message


def needs(settings: Json) -> Iterator[str]:
    yield from ("python:ModelRouter", "typescript:ModelRouter")
    if "classifier" in settings:
        # The runner answers only in the form that came with this option.
        yield from ("python:ClassifierStrategy(routing_policy)", "typescript:ClassifierStrategy")
    for candidate in settings["candidates"]:
        if "router" in candidate:
            yield from needs(candidate["router"])


def neutral(outcome: Json, sdk: Sdk, _fixture: Fixture) -> Json:
    for _, step in agent_steps(outcome):
        for call in step.get("classifierCalls", ()):
            for message in call["messages"]:
                sent_message(message, whole=sdk != "python", encoded=sdk != "python")
    return outcome
