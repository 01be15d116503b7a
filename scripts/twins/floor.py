"""The floor: import the Python SDK, and play the scenarios in a bare loop."""

import asyncio
import json
from pathlib import Path

from py_runner import logs
from py_runner.play import play


async def main() -> None:
    for case in json.loads(Path("cases.json").read_bytes()):
        await play(case["script"])


logs.capture()
asyncio.run(main())
