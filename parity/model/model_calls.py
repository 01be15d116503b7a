"""The words for what a user does with a provider's class directly, without the agent's loop."""

from typing import Literal

from msgspec import UNSET, UnsetType

from parity.model.user_input import UserInput
from parity.model.words import JsonObject

Method = Literal["updateConfig", "getConfig", "modelInfo", "countTokens", "stream", "structuredOutput", "summarize"]


class ModelCall(UserInput):
    """Calls one `method` of the agent's model. It is sent the agent's history and tools, or else `messages`."""

    method: Method
    options: JsonObject | UnsetType = UNSET
    messages: list[JsonObject] | UnsetType = UNSET
    system: str | UnsetType = UNSET
    tool_choice: JsonObject | UnsetType = UNSET
    instructions: str | UnsetType = UNSET
    signal: Literal["live", "aborted"] | UnsetType = UNSET
