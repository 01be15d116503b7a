"""What one scenario could leave behind for the next."""

import asyncio


async def cancel_strays() -> None:
    """Ends the tasks that the SDK left running."""
    strays = asyncio.all_tasks() - {asyncio.current_task()}
    for task in strays:
        task.cancel()
    await asyncio.gather(*strays, return_exceptions=True)
