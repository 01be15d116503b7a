"""What a build needs for `memory`, and the messages that a store is given in their neutral form."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from parity.model.fixture import Fixture
from parity.model.outcome import Json
from parity.model.sdks import SDKS, Sdk
from parity.strands.message_metadata import MessageMetadata
from parity.strands.neutral import named_steps, neutral_message
from parity.strands.varying import UUID, masked, numbered

_CLASSES = {
    "file": "FileMemoryStore",
    "test": "TestMemoryStore",
    "knowledgeBase": "BedrockKnowledgeBaseStore",
    "scripted": "MemoryManager",
}
# A file store names an entry by the clock if its first line has no ASCII letter or digit.
_NAMED_BY_TIME = re.compile(r"(?<=entry[- ])\d{13}\b")
_DOCUMENT_ID = rf'(?:"id": "|/)({UUID})(?:"|\.txt)'
# The extractor's warnings name the model's class, which is the runner's.
_MODEL_CLASS = re.compile(r'(?<="model=<)\w*(?=>[^"]*\| ModelExtractor)')


def needs(settings: Json) -> Iterator[str]:
    names = {"MemoryManager(injection)", *(_CLASSES[store["kind"]] for store in settings["stores"])}
    yield from (f"{sdk}:{name}" for sdk in SDKS for name in names)
    if "BedrockKnowledgeBaseStore" in names:
        yield "extra.knowledge-base"


def neutral(outcome: Json, _sdk: Sdk, fixture: Fixture) -> Any:
    metadata = MessageMetadata(fixture, outcome)
    for agent, step in named_steps(outcome):
        for call in step.get("storeCalls", ()):
            for message in call.get("messages", ()):
                neutral_message(message, partial(metadata.settle, agent))
    outcome = numbered(outcome, fixture, "document", _DOCUMENT_ID, UUID)
    return masked(outcome, fixture, {"model": _MODEL_CLASS, "<time>": _NAMED_BY_TIME})
