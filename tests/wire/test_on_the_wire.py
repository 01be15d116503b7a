"""Whole runs on the pinned SDKs."""

import json
import socket
import subprocess
import sys
from http.client import HTTPConnection, IncompleteRead
from xml.etree import ElementTree

import pytest

from parity.common.errors import InputError
from parity.report.result_file import read_result
from parity.suite.scenario import read_scenarios
from parity.suite.suite import Suite
from parity.wire.providers import DIALECTS
from parity.wire.server import TICKET_HEADER, Server
from scripts.planting import Fault, planted
from tests.wire.conftest import CITATIONS

PLAIN = {"title": "t", "model": [{"text": "Hello"}, {"text": "Bye"}], "steps": [{"prompt": "Hi"}, {"prompt": "Again"}]}
OWN = ("bedrock", "anthropic", "openai-responses", "gemini")
ASKS = {"tools": [{"name": "ask", "agent": "a"}]}


def shown(text):
    return json.loads("[" + text.replace("\n}\n{", "\n},{") + "]")


def test_a_run_records_requests_and_heeds_nothing_in_the_users_environment(cli, write, tmp_path):
    write("in/plain.json", PLAIN)
    write("in/own.json", {**PLAIN, "agent": {"provider": "${case}"}, "cases": {name: {} for name in OWN}})
    greets = {"provider": "bedrock", "messages": [{"role": "assistant", "content": [{"text": "a"}]}]}
    write(
        "in/both-rejected.json",
        {**PLAIN, "agent": {**greets, "providerOptions": {"modelId": "us.meta.llama3-3-70b-instruct-v1:0"}}},
    )
    write("in/claude-takes-it.json", {**PLAIN, "agent": greets})
    with socket.create_server(("127.0.0.1", 0)) as decoy:
        names = ["HTTP_PROXY", "http_proxy", "ALL_PROXY", "AWS_ENDPOINT_URL", "OPENAI_BASE_URL", "ANTHROPIC_BASE_URL"]
        names += ["GOOGLE_GEMINI_BASE_URL"]
        env = dict.fromkeys(names, f"http://127.0.0.1:{decoy.getsockname()[1]}")
        env |= {"NO_PROXY": "", "no_proxy": "", "NODE_USE_ENV_PROXY": "1", "AWS_PROFILE": "missing"}
        done = cli("run", "in", "--provider", "openai", "--out", "out", "--timeout", "120", env=env)
        decoy.setblocking(False)
        with pytest.raises(BlockingIOError):
            decoy.accept()
    assert done.returncode == 1, done.stderr
    found = {one["id"]: one for one in shown(cli("show", "*", "--json", "--result", "out").stdout)}

    for name, provider in (("plain", "openai"), *((f"own[{name}]", name) for name in OWN)):
        (key,) = DIALECTS[provider].plain.messages_at
        assert found[name]["verdict"] == "match"
        for outcome in found[name]["outcomes"].values():
            assert outcome["provider"] == provider
            assert [[len(one[key]) for one in step["requests"]] for step in outcome["steps"]] == [[1], [3]]
            assert [len(step["modelCalls"]) for step in outcome["steps"]] == [1, 1]
    assert "--provider openai" in found["plain"]["command"]

    rejected = found["both-rejected"]
    assert rejected["verdict"] == "failed"
    breaches = {(one["sdk"], one["check"]) for one in rejected["breaches"] if "/requests/" in one["path"]}
    assert breaches == {("python", "bedrock/first-message"), ("typescript", "bedrock/first-message")}
    assert found["claude-takes-it"]["verdict"] == "match"


def test_a_request_to_another_path_or_with_another_header_is_a_difference(cli, write, tmp_path):
    write("a.json", {**PLAIN, "agent": {"provider": "anthropic"}})
    call = "self.client.messages.stream(**request"
    more = ", extra_query={'q': 1}, extra_headers={'anthropic-beta': 'b'}"
    with planted(Fault("sends", "python", "", "models/anthropic.py", call, call + more)) as python:
        assert cli("run", "a.json", *python, "--timeout", "120").returncode == 1
    (result,) = read_result(tmp_path / "reports/latest").scenarios
    assert {one.path.rpartition("/")[2]: one.python for one in result.unexplained} == {
        "(path)": "/v1/messages?q=1",
        "(headers)": {"anthropic-beta": "b"},
    }


def test_what_the_provider_cannot_carry_is_left_out_and_counted(cli, write, tmp_path):
    write("in/plain.json", PLAIN)
    write("in/cannot-say.json", {**PLAIN, "model": [{"text": "a", "stopReason": "refusal"}]})
    done = cli("run", "in", "--provider", "openai", "--out", "out", "--timeout", "120")
    assert (done.returncode, "1 scenario: 1 match; 1 left out" in done.stdout) == (0, True), done.stdout
    for report in ("summary.md", "index.html"):
        assert "Left out, as openai cannot carry a turn: 1 scenario" in (tmp_path / "out" / report).read_text()
    assert json.loads((tmp_path / "out/result.json").read_text())["notCarried"] == {"cannot-say": ["stopReason"]}
    assert ElementTree.parse(tmp_path / "out/junit.xml").find(".//testcase[@name='cannot-say']/skipped") is not None
    assert "was left out" in cli("show", "cannot-say", "--result", "out").stderr

    done = cli("run", "in/cannot-say.json", "--provider", "openai", "--out", "out")
    assert (done.returncode, "Nothing was played" in done.stdout) == (2, True)
    assert ElementTree.parse(tmp_path / "out/junit.xml").getroot().get("errors") == "1"


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"agent": {"provider": "openai"}, "model": [{"reasoning": {"text": "a"}}]}, "openai has no way to send"),
        ({"agent": {"provider": "bedrock"}, "model": [{"stopReason": "refusal"}]}, "Its stop reasons: endTurn"),
        (ASKS | {"agent": {"provider": "openai"}, "agents": [{"name": "a", "model": [{"latencyMs": 1}]}]}, "latency"),
        (ASKS | {"agents": [{"name": "a", "agent": {"provider": "openai"}}]}, "does not apply to a member"),
        ({"agent": {"providerOptions": {"modelId": "amazon.nova-pro-v1:0"}}}, "needs a provider"),
        ({"agent": {"provider": "bedrock", "client": {"ownHttp": True}}}, "takes no HTTP client"),
        ({"model": [{"error": "other", "errorLater": True}]}, "has nothing to delay"),
        ({"model": [{"refusal": "No"}]}, "only a provider can send a refusal"),
        ({"model": [{"text": "a", "paced": True}]}, "only a provider can send a paced stream"),
        ({"model": [{"citations": CITATIONS}]}, "has no text to belong to"),
        ({"model": [{"text": "a", "citations": [{"kind": "web", "title": "t", "quote": "q"}]}]}, "where it is from"),
        ({"agent": {"provider": "gemini"}, "model": [{"text": "a", "citations": CITATIONS}]}, "a citation of"),
        ({"agent": {"provider": "gemini"}, "model": [{"reasoning": {"signature": "x"}}]}, "not base64"),
        ({"agent": {"provider": "openai", "client": {"tokenCount": 1}}}, "no way to count tokens"),
        ({"steps": [{"prompt": "Hi", "expect": {"tokenCounts": []}}]}, "no answer to give"),
    ],
)
def test_a_fixture_that_asks_what_its_provider_cannot_do_is_refused(write, change, said):
    with pytest.raises(InputError, match=said):
        read_scenarios(write("a.json", PLAIN | change), "a", in_suite=False)


@pytest.mark.parametrize("check", ["bedrock/first-message", "bedrock/no-messages"])
def test_a_matrix_of_the_first_release_may_name_either_rule(write, check):
    rule = {"path": "/**/role", "breaks": check, "python": "assistant"}
    gap = {"id": "g", "kind": "open", "title": "t", "reason": "r", "rules": [rule]}
    assert Suite(write("matrix.yaml", {"format": 1, "gaps": [gap]})).matrix.gaps[0].rules[0].breaks == check


def test_a_run_without_a_provider_imports_none_of_this(write, tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "parity", "run", write("plain.json", PLAIN)]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert "parity.engine" in done.stderr
    assert "parity.wire.server" not in done.stderr


@pytest.mark.parametrize("passed_on", [True, False])
def test_a_paced_turn_ends_only_for_a_class_that_has_passed_something_on(server, ticket, monkeypatch, passed_on):
    monkeypatch.setattr("parity.wire.server._LONGEST_WAIT", 10 if passed_on else 0)
    headers, connection = ticket({"text": "Hi", "paced": True}), HTTPConnection(*server.server_address)
    connection.request("POST", "/gemini", json.dumps({"contents": [{"parts": [{"text": "Go"}]}]}), headers)
    response = connection.getresponse()
    assert b"Hi" in response.readline()
    if passed_on:
        (server.turns / headers[TICKET_HEADER]).unlink()
        assert b"STOP" in response.read()
    else:
        with pytest.raises(IncompleteRead):
            response.read()


def test_the_server_answers_only_tickets_and_leaves_nothing_behind():
    server = Server()
    address = server.server_address
    for ticket in ("unknown", "..", ""):
        connection = HTTPConnection(*address)
        connection.request("POST", "/openai/chat/completions", headers={TICKET_HEADER: ticket})
        assert connection.getresponse().status == 404
    server.close()
    assert (address[0], server.requests, server.turns.exists(), server.fileno()) == ("127.0.0.1", {}, False, -1)
