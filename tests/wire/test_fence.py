"""A runner reaches the server that it was given, and not another that this test starts beside it."""

import socket
import subprocess
import sys

import pytest

from parity.common import bundled
from parity.targets.launchers import node

PYTHON = """
import sys, urllib.request
from py_runner.fence import allow_only, drain
allow_only(sys.argv[1])
for url in sys.argv[1:]:
    try:
        urllib.request.urlopen(url, b"", timeout=30)
    except OSError as error:
        print(error)
print(*drain()["otherRequests"], file=sys.stderr)
"""
TYPESCRIPT = """
import { get } from 'node:https'
import { allowOnly, drain } from './ts_runner/fence.ts'
const [allowed, other] = process.argv.slice(1)
allowOnly(allowed)
console.log((await fetch(allowed, { method: 'POST' })).status)
await fetch(other).catch((error) => console.log(error.cause.message))
try { get(other.replace('http', 'https')) } catch (error) { console.log(error.message) }
console.error(...drain().otherRequests)
"""


@pytest.mark.parametrize(
    ("command", "refusals"),
    [([sys.executable, "-c", PYTHON], 1), ([node(), "--input-type=module", "--eval", TYPESCRIPT], 2)],
    ids=["python", "typescript"],
)
def test_no_other_address_can_be_reached(server, command, refusals):
    with socket.create_server(("127.0.0.1", 0)) as decoy:
        urls = [server.url_for("openai"), f"http://127.0.0.1:{decoy.getsockname()[1]}/"]
        done = subprocess.run([*command, *urls], cwd=bundled.ROOT, env={}, capture_output=True, text=True, timeout=120)
        decoy.setblocking(False)
        with pytest.raises(BlockingIOError):
            decoy.accept()
    reached, *refused = done.stdout.splitlines()
    assert "404" in reached
    assert ["only parity's loopback server" in line for line in refused] == [True] * refusals
    assert f"http://{done.stderr.strip()}/" == urls[1]


@pytest.mark.parametrize(
    ("command", "script"),
    [([sys.executable, "-c"], PYTHON), ([node(), "--input-type=module", "--eval"], TYPESCRIPT)],
    ids=["python", "typescript"],
)
def test_with_no_server_nothing_can_be_reached(command, script):
    script = script.replace("only(sys.argv[1])", "only(None)").replace("Only(allowed)", "Only(undefined)")
    script = script.replace("console.log((await fetch(allowed, { method: 'POST' })).status)", "")
    with socket.create_server(("127.0.0.1", 0)) as decoy:
        urls = [f"http://127.0.0.1:{decoy.getsockname()[1]}/"] * 2
        done = subprocess.run(
            [*command, script, *urls], cwd=bundled.ROOT, env={}, capture_output=True, text=True, timeout=120
        )
        decoy.setblocking(False)
        with pytest.raises(BlockingIOError):
            decoy.accept()
    assert done.stdout.count("only parity's loopback server") == 2


@pytest.mark.parametrize(
    ("command", "script"),
    [([sys.executable, "-c"], PYTHON), ([node(), "--input-type=module", "--eval"], TYPESCRIPT)],
    ids=["python", "typescript"],
)
def test_a_late_call_to_an_earlier_scenarios_server_is_refused_but_not_noted(server, command, script):
    script = script.replace("allow_only(sys.argv[1])", "allow_only(sys.argv[2]); allow_only(sys.argv[1])")
    script = script.replace("allowOnly(allowed)", "allowOnly(other); allowOnly(allowed)")
    script = script.replace('*drain()["otherRequests"]', "drain()").replace("...drain().otherRequests", "drain()")
    with socket.create_server(("127.0.0.1", 0)) as earlier:
        urls = [server.url_for("openai"), f"http://127.0.0.1:{earlier.getsockname()[1]}/"]
        done = subprocess.run(
            [*command, script, *urls], cwd=bundled.ROOT, env={}, capture_output=True, text=True, timeout=120
        )
    assert ("only parity's loopback server" in done.stdout, done.stderr.strip()) == (True, "{}")
