"""A runner without an SDK, which does what each scenario's prompt says."""

import json
import os
import socket
import subprocess
import sys
import time
from pathlib import Path

role, notes = sys.argv[1], Path(sys.argv[2])
with (notes / "pids").open("a") as pids:
    print(os.getpid(), file=pids)
(notes / "environment").write_text(json.dumps(dict(os.environ)))
if role == "unlucky" and not (notes / "killed").exists():
    (notes / "killed").touch()
    os.kill(os.getpid(), 9)
if role == "unimportable":
    raise ImportError("No module named 'strands'")

channel = socket.socket(fileno=int(os.environ["PARITY_CHANNEL"]))


def send(message):
    channel.sendall(json.dumps(message).encode() + b"\n")


send({"protocol": 1, "version": "1.99.0", "capabilities": []})
for line in channel.makefile():
    request = json.loads(line)
    fault = request["script"]["steps"][0]["prompt"] if role == "faulty" else None
    step = {channel: [] for channel in ("interrupts", "toolRuns", "hookEvents", "modelCalls", "history", "warnings")}
    step |= {"stopReason": "endTurn", "stored": None, "state": {}, "pending": None, "usage": None}
    reply = {"id": request["id"], "outcome": {"steps": [step]}}
    if fault == "hang":
        child = subprocess.Popen(["sleep", "600"])
        with (notes / "pids").open("a") as pids:
            print(child.pid, file=pids)
        (notes / "hanging").touch()
        time.sleep(600)
    while fault == "spin":
        pass
    while fault == "flood":
        print("\x1b[2J" * 1000)
    if fault == "exit":
        sys.exit(0)
    if fault == "crash":
        os.abort()
    if fault == "babble":
        channel.sendall(b"\xff not JSON\n")
    if fault == "chatter":
        print(json.dumps({"id": request["id"], "error": "this is only output"}) * 10_000, flush=True)
    if fault == "vary":
        step["state"] = {"pid": os.getpid()}
    if fault == "differ":
        step["state"] = {"n": 1}
    reply |= {"misnumber": {"id": 999}, "shirk": {"outcome": {"steps": []}}, "garble": {"outcome": 7}}.get(fault, {})
    send(reply)
