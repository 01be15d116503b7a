"""Google's Gemini API."""

from typing import Any

from py_runner.providers.line import NO_CERTIFICATES, WINDOW, Line, labelling, observed


def gemini(line: Line) -> Any:
    import httpx
    from strands.models.gemini import GeminiModel

    http = {
        "base_url": line.url,
        "httpx_async_client": labelling(httpx.AsyncClient, line),
        "client_args": {"verify": NO_CERTIFICATES, "trust_env": False},
        "async_client_args": {"ssl": NO_CERTIFICATES},
    }
    settings = line.options(model_id="gemini-2.5-flash", **WINDOW)
    return observed(GeminiModel)(client_args={"api_key": "parity", "http_options": http}, **settings)
