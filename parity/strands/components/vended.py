"""What a build needs for `vended`, and its outcome without what each play draws anew."""

import re
from collections.abc import Iterator

from parity.model.fixture import Fixture
from parity.model.outcome import Json
from parity.model.sdks import SDKS, Sdk
from parity.strands.varying import masked, without_places

_CLASSES = {"docker": "DockerSandbox", "ssh": "SshSandbox"}
_WITHOUT_FACTORY = {"sandbox": (), "httpRequest": ("python:make_http_request",), "bash": ("typescript:makeBash",)}


def needs(settings: Json) -> Iterator[str]:
    """A release from before sandboxes would run its tools on the host."""
    yield from (f"{sdk}:{name}" for sdk in SDKS for name in ("Agent(sandbox)", "PosixShellSandbox"))
    if name := _CLASSES.get(settings.get("sandbox", "")):
        yield f"typescript:{name}"
    for kind in (tool["kind"] for tool in settings.get("tools", ())):
        factory = f"make{kind[0].upper()}{kind[1:]}"
        in_python = re.sub("[A-Z]", lambda capital: f"_{capital[0].lower()}", factory)
        yield from _WITHOUT_FACTORY.get(kind, (f"python:{in_python}", f"typescript:{factory}"))
        if kind == "webFetch":
            yield "extra.web-fetch"


def neutral(outcome: Json, _sdk: Sdk, fixture: Fixture) -> Json:
    return masked(without_places(outcome), fixture, {"<eof>": r"STRANDS_EOF_[0-9a-f-]{16}"})
