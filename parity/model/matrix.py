"""The traceability matrix: targets, features and their behaviours, and known gaps."""

import re
from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, UnsetType, field

from parity.model.components import a2a, context, mcp, skills, telemetry
from parity.model.sdks import Sdk
from parity.model.user_input import UserInput

GapKind = Literal["bug", "open", "lag", "deviation"]
GAP_KINDS: tuple[GapKind, ...] = ("bug", "open", "lag", "deviation")  # worst first
Severity = Literal["high", "medium", "low"]
SEVERITIES: tuple[Severity, ...] = ("high", "medium", "low")
Text = Annotated[str, Meta(min_length=1)]
PLACEHOLDER = re.compile(r"\{(\w+)(?::([\w-]+))?\}")  # in a rule: {name} or {name:kind}
WIRE_REWRITE_NAMES = (
    *("request-spelling", "request-encrypted-reasoning", "request-defaults", "request-text-form"),
    *("request-json-spacing", "request-error-prefix", "request-echo", "zero-cache-counts"),
)
REWRITE_NAMES = (
    *WIRE_REWRITE_NAMES,
    *("tool-use-timing", "paused-placeholders", "schema-dialect", "loop-error-wrapper", "model-error-wrapper"),
    *("node-input", "swarm-handoff", "agent-tool-wording", "output-tool-wording"),
    *a2a.REWRITES,
    *context.REWRITES,
    *mcp.REWRITES,
    *skills.REWRITES,
    *telemetry.REWRITES,
)


class Change(UserInput):
    """An upstream change that behaviours trace back to."""

    id: Text
    title: Text
    sdk: Sdk | None = None
    link: str | None = None
    commits: list[str] = []


class UpstreamTests(UserInput):
    """One row of a port's table: tests in each SDK's own suite that check the same thing."""

    python: list[str] = []
    typescript: list[str] = []
    status: Literal["full", "partial", "n/a"] = "full"
    reason: str | None = None


class Behaviour(UserInput):
    """Something that both SDKs should do. In `scenarios`, a table's id stands for all its cases, and * for any text."""

    id: Text
    title: Text
    changes: list[str] = []
    scenarios: list[str] = []
    tests: list[UpstreamTests] = []
    untested: str | None = None


class Counterparts(UserInput):
    """One row of a structural map."""

    python: str
    typescript: str
    note: str | None = None


class Feature(UserInput):
    """A folder of fixtures, and what they are there to show."""

    id: Text
    title: Text
    behaviours: list[Behaviour] = []
    structure: list[Counterparts] = []
    decisions: list[str] = []
    questions: list[str] = []


class Rule(UserInput):
    """An exact difference at any path that matches. A side that is left out must have no value there.

    With `beside`, the nearest object around each value given must also have these keys.
    An item that only one SDK has is excused once in its list. With `per`, the rule excuses as many items as the step
    has hook events, or blocks of messages, with the keys of one of these.
    With `breaks`, it is instead one SDK's wrong value for that check.
    """

    path: Text | list[Text]
    python: Any = UNSET
    typescript: Any = UNSET
    beside: dict[str, Any] | None = None
    per: list[Annotated[dict[str, Any], Meta(min_length=1)]] = []
    breaks: str | None = None

    @property
    def paths(self) -> list[str]:
        return [self.path] if isinstance(self.path, str) else self.path


class Gap(UserInput):
    """One cause of differences. `python` and `typescript` say in a sentence what each SDK does."""

    id: Text
    kind: GapKind
    title: Text
    reason: Text
    sdk: Literal[Sdk, "both"] | None = None  # who should change; none while that is undecided
    severity: Severity | None = None
    python: str = ""
    typescript: str = ""
    link: str | None = None
    versions: dict[Sdk, str] = {}
    saved_by: dict[Sdk, str] = {}  # for a loss under --saved-by, the releases that saved
    unverified: str | None = None
    fixed_by: dict[Sdk, str] = {}
    scenarios: list[str] = []
    rules: list[Rule] = []
    rewrite: str | None = None
    signs: list[Any] = []  # only in format 1: a stored result keeps them, and `parity migrate` drops them


class Names(UserInput):
    """Public names in each SDK, as `parity api` writes them."""

    python: Text | list[Text] = []
    typescript: Text | list[Text] = []
    note: str = ""

    def of(self, sdk: Sdk) -> list[str]:
        names: str | list[str] = getattr(self, sdk)
        return [names] if isinstance(names, str) else names


class NamePair(Names):
    """Names for one thing. `*.name` is that member of any class. TypeScript's number is Python's times `scale`."""

    scale: Annotated[int, Meta(ge=1)] = 1
    members: bool = True  # false where the two are built so differently that a member needs no counterpart

    def __post_init__(self) -> None:
        if not (self.python and self.typescript):
            raise ValueError("Needs a name under both `python` and `typescript`")


class Api(UserInput):
    """What the rules for names do not say. In `deliberate`, * stands for any text."""

    counterparts: list[NamePair] = []
    unrelated: list[NamePair] = []
    deliberate: list[Names] = []


class Matrix(UserInput):
    """What is compared, why, and which differences are known."""

    format: Literal[1, 2] = 1
    schema: str | UnsetType = field(default=UNSET, name="$schema")
    targets: dict[Sdk, str] = {}
    fixtures: str | None = None
    include: list[str] = []
    bundled_gaps: bool = False
    changes: list[Change] = []
    features: list[Feature] = []
    gaps: list[Gap] = []
    api: Api | None = None
