"""Makes a scenario as small as it can be and still show something new.

It cuts the fixture itself. Hypothesis, which cuts the choices behind it, needs more plays and leaves more behind.
"""

from collections.abc import Callable, Iterator
from typing import Any

from parity.fuzz.playable import bare, playable
from parity.fuzz.trial import Trial
from parity.model.agents import agents_of
from parity.model.equality import canonical
from parity.model.fixture import Fixture
from parity.model.outcome import Json

# The SDK is owed well-formed content, so these are kept or dropped whole.
_WHOLE = ("prompt", "set", "value", "redacted", "content", "edit", "$bytes")
_NEVER_EMPTIED = ("resume", "toolUses", "start", "text", "enum", "type")  # an empty one is an oddity of its own
_PLAIN = {"response": "yes", "prompt": "Go", "text": "done"}


def shrunk(trial: Trial, attempt: Callable[[Fixture], Trial | None]) -> Iterator[Trial]:
    """Ever smaller trials. `attempt` plays a candidate, and returns its trial if that still shows something."""
    tried = {canonical(trial.data)}
    position, progressed = 0, False
    while True:
        candidates = list(_smaller(trial.data))
        if position >= len(candidates):
            if not progressed:
                return
            position, progressed = 0, False
            continue
        fixture = playable(candidates[position])
        position += 1
        if not fixture or _unknown_tools(fixture) - _unknown_tools(trial.fixture):
            continue  # to call a tool that is gone is an oddity of its own
        if (text := canonical(bare(fixture))) not in tried:
            tried.add(text)
            if smaller := attempt(fixture):
                yield (trial := smaller)
                position, progressed = position - 1, True


def _unknown_tools(fixture: Fixture) -> set[str]:
    agents = [agent for agent, _, _ in agents_of(fixture)]
    called = {use.name for agent in agents for turn in agent.model for use in turn.tool_uses}
    return called - {tool.name for agent in agents for tool in agent.tools}


def _smaller(data: Json) -> Iterator[Json]:
    """The largest cuts come first."""
    steps, turns = data["steps"], data.get("model", [])
    yield from ({**data, "steps": steps[:end]} for end in range(1, len(steps)))
    for index, step in enumerate(steps):
        if index and "prompt" in step:
            # A later exchange alone, with whichever of the turns are its own.
            yield from ({**data, "steps": steps[index:], "model": turns[start:]} for start in range(1, len(turns)))
    yield from ({**data, "model": turns[:end]} for end in range(1, len(turns) - 1))
    yield from (_without_later(data, tool) for tool in data.get("tools", ()) if "later" in tool)
    yield from _with_one_cut(data)


def _without_later(value: Any, tool: Json) -> Any:
    """A tool that is added later and what adds it can only go together."""
    if isinstance(value, dict):
        return {key: _without_later(item, tool) for key, item in value.items()}
    if not isinstance(value, list):
        return value
    others = (_without_later(item, tool) for item in value if item != tool and not _adds(item, tool["name"]))
    return [item for item in others if item != {"do": []}]


def _adds(action: Any, name: str) -> bool:
    return isinstance(action, dict) and name in (action.get("addTool"), action.get("replaceTool"))


def _with_one_cut(value: Any, key: str = "") -> Iterator[Any]:
    if key in _PLAIN and value != _PLAIN[key]:
        yield _PLAIN[key]
    if key in _WHOLE or (key == "return" and isinstance(value, dict)):
        return
    if key == "messages":
        plain = [index for index in range(0, len(value), 2) if "toolUseId" not in str(value[index : index + 2])]
        yield from (value[:index] + value[index + 2 :] for index in plain)
    elif isinstance(value, list):
        if len(value) > 1 or key not in _NEVER_EMPTIED:
            yield from (value[:index] + value[index + 1 :] for index in reversed(range(len(value))))
        for index, item in enumerate(value):
            yield from ([*value[:index], cut, *value[index + 1 :]] for cut in _with_one_cut(item) if cut != {})
    elif isinstance(value, dict):
        yield from ({name: item for name, item in value.items() if name != gone} for gone in value)
        for name, item in value.items():
            yield from ({**value, name: cut} for cut in _with_one_cut(item, name))
