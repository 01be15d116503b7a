"""What `--python` and `--typescript` can name."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from parity.common.errors import ParityError
from parity.model.sdks import Sdk

PACKAGES: dict[Sdk, str] = {"python": "strands-agents", "typescript": "@strands-agents/sdk"}
PACKAGE_FILES: dict[Sdk, str] = {"python": "a wheel (.whl)", "typescript": "an npm tarball (.tgz)"}

_VERSION = r"v?([0-9]{1,9}(?:\.[0-9]{1,9}){0,2})([-.]?(?:a|b|rc|alpha|beta|dev|post)[-.0-9a-z]{0,30})?"
# `scheme://host` or `user@host:`, a path, and perhaps a ref as pip (@) or npm (#) writes it.
_URL = r"(?:git\+)?((?:[a-z]+://[^/]*|[\w.-]+@[\w.-]+:)[^@#]+)(?:[@#](.+))?"


class Checkout(NamedTuple):
    path: Path
    ref: str | None  # None for the files as they are now


class Remote(NamedTuple):
    url: str
    ref: str


def exact_version(spec: str) -> str | None:
    """The release that `spec` names, if it names one: `v1.20` is 1.20.0."""
    if not (match := re.fullmatch(_VERSION, spec)):
        return None
    return ".".join([*match[1].split("."), "0", "0"][:3]) + (match[2] or "")


def is_final(version: str) -> bool:
    """Whether it is a release from 1.0.0 on, and no candidate for one."""
    return bool(re.fullmatch(r"[1-9][0-9]*(\.[0-9]+)*", version))


def locate(sdk: Sdk, spec: str) -> Path | Checkout | Remote:
    """The package file, folder or repository that `spec` names."""
    if match := re.fullmatch(_URL, spec):
        return Remote(match[1], match[2] or "HEAD")
    # Both a path and a ref may hold an @.
    for end in (at for at in range(len(spec), 0, -1) if spec[at : at + 1] in ("", "@")):
        with suppress(OSError, RuntimeError, ValueError):  # no path could be spelt like this
            path, ref = Path(spec[:end]).expanduser().resolve(), spec[end + 1 :]
            if path.is_dir() and spec[end:] == "@":  # as from a variable that is not set
                raise ParityError(f"--{sdk} '{spec}' has no ref after its @.", "Give one, or leave out the @.")
            if path.is_dir():
                return Checkout(path, ref or None)
            if path.is_file() and not ref:
                return path
    raise ParityError(
        f"--{sdk} '{without_credentials(spec)}' is not a version, a file, a folder or a git URL.",
        f"Give a version such as 1.19.0, `latest`, {PACKAGE_FILES[sdk]}, a checkout as PATH or PATH@REF, or URL@REF.",
    )


def without_credentials(text: str) -> str:
    """`text` without the passwords, tokens and queries of its URLs. The user name of an SSH address is no secret."""
    text = re.sub(r"(ssh://[^/\s:@]+)(?::[^/\s]*)?(@)|(://)[^/\s]*@", r"\1\2\3", text)
    return re.sub(r"(://[^\s?]*)\?[^\s'\"]*", r"\1", text)
