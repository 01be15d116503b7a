"""Vended tools stay inside the scenario, whatever a fixture says."""

import json
import os
import re

import pytest

from parity.common.errors import InputError
from parity.fuzz.playable import untitled

GO = [{"prompt": "Go"}]


def calling(name, *inputs):
    turns = [{"toolUses": [{"id": f"t{index}", "name": name, "input": one}]} for index, one in enumerate(inputs)]
    return [*turns, {"text": "done"}]


@pytest.mark.parametrize(
    ("vended", "said"),
    [
        ({"tools": [{"kind": "shell"}]}, "has nothing to answer its commands"),
        ({"tools": [{"kind": "sleep", "maxBytes": 1}]}, "does not apply to a sleep tool"),
        ({"files": {"/a/../../b": ""}}, "is not a path in the scenario's folder"),
        ({"process": [{}]}, "is only for the sandbox docker or ssh"),
        ({"sandbox": "ssh", "process": [{}], "execute": [{}]}, "has both execute and process"),
        ({"sandbox": "ssh", "process": [{"exitCode": 1, "ends": "never"}]}, "has both ends and exitCode"),
        ({"sandbox": "posix", "files": {}}, "a posix sandbox has none"),
        ({"tools": [{"kind": "httpRequest"}]}, "is not one of the scenario's pages"),
        ({"tools": [{"kind": "httpRequest"}], "pages": {"/a": {"redirect": "/b"}}}, "is no page"),
        ({"tools": [{"kind": "httpRequest"}], "pages": {"/a": {"headers": [["Location", "/a"]]}}}, "cannot be sent"),
    ],
)
def test_a_mistake_is_refused(vended, said):
    with pytest.raises(InputError, match=re.escape(said)):
        untitled({"agent": {"vended": vended}, "model": calling("http_request", {"url": "<server>/a"}), "steps": GO})


def test_no_path_or_command_reaches_the_host(cli, write, tmp_path):
    mine = write("mine.txt", "mine")
    climbing = f"{'../' * 12}{mine}"
    vended = {"tools": [{"kind": "sandbox"}, {"kind": "shell"}], "files": {}, "execute": [{}]}
    calls = [["readText", str(mine)], ["removeFile", climbing], ["writeText", climbing, "theirs"]]
    model = calling("sandbox", *({"method": method, "given": given} for method, *given in calls))
    model[-1:] = [
        {"toolUses": [{"id": "run", "name": "shell", "input": {"command": f"touch {tmp_path}/ran"}}]},
        model[-1],
    ]
    failed = {"on": "afterToolCall", "toolResult": {"status": "error"}}
    expect = {
        "files": {"$exact": {str(mine): "theirs"}},
        "sandboxCalls": {"$length": 1},
        "hookEvents": {"$has": [failed] * 2},
    }
    write(
        "one.json",
        {"title": "t", "agent": {"vended": vended}, "model": model, "steps": [{"prompt": "Go", "expect": expect}]},
    )

    cli("run", "one.json", "--out", "out")

    (scenario,) = json.loads((tmp_path / "out/result.json").read_text())["scenarios"]
    assert (scenario["errors"], scenario["breaches"]) == ({}, [])
    assert mine.read_text() == "mine"
    assert not (tmp_path / "ran").exists()


def test_a_scripted_process_starts_no_program(cli, write, tmp_path, monkeypatch):
    write("docker", f"#!/bin/sh\ntouch {tmp_path}/ran\n").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    vended = {"sandbox": "docker", "process": [{"stdout": ["hi"]}]}
    steps = [{"prompt": "Go", "expect": {"sandboxCalls": [{"program": "docker"}]}}]
    model = calling("sandbox_shell", {"command": "greet"})
    write("one.json", {"title": "t", "agent": {"vended": vended}, "model": model, "steps": steps})

    cli("run", "one.json", "--out", "out")

    (scenario,) = json.loads((tmp_path / "out/result.json").read_text())["scenarios"]
    assert (scenario["errors"], scenario["breaches"]) == ({}, [])
    assert not (tmp_path / "ran").exists()
