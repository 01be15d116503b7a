"""The words and channels of `s3`."""

from typing import Annotated, Literal, TypedDict

from msgspec import UNSET, Meta, UnsetType

from parity.model.components.context import StorageCall, StorageResult
from parity.model.user_input import UserInput


class S3Denial(UserInput):
    """The bucket answers AccessDenied: from the set-up on, or once the step `after` has ended."""

    ops: Annotated[list[Literal["read", "write", "delete", "list"]], Meta(min_length=1)]
    after: Annotated[int, Meta(ge=0)] | UnsetType = UNSET


class S3(UserInput):
    """A bucket, which holds the agent's `session` if it has one."""

    prefix: str | UnsetType = UNSET
    client: Literal["given", "region", "both"] = "given"
    legacy_storage: Literal[True] | UnsetType = UNSET
    objects: dict[str, str] = {}
    page_size: Annotated[int, Meta(ge=1)] | UnsetType = UNSET
    missing: Literal[True] | UnsetType = UNSET
    deny: S3Denial | UnsetType = UNSET
    calls: list[StorageCall] = []


class S3Object(TypedDict, total=False):
    key: str
    type: str | None


class S3Channels(TypedDict, total=False):
    s3Objects: list[S3Object]
    s3Calls: list[StorageResult]
    s3Headers: list[str]
