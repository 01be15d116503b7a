"""An SDK's public surface, and how two of them compare."""

import re
from typing import Literal

import msgspec

from parity.model.matrix import Api
from parity.model.sdks import SDKS, Sdk

Kind = Literal["class", "function", "constant", "type", "option", "method", "property", "field", "attribute", "value"]
Default = str | int | float | bool | None  # None where it is unset, or could not be read


class Item(msgspec.Struct, omit_defaults=True):
    """One name: `Agent`, `Agent(option)`, `Agent.member` or `StopReason=value`."""

    kind: Kind
    file: str = ""  # within the SDK's source folder
    modules: list[str] = []  # that export it
    minor: bool = False  # it can be a counterpart, but needs none: a type, an attribute, a name that no module lists
    deprecated: bool = False
    bases: list[str] = []  # of an error, and theirs: what a caller can catch it as
    default: Default = None


Surface = dict[str, Item]
_LAST_PART = re.compile(r"=.*|\([^()]*\)$|\.[^.()=]*$", re.DOTALL)


def facts(item: Item | None) -> object:
    """What a record holds an SDK to. A name may move to another file."""
    return item and (item.kind == "method", item.minor, item.deprecated, item.modules, item.bases, repr(item.default))


def split(name: str) -> tuple[str, str]:
    """The owner, which is empty for an export, and the rest with its punctuation."""
    found = _LAST_PART.search(name)
    return (name[: found.start()], found[0]) if found else ("", name)


Standing = Literal["shared", "differs", "port", "deliberate"]


class Row(msgspec.Struct, rename="camel", omit_defaults=True):
    """Counterparts, or a name without one. `differs` is for a default or a deprecation."""

    area: str
    kind: Kind
    standing: Standing
    names: dict[Sdk, list[str]]
    defaults: dict[Sdk, Default] = {}
    deprecated: list[Sdk] = []
    note: str = ""
    perhaps: str = ""  # a likely counterpart: a suggestion, never a link
    set_by_scenario: bool | None = None  # for a shared option


What = Literal["added", "ported", "both", "removed", "default", "deprecated", "undeprecated", "unexported", "bases"]


class SurfaceFinding(msgspec.Struct, omit_defaults=True):
    """One SDK's surface differs from its record."""

    sdk: Sdk
    what: What
    name: str
    kind: Kind
    area: str
    file: str
    before: Default = None
    after: Default = None
    counterpart: str = ""
    perhaps: str = ""
    to_port: bool = False  # the other SDK now has something to catch up with

    @property
    def key(self) -> str:
        """The same whatever the other SDK does meanwhile."""
        return f"{self.sdk} {self.name} {self.before!r} {self.after!r} {self.what == 'removed'}"


class ApiResult(msgspec.Struct):
    rows: list[Row]
    findings: list[SurfaceFinding]
    record: str  # a digest of the record, or empty if the suite has none
    command: str  # repeats this comparison
    stated: Api
    surfaces: dict[Sdk, msgspec.Raw]
    upcoming: dict[Sdk, list[str]] = {}  # the names in which a build equals the upcoming record

    def decoded(self) -> dict[Sdk, Surface]:
        return {sdk: msgspec.json.decode(text, type=Surface) for sdk, text in self.surfaces.items()}

    @property
    def moved(self) -> list[Sdk]:
        return [sdk for sdk in SDKS if any(finding.sdk == sdk for finding in self.findings)]
