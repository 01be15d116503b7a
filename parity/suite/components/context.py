"""Which words of `context` go together. A word that would do nothing is an error."""

import re
from collections.abc import Iterator

from msgspec import UNSET, json

from parity.common.errors import suggest
from parity.model.agents import AgentOrTeam
from parity.model.components.context import Context, ContextPipeline, ContextStorage, OffloadStrategy, StorageCall
from parity.suite.components._paths import check_stays_inside
from parity.suite.document import Document, Place
from parity.suite.fixture_team_rules import only

_CONFIG = {"truncate": ("previewTokens", "preview"), "summarize": ("systemPrompt", "model"), "drop": ()}


def members(settings: Context) -> Iterator[str]:
    return (one.model for _, one in _strategies(settings) if one.model is not UNSET)


def check(document: Document, settings: Context, part: AgentOrTeam, place: Place) -> None:
    if settings == Context():
        raise document.error(place, "sets nothing", 'Add a "manager", an "offloader" or a "storage".')
    names = [member.name for member in part.agents]
    for index, strategy in _strategies(settings):
        at = (*place, "manager", "strategies", index)
        only(document, strategy, ("method", "target", "when", *_CONFIG[strategy.method]), at, strategy.method)
        if strategy.model is not UNSET and strategy.model not in names:
            problem = f"'{strategy.model}' is not in \"agents\""
            raise document.error((*at, "model"), problem, suggest(strategy.model, names))
    if isinstance(settings.manager, ContextPipeline) and settings.manager.archive is False:
        only(
            document,
            settings.manager,
            ("strategies", "archive", "instance"),
            (*place, "manager"),
            "a manager with no archive",
        )
    if settings.storage:
        _check_storage(document, settings, settings.storage, (*place, "storage"))
    legacy = settings.offloader and settings.offloader.legacy_storage
    if legacy == "file" or (settings.storage and settings.storage.kind == "file"):
        check_stays_inside(document, _keys(settings, part), place)


def _strategies(settings: Context) -> list[tuple[int, OffloadStrategy]]:
    given = settings.manager.strategies if isinstance(settings.manager, ContextPipeline) else ()
    return [(index, one) for index, one in enumerate(given or ()) if isinstance(one, OffloadStrategy)]


def _check_storage(document: Document, settings: Context, storage: ContextStorage, place: Place) -> None:
    if storage.for_ is UNSET and not storage.calls:
        raise document.error(place, "is never used", 'Say what it is "for", or add "calls".')
    has_archive = isinstance(settings.manager, ContextPipeline) and settings.manager.archive is UNSET
    if storage.for_ == "archive" and not has_archive:
        raise document.error((*place, "for"), "names no archive", 'Add "manager": {}, or give it to the "agent".')
    if storage.for_ == "offloader" and not (settings.offloader and settings.offloader.legacy_storage is UNSET):
        raise document.error((*place, "for"), "names no offloader that needs one", 'Add "offloader": {}.')
    for index, call in enumerate(storage.calls):
        _check_call(document, call, storage, (*place, "calls", index))


def _check_call(document: Document, call: StorageCall, storage: ContextStorage, place: Place) -> None:
    if (call.text is not UNSET) != (call.op in ("write", "link")):
        raise document.error(place, "has text only if it is a write or a link", 'Add or remove "text".')
    if call.after >= len(document.data["steps"]):
        raise document.error((*place, "after"), "is past the last step", "Steps count from 0.")
    if storage.kind != "file" and (call.sandboxed or call.op == "link"):
        raise document.error(place, "needs files", 'Set the storage\'s "kind" to "file".')
    if call.op == "link":
        only(document, call, ("op", "key", "text", "after"), place, "a link")
        if not re.fullmatch(r"\w[\w.-]*", call.key) or call.key == "storage":
            raise document.error((*place, "key"), "cannot be a link", 'Use a plain name, such as "notes.md".')
    if len(call.namespace) > 2:
        raise document.error((*place, "namespace"), "nests too deeply", "Use at most two.")


def _keys(settings: Context, part: AgentOrTeam) -> Iterator[str]:
    """All that can become part of a key: an SDK stores a result under its id, and reads what the model refers to."""
    if settings.storage:
        yield settings.storage.namespace or ""
        for call in settings.storage.calls:
            yield from call.namespace if call.op == "search" else (*call.namespace, call.key)
    for text in (json.encode(part).decode(), *(use.raw_input or "" for turn in part.model for use in turn.tool_uses)):
        for given in re.findall(r'"(?:reference|id|toolUseId)"\s*:\s*("(?:[^"\\]|\\.)*")', text):
            yield json.decode(given).strip()
