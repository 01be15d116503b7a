"""The conversation of one SDK in one step, in the forms in which its spans repeat it."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from itertools import pairwise
from typing import Any

from parity.model.equality import canonical
from parity.model.messages import blocks_of
from parity.model.outcome import Json


def as_parts(message: Json) -> Json:
    """A message in the form of the latest conventions."""
    return {"role": message.get("role"), "parts": [_part(block) for block in blocks_of(message)]}


def _part(block: Json) -> Json:
    match block:
        case {"text": text}:
            return {"type": "text", "content": text}
        case {"toolUse": {"name": name, "toolUseId": use, "input": given}}:
            return {"type": "tool_call", "name": name, "id": use, "arguments": given}
        case {"toolResult": {"toolUseId": use, "content": content}}:
            return {"type": "tool_call_response", "id": use, "response": content}
    return block


def _conversations(step: Json) -> Iterator[tuple[Hashable, list[Json]]]:
    for name, own in {None: step, **step.get("agents", {})}.items():
        for index, messages in enumerate([own["history"] or [], *(call["messages"] for call in own["modelCalls"])]):
            yield (name, index), [message for message in messages if isinstance(message, dict) and "content" in message]


def tool_results(step: Json) -> Iterator[tuple[Json, Json]]:
    """Each message of tool results, after the message that it answers."""
    for _, messages in _conversations(step):
        yield from (pair for pair in pairwise(messages) if any("toolResult" in block for block in blocks_of(pair[1])))


def repeated_in(step: Json) -> Callable[[Any], set[Hashable]]:
    """Gives the places in the conversation that a value repeats."""
    places: dict[bytes, set[Hashable]] = defaultdict(set)
    for place, messages in _conversations(step):
        places[canonical([as_parts(message) for message in messages])].add(place)
        for index, message in enumerate(messages):
            for form in (message["content"], [as_parts(message)]):
                places[canonical(form)].add((place, index))
            for part in as_parts(message)["parts"]:
                if part.get("type") == "tool_call_response":
                    for form in (part["response"], [{"role": "tool", "parts": [part]}]):
                        places[canonical(form)].add(str(part["id"]))
    return lambda value: places.get(canonical(value), set())
