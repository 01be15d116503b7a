"""A user's callbacks, which answer from the script and note each call."""

import json
from collections import Counter
from collections.abc import AsyncIterator, Callable
from typing import Any

from strands.hooks import AfterInvocationEvent
from strands.models.model import Model

from py_runner.components import Component
from py_runner.errors import ScriptFault, thrown
from py_runner.values import Json, plain, revived


class WithCallbacks(Component):
    channel: str

    async def start(self) -> None:
        self._calls: list[Json] = []
        self._counts: Counter[int] = Counter()

    def reply(self, owner: Json, word: str, **seen: Any) -> Any:
        """The next of `owner[word]`, or the last again."""
        self._calls.append({**given(owner, name="of"), "on": word, **plain(seen)})
        replies = owner[word]
        reply = replies[min(self._counts[id(replies)], len(replies) - 1)]
        self._counts[id(replies)] += 1
        if isinstance(reply, dict) and "throw" in reply:
            raise thrown("runtime", reply["throw"])
        return revived(reply)

    async def observed(self) -> Json:
        calls, self._calls = self._calls, []
        return {self.channel: calls}


def given(settings: Json, **names: str) -> Json:
    """The options that the fixture gives, under this SDK's names."""
    return {name: revived(settings[word]) for word, name in names.items() if word in settings}


def text_of(message: Json) -> str:
    return "".join(block.get("text", "") for block in message["content"])


def after_first_invocation(agent: Any, change: Callable[[], None]) -> None:
    due = [change]

    def once(_event: AfterInvocationEvent) -> None:
        if due:
            due.pop()()

    agent.hooks.add_callback(AfterInvocationEvent, once)


def _holds_more_than_a_prompt(messages: list[Json]) -> bool:
    return [(one["role"], [list(block) for block in one["content"]]) for one in messages] != [("user", [["text"]])]


class Judge(Model):
    """The model that a component consults. It answers with text, or fills in the output tool that it is offered."""

    def __init__(self, component: WithCallbacks, owner: Json, spelt: Callable[[Json], Json] = dict) -> None:
        self._component, self._owner, self._spelt = component, owner, spelt

    def get_config(self) -> Json:
        return {"model_id": "judge", "context_window_limit": 200_000}

    def update_config(self, **_config: Any) -> None:
        raise ScriptFault("The judge has no settings.")

    def structured_output(self, *_args: Any, **_kwargs: Any) -> Any:
        raise ScriptFault("The judge gives structured output only through a tool.")

    async def stream(
        self, messages: Any, tool_specs: Any = None, system_prompt: Any = None, *_args: Any, **_options: Any
    ) -> AsyncIterator[Any]:
        seen = {"system": system_prompt, "prompt": text_of(messages[0])}
        if _holds_more_than_a_prompt(messages):
            seen["messages"] = [given(message, role="role", content="content") for message in messages]
        reply = self._component.reply(self._owner, "judge", **seen)
        yield {"messageStart": {"role": "assistant"}}
        if isinstance(reply, str):
            yield {"contentBlockDelta": {"delta": {"text": reply}}}
        else:
            yield {"contentBlockStart": {"start": {"toolUse": {"toolUseId": "verdict", "name": tool_specs[0]["name"]}}}}
            yield {"contentBlockDelta": {"delta": {"toolUse": {"input": json.dumps(self._spelt(reply))}}}}
        yield {"contentBlockStop": {}}
        yield {"messageStop": {"stopReason": "end_turn" if isinstance(reply, str) else "tool_use"}}
