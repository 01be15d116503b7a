"""What the printer asks of a language and its SDK, where one line of `phrases` is not enough."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

from parity.export.phrases import say
from parity.export.program import Actor, Program
from parity.export.syntax import Code, Syntax
from parity.model.outcome import Json
from parity.model.sdks import Sdk

Lines = list[str]


class PluginMember(NamedTuple):
    name: str
    events: list[str]  # a hook's classes of event; a tool has none
    definition: Lines


class Dialect(ABC):
    sdk: Sdk
    syntax: Syntax
    suffix: str  # of a source file
    context: str  # the name of a tool's parameter for its context
    is_async = True  # whether the steps are in a coroutine, which a component may ask for
    lingers = False  # whether a server or a tool may outlast the steps, and keep the process alive
    request_parts: dict[str, str]  # inside the model's `stream`, by the outcome's word

    def __init__(self, program: Program, *, as_test: bool) -> None:
        self.program = program
        self.as_test = as_test
        self.classes: dict[str, Lines] = {}  # that stand for the fixture's schemas, by name

    def say(self, phrase: str, /, **parts: object) -> str:
        return say(self.sdk, phrase, **parts)

    def new(self, name: str, /, *given: Any, **options: Any) -> Code:
        return Code(self.say("new", name=name, arguments=self.syntax.arguments(*given, **options)))

    def event_class(self, actor: Actor, point: str) -> str:
        if point in ("initialized", "aroundModelCall", "aroundToolCall"):
            return self.say(f"event {point}")
        point = point.replace("Invocation", "MultiAgentInvocation") if actor.kind != "agent" else point
        return f"{point[0].upper()}{point[1:]}Event"

    def event_classes(self, actor: Actor, hook: Json) -> list[str]:
        return [self.event_class(actor, point) for point in (hook["on"], *hook.get("also", ()))]

    def content(self, value: Any) -> Any:
        """A fixture's messages or blocks in the form that the SDK takes."""
        return value

    def raising(self, body: Lines, error: str) -> Lines | None:
        """Fails unless `body` raises, and names the error, where there is a short way to do so."""
        return None

    @abstractmethod
    def source(self, model: Lines, body: Sequence[Lines]) -> Lines:
        """The whole file, from the model's class and the paragraphs of the scenario, which begin with its variables."""

    @abstractmethod
    def imports(self, code: Lines) -> Lines:
        """Those that the code needs."""

    @abstractmethod
    def function(self, name: str, parameters: str, body: Lines) -> Lines: ...

    @abstractmethod
    def tool(self, name: str, spec: Json, body: Lines) -> Lines: ...

    @abstractmethod
    def tool_input(self, spec: Json) -> str: ...

    @abstractmethod
    def finish(self, spec: Json, value: Any) -> Lines:
        """Ends a tool with this value."""

    @abstractmethod
    def progress(self, spec: Json, value: Any) -> str: ...

    @abstractmethod
    def agent_as_tool(self, agent: str, spec: Json) -> str: ...

    @abstractmethod
    def interrupt(self, source: str, request: Json) -> str: ...

    @abstractmethod
    def hook(self, name: str, parameter: str, body: Lines) -> Lines: ...

    @abstractmethod
    def middleware(self, name: str, body: Lines, phase: str, ending: Lines) -> Lines:
        """Without an `ending`, it passes on what it was given."""

    @abstractmethod
    def plugin(self, actor: Actor, name: str, members: list[PluginMember]) -> tuple[Lines, Code]:
        """Its definition, and the plugin."""

    @abstractmethod
    def add_hook(self, owner: str, events: list[str], callback: str, order: int | None) -> Lines: ...

    @abstractmethod
    def agent(self, actor: Actor, model: str, tools: list[str], first: Json | None) -> str:
        """`first` has the state and messages to begin with. If None, they are the `options` of a function."""

    @abstractmethod
    def session(self, actor: Actor) -> Json:
        """The option that gives it a session manager, if it has one."""

    @abstractmethod
    def output_type(self, schema: Json) -> Code: ...

    @abstractmethod
    def first_options(self, settings: Json) -> Json: ...

    @abstractmethod
    def team(self, actor: Actor) -> tuple[Lines, str]:
        """Any statements that must come first, and the expression."""

    @abstractmethod
    def invocation(self, step: Json, prompt: list[Any]) -> tuple[Lines, str]:
        """Any statements that must come first, and the arguments."""

    @abstractmethod
    def invoke(self, agent: str, arguments: str) -> str: ...

    @abstractmethod
    def stream(self, agent: str, arguments: str, body: Lines, *, leaves: bool) -> Lines: ...

    @abstractmethod
    def call(self, agent: str, call: Json) -> str: ...

    @abstractmethod
    def snapshot_fields(self, fields: Json) -> str:
        """The arguments for taking a snapshot."""

    @abstractmethod
    def declare(self, names: list[str]) -> Lines:
        """Variables that are set later, or never."""

    @abstractmethod
    def catching(self, body: Lines, handler: str) -> Lines:
        """In `handler`, the error is `caught`."""

    @abstractmethod
    def cleaning_up(self, body: Lines, cleanup: Lines) -> Lines: ...

    @abstractmethod
    def unwrap(self, error: str) -> Lines:
        """Takes the error out of the SDK's wrapper, if the scenario can have one."""

    @abstractmethod
    def keep_warnings(self, name: str) -> Lines: ...

    @abstractmethod
    def edit(self, state: str, restart: Json) -> Lines:
        """Changes the interrupt state that the SDK saved."""
