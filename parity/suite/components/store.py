"""Mistakes in `store`: words that could never take effect, or would reach outside the scenario's folder."""

import re

from msgspec import UNSET

from parity.model.agents import AgentOrTeam, is_team
from parity.model.components.store import Damage, RepositoryCall, Store
from parity.model.fixture import Member
from parity.suite.document import Document, Place
from parity.suite.fixture_team_rules import only

# At most one level up, which is still the scenario's own if a faulty build lets it through.
_HARMLESS_ID = re.compile(r"\.\.|[\w .-]*|\w+/\w+")
_KEYS = {"write": ("value",), "set": ("key", "nested", "value")}
_ARGUMENTS = {
    "createSession": ("id",),
    "readAgent": (),
    "readMessage": ("id",),
    "listMessages": ("limit", "offset"),
    "redactLatest": ("message",),
}


def check(document: Document, store: Store, part: AgentOrTeam, place: Place) -> None:
    agent = part.agent
    if agent.session is UNSET or agent.s3 is not UNSET:
        raise document.error(place, "needs a session in files", 'Put "session" beside it, and no "s3".')
    for word, given in (("id", store.id), ("ownId", store.own_id)):
        if given is not UNSET and not _HARMLESS_ID.fullmatch(given):
            raise document.error((*place, word), "reads as a path", 'To try one as an id, use ".." or "a/b".')
    if store.own_id is not UNSET and (agent.same_id or isinstance(part, Member)):
        raise document.error((*place, "ownId"), "is a second id", 'A member, or an agent with "sameId", has one.')
    if agent.session == "file" and (store.storage not in (UNSET, "own") or store.trigger_throws):
        word = "triggerThrows" if store.trigger_throws else "storage"
        raise document.error((*place, word), "does not apply to a file session", 'Write "session": "snapshot".')
    if store.repository and (agent.session != "file" or store.storage or is_team(part)):
        mend = 'Give it to an agent with "session": "file" and no "storage".'
        raise document.error((*place, "repository"), "needs an agent's file session", mend)
    if store.detached and is_team(part):
        raise document.error((*place, "detached"), "does not apply to a team", "Remove it.")
    if store.new_folder and store.open_folder:
        raise document.error((*place, "openFolder"), "has no folder to open", 'Remove it, or "newFolder".')
    if store.storage == "none" and not is_team(part):
        mend = "Give it only to a team: Python's agent would then save in the working directory."
        raise document.error((*place, "storage"), "could reach outside the scenario's folder", mend)
    if is_team(part) and (store.storage in ("agent", "shared") or store.trigger_throws):
        word = "triggerThrows" if store.trigger_throws else "storage"
        raise document.error((*place, word), "does not apply to a team", "Remove it.")
    if store.trigger_throws and agent.snapshot_when is not UNSET:
        raise document.error((*place, "triggerThrows"), "is a second trigger", 'Remove it, or "snapshotWhen".')
    for index, damage in enumerate(store.damage):
        _check_damage(document, damage, store.damage[:index], (*place, "damage", index))
    for index, call in enumerate(store.repository):
        _check_call(document, call, (*place, "repository", index))


def _check_call(document: Document, call: RepositoryCall, place: Place) -> None:
    only(document, call, ("op", "after", *_ARGUMENTS[call.op]), place, f"`{call.op}`")
    if call.after >= len(document.data["steps"]):
        raise document.error((*place, "after"), "is not a step", "Steps count from 0.")
    for word in {"id", "message"}.intersection(_ARGUMENTS[call.op]):
        if getattr(call, word) is UNSET:
            raise document.error(place, f'has no "{word}"', "Add one.")
    if isinstance(call.id, str) and not _HARMLESS_ID.fullmatch(call.id):
        raise document.error((*place, "id"), "reads as a path", 'To try one as an id, use ".." or "a/b".')


def _check_damage(document: Document, damage: Damage, earlier: list[Damage], place: Place) -> None:
    only(document, damage, ("does", "after", "file", *_KEYS.get(damage.does, ())), place, f"`{damage.does}`")
    if damage.after >= len(document.data["steps"]) - 1:
        raise document.error((*place, "after"), "has no step after it", "Steps count from 0.")
    if damage.file == "messages" and damage.does != "remove":
        raise document.error((*place, "file"), "is a folder", 'Write "does": "remove".')
    if damage.does == "mend" and any(one.file == "messages" for one in earlier):
        raise document.error(place, "cannot put a folder back", 'Remove it, or damage a "message".')
    if damage.does == "write" and not isinstance(damage.value, str):
        raise document.error(place, "has nothing to write", 'Give it text as its "value".')
    if damage.does == "set" and damage.key is UNSET:
        raise document.error(place, "has nothing to set", 'Add a "key".')
    if damage.does == "mend" and all(one.after >= damage.after for one in earlier):
        raise document.error(place, "has nothing to mend", "List damage from an earlier step before it.")
