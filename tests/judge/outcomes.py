"""Small hand-built outcomes, for judging without an SDK."""

import copy

import msgspec

from parity.judge.gaps import KnownGaps
from parity.judge.recorded import Standing
from parity.judge.verdict import Judge
from parity.model.fixture import Fixture
from parity.model.matrix import Gap
from parity.model.scenario import Scenario
from parity.model.sdks import SDKS
from parity.runners.protocol import Reply
from parity.strands.conventions import STRANDS
from parity.upkeep.recording import played_of, record


def step(**channels):
    empty = {"interrupts": [], "toolRuns": [], "hookEvents": [], "modelCalls": [], "history": [], "warnings": []}
    ending = {} if "error" in channels else {"stopReason": "endTurn"}
    return {**empty, "stored": None, "state": {}, "pending": None, "usage": None, **ending, **channels}


def reply(*steps):
    return Reply(outcome=msgspec.Raw(msgspec.json.encode({"steps": steps})))


def gap(**fields):
    return msgspec.convert({"id": "g", "kind": "open", "title": "t", "reason": "r", **fields}, Gap)


def scenario_of(expect=None, agent=None, in_suite=True, prompt="hi"):
    data = {"title": "t", "agent": agent or {}, "steps": [{"prompt": prompt, **({"expect": expect} if expect else {})}]}
    return Scenario("f/s", msgspec.convert(data, Fixture), in_suite=in_suite)


def replies_of(python, typescript):
    sides = {"python": python, "typescript": typescript}
    return {sdk: side if isinstance(side, Reply) else reply(side) for sdk, side in sides.items()}


def judged(python, typescript, *, gaps=(), left_out=(), records=None, pinned=SDKS, older=(), builds=None, **scenario):
    judge = Judge(STRANDS, KnownGaps(gaps, builds), Standing(pinned, older, left_out))
    return judge.judge(scenario_of(**scenario), replies_of(python, typescript), records)


def recorded(python, typescript, *, under="g", records=None, pinned=SDKS, gaps=None, **scenario):
    """The records after these two were accepted, with every new finding under one gap."""
    records = copy.deepcopy(records or {})
    judge = Judge(STRANDS, KnownGaps(gaps or [gap(id=under)]), Standing(pinned))
    result = judge.judge(scenario_of(**scenario), replies_of(python, typescript), records)
    for finding in result.unexplained:
        finding.gap, finding.basis = under, "record"
    record(judge, scenario_of(**scenario), played_of(result), result, records)
    return records
