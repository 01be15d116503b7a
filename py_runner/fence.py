"""Keeps a provider's client from reaching anything but the harness's server, should an SDK ignore its settings."""

import sys
from typing import Any
from urllib.parse import urlsplit

_allowed: set[tuple[Any, ...]] = set()


def allow_only(url: str) -> None:
    if not _allowed:
        sys.addaudithook(_check)
    server = urlsplit(url)
    _allowed.clear()
    _allowed.add((server.hostname, server.port))


def _check(event: str, arguments: tuple[Any, ...]) -> None:
    if event not in ("socket.connect", "socket.getaddrinfo"):
        return
    address = arguments[1] if event == "socket.connect" else arguments[:2]
    if address not in _allowed:
        raise PermissionError(f"A runner may reach only parity's loopback server, not {address}.")
