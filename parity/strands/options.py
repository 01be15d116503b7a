"""The SDKs' options that a fixture sets, by a word of its own or by their names."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from parity.common.errors import suggest
from parity.common.text import camel_case, some
from parity.model.agents import AgentOrTeam, agents_of
from parity.model.fixture import Fixture
from parity.model.sdks import OTHER, SDK_NAMES, SDKS, Sdk
from parity.model.surface import split
from parity.strands.counterparts import Pairing, folded
from parity.strands.option_words import options_behind
from parity.strands.provider_options import OF_ONE_SDK, python_holder
from parity.suite.fixture_options import options_in

# The class that takes each of a fixture's `options`, in Python and in TypeScript.
CLASSES = {
    "agent": ("Agent", "Agent"),
    "window": ("SlidingWindowConversationManager",) * 2,
    "summarize": ("SummarizingConversationManager",) * 2,
    "retry": ("ModelRetryStrategy", "DefaultModelRetryStrategy"),
    "session": ("SnapshotSessionManager", "SessionManager"),
    "graph": ("Graph", "Graph"),
    "swarm": ("Swarm", "Swarm"),
    "bedrock": ("BedrockModel",) * 2,
    "openai": ("OpenAIModel",) * 2,
    "openai-responses": ("OpenAIResponsesModel", "OpenAIModel"),
    "anthropic": ("AnthropicModel",) * 2,
    "gemini": ("GeminiModel", "GoogleModel"),
}


def options_set_by(fixture: Fixture, pairing: Pairing) -> Iterator[str]:
    """By their names in Python."""
    yield from (name for part, _, _ in agents_of(fixture) for _, name in options_behind(part))
    for given in options_in(fixture):
        for key in given.options:
            with suppress(BadOption):  # told when it is played
                yield names_of(given.owner, key, pairing).get("python", "")


class BadOption(Exception):
    """What is wrong with an option, and what to do about it."""


class UnknownOption(BadOption):
    """Neither SDK has it."""


def names_of(owner: str, key: str, pairing: Pairing) -> dict[Sdk, str]:
    """The option in each SDK that has it. `key` is TypeScript's name, or Python's in camelCase if only it has one."""
    classes = dict(zip(SDKS, CLASSES[owner], strict=True))
    known: dict[str, tuple[Sdk, str]] = {}
    for sdk in SDKS:
        for name in pairing.members[sdk].get(classes[sdk], ()):
            if name.endswith(")") and not pairing.surfaces[sdk][name].minor:
                known[camel_case(split(name)[1][1:-1])] = sdk, name
    if key not in known:
        raise UnknownOption(f"'{key}' is not an option of {classes['typescript']}", suggest(key, known))
    sdk, name = known[key]
    if held_in := python_holder(owner, key):
        return {"typescript": name, "python": f"{classes['python']}({held_in})"}
    other = OTHER[sdk]
    theirs = [one for one in pairing.links[sdk].get(name, ()) if not pairing.surfaces[other][one].minor]
    theirs = [one for one in theirs if split(one)[0] == classes[other]] or theirs
    same = [one for one in theirs if folded(split(one)[1]) == folded(split(name)[1])]
    if not theirs or key in OF_ONE_SDK:
        return {sdk: name}
    counterpart = (same or theirs)[0]
    alone = len(theirs) == 1 and pairing.links[other][counterpart] == [name]
    if not (same or alone) or split(counterpart)[0] != classes[other]:
        raise BadOption(f"'{key}' is {some(theirs, 3)} in {SDK_NAMES[other]}", "Give an option that pairs one to one.")
    if sdk == "python":
        raise BadOption(f"'{key}' is Python's name", f"Use TypeScript's name and unit: {split(counterpart)[1][1:-1]}")
    return {sdk: name, other: counterpart}


def word_for(python_name: str, part: AgentOrTeam) -> str | None:
    """The word with which an agent or a team sets this option already. What a provider starts with can be replaced."""
    words = (word for word, name in options_behind(part) if name == python_name and "=" not in word)
    return next((camel_case(word.rpartition(".")[2]) for word in words), None)


def python_value(names: Mapping[Sdk, str], value: Any, pairing: Pairing) -> Any:
    """In Python's unit and spelling. An object's keys are re-cased only where the SDK has a type for the option."""
    surface, name = pairing.surfaces["python"], names["python"]
    if isinstance(value, int | float) and not isinstance(value, bool):
        stated = pairing.stated.get((name, names.get("typescript", "")))
        return value / stated.scale if stated and stated.scale != 1 else value
    if isinstance(value, str):
        literals = (split(one)[1][1:] for one, item in surface.items() if item.kind == "value")
        return next((one for one in literals if camel_case(one) == value and value.isidentifier()), value)
    config = camel_case("_" + split(name)[1][1:-1].removesuffix("_config") + "_config")
    if not (isinstance(value, dict) and config in surface):
        return value
    fields = {folded(split(one)[1]): split(one)[1][1:] for one in pairing.members["python"][config]}
    value = {fields.get(folded(f".{key}"), key): item for key, item in value.items()}
    return {"$new": [surface[config].file, config], "of": value} if surface[config].kind == "class" else value
