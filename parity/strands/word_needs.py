"""Words of the fixture language that are capabilities under their own names."""

from collections.abc import Iterable, Iterator

from parity.model.outcome import Json

_SETTINGS = {"keepAll", "printer", "snapshotWhen", "backgroundOptions", "givenAs"}
_OF_TOOLS_AND_HOOKS = {"plugin", "phase", "module", "bare", "later", "also", "returns"}
_ACTIONS = {
    *("sleep", "copyInvocationState", "setInvocationState", "addTool", "replaceTool", "removeTool", "call"),
    *("setSystem", "increment", "storeNonJson", "abortSignal", "unregister"),
}
_WAITS = {"waitForState", "waitForTasks", "waitForCancel"}
_NAMED = {"mistake", "usePart"}
_STEPS = {"blocking", "invocationState", "native", "overlaps", "token", "keywords", "cancelAt"}


def needs_of_words(part: Json) -> Iterator[str]:
    """`part` is a script, or a member of one."""
    settings = part["agent"]
    yield from settings.keys() & _SETTINGS
    yield from settings.get("retry", {}).keys() & {"backoff"}
    if isinstance(settings.get("system"), list):
        yield "systemBlocks"
    yield from _needs_of_tools(part)
    in_team = "graph" in part or "swarm" in part
    for owner in (*part["tools"], *part["hooks"]):
        yield from (f"team.{word}" if in_team else word for word in owner.keys() & _OF_TOOLS_AND_HOOKS)
        yield from (word for action in owner["do"] for word in action.keys() & _ACTIONS)
        yield from _needs_to_cancel(owner["do"])
        if "hint" in owner:
            yield "hint" if owner["hint"] == "event" else "hint.mistaken"
    yield from (f"irregular.{turn['irregular']}" for turn in part["model"] if "irregular" in turn)
    for step in part.get("steps", ()):
        yield from step.keys() & _STEPS
        yield from (f"do.{word}" for operation in step.get("do", ()) for word in operation)
        yield from (f"read.{operation['read']}" for operation in step.get("do", ()) if "read" in operation)
        yield from (f"{word}.{one[word]}" for one in step.get("do", ()) for word in one.keys() & _NAMED)
        yield from _needs_to_cancel(step.get("do", ()))
        yield from (f"team.{word}" for word in step.keys() & {"limits", "signal"} if in_team)
        yield from (f"call.{word}" for word in step.get("call", {}).keys() & {"record", "message"})
    for member in part.get("agents", ()):
        yield from needs_of_words(member)


def _needs_of_tools(part: Json) -> Iterator[str]:
    for tool in part["tools"]:
        yield from (f"tool.{word}" for word in tool.keys() & {"docstring", "mistake", "cleanup"})
        yield from (f"style.{style}" for style in tool.get("style", ()))
        yield from (word for action in tool["do"] for word in action.keys() & _WAITS)
        yield from ("call.message" for action in tool["do"] if "message" in action.get("call", ()))
    if "manageToolName" in part["agent"].get("backgroundOptions", ()):
        yield "background.manageToolName"


def _needs_to_cancel(actions: Iterable[Json]) -> Iterator[str]:
    for action in actions:
        if isinstance(options := action.get("cancelAgent"), dict):
            yield from (f"cancelAgent.{option}" for option in options)
