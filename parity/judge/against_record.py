"""Holds each SDK to its record: who moved, and which findings keep their gaps."""

from functools import cache
from itertools import zip_longest

from msgspec import UNSET

from parity.judge.carrying import carry_shifted, carry_unchanged, take_back
from parity.judge.findings_of import Found, Played
from parity.judge.gap_fates import GapFates
from parity.judge.handover import without_knock_on
from parity.judge.marks import explain_breaches, explain_differences
from parity.judge.moves import moves_between, one_of_each_kind
from parity.judge.recorded import Recorded, Standing
from parity.judge.recording import played_in, record_digest, record_of, requests_of, script_digest
from parity.model.findings import Finding
from parity.model.record import CURRENT, Pair, SdkRecord
from parity.model.result import AgainstRecord, Move
from parity.model.sdks import SDKS, Sdk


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
            GapFates(recorded, standing, found, self._now, self._old, against).settle(held)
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
        fixture = self._recorded.scenario.fixture
        moves, reworded = moves_between(self._recorded.conventions, sdk, before, after, left_out, fixture)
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


def _is_in_a_request(finding: Finding) -> bool:
    return "/requests" in finding.path
