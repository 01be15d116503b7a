"""Members that call a provider at the same time hear back in the order that they asked, not as chance has it."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator
from typing import Any

_in_flight: list[tuple[asyncio.Task[None], asyncio.Future[None]]] = []


async def in_turn(events: AsyncIterator[Any]) -> AsyncGenerator[Any, None]:
    """The same events and the same error, once every call that is under way has been answered."""
    heard: list[Any] = []

    async def listen() -> None:
        async for event in events:
            heard.append(event)

    listening, turn = asyncio.create_task(listen()), asyncio.get_running_loop().create_future()
    _in_flight.append((listening, turn))
    listening.add_done_callback(_release)
    await turn
    for event in heard:
        yield event
    listening.result()


def _release(_: object) -> None:
    if all(listening.done() for listening, _ in _in_flight):
        for _, turn in _in_flight:
            if not turn.cancelled():
                turn.set_result(None)
        _in_flight.clear()
