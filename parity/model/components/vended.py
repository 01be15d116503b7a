"""The words and channels of `vended`."""

from typing import Annotated, Any, Literal, TypedDict

from msgspec import UNSET, Meta, UnsetType

from parity.model.components._callbacks import Replies
from parity.model.user_input import UserInput
from parity.model.words import JsonObject

SERVER = "<server>"  # in a tool's input, and again in the outcome: the address of the scenario's pages
VendedKind = Literal[
    "notebook",
    "fileEditor",
    "shell",
    "bash",
    "sleep",
    "stop",
    "handoffToUser",
    "httpRequest",
    "webFetch",
    "swarm",
    "sandbox",
]


class VendedTool(UserInput):
    """A tool from its SDK's factory. `sandbox` is a user's own tool, which calls a method of the agent's sandbox."""

    kind: VendedKind
    name: str | UnsetType = UNSET
    description: str | UnsetType = UNSET
    bound: Literal[True] | UnsetType = UNSET
    max_notebook_size_bytes: int | UnsetType = UNSET
    max_duration: int | float | UnsetType = UNSET
    max_message_length: int | UnsetType = UNSET
    mode: Literal["markdown", "agentic"] | UnsetType = UNSET
    max_bytes: int | JsonObject | UnsetType = UNSET
    max_content_chars: int | UnsetType = UNSET
    cwd: str | UnsetType = UNSET
    env: dict[str, str] | UnsetType = UNSET
    timeout: Annotated[float, Meta(gt=0)] | UnsetType = UNSET


class Execution(UserInput):
    """How the sandbox answers a command, which it never runs."""

    stdout: str | UnsetType = UNSET
    stderr: str | UnsetType = UNSET
    exit_code: int | UnsetType = UNSET
    ends: Literal["timeout", "abort", "silently"] | UnsetType = UNSET
    throw: str | UnsetType = UNSET


class Process(UserInput):
    """What the `docker` or `ssh` program would do. It is never started. Each piece of output is one read."""

    stdout: list[str | JsonObject] = []
    stderr: list[str | JsonObject] = []
    exit_code: Annotated[int, Meta(ge=0, le=255)] | UnsetType = UNSET
    signal: Literal["SIGINT", "SIGKILL", "SIGSEGV", "SIGTERM", "SIGUSR1"] | UnsetType = UNSET
    ends: Literal["missing", "never"] | UnsetType = UNSET


class Page(UserInput):
    """What the server answers at a path. With `echo` the body is the request."""

    status: Annotated[int, Meta(ge=200, le=599)] = 200
    headers: list[Annotated[list[str], Meta(min_length=2, max_length=2)]] = []
    body: str | JsonObject = ""
    redirect: str | UnsetType = UNSET
    echo: Literal[True] | UnsetType = UNSET


class Vended(UserInput):
    """Vended tools, over a sandbox that runs nothing and a server on loopback."""

    tools: list[VendedTool] = []
    sandbox: Literal["folder", "posix", "docker", "ssh"] = "folder"
    ssh_options: list[str] | UnsetType = UNSET
    port: int | UnsetType = UNSET
    allow_unknown_hosts: bool | UnsetType = UNSET
    user: str | UnsetType = UNSET
    files: dict[str, str | JsonObject] | UnsetType = UNSET
    execute: Replies[Execution] | UnsetType = UNSET
    process: Replies[Process] | UnsetType = UNSET
    pages: dict[str, Page] | UnsetType = UNSET


class SandboxCall(TypedDict, total=False):
    on: Literal["execute", "process", "kill"]
    command: str
    timeout: float | None
    program: str
    arguments: list[str]


class PageRequest(TypedDict, total=False):
    method: Literal["GET", "POST", "PUT", "DELETE", "PATCH", "HEAD", "OPTIONS"]
    path: str
    headers: dict[str, str]
    body: str


class VendedChannels(TypedDict, total=False):
    sandboxCalls: list[SandboxCall]
    sandboxOptions: list[dict[str, Any]]
    pageRequests: list[PageRequest]
    files: dict[str, Any]


CALLS = "sandboxCalls"
