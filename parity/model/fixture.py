"""The fixture language. Only shape is checked: an odd name or number is something to try on an SDK."""

from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, UnsetType, field

from parity.model.components.a2a import A2a
from parity.model.components.context import Context
from parity.model.components.goal import Goal
from parity.model.components.injection import Injection
from parity.model.components.interventions import Interventions
from parity.model.components.loader import Loader
from parity.model.components.mcp import Mcp
from parity.model.components.memory import Memory
from parity.model.components.routing import Routing
from parity.model.components.s3 import S3
from parity.model.components.skills import Skills
from parity.model.components.steering import Steering
from parity.model.components.store import Store
from parity.model.components.telemetry import Telemetry
from parity.model.components.vended import Vended
from parity.model.components.watch import Watch
from parity.model.fixture_teams import Graph, Swarm
from parity.model.matchers import matches
from parity.model.operations import Operation
from parity.model.restart import Restart
from parity.model.sdks import SDKS
from parity.model.tool_words import TaskStatus, Written
from parity.model.turns import Client, Provider, Turn
from parity.model.user_input import UserInput
from parity.model.words import Cancel, ErrorKind, HookPoint, JsonObject, JsonType, Scripted, Throw


class Interrupt(UserInput):
    """Pauses for an answer, unless `response` gives it beforehand."""

    name: str
    reason: Any = UNSET
    response: Any = UNSET


class Rethrow(UserInput):
    """Raises the error that the event carries, unless its kind is in `except`."""

    except_: list[ErrorKind] = field(default_factory=list, name="except")


class Writes(UserInput):
    """Values for the fields that a hook may write."""

    input: Any = UNSET
    tool: str | UnsetType = UNSET
    result: JsonObject | UnsetType = UNSET
    end_turn: bool | str | list[JsonObject] | UnsetType = UNSET
    resume: str | UnsetType = UNSET
    messages: list[JsonObject] | UnsetType = UNSET
    system: str | UnsetType = UNSET
    reply: list[JsonObject] | UnsetType = UNSET


class Call(UserInput):
    """Calls a tool directly, without the model."""

    name: str
    input: JsonObject = {}
    record: bool | UnsetType = UNSET
    message: str | UnsetType = UNSET


class Action(Scripted):
    """One thing to do, on every call or only on those in `calls`."""

    calls: Annotated[list[Annotated[int, Meta(ge=1)]], Meta(min_length=1)] | UnsetType = UNSET
    throw: Throw | UnsetType = UNSET
    interrupt: Interrupt | UnsetType = UNSET
    set_state: JsonObject | UnsetType = UNSET
    delete_state: str | UnsetType = UNSET
    set_system: str | UnsetType = UNSET
    increment: str | UnsetType = UNSET
    store_non_json: Literal["function", "undefined", "cycle"] | UnsetType = UNSET
    cancel_agent: Literal[True] | Cancel | UnsetType = UNSET
    abort_signal: Literal["now", "soon"] | UnsetType = UNSET
    sleep: Annotated[int, Meta(ge=0, le=50)] | UnsetType = UNSET
    copy_invocation_state: str | UnsetType = UNSET
    set_invocation_state: JsonObject | UnsetType = UNSET
    add_tool: str | UnsetType = UNSET
    replace_tool: str | UnsetType = UNSET
    remove_tool: str | UnsetType = UNSET


class ToolAction(Action):
    """One thing that a tool does."""

    return_: Any = field(default=UNSET, name="return")
    return_state: str | UnsetType = UNSET
    invoke: str | UnsetType = UNSET
    call: Call | UnsetType = UNSET
    yield_: Any = field(default=UNSET, name="yield")
    wait: Annotated[int, Meta(ge=0, le=100_000)] | UnsetType = UNSET
    wait_for: HookPoint | UnsetType = UNSET
    wait_for_state: str | UnsetType = UNSET
    wait_for_tasks: list[TaskStatus] | UnsetType = UNSET
    wait_for_cancel: Literal[True] | UnsetType = UNSET


class HookAction(Action):
    """One thing that a hook does."""

    cancel: bool | str | UnsetType = UNSET
    retry: Literal[True] | UnsetType = UNSET
    rethrow: Rethrow | UnsetType = UNSET
    rename: str | UnsetType = UNSET
    set: Writes | UnsetType = UNSET
    unregister: Literal[True] | UnsetType = UNSET


class Schema(UserInput):
    """The part of JSON Schema that both a typed signature and a zod object can say."""

    type: JsonType | list[JsonType] | UnsetType = UNSET
    title: str | UnsetType = UNSET  # accepted because pydantic writes one, and never offered to the model
    description: str | UnsetType = UNSET
    enum: Annotated[list[str | int | bool | None], Meta(min_length=1)] | UnsetType = UNSET
    default: Any = UNSET
    items: "Schema | UnsetType" = UNSET
    properties: "dict[str, Schema] | UnsetType" = UNSET
    required: list[str] = []
    additional_properties: "Literal[False] | Schema | UnsetType" = UNSET
    any_of: "Annotated[list[Schema], Meta(min_length=2)] | UnsetType" = UNSET
    ref: Literal["#"] | UnsetType = field(default=UNSET, name="$ref")
    minimum: int | float | UnsetType = UNSET
    maximum: int | float | UnsetType = UNSET
    min_length: int | UnsetType = UNSET
    max_length: int | UnsetType = UNSET
    form: Literal["enumClass", "dataclass", "aliased", "undescribed"] | UnsetType = UNSET
    offered_as: JsonObject | UnsetType = UNSET


class Tool(Written):
    """A tool, built as users build one, so that the SDK validates its input against `parameters`; or an `agent`."""

    name: str
    description: str | UnsetType = UNSET
    parameters: JsonObject | UnsetType = UNSET  # a Schema, but any JSON Schema for a raw tool
    do: list[ToolAction] = []
    raw: Literal[True] | UnsetType = UNSET
    sync: Literal[True] | UnsetType = UNSET
    module: Literal[True] | UnsetType = UNSET
    plugin: str | UnsetType = UNSET
    later: Literal[True] | UnsetType = UNSET
    agent: str | UnsetType = UNSET
    preserve_context: bool | UnsetType = UNSET
    delegate: bool | UnsetType = UNSET
    bare: Literal[True] | UnsetType = UNSET


class Hook(Scripted):
    """A callback on one event. Hooks are registered in the order written."""

    on: HookPoint
    do: list[HookAction] = []
    also: list[HookPoint] = []
    hint: Literal["event", "missing", "optional", "text", "orText", "unresolved", "noParameter"] | UnsetType = UNSET
    returns: Literal["nothing", "unwrapped"] | UnsetType = UNSET
    order: int | UnsetType = UNSET
    node: str | UnsetType = UNSET
    edits: Literal["field", "copy", "inside"] | UnsetType = UNSET
    phase: Literal["input", "wrap", "output"] | UnsetType = UNSET
    plugin: str | UnsetType = UNSET


class Backoff(UserInput):
    """One of the SDK's back-off strategies. Its delays are really waited for."""

    kind: Literal["constant", "linear", "exponential"]
    delay_ms: float | UnsetType = UNSET
    base_ms: float | UnsetType = UNSET
    max_ms: float | UnsetType = UNSET
    multiplier: float | UnsetType = UNSET
    jitter: str | UnsetType = UNSET


class BackgroundOptions(UserInput):
    agentic: list[str] | UnsetType = UNSET
    never: list[str] | UnsetType = UNSET
    max_concurrency: int | UnsetType = UNSET
    wait_for_completion: bool | UnsetType = UNSET
    timeout: int | UnsetType = UNSET
    manage_tool_name: str | UnsetType = UNSET
    form: Literal["tools", "text", "unknownKey"] | UnsetType = UNSET


class Retry(UserInput):
    max_attempts: int | UnsetType = UNSET
    backoff: Backoff | UnsetType = UNSET
    options: JsonObject | UnsetType = UNSET


class Summarize(UserInput):
    """The summarising conversation manager. Its requests are answered from the same model turns."""

    ratio: float | UnsetType = UNSET
    keep: int | UnsetType = UNSET
    by: str | UnsetType = UNSET
    options: JsonObject | UnsetType = UNSET


class Agent(UserInput):
    """How the agent is built. What is left out is the SDK's default, with back-off delays at zero."""

    executor: Literal["sequential", "concurrent"] | UnsetType = UNSET
    session: Literal["file", "snapshot"] | UnsetType = UNSET
    save_on: Literal["message", "invocation", "trigger"] | UnsetType = UNSET
    snapshot_when: str | UnsetType = UNSET
    same_id: Literal[True] | UnsetType = UNSET
    window: int | UnsetType = UNSET
    truncate_results: bool | UnsetType = UNSET
    summarize: Summarize | UnsetType = UNSET
    keep_all: Literal[True] | UnsetType = UNSET
    retry: Retry | UnsetType = UNSET
    system: str | list[JsonObject] | UnsetType = UNSET
    state: JsonObject | UnsetType = UNSET
    messages: list[JsonObject] | UnsetType = UNSET
    output: Schema | UnsetType = UNSET
    checkpoints: Literal[True] | UnsetType = UNSET
    background: list[str] | UnsetType = UNSET
    background_options: BackgroundOptions | UnsetType = UNSET
    printer: Literal[True] | UnsetType = UNSET
    given_as: list[Literal["objects", "nestedTools", "retryList"]] = []
    provider: Provider | UnsetType = UNSET
    client: Client | UnsetType = UNSET
    options: JsonObject | UnsetType = UNSET
    window_options: JsonObject | UnsetType = UNSET
    session_options: JsonObject | UnsetType = UNSET
    provider_options: JsonObject | UnsetType = UNSET
    mcp: Mcp | UnsetType = UNSET
    s3: S3 | UnsetType = UNSET
    telemetry: Telemetry | UnsetType = UNSET
    a2a: A2a | UnsetType = UNSET
    context: Context | UnsetType = UNSET
    memory: Memory | UnsetType = UNSET
    routing: Routing | UnsetType = UNSET
    interventions: Interventions | UnsetType = UNSET
    steering: Steering | UnsetType = UNSET
    skills: Skills | UnsetType = UNSET
    goal: Goal | UnsetType = UNSET
    injection: Injection | UnsetType = UNSET
    vended: Vended | UnsetType = UNSET
    loader: Loader | UnsetType = UNSET
    store: Store | UnsetType = UNSET
    watch: Watch | UnsetType = UNSET


class Answer(UserInput):
    """Answers the latest interrupt returned with that `name`, or the one with a literal `id`."""

    response: Any
    name: str | UnsetType = UNSET
    tool_use_id: str | UnsetType = UNSET
    id: str | UnsetType = UNSET


class Limits(UserInput):
    turns: int | UnsetType = UNSET
    total_tokens: int | UnsetType = UNSET
    output_tokens: int | UnsetType = UNSET
    output_attempts: int | UnsetType = UNSET


class Step(UserInput):
    """One of `prompt`, `resume`, `resumeCheckpoint`, `call`, `restart` and `do`, and what both SDKs must show."""

    prompt: str | list[JsonObject] | UnsetType | None = UNSET
    resume: list[Answer] | UnsetType = UNSET
    resume_checkpoint: Literal[True] | JsonObject | UnsetType = UNSET
    call: Call | UnsetType = UNSET
    restart: Restart | UnsetType = UNSET
    do: Annotated[list[Operation], Meta(min_length=1)] | UnsetType = UNSET
    invocation_state: JsonObject | UnsetType = UNSET
    keywords: JsonObject | UnsetType = UNSET
    blocking: Literal[True] | UnsetType = UNSET
    overlaps: Literal[True] | UnsetType = UNSET
    token: str | UnsetType = UNSET
    limits: Limits | UnsetType = UNSET
    output: Schema | UnsetType = UNSET
    signal: Literal["aborted", "live"] | UnsetType = UNSET
    cancel_at: Literal["text", "toolProgress"] | UnsetType = UNSET
    leave_at: Literal["text", "toolProgress"] | UnsetType = UNSET
    stream: bool = False
    metrics: bool = False
    native: bool = False
    expect: JsonObject | UnsetType = UNSET

    @property
    def invokes(self) -> bool:
        return self.restart is UNSET and self.call is UNSET and self.do is UNSET

    @property
    def expects_error(self) -> bool:
        expect = self.expect or {}
        parts = [part for part in (expect, *map(expect.get, SDKS)) if isinstance(part, dict)]
        return any("error" in part and not matches(part["error"], UNSET) for part in parts)


class Member(UserInput):
    """A further agent, with turns of its own: a tool of the agent that lists it, or a node of its graph or swarm."""

    name: Annotated[str, Meta(min_length=1)]
    description: str | UnsetType = UNSET
    agent: Agent = field(default_factory=Agent)
    tools: list[Tool] = []
    hooks: list[Hook] = []
    model: list[Turn] = []
    agents: "list[Member]" = []
    graph: Graph | UnsetType = UNSET
    swarm: Swarm | UnsetType = UNSET


class Fixture(UserInput):
    """A scenario that both SDKs play."""

    title: Annotated[str, Meta(min_length=1)]
    steps: Annotated[list[Step], Meta(min_length=1)]
    schema: str | UnsetType = field(default=UNSET, name="$schema")
    why: str | UnsetType = UNSET
    agent: Agent = field(default_factory=Agent)
    tools: list[Tool] = []
    hooks: list[Hook] = []
    model: list[Turn] = []
    agents: list[Member] = []
    graph: Graph | UnsetType = UNSET
    swarm: Swarm | UnsetType = UNSET

    @property
    def has_expectations(self) -> bool:
        return any(step.expect is not UNSET for step in self.steps)
