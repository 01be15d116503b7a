"""A tool's schema is left out of a request only where both classes sent the differing ones that they were given."""

import pytest

from parity.judge.diff import diff
from parity.strands.request_rewrites import REWRITES

OURS, THEIRS = {"type": "object", "required": []}, {"type": "object"}
MARK = {"type": "ephemeral"}


def view(given, sent, mark=MARK):
    named = {"name": "lookup", "description": "Looks."}
    call = {"messages": [], "tools": [{**named, "inputSchema": given}], "system": None, "toolChoice": None}
    request = {"messages": [], "tools": [{**named, "input_schema": sent, "cache_control": mark}]}
    return {"provider": "anthropic", "steps": [{"modelCalls": [call], "requests": [request, request]}]}


@pytest.mark.parametrize(
    ("typescript", "left"),
    [
        (view(THEIRS, THEIRS), set()),
        (view(THEIRS, THEIRS, {**MARK, "ttl": "1h"}), {"cache_control/ttl"}),
        (view(THEIRS, {"type": "string"}), {"input_schema/type", "input_schema/required"}),
        (view(OURS, THEIRS), {"input_schema/required"}),
    ],
)
def test_a_schema_beside_a_cache_point_and_in_a_retry(typescript, left):
    python = view(OURS, OURS)
    REWRITES["request-echo"](python, typescript)
    assert {one.path.partition("/tools/0/")[2] for one in diff(python, typescript) if "/requests" in one.path} == left
