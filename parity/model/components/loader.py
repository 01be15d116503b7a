"""The words and the channel of `loader`."""

from typing import TypedDict

from msgspec import UNSET, UnsetType

from parity.model.user_input import UserInput


class Loader(UserInput):
    """Makes the scenario's folder the working directory, with each tool's `file` in its `tools`."""

    directory: bool | UnsetType = UNSET


class LoaderChannels(TypedDict, total=False):
    toolsAdded: list[list[str]]
