"""Google's Gemini API."""

from typing import Any

from py_runner.providers.given import key_arguments
from py_runner.providers.line import NO_CERTIFICATES, WINDOW, Line, labelling, observed, provider_class


def gemini(line: Line) -> Any:
    import httpx
    from google import genai  # type: ignore[import-not-found, unused-ignore]

    http: Any = {
        "base_url": line.url,
        "httpx_async_client": labelling(httpx.AsyncClient, line),
        "client_args": {"verify": NO_CERTIFICATES, "trust_env": False},
        "async_client_args": {"ssl": NO_CERTIFICATES},
    }
    settings = line.options(model_id="gemini-2.5-flash", **WINDOW)
    given = line.client.get("given", ["key", "address"])
    if "client" in given:
        settings["client"] = genai.Client(api_key="parity", http_options=http)
    if given != ["client"]:
        settings["client_args"] = {"http_options": http, **key_arguments(line, given, "GEMINI_API_KEY")}
    return observed(provider_class("gemini", "GeminiModel"))(**settings)
