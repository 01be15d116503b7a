"""The limit: parity's runners play ready-made scripts, and nothing is loaded, judged or reported."""

from pathlib import Path

import msgspec

from parity.engine import Engine, Setup, grow_for
from parity.runners.protocol import Job

with Engine(Setup()) as engine:
    cases = msgspec.json.decode(Path("cases.json").read_bytes(), type=list[dict[str, msgspec.Raw]])
    grow_for(len(cases), engine.pool)
    for _, replies in engine.pool.play([Job(case["script"], frozenset()) for case in cases]):
        assert not any(reply.error for reply in replies.values())
