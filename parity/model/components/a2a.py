"""The words and channels of `a2a`."""

from typing import Any, Literal, TypedDict

from msgspec import UNSET, UnsetType

from parity.model.sdks import SDKS, Sdk
from parity.model.user_input import UserInput
from parity.model.words import JsonObject

JSON_RPC = "json-rpc"
REWRITES = ("a2a-task-form", "a2a-default-stream", "a2a-empty-chunk")
TaskState = Literal[
    "submitted", "working", "input-required", "auth-required", "completed", "canceled", "failed", "rejected", "unknown"
]


class A2a(UserInput):
    """Serves the agent over A2A, and takes each step through a client. One end is a fixed peer.

    With `server`, such as `python=1.72.0`, the SDKs under test are its clients. With `client`, they are the servers.
    """

    server: str | UnsetType = UNSET
    client: str | UnsetType = UNSET
    description: str | UnsetType = UNSET
    shared: bool = False
    max_contexts: int | UnsetType = UNSET
    compliant_streaming: bool = False
    cancel: bool = False

    @property
    def peer(self) -> str:
        return self.server or self.client or ""


class Request(UserInput):
    """What a step sends, where the client is `json-rpc`."""

    method: Literal["message/stream", "message/send", "tasks/get", "tasks/cancel", "card"] = "message/stream"
    parts: list[JsonObject] | UnsetType = UNSET
    context_id: str | UnsetType = UNSET
    task_id: str | UnsetType = UNSET


def release_of(peer: str) -> tuple[Sdk, str]:
    name, _, version = peer.partition("=")
    return SDKS[SDKS.index(name)], version


class Peer(TypedDict, total=False):
    server: str
    client: str


class A2aChannels(TypedDict, total=False):
    a2aPeer: Peer
    a2aRequests: list[dict[str, Any]]
    a2aAnswers: list[dict[str, Any]]
    a2aYielded: list[Literal["task", "message", "status-update", "artifact-update", "result"]]
    taskState: TaskState | None
