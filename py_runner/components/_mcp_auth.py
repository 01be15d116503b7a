"""A caller's own authentication for an MCP client, written as httpx's guide says."""

from collections.abc import Generator
from typing import Any

import httpx

from py_runner.values import Json


def provider_for(bearer: str | Json, place: Json) -> Any:
    return _Bearer(bearer) if isinstance(bearer, str) else _Granted(bearer, place)


class _Bearer(httpx.Auth):
    def __init__(self, token: str) -> None:
        self._token = token

    def auth_flow(self, request: Any) -> Generator[Any, Any, None]:
        request.headers["Authorization"] = f"Bearer {self._token}"
        yield request


class _Granted(httpx.Auth):
    """Asks for a token when the server refuses a request, and then repeats that."""

    requires_request_body = requires_response_body = True

    def __init__(self, credentials: Json, place: Json) -> None:
        self._basic = httpx.BasicAuth(credentials["clientId"], credentials["clientSecret"])
        self._place = place
        self._headers: dict[str, str] = {}

    def auth_flow(self, request: Any) -> Generator[Any, Any, None]:
        request.headers.update(self._headers)
        response = yield request
        if response.status_code == httpx.codes.UNAUTHORIZED:
            form = {"grant_type": "client_credentials", "resource": self._place["url"]}
            asking = httpx.Request("POST", f"{self._place['control']}/token", data=form)
            granted = yield next(self._basic.auth_flow(asking))
            self._headers = {"Authorization": f"Bearer {granted.json()['access_token']}"}
            request.headers.update(self._headers)
            yield request
