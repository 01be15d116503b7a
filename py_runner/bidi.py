"""A bidirectional agent, which shares the sessions, the tool caller and the executor of an ordinary one."""

import asyncio
from collections.abc import AsyncIterator
from typing import Any

from py_runner.compat import find
from py_runner.hooks import Hooks
from py_runner.scene import Scene


class _Silence:
    """A model that connects and says nothing."""

    def get_config(self) -> Any:
        return {"model_id": "scripted"}

    def update_config(self, **_config: Any) -> None: ...

    async def start(self, *_given: Any, **_options: Any) -> None: ...

    async def stop(self) -> None: ...

    async def send(self, _content: Any) -> None: ...

    async def receive(self) -> AsyncIterator[Any]:
        yield await asyncio.Future()


def _beside_the_agent(scene: Scene) -> Any:
    return find("bidi", "BidiAgent")(
        model=type("Silent", (_Silence, find("bidi.models", "BidiModel")), {})(),
        agent_id="voice",
        tools=list(scene.agent.tool_registry.registry.values()),
        hooks=[Hooks(scene, scene.script["hooks"])],
        session_manager=scene.session,
    )


async def call_and_connect(scene: Scene) -> Any:
    agent = _beside_the_agent(scene)
    restored = {"messages": len(agent.messages), "state": agent.state.get()}
    agent.tool.lookup()
    async with agent:
        agent.state.set("connected", True)
    return restored


async def call_while_connected(scene: Scene) -> None:
    async with _beside_the_agent(scene) as agent:
        agent.tool.lookup()
