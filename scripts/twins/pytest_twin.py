"""The benchmark's scenarios as an ordinary pytest suite. It borrows the runner's player, cached tools and all."""

import asyncio
import json
from pathlib import Path
from typing import Any

import pytest

from py_runner import logs
from py_runner.play import play

CASES = json.loads(Path("cases.json").read_bytes())
logs.capture()


@pytest.mark.parametrize("case", CASES, ids=[case["id"] for case in CASES])
def test_scenario(case: dict[str, Any]) -> None:
    # A loop per test, as pytest-asyncio gives.
    outcome = asyncio.run(play(case["script"]))
    assert [[run["name"] for run in step["toolRuns"]] for step in outcome["steps"]] == case["toolRuns"]
