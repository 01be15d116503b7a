"""uv installs and pip lists releases. Neither reads the other's settings, so both are told the user's index."""

import os
import sys
import tomllib
from contextlib import suppress
from pathlib import Path

from parity.targets.job import Job, ProgramError

_SETTINGS = ("UV_DEFAULT_INDEX", "UV_INDEX_URL", "PIP_INDEX_URL")
_from_files: list[str | None] = []  # asking pip takes a quarter of a second, so it is asked once


def shared_index(job: Job) -> dict[str, str]:
    """Environment variables that point both clients at the index that either was set to use."""
    url = next(filter(None, map(os.environ.get, _SETTINGS)), None)
    if not url and not _from_files:
        _from_files.append(_in_uv_files() or _in_pip_files(job))
    if not (url := url or _from_files[0]):
        return {}
    named = url.partition("://")[0].count("=")  # uv also takes NAME=URL
    return {"UV_DEFAULT_INDEX": url, "PIP_INDEX_URL": url.partition("=")[2] if named else url}


def _in_uv_files() -> str | None:
    user = os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config"
    chosen = os.environ.get("UV_CONFIG_FILE")
    for path in [Path(chosen)] if chosen else [Path(user, "uv/uv.toml"), Path("/etc/uv/uv.toml")]:
        with suppress(OSError, ValueError):  # uv itself reports a file that it cannot read
            settings = tomllib.loads(path.read_text(encoding="utf-8"))
            for index in settings.get("index", []):
                if index.get("default") and (url := index.get("url")):
                    return f"{index['name']}={url}" if "name" in index else str(url)
            if url := settings.get("pip", {}).get("index-url") or settings.get("index-url"):
                return str(url)
    return None


def _in_pip_files(job: Job) -> str | None:
    try:
        listed = job.run([sys.executable, "-m", "pip", "config", "list"], problem="", mend="")
    except ProgramError:  # pip's settings are no reason to keep uv from installing
        return None
    settings = dict(line.partition("=")[::2] for line in os.fsdecode(listed).splitlines())
    return (settings.get("install.index-url") or settings.get("global.index-url") or "").strip("'\"") or None
