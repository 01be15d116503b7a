"""Mistakes in `store`: words that could never take effect, or would reach outside the scenario's folder."""

import re

from msgspec import UNSET

from parity.model.agents import AgentOrTeam, is_team
from parity.model.components.store import Damage, Store
from parity.model.fixture import Member
from parity.suite.document import Document, Place
from parity.suite.fixture_team_rules import only

# At most one level up, which is still the scenario's own if a faulty build lets it through.
_HARMLESS_ID = re.compile(r"\.\.|[\w .-]*|\w+/\w+")
_KEYS = {"write": ("value",), "set": ("key", "nested", "value")}


def check(document: Document, store: Store, part: AgentOrTeam, place: Place) -> None:
    agent = part.agent
    if agent.session is UNSET or agent.s3 is not UNSET:
        raise document.error(place, "needs a session in files", 'Put "session" beside it, and no "s3".')
    for word, given in (("id", store.id), ("ownId", store.own_id)):
        if given is not UNSET and not _HARMLESS_ID.fullmatch(given):
            raise document.error((*place, word), "reads as a path", 'To try one as an id, use ".." or "a/b".')
    if store.own_id is not UNSET and (agent.same_id or isinstance(part, Member)):
        raise document.error((*place, "ownId"), "is a second id", 'A member, or an agent with "sameId", has one.')
    if agent.session == "file":
        only(document, store, ("id", "ownId", "openFolder", "modes", "damage"), place, "a file session")
    if store.storage == "none" and not is_team(part):
        mend = "Give it only to a team: Python's agent would then save in the working directory."
        raise document.error((*place, "storage"), "could reach outside the scenario's folder", mend)
    if is_team(part) and (store.storage == "agent" or store.trigger_throws):
        word = "triggerThrows" if store.trigger_throws else "storage"
        raise document.error((*place, word), "does not apply to a team", "Remove it.")
    if store.trigger_throws and agent.snapshot_when is not UNSET:
        raise document.error((*place, "triggerThrows"), "is a second trigger", 'Remove it, or "snapshotWhen".')
    for index, damage in enumerate(store.damage):
        _check_damage(document, damage, store.damage[:index], (*place, "damage", index))


def _check_damage(document: Document, damage: Damage, earlier: list[Damage], place: Place) -> None:
    only(document, damage, ("does", "after", "file", *_KEYS.get(damage.does, ())), place, f"`{damage.does}`")
    if damage.after >= len(document.data["steps"]) - 1:
        raise document.error((*place, "after"), "has no step after it", "Steps count from 0.")
    if damage.does == "write" and not isinstance(damage.value, str):
        raise document.error(place, "has nothing to write", 'Give it text as its "value".')
    if damage.does == "set" and damage.key is UNSET:
        raise document.error(place, "has nothing to set", 'Add a "key".')
    if damage.does == "mend" and all(one.after >= damage.after for one in earlier):
        raise document.error(place, "has nothing to mend", "List damage from an earlier step before it.")
