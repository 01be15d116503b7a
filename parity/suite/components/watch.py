"""Mistakes in `watch`."""

from msgspec import UNSET

from parity.model.agents import AgentOrTeam, is_team
from parity.model.components.watch import Watch
from parity.model.fixture import Fixture
from parity.suite.document import Document, Place


def check(document: Document, watch: Watch, part: AgentOrTeam, place: Place) -> None:
    if not isinstance(part, Fixture):
        raise document.error(place, "does not apply to a member", "Give it to the fixture's own agent or team.")
    if any(step.native for step in part.steps):
        raise document.error(place, "fills the channel `native`, as a step does here", "Keep one of the two.")
    if watch.lasted_ms is not UNSET and not is_team(part):
        raise document.error((*place, "lastedMs"), "only a team reports how long it took", "Remove it.")
