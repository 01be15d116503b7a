"""The words for the ways to write a tool: mistakes are refused, and the loader leaves nothing behind."""

import json

import pytest

from parity.common.errors import InputError
from parity.suite.suite import Selection, Suite

LOADER = {"loader": {}}
KEY = {"properties": {"key": {"type": "string"}}}


def fixture(tool, **parts):
    return {"title": "t", "tools": [{"name": "lookup", **tool}], "steps": [{"prompt": "Hi"}], **parts}


@pytest.mark.parametrize(
    ("tool", "agent", "problem"),
    [
        ({"raw": True, "style": ["annotated"]}, {}, "does not apply to a raw tool"),
        ({"style": ["bareSchema"]}, {}, "does not apply to a typed tool"),
        ({"style": ["voidSchema"], "parameters": KEY}, {}, "two schemas"),
        ({"module": True, "docstring": "Finds."}, {}, "does not apply to a module tool"),
        ({"sync": True, "cleanup": {}}, {}, "does not go with cleanup"),
        ({"file": {}}, {}, "needs the loader"),
        ({"file": {"name": "../outside"}}, LOADER, "no name that a module can have"),
        ({"name": "../outside", "file": {}}, LOADER, "no name that a module can have"),
        ({"file": {"flaw": "noSpec"}}, LOADER, "a flaw of a module tool"),
        ({"file": {"by": "reload"}}, LOADER, "loads into a built agent"),
        ({"parameters": {"properties": {"part": {"$ref": "#"}}}}, {}, "only an `output` can hold itself"),
        ({"parameters": {"properties": {"output": {"$ref": "#"}}}}, {}, "only an `output` can hold itself"),
        ({"parameters": {"properties": {"key": {"type": "string", "anyOf": [{}, {}]}}}}, {}, "another type"),
    ],
)
def test_a_mistaken_tool_is_refused(write, tool, agent, problem):
    path = write("one.json", fixture(tool, agent=agent))
    with pytest.raises(InputError, match=problem):
        Suite().read(Selection(paths=[path]))


def test_one_scenarios_files_are_not_found_by_the_next(cli, write, tmp_path):
    steps = [{"do": [{"listTools": True}]}]
    tool = {"name": "${case}", "file": {"name": "shop", "by": "importPath"}}
    write("files.json", fixture(tool, agent=LOADER, steps=steps, cases={"lookup": {}, "pay": {}}))
    cli("run", "files.json", "--jobs", "1", "--out", "out")
    scenarios = json.loads((tmp_path / "out/result.json").read_text())["scenarios"]
    assert [one["outcomes"]["python"]["steps"][0]["returned"] for one in scenarios] == [[["lookup"]], [["pay"]]]
