"""What a build needs for the ways to write a tool."""

from collections.abc import Iterator

from parity.model.outcome import Json

_WAITS = {"waitForState", "waitForTasks", "waitForCancel"}


def needs_of_tools(part: Json) -> Iterator[str]:
    for tool in part["tools"]:
        yield from (f"tool.{word}" for word in tool.keys() & {"docstring", "mistake", "cleanup"})
        yield from (f"style.{style}" for style in tool.get("style", ()))
        yield from (word for action in tool["do"] for word in action.keys() & _WAITS)
    if "manageToolName" in part["agent"].get("backgroundOptions", ()):
        yield "background.manageToolName"
