"""Stands in for a release: answers each prompt as its row of the test's table says, and logs what it was asked."""

import json
import os
import socket
import sys
from pathlib import Path

version, table, log = sys.argv[1:]
answers = json.loads(table)
channel = socket.socket(fileno=int(os.environ["PARITY_CHANNEL"]))
replies = channel.makefile("w")
capabilities = [] if answers.get("*") == "lacks" else ["executor.sequential"]
print(json.dumps({"protocol": 1, "version": version, "capabilities": capabilities}), file=replies, flush=True)
for number, line in enumerate(channel.makefile()):
    request = json.loads(line)
    prompt = request["script"]["steps"][0]["prompt"]
    with Path(log).open("a") as file:
        print(version, prompt, file=file)
    answer = answers.get(prompt) or answers["*"]
    if answer == "crashes":
        sys.exit(3)
    if answer == "varies":
        answer = ("old", "new")[number % 2]
    step = {name: [] for name in ("interrupts", "toolRuns", "hookEvents", "modelCalls", "history", "warnings")}
    step |= {"stopReason": "endTurn", "stored": None, "pending": None, "usage": None, "state": {"is": answer}}
    if answer.endswith("+"):  # and something else
        step["state"] = {"is": answer[:-1], "more": 1}
    print(json.dumps({"id": request["id"], "outcome": {"steps": [step]}}), file=replies, flush=True)
