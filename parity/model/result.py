"""The one typed record of a run. Every report is drawn from it alone."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, Literal, TypeVar, get_args

import msgspec

from parity.model.dependencies import DependencyChange
from parity.model.findings import Breach, Difference, Finding
from parity.model.matrix import Matrix
from parity.model.outcome import Outcome
from parity.model.packing import unpacked
from parity.model.sdks import SDKS, Sdk
from parity.model.surface import ApiResult, SurfaceFinding

FORMAT = 2
T = TypeVar("T")

Verdict = Literal["error", "flaky", "unsupported", "diverged", "failed", "fixed", "changed", "known", "match"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)
GREEN: frozenset[Verdict] = frozenset({"known", "match"})


class TargetInfo(msgspec.Struct, rename="camel", omit_defaults=True):
    """Exactly which build of an SDK ran."""

    version: str
    spec: str = ""  # as --python or --typescript takes it, to reproduce the run
    counts_as: str | None = None  # the version for gap ranges, where that is not `version`
    commit: str | None = None
    digest: str | None = None  # of a local package, or of a checkout with uncommitted edits
    fixes: list[str] = []  # those of the matrix's `fixedBy` references that this build holds
    runtime: str = ""
    dependencies: dict[str, str] = {}

    @property
    def is_release(self) -> bool:
        return not (self.commit or self.digest)

    @property
    def label(self) -> str:
        """The version, and what tells this build from that release."""
        marks = (mark[:8] for mark in (self.commit, self.digest) if mark and mark[:7] not in self.version)
        return "+".join([self.version, *marks])


class Move(msgspec.Struct):
    """One SDK does something else than it did in its record, or in the baseline. A value that is absent has no key."""

    sdk: Sdk
    path: str
    before: Any = msgspec.UNSET
    after: Any = msgspec.UNSET


GapFate = Literal[
    "fixed",  # gone, because the SDK at fault has mended
    "spread",  # the other SDK now does the same
    "settled",  # gone, and nobody had decided which SDK should change
    "predates",  # not there in a release older than the pinned one
    "mended",  # an SDK now passes the checks that it broke, but the gap has findings left
    "reshaped",  # still there, with other findings
    "bared",  # what is left after another gap's fix looks like this one
    "unused",  # the record names it, but it explains nothing, and no SDK has moved
    "mislisted",  # the matrix lists the scenario for it, but it does not show there
]


class AgainstRecord(msgspec.Struct, omit_defaults=True):
    """How a scenario compares with its record."""

    digest: str = ""  # of the record, so that a later run can tell that it was accepted anew
    moves: list[Move] = []  # one of each kind
    reworded: list[Sdk] = []  # only the text of an error or a log line differs
    upcoming: list[Sdk] = []  # held to their upcoming record
    edited: bool = False  # the fixture plays something else than it did, so no SDK can be said to have moved
    gaps: dict[str, GapFate] = {}

    @property
    def moved(self) -> list[Sdk]:
        return [sdk for sdk in SDKS if any(move.sdk == sdk for move in self.moves)]

    @property
    def has_leftovers(self) -> bool:
        return "mended" in self.gaps.values()

    @property
    def differs(self) -> bool:
        return bool(self.moves or self.edited or self.gaps)


class ScenarioResult(msgspec.Struct, rename="camel"):
    id: str
    verdict: Verdict
    title: str = ""
    feature: str = ""
    command: str = ""  # reproduces this scenario
    differences: list[Difference] = []
    breaches: list[Breach] = []
    fixed: list[str] = []  # gaps that are gone from this scenario
    record: AgainstRecord | None = None  # if it has one
    looks_like: list[str] = []  # the gaps that its unexplained findings resemble most: a hint, never an excuse
    shows_the_gap: bool = False  # under --without-gap: some of its unexplained findings are that gap's
    errors: dict[Sdk, str] = {}  # why a runner gave no outcome
    flaky: dict[Sdk, str] = {}  # where repeats first disagreed
    normalisations: list[str] = []
    rewrites: dict[str, str] = {}  # each rewrite that changed something, and its gap
    left_out: list[str] = []  # events and channels that one of these releases predates
    first_seen: str | None = None  # the date on which an unexplained finding first showed
    first_moved: list[Sdk] = []  # the SDKs whose behaviour had moved on that date
    behaviours: list[str] = []  # "<feature>/<behaviour>" for each that claims it
    saved_by: str = ""  # under --saved-by, the build that played it up to its first restart
    file: str = ""
    seconds: float = 0  # how long the slower SDK took
    # Kept as JSON text: decoded, the outcomes of a large run would take ten times the memory.
    fixture: msgspec.Raw = msgspec.Raw(b"{}")
    outcomes: dict[Sdk, msgspec.Raw] = {}

    @property
    def findings(self) -> list[Finding]:
        return [*self.differences, *self.breaches]

    @property
    def unexplained(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.gap is None]

    @property
    def gaps(self) -> list[str]:
        """The gaps that explain its findings."""
        return list(dict.fromkeys(finding.gap for finding in self.findings if finding.gap))

    @property
    def gaps_shown(self) -> list[str]:
        """Also those whose rewrite changed something."""
        return list(dict.fromkeys([*self.gaps, *self.rewrites.values()]))

    @property
    def moved(self) -> list[Sdk]:
        """The SDKs that differ from their record."""
        return self.record.moved if self.record else []

    @property
    def compared(self) -> bool:
        """False where an SDK gave no outcome, even if a gap explains why."""
        return len(self.outcomes) == len(SDKS)

    @property
    def skipped(self) -> bool:
        """For a green one: whether there was nothing to compare, with the other SDK or with another build."""
        return not (self.outcomes if self.saved_by else self.compared)

    def outcome(self, sdk: Sdk) -> Outcome | None:
        return unpacked(self.outcomes[sdk]) if sdk in self.outcomes else None

    def decoded_outcomes(self) -> dict[Sdk, Outcome]:
        return {sdk: unpacked(text) for sdk, text in self.outcomes.items()}


ChangeKind = Literal["diverged", "fixed", "changed", "added", "removed"]
CHANGE_KINDS: dict[ChangeKind, str] = {
    "diverged": "Newly diverged",
    "fixed": "Newly fixed",
    "changed": "Changed",
    "added": "Added",
    "removed": "Removed",
}


class ScenarioChange(msgspec.Struct, omit_defaults=True):
    id: str
    kind: ChangeKind
    before: Verdict | None = None
    after: Verdict | None = None
    regression: bool = False
    moved: list[Sdk] = []
    moves: list[Move] = []  # the first few of each SDK that moved
    note: str = ""  # why, in a sentence: "Python moved.", "Both SDKs changed alike."
    cause: str = ""  # equal for changes that read best as one entry


class Edit(msgspec.Struct):
    """A change to the suite itself, which can turn a run green while no SDK moves."""

    what: Literal["gap", "record", "pins", "expectation", "fixture"]
    id: str  # the gap's, or else the scenario's
    how: str  # "added", "removed", "changed", "changed: versions, rules"


class UncoveredCommit(msgspec.Struct):
    """A commit since the baseline that touches an SDK's source and that no row of the matrix covers."""

    sdk: Sdk
    id: str
    date: str
    subject: str


class Comparison(msgspec.Struct):
    """What changed since a baseline. It has no say in any verdict."""

    started: str = ""  # the baseline's
    targets: dict[Sdk, TargetInfo] = {}  # the baseline's; empty if there was none, and `notices` says why
    notices: list[str] = []
    changes: list[ScenarioChange] = []  # in the order of CHANGE_KINDS
    edits: list[Edit] = []
    commits: list[UncoveredCommit] = []
    api: list[SurfaceFinding] = []  # how the public surfaces changed, whether or not that has been accepted
    api_regressed: bool = False  # one differs from its record in a new way

    @property
    def regressed(self) -> bool:
        return self.api_regressed or any(change.regression for change in self.changes)


class Shard(msgspec.Struct, frozen=True):
    """The `index`th of `count` parts of some work, counting from 1."""

    index: int
    count: int

    def __str__(self) -> str:
        return f"{self.index}/{self.count}"

    def of(self, items: Sequence[T]) -> list[T]:
        return list(items[self.index - 1 :: self.count])


class Search(msgspec.Struct, rename="camel"):
    """What `parity fuzz` played. The result's scenarios are only its findings."""

    seed: int
    examples: int = 0
    seconds: float = 0  # spent on those, without starting and shrinking
    passed_over: int = 0  # like something known, or found earlier in the search
    unconfirmed: int = 0  # findings that did not show again
    pinned: dict[Sdk, TargetInfo] = {}  # what the builds were compared with, if not with each other
    shown: dict[str, str] = {}  # each change from those that the suite shows too, and a scenario that does
    uncompared: int = 0  # a pinned release gave no outcome
    cut_short: int = 0  # only in a result of format 1: the examples that a known gap ended
    gaps: dict[str, int] = {}  # likewise: in how many each known gap showed


def carrier_of(provider: str | None, saved_by: TargetInfo | None) -> str:
    earlier = f"a handover from {saved_by.version}" if saved_by else None
    return " or ".join(filter(None, [earlier, provider])) or "one SDK alone"


class TrendPoint(msgspec.Struct, rename="camel", omit_defaults=True):
    """The figures of one run, or of one release in a sweep. What was not measured is left out."""

    started: str
    builds: dict[Sdk, str]
    released: bool = False  # both builds are releases
    swept: bool = False  # from a sweep, which judges one SDK by itself
    behaviours: int = 0
    matching: int | None = None  # of those, the ones on which the SDKs agree
    met: dict[Sdk, int] = {}  # and the ones whose every check an SDK meets
    bugs: dict[Sdk, int] = {}  # the gaps of kind bug that showed, by who should change
    one_sided: dict[Sdk, int] = {}  # public names that only this SDK has, and that are to be ported
    red: int | None = None  # scenarios that needed attention


class Result(msgspec.Struct, rename="camel"):
    format: int
    targets: dict[Sdk, TargetInfo]
    scenarios: list[ScenarioResult]
    started: str = ""
    seconds: float = 0
    command: str = ""
    suite: str = ""  # which one ran, in words
    planned: int = 0
    selection: str | None = None  # what narrowed the run, if it was not the whole suite
    stopped: str | None = None  # why it ended before every planned scenario had run
    provider: str | None = None
    not_carried: dict[str, list[str]] = {}  # left out of `planned`, each with the words that `carrier` cannot carry
    only: Sdk | None = None  # the one SDK that was played; the other's outcomes are its records
    saved_by: TargetInfo | None = None  # the earlier build of the one SDK in `targets`, whose files it went on from
    without_gap: str | None = None  # the gap whose findings were left unexplained
    build_options: list[str] = []  # those that make another run use this suite and these builds
    gaps_applied: bool = True
    active_gaps: list[str] = []  # those whose version ranges hold for these targets
    pins: dict[str, str] = {}  # only in a result of format 1: a digest of each scenario's pins
    pinned: list[Sdk] = []  # the SDKs whose build is the matrix's target
    older: list[Sdk] = []  # those whose build is a release before it
    matrix: Matrix = msgspec.field(default_factory=Matrix)
    comparison: Comparison | None = None  # only with --baseline
    port_requests: list[str] = []  # drafts written for new causes, as paths from the output folder
    shard: Shard | None = None
    plan: str = ""  # for a shard: a digest of all the scenarios that were shared out
    search: Search | None = None
    dependency_drift: dict[Sdk, list[DependencyChange]] = {}  # from the pinned release's, for any other build
    api: ApiResult | None = None  # if the public surfaces were compared
    trend: list[TrendPoint] = []  # of earlier runs, oldest first, as handed from baseline to baseline

    @property
    def api_findings(self) -> list[SurfaceFinding]:
        return self.api.findings if self.api else []

    @property
    def counts(self) -> Counter[Verdict]:
        return Counter(scenario.verdict for scenario in self.scenarios)

    @property
    def incomplete(self) -> bool:
        return self.stopped is not None or len(self.scenarios) < self.planned

    @property
    def scope(self) -> str:
        """What narrowed the run, as arguments. Empty for the whole suite."""
        return " ".join(filter(None, [self.selection, f"--shard {self.shard}" if self.shard else ""]))

    def covers(self, other: "Result") -> bool:
        """Whether this run played all that `other` was asked to."""
        return not (self.incomplete or self.search) and self.scope in ("", other.scope)

    def can_follow(self, other: "Result") -> bool:
        """Whether it is also of the same suite, went through the same provider, and was judged alike."""
        return self.covers(other) and self.manner == other.manner and not self.is_of_another_suite(other)

    def is_of_another_suite(self, other: "Result") -> bool:
        ours, theirs = ({one.id for one in result.scenarios} for result in (self, other))
        return bool(theirs) and ours.isdisjoint(theirs)

    @property
    def manner(self) -> tuple[object, ...]:
        saver = self.saved_by and (*self.targets, self.saved_by.label)
        return self.provider, self.gaps_applied, self.only, self.without_gap, saver

    @property
    def carrier(self) -> str:
        """What keeps the scenarios in `not_carried` from being played."""
        return carrier_of(self.provider, self.saved_by)

    @property
    def exit_status(self) -> int:
        verdicts = self.counts.keys()
        if self.incomplete or not (verdicts or self.shard or self.search or self.api) or "error" in verdicts:
            return 2
        if self.api and not self.api.record and len(self.pinned) < len(SDKS):
            return 2  # whatever that build had changed, nothing would show it
        return 0 if verdicts <= GREEN and not self.api_findings else 1
