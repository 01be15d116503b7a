"""The words and channels of `mcp`."""

from typing import Annotated, Any, Literal, TypedDict

from msgspec import UNSET, Meta, UnsetType, field

from parity.model.content import Error, names, usually
from parity.model.user_input import UserInput
from parity.model.words import JsonObject

REWRITES = ("mcp-discover", "mcp-identity", "mcp-is-error")
Milliseconds = Annotated[int, Meta(ge=1, le=5000)]
# Any other variable could change how the runner or the server's process starts.
Variables = dict[Annotated[str, Meta(pattern=r"^MCP_[A-Z_]+$")], str]
Headers = dict[Annotated[str, Meta(pattern=r"^(?i:x-[a-z0-9-]+|authorization)$")], str]
ScriptedMethod = Literal[
    "server/discover",
    "initialize",
    "subscriptions/listen",
    "tools/list",
    "prompts/list",
    "prompts/get",
    "resources/list",
    "resources/read",
    "resources/templates/list",
    "tasks/get",
    "tasks/result",
    "tasks/update",
    "tasks/cancel",
]
OddEntry = Literal[
    "disabled",
    "empty",
    "twoPlaces",
    "noPlace",
    "noProgram",
    "noFolder",
    "unknownTransport",
    "unknownKey",
    "unknownAuthKey",
    "authAsText",
    "text",
    "list",
]
Source = Literal["object", "wrappedObject", "file", "homeFile", "fileUrl", "missingFile", "listFile", "list"]
Operation = Literal[
    "offer",
    "close",
    "dispose",
    "connect",
    "reconnect",
    "read",
    "describe",
    "listTools",
    "callTool",
    "listPrompts",
    "getPrompt",
    "listResources",
    "readResource",
    "listResourceTemplates",
    "submitTool",
    "getTask",
    "updateTask",
    "cancelTask",
]


class McpError(UserInput):
    code: int
    message: str
    data: Any = UNSET


class McpMessage(UserInput):
    method: str
    params: JsonObject = {}


class McpTask(UserInput):
    """Each poll gets the next of `statuses`. The last says how the task ends."""

    statuses: Annotated[
        list[Literal["working", "input_required", "completed", "failed", "cancelled"]], Meta(min_length=1)
    ]
    result: str | JsonObject = ""
    status_message: str | UnsetType = UNSET
    ask: McpMessage | UnsetType = UNSET
    poll_interval_ms: Milliseconds | None = 1


class McpAction(UserInput):
    """One thing that the server does about a request, on every call or only on those in `calls`."""

    calls: Annotated[list[Annotated[int, Meta(ge=1)]], Meta(min_length=1)] | UnsetType = UNSET
    return_: str | JsonObject | UnsetType = field(default=UNSET, name="return")
    error: McpError | UnsetType = UNSET
    status: Annotated[int, Meta(ge=400, le=599)] | UnsetType = UNSET
    fail: Literal["hang", "drop", "die", "expire"] | UnsetType = UNSET
    task: McpTask | UnsetType = UNSET
    notify: McpMessage | UnsetType = UNSET
    ask: McpMessage | UnsetType = UNSET
    write: str | UnsetType = UNSET
    delay_ms: Milliseconds | UnsetType = UNSET
    wait_for: ScriptedMethod | UnsetType = UNSET
    cancel_agent: Literal[True] | UnsetType = UNSET


class McpTool(UserInput):
    """A tool as the server lists it, and what a call of it does."""

    name: str
    description: str | UnsetType = UNSET
    input_schema: JsonObject = field(default_factory=lambda: {"type": "object", "properties": {}})
    output_schema: JsonObject | UnsetType = UNSET
    annotations: JsonObject | UnsetType = UNSET
    execution: JsonObject | UnsetType = UNSET
    hidden: bool = False
    do: list[McpAction] = []


class McpMatcher(UserInput):
    """A regular expression, or a callback that accepts these names."""

    pattern: str | UnsetType = UNSET
    callback: list[str] | UnsetType = UNSET


class McpFilters(UserInput):
    allowed: list[str | McpMatcher] | UnsetType = UNSET
    rejected: list[str | McpMatcher] | UnsetType = UNSET


class McpCredentials(UserInput):
    client_id: str
    client_secret: str


class McpAuth(UserInput):
    """Client credentials as a caller gives them, who may get them wrong."""

    client_id: str | int | UnsetType = UNSET
    client_secret: str | UnsetType = UNSET
    scopes: list[str] | str | UnsetType = UNSET
    issuer: Literal["own", "other", "noScheme"] | UnsetType = UNSET


class McpTasksConfig(UserInput):
    poll_timeout_ms: Milliseconds | UnsetType = UNSET


class McpClient(UserInput):
    """The options of the SDK's client."""

    prefix: str | UnsetType = UNSET
    tool_filters: McpFilters | UnsetType = UNSET
    application_name: str | UnsetType = UNSET
    application_version: str | UnsetType = UNSET
    continue_on_error: bool | UnsetType = UNSET
    headers: Headers | UnsetType = UNSET
    auth: McpAuth | UnsetType = UNSET
    bearer: str | McpCredentials | UnsetType = UNSET
    env: Variables | UnsetType = UNSET
    elicit: JsonObject | UnsetType = UNSET
    tasks: McpTasksConfig | UnsetType = UNSET
    listed: Literal[True] | UnsetType = UNSET
    timeout_ms: Milliseconds | UnsetType = UNSET
    startup_timeout_ms: Milliseconds | UnsetType = UNSET
    auto_reconnect: bool | UnsetType = UNSET
    progress: Literal[True] | UnsetType = UNSET
    meta: JsonObject | UnsetType = UNSET
    on_tools_changed: Literal["note", "throw"] | UnsetType = UNSET
    mistake: Literal["noPlace", "noScheme", "twoPlaces", "strayHeaders"] | UnsetType = UNSET


class McpServer(UserInput):
    """A scripted server, and the client that the agent has for it."""

    name: str = "server"
    transport: Literal["http", "stdio", "sse"] = "http"
    modern: bool = False
    hosted: Literal[True] | UnsetType = UNSET
    instructions: str | UnsetType = UNSET
    oauth: McpCredentials | UnsetType = UNSET
    tools: list[McpTool] = []
    page_size: Annotated[int, Meta(ge=1)] | UnsetType = UNSET
    on: dict[ScriptedMethod, list[McpAction]] = {}
    client: McpClient = field(default_factory=McpClient)
    entry: OddEntry | UnsetType = UNSET


class McpLoad(UserInput):
    """The clients are loaded from a configuration that has an entry for each server."""

    from_: Source = field(default="object", name="from")
    prefix_with_server_name: bool = False
    continue_on_error: bool = False
    variables: Variables = {}


class McpUse(UserInput):
    """Something done with a client or its server once that step has ended."""

    step: Annotated[int, Meta(ge=0)]
    do: Operation
    server: Annotated[int, Meta(ge=0)] = 0
    with_: JsonObject = field(default_factory=dict, name="with")
    sync: bool = True
    cancel: Literal["before", "signal", "task", "close"] | UnsetType = UNSET
    meta: JsonObject | UnsetType = UNSET
    progress: Literal[True] | UnsetType = UNSET
    timeout_ms: Milliseconds | UnsetType = UNSET
    when: str | UnsetType = UNSET


class McpReading(UserInput):
    """The `with` of a `read`."""

    property: Literal["clientName", "continueOnError", "serverCapabilities", "serverVersion", "onToolsChanged"]


class Mcp(UserInput):
    servers: Annotated[list[McpServer], Meta(min_length=1)]
    load: McpLoad | UnsetType = UNSET
    after: list[McpUse] = []
    python_library: Literal["installed", "1.x"] = "installed"

    def changes_tools(self, server: int) -> bool:
        return any(use.do == "offer" and use.server == server for use in self.after)


Method = Literal[ScriptedMethod, "tools/call", "notifications/initialized", "notifications/cancelled"]


class McpReceived(TypedDict, total=False):
    """A message's `method` with its parameters, or another `event`."""

    server: str  # if the agent has several
    method: Annotated[Any, usually(Method, "The method of a request or a notification.")]
    event: Literal["started", "opened", "inputClosed", "sessionDeleted", "unauthorized", "token", "answer"]
    headers: dict[str, str]
    wrongHeaders: dict[str, str | None]
    env: dict[str, str]
    protocolVersion: Any
    clientInfo: Any
    capabilities: Any
    cursor: Any
    name: Annotated[Any, names("anyTool")]
    arguments: Any
    uri: Any
    _meta: Any
    task: Any
    taskId: Any
    inputResponses: Any
    requestState: Any
    notifications: Any
    request: Any
    reason: Any
    form: dict[str, str]
    result: Any
    error: Any


class McpSeen(TypedDict, total=False):
    """What an entry of `after` gave, or what one of the client's callbacks was given."""

    did: Operation
    result: Any
    error: Error
    elicitation: Any
    progress: Any
    callProgress: Any
    toolsChanged: Any
    served: Any


class McpChannels(TypedDict, total=False):
    mcpServer: list[McpReceived]
    mcpClient: list[McpSeen]
    mcpPauses: list[int]
