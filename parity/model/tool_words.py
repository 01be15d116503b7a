"""The words for the ways to write a tool, and for what a user does with one outside the loop. See docs/tools.md."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType

from parity.model.user_input import UserInput
from parity.model.words import JsonObject, Scripted, Throw

Style = Literal[
    "annotated",
    "noHints",
    "variadic",
    "namedContext",
    "agentParameter",
    "typedInput",
    "returnsModel",
    "wrapped",
    "bareSchema",
    "dynamic",
    "voidSchema",
    "noSchema",
    "ownSchema",
    "inList",
    "emptiesInput",
    "textHints",
    "markedHints",
    "noKeywords",
    "provided",
    "temporary",
]
TaskStatus = Literal["queued", "working", "input_required", "completed", "failed", "cancelled"]
Source = Literal["path", "importPath", "function", "entry", "namedEntry", "module", "reload", "filepath", "homePath"]
Mistake = Literal[
    "undecorated", "fieldInAnnotated", "contextNotAsked", "contextMisnamed", "contextBlank", "nameNotText"
]


class ToolFile(UserInput):
    """The Python module that holds a tool, and how the agent is told of it."""

    name: str | UnsetType = UNSET
    by: Source | UnsetType = UNSET
    flaw: Literal["absent", "badImport", "noSpec", "noDescription", "noFunction", "notCallable"] | UnsetType = UNSET
    lazy: Literal[True] | UnsetType = UNSET


class Cleanup(UserInput):
    """What a tool does in a `finally`."""

    set_state: JsonObject = {}
    throw: Throw | UnsetType = UNSET


class Written(Scripted, kw_only=True):
    """How a tool is written."""

    style: Annotated[list[Style], Meta(min_length=1)] | UnsetType = UNSET
    docstring: str | UnsetType = UNSET
    mistake: Mistake | UnsetType = UNSET
    file: ToolFile | UnsetType = UNSET
    cleanup: Cleanup | UnsetType = UNSET


class FunctionCall(UserInput):
    name: str
    input: JsonObject = {}


class StreamCall(UserInput):
    """A call of a tool's own `stream`. Python's caller may give the objects in `input` as its own `objects`."""

    name: str
    input: JsonObject = {}
    objects: Literal["model", "openModel", "dataclass"] | UnsetType = UNSET


class NewSpec(UserInput):
    name: str
    spec: JsonObject


class Conversion(UserInput):
    """Python's public ways from an output's class to a tool spec."""

    output: JsonObject  # a Schema
    description: str | UnsetType = UNSET
    deprecated: Literal[True] | UnsetType = UNSET


class ToolOperation(UserInput):
    """One use of a registered tool's own methods."""

    list_tools: Literal[True] | UnsetType = UNSET
    invoke_tool: FunctionCall | UnsetType = UNSET
    stream_tool: StreamCall | UnsetType = UNSET
    read_tool_spec: str | UnsetType = UNSET
    describe_tool: str | UnsetType = UNSET
    set_tool_spec: NewSpec | UnsetType = UNSET
    normalize_spec: JsonObject | UnsetType = UNSET
    convert_output: Conversion | UnsetType = UNSET
