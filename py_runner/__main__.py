"""Speaks the runner protocol: a handshake, then a scenario in and an outcome out, a JSON line each."""

import asyncio
import gc
import json
import os
import socket
import sys
import traceback

from py_runner import debug, measuring
from py_runner.forking import offer_forks
from py_runner.values import Json

PROTOCOL = 1
_MANY_MODULES = 50
# Garbage is collected between scenarios, where that is cheapest, unless one makes this many objects.
_MANY_OBJECTS, _MOST_OBJECTS = 20_000, 1_000_000
_YOUNG_COLLECTIONS = 1000  # to each full one


def main() -> None:
    # Nothing that the import creates is garbage, so looking for some only costs time.
    gc.disable()
    debug.begin()
    from py_runner import compat, leaks, logs
    from py_runner.capabilities import capabilities
    from py_runner.play import play

    gc.freeze()
    gc.set_threshold(_MOST_OBJECTS)
    gc.enable()
    logs.capture()

    supported = capabilities()
    forks = offer_forks()
    channel = socket.socket(fileno=int(os.environ["PARITY_CHANNEL"]))
    channel.set_inheritable(False)

    encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode

    def send(message: Json) -> None:
        channel.sendall(encode(message).encode() + b"\n")

    measuring.end_turn()
    send({"protocol": PROTOCOL, "version": compat.version(), "capabilities": supported, "forks": forks})
    imported, loop = len(sys.modules), asyncio.new_event_loop()
    loop.set_task_factory(leaks.noted_task)
    for line in channel.makefile("rb"):
        if len(sys.modules) > imported + _MANY_MODULES:  # a provider's client, say, which stays for good as well
            gc.freeze()
            imported = len(sys.modules)
        elif (counts := gc.get_count())[0] > _MANY_OBJECTS:
            gc.collect(2 if counts[2] > _YOUNG_COLLECTIONS else 1)
        request = json.loads(line)
        try:
            outcome = loop.run_until_complete(play(request["script"]))
            measuring.end_turn()
            send({"id": request["id"], "outcome": outcome})
        except Exception:
            send({"id": request["id"], "error": traceback.format_exc()})


if __name__ == "__main__":
    main()
