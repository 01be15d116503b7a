"""Keeps an SDK from reaching anything but the harness's server, should it ignore its settings or build a client."""

import socket
from functools import cache
from typing import Any
from urllib.parse import urlsplit

from py_runner.values import Json

_allowed: list[tuple[Any, ...]] = []
# A client of an earlier scenario may still call its own server back, which is no request of this one.
_allowed_once: list[tuple[Any, ...]] = []
_unanswered: set[str] = set()


def allow_only(*urls: str | None) -> None:
    """With no server, nothing may be reached."""
    _fence()
    _unanswered.clear()
    _allowed[:] = [(urlsplit(url).hostname, urlsplit(url).port) for url in urls if url]
    _allowed_once.extend(one for one in _allowed if one not in _allowed_once)


def note(request: str) -> None:
    """One that nothing answers. An SDK may well swallow the error."""
    _unanswered.add(request)


def drain() -> Json:
    noted = sorted(_unanswered)
    _unanswered.clear()
    return {"otherRequests": noted} if noted else {}


@cache
def _fence() -> None:
    """Every connection and look-up starts at one of these. An audit hook would also run at each call of id()."""
    for name in ("connect", "connect_ex", "sendto"):
        _guard(socket.socket, name, lambda *given: given[-1])
    _guard(socket, "getaddrinfo", lambda host, port, *_, **__: (host, port))
    for name in ("gethostbyname", "gethostbyname_ex", "gethostbyaddr", "getnameinfo"):
        _guard(socket, name, lambda host, *_: host)


def _guard(owner: Any, name: str, address_of: Any) -> None:
    original = getattr(owner, name)

    def guarded(*arguments: Any, **options: Any) -> Any:
        if (address := address_of(*arguments, **options)) not in _allowed:
            if address not in _allowed_once:
                note(":".join(map(str, address[:2])) if isinstance(address, tuple) else str(address))
            raise PermissionError(f"A runner may reach only parity's loopback server, not {address}.")
        return original(*arguments, **options)

    setattr(owner, name, guarded)
