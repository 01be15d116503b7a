"""Holds each SDK to its record: who moved, which findings keep their gaps, and what became of each gap."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import zip_longest

from msgspec import UNSET
from msgspec.structs import replace

from parity.judge.carrying import carry_shifted, carry_unchanged, take_back, vanished
from parity.judge.conventions import Conventions
from parity.judge.findings_of import Found, Played, findings_of
from parity.judge.gaps import KnownGaps, fingerprint
from parity.judge.handover import without_knock_on
from parity.judge.marks import breach_mark, explain_breaches, explain_differences
from parity.judge.moves import moves_between, one_of_each_kind
from parity.judge.recording import played_in, record_digest, record_of, requests_of, script_digest
from parity.model.findings import Breach, Difference, Finding
from parity.model.fixture import Fixture
from parity.model.handover import handover_in
from parity.model.record import CURRENT, Mark, Pair, Record, SdkRecord
from parity.model.result import AgainstRecord, GapFate, Move
from parity.model.scenario import Scenario
from parity.model.sdks import SDKS, Sdk


@dataclass(frozen=True)
class Standing:
    """How the builds under test stand to the matrix's targets."""

    pinned: Collection[Sdk] = SDKS
    older: Collection[Sdk] = ()
    left_out: Sequence[str] = ()  # events and channels that one of them predates
    unplayed: Sdk | None = None  # under --only: the SDK whose records stand in for it
    predating: Collection[Sdk] = SDKS  # those for whose sake anything is left out

    def pinned_in(self, fixture: Fixture) -> Collection[Sdk]:
        """After a handover, even a pinned release does what the other build's files lead it to."""
        return self.pinned if handover_in(fixture) is None or len(self.pinned) == len(SDKS) else ()


@dataclass(frozen=True)
class Recorded:
    """A scenario's record, as findings."""

    conventions: Conventions
    known: KnownGaps
    scenario: Scenario
    record: Record
    plain: "Recorded | None" = None  # under a provider, the record without it

    def findings(self, pair: Pair = CURRENT, left_out: Sequence[str] = ()) -> list[Finding]:
        played = {sdk: played_in(self.record.side(sdk, pair)) for sdk in SDKS}
        known = self.known.also_holding(self.ended(pair))
        found = findings_of(self.conventions, known, self.scenario, played, left_out)
        if left_out:  # the marks count events that are now left out
            carry_unchanged(self.findings(pair), found.findings, _always)
        explain_breaches(found.breaches, self.record.marks_for(pair), _always)
        explain_differences(found.differences, self.record.marks_for(pair), _always)
        return found.findings

    def ended(self, pair: Pair) -> set[str]:
        """The gaps that show here by a rule or a rewrite, and do not hold for the builds under test."""
        ruled = {mark.gap for mark in self.record.marks_for(pair) if not mark.path}
        return {gap for gap in ruled if gap in self.known.all and gap not in self.known.gaps}

    def drop_what_it_reached(self, breaches: list[Breach]) -> None:
        """If a fix or a provider class takes away what the recorded builds came to, the fixture is not at fault."""
        if self.record.script == script_digest(self.scenario.fixture):
            unreached = {one.path for one in self.findings()}
            breaches[:] = [one for one in breaches if not one.is_in_the_fixture or one.path in unreached]


def _always(_gap: str, _finding: Finding) -> bool:
    return True


def hold_to_record(
    recorded: Recorded, standing: Standing, provider: str | None, played: Played, found: Found
) -> AgainstRecord:
    """Also gives their gaps to the findings in `found`."""
    return _Holding(recorded, standing, provider, played, found).against


class _Holding:
    def __init__(
        self, recorded: Recorded, standing: Standing, provider: str | None, played: Played, found: Found
    ) -> None:
        self._recorded, self._standing, self._played, self._found = recorded, standing, played, found
        self._record, self._known, fixture = recorded.record, recorded.known, recorded.scenario.fixture
        self._now = {sdk: record_of(recorded.conventions, fixture, one, provider) for sdk, one in played.items()}
        self._moves_found: dict[tuple[Sdk, bool], tuple[list[Move], bool]] = {}
        self._old = cache(lambda pair: recorded.findings(pair, standing.left_out))
        self.against = against = AgainstRecord(record_digest(self._record))
        against.edited = self._record.script != script_digest(fixture)
        against.upcoming = [sdk for sdk in played if not against.edited and self._is_held_to_upcoming(sdk)]
        held = frozenset(against.upcoming)
        for sdk in () if against.edited else played:
            moves, reworded = self._moves(sdk, sdk in held)
            against.moves += one_of_each_kind(moves)
            against.reworded += [sdk] * (reworded and not moves)
        # A release that shows an upcoming record has moved, but all that it does has been explained.
        shown = [sdk for sdk in against.moved if sdk in self._record.upcoming and not self._moves(sdk, True)[0]]
        self._explain(held | set(shown), {*against.moved} - {*shown} | set(played if against.edited else ()))
        if ended := recorded.ended(held | set(shown)):  # a neighbour's mark must not take what they still show
            take_back([one for one in self._old(held | set(shown)) if one.gap in ended], found.differences)
        if len(played) == len(SDKS):
            self._settle_gaps(held)
        against.moves = without_knock_on(fixture, against.moves)

    def _is_held_to_upcoming(self, sdk: Sdk) -> bool:
        if sdk in self._standing.pinned_in(self._recorded.scenario.fixture) or sdk not in self._record.upcoming:
            return False
        if any(self._known.is_fixed_in(mark.gap, sdk) for mark in self._record.marks_for(CURRENT)):
            return True
        return len(self._moves(sdk, True)[0]) < len(self._moves(sdk, False)[0])

    def _moves(self, sdk: Sdk, upcoming: bool) -> tuple[list[Move], bool]:
        """A cached method would refer to itself, and keep both outcomes alive until the collector came."""
        if (sdk, upcoming) not in self._moves_found:
            self._moves_found[sdk, upcoming] = self._moves_from(sdk, upcoming)
        return self._moves_found[sdk, upcoming]

    def _moves_from(self, sdk: Sdk, upcoming: bool) -> tuple[list[Move], bool]:
        then, now = (self._record.upcoming if upcoming else self._record.current)[sdk], self._now[sdk]
        if then == now:
            return [], False
        before, after = played_in(then), played_in(now)
        if isinstance(before, list) or isinstance(after, list):
            lacked, lacks = (one if isinstance(one, list) else [] for one in (before, after))
            return [Move(sdk, "/lacks", lacked, lacks)], False
        left_out = self._standing.left_out if sdk in self._standing.predating else ()
        moves, reworded = moves_between(self._recorded.conventions, sdk, before, after, left_out)
        return moves + self._request_moves(sdk, then), reworded

    def _request_moves(self, sdk: Sdk, then: SdkRecord) -> list[Move]:
        """The record has only a digest of each body."""
        played = self._played[sdk]
        requests = [] if isinstance(played, list) else requests_of(played)
        for old, new, request in zip_longest(then.requests, self._now[sdk].requests, requests):
            if old != new:
                path, body = request or ("/steps/0/requests", UNSET)
                return [Move(sdk, path, UNSET if old is None else f"<digest {old}>", body)]
        return []

    def _explain(self, pair: Pair, moved: set[Sdk]) -> None:
        found, marks, may_explain = self._found, self._record.marks_for(pair), self._known.may_explain
        explain_breaches((one for one in found.breaches if one.sdk not in moved), marks, may_explain)
        if moved or self._standing.left_out:
            carry_unchanged(self._old(pair), found.findings, may_explain)
        if not moved:
            explain_differences(found.differences, marks, may_explain)
            if all(one.gap for one in found.breaches):
                return
        plain = self._recorded.plain  # what was decided without a provider is not asked again
        decided = plain.findings(pair.intersection(plain.record.upcoming)) if plain else []
        carry_unchanged(decided, found.findings if moved else found.breaches, may_explain)
        if not moved:
            return
        if all(self._now[sdk].requests == self._record.side(sdk, pair).requests != () for sdk in self._now):
            explain_differences(filter(_is_in_a_request, found.differences), marks, may_explain)
            explain_breaches((one for one in found.breaches if _is_in_a_request(one)), marks, may_explain)
        carry_shifted(self._old(pair), found.findings, marks, may_explain, decided)

    def _settle_gaps(self, held: Pair) -> None:
        """An unexplained finding may be a gap in another shape, so beside one no gap is said to be gone."""
        findings, marks, fates = self._found.findings, self._record.marks_for(held), self.against.gaps
        if unexplained := [finding for finding in findings if not finding.gap]:
            known = {mark._replace(gap="", sdk=None): mark for mark in marks if mark.check == "expect"}
            for breach in (one for one in unexplained if isinstance(one, Breach) and one.sdk in self.against.moved):
                mark = known.get(breach_mark(breach, "")._replace(sdk=None))
                if mark and mark.sdk != breach.sdk and _has_twin(breach, findings):
                    fates[mark.gap] = "spread"
            return
        named = {mark.gap for mark in marks if mark.gap} & self._known.all.keys()
        showing = {finding.gap for finding in findings}
        if not self.against.moves:
            if not held and not self._standing.left_out:
                deleted = {mark.gap for mark in marks if mark.gap} - named
                fates |= dict.fromkeys(sorted((named & self._known.gaps.keys() | deleted) - showing), "unused")
            return
        if any(move.path == "/lacks" and set(move.after) - set(move.before) for move in self.against.moves):
            return  # a gap cannot show in what was not played
        old = self._old(held)
        lost = vanished(old, findings)
        for gap in sorted(named & {one.gap for one in old} if self._standing.left_out else named):
            own = [one for one in findings if one.gap == gap]
            if not own:
                fates[gap] = self._why_gone(gap, held, [one for one in old if one.gap == gap])
            elif _breakers(gap, marks) - {one.sdk for one in own if isinstance(one, Breach)}:
                fates[gap] = "mended"
            elif any(one.basis == "shifted" for one in own) or any(one.gap == gap and one.basis for one in lost):
                fates[gap] = "reshaped"
        # A rule stops applying whenever what it speaks of is no longer reached, which is no news beside a fix.
        if {"fixed", "mended"} & {*fates.values()}:
            for gap in [gap for gap, fate in fates.items() if fate == "settled" and Mark(gap) in marks]:
                del fates[gap]

    def _why_gone(self, gap: str, held: Pair, was: list[Finding]) -> GapFate:
        moved, blamed = set(self.against.moved), self._known.all[gap].sdk
        broke = _breakers(gap, self._record.marks_for(held))
        if blamed == "both" and not broke and moved != set(SDKS):
            return "spread"  # they agree, on what the one that stood still gets wrong
        at_fault = set(SDKS) if blamed == "both" else {blamed} if blamed else broke
        menders = {sdk for sdk in moved & at_fault if moved <= at_fault or sdk in broke or self._ends(sdk, held, was)}
        if menders:
            return "predates" if menders <= set(self._standing.older) else "fixed"
        return "spread" if at_fault else "settled"

    def _ends(self, sdk: Sdk, held: Pair, was: list[Finding]) -> bool:
        """Where both SDKs moved: whether these findings would be gone had only this one."""
        recorded = self._recorded
        alone = {one: played_in(self._now[one] if one == sdk else self._record.side(one, held)) for one in SDKS}
        left = findings_of(
            recorded.conventions, self._known, recorded.scenario, alone, self._standing.left_out
        ).findings
        paths = {one.path for one in left if isinstance(one, Difference)}
        return len(vanished(was, left)) == len(was) and not any(one.path in paths for one in was)


def _has_twin(breach: Breach, findings: list[Finding]) -> bool:
    """Whether the other SDK breaks the same check with the same value."""
    others = (one for one in findings if isinstance(one, Breach) and one.sdk != breach.sdk)
    return any(fingerprint(replace(one, sdk=breach.sdk)) == fingerprint(breach) for one in others)


def _breakers(gap: str, marks: Collection[Mark]) -> set[Sdk]:
    return {mark.sdk for mark in marks if mark.sdk and mark.gap == gap}


def _is_in_a_request(finding: Finding) -> bool:
    return "/requests" in finding.path
