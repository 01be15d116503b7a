"""A model reads a schema's properties in their order, which equality of JSON objects does not see."""

from collections.abc import Iterator
from typing import Any

import msgspec

from parity.model.agents import agents_of
from parity.model.fixture import Fixture
from parity.model.messages import CONVERSATION_KEYS
from parity.model.outcome import Json, agent_steps
from parity.model.scenario import as_json


def note_property_order(outcome: Json, fixture: Fixture) -> None:
    """A schema of the fixture's, in a tool spec or a request, gets an `(order)` if that is not the fixture's."""
    if b'"properties"' not in msgspec.json.encode(fixture):
        return
    written = [list(schema["properties"]) for schema in _schemas(as_json(fixture), "expect")]
    for _, step in agent_steps(outcome) if written else ():
        requests = [*step.get("requests", ()), *(count.get("request") for count in step.get("tokenCounts", ()))]
        sent = [call["tools"] for call in step["modelCalls"]]
        sent += [part for one in requests if one for key, part in one.items() if key not in CONVERSATION_KEYS]
        for schema in list(_schemas(sent)):
            if _is_reordered(list(schema["properties"]), written):
                schema["(order)"] = list(schema["properties"])


def note_order_in_own_tools(outcome: Json, fixture: Fixture) -> None:
    """For each tool that the fixture did not write, where it first appears. Only a record can say what is usual."""
    seen = {tool.name for part, _, _ in agents_of(fixture) for tool in part.tools}
    for step in outcome["steps"]:
        calls = [call for own in (step, *step.get("agents", {}).values()) for call in own["modelCalls"]]
        for spec in (spec for call in calls for spec in call["tools"]):
            if (name := str(spec.get("name"))) not in seen:
                seen.add(name)
                if orders := [" ".join(schema["properties"]) for schema in _schemas(spec["inputSchema"])]:
                    step.setdefault("propertyOrder", {})[name] = "; ".join(sorted(orders))


def _is_reordered(names: list[str], written: list[list[str]]) -> bool:
    """An SDK may add a property of its own, such as the one that sends a call to the background."""
    own = [one for one in written if set(one) <= set(names)]
    most = max(map(len, own), default=0)
    return bool(own) and not any(one == [name for name in names if name in one] for one in own if len(one) == most)


def _schemas(value: Any, without: str | None = None) -> Iterator[Json]:
    """Each that has more than one property."""
    if isinstance(value, dict):
        if isinstance(value.get("properties"), dict) and len(value["properties"]) > 1:
            yield value
        value = [item for key, item in value.items() if key != without]
    for item in value:
        if isinstance(item, dict | list):
            yield from _schemas(item, without)
