"""The context manager, the offloader and their storage in a stand-alone program."""

from typing import Any

from parity.export.components._sdk import Speller
from parity.export.components._storage import call_storage, view_of
from parity.export.program import Actor
from parity.export.setup import Setup
from parity.export.syntax import Code
from parity.export.words import NotExportable
from parity.model.outcome import Json

KNOWN = {
    "Context": "manager offloader storage windowLimit",
    "ContextPipeline": "strategies archive retrievalTool",
    "OffloadStrategy": "method=truncate method=summarize method=drop target=* target=toolResults"
    " target=toolResultErrors target=assistantText target=userText target=media target when previewTokens"
    " preview=head preview=tail preview=headTail systemPrompt model",
    "OffloadConditions": "contextUtilization blockThreshold preserveRecent",
    "Offloader": "maxResultTokens previewTokens includeRetrievalTool evictAfterCycles legacyStorage=memory"
    " legacyStorage=file",
    "ContextStorage": "kind=memory kind=file for=agent for=archive for=offloader namespace keywordSearch calls",
    "StorageCall": "op=write op=read op=delete op=list op=search key text namespace sandboxed after",
}
NOT_YET = {"StorageCall": "op=link", "ContextPipeline": "instance"}
_OFFLOADER = "ContextOffloader LegacyFileStorage=FileStorage LegacyInMemoryStorage=InMemoryStorage"
IMPORTS = {
    "python": {
        "strands.context_manager": "Offload",
        "strands.storage": "InMemoryStorage LocalFileStorage",
        "strands.storage.search": "KeywordSearchStrategy",
        "strands.types.exceptions": "StorageError",
        "strands.vended_plugins.context_offloader": _OFFLOADER,
    },
    "typescript": {
        "@strands-agents/sdk": "Offload StorageError",
        "@strands-agents/sdk/storage": "InMemoryStorage LocalFileStorage",
        "@strands-agents/sdk/storage/search": "KeywordSearchStrategy",
        "@strands-agents/sdk/vended-plugins/context-offloader": _OFFLOADER,
    },
}
# The pinned release's names, under which a share is a ratio.
_TYPESCRIPT_CONDITIONS = {"contextUtilization": "utilization", "blockThreshold": "threshold"}


def define(setup: Setup, actor: Actor, settings: Json) -> None:
    speller = Speller(setup, actor)
    if "windowLimit" in settings:
        if actor.name:
            raise NotExportable("a member's `windowLimit`")
        setup.window_limit = settings["windowLimit"]
    storages = _storage(speller, settings["storage"]) if "storage" in settings else {}
    actor.options |= storages.get("agent", {})
    if (manager := settings.get("manager")) is not None:
        given = _pipeline(speller, manager, storages.get("archive", {})) if isinstance(manager, dict) else manager
        actor.options[speller.word("contextManager")] = given
    if "offloader" in settings:
        options = storages.get("offloader", {}) | speller.words(settings["offloader"])
        if legacy := options.pop(speller.word("legacyStorage"), None):
            options["storage"] = _legacy_storage(speller, legacy)
        plugin = (
            speller.new("ContextOffloader", **options) if speller.python else speller.new("ContextOffloader", options)
        )
        actor.options.setdefault("plugins", []).append(plugin)


def _legacy_storage(speller: Speller, kind: str) -> Code:
    if kind == "memory":
        return speller.new("LegacyInMemoryStorage")
    return speller.new("LegacyFileStorage", speller.let("artifacts", speller.say("newFolder")))


def _pipeline(speller: Speller, spec: Json, storage: Json) -> Json:
    config: Json = (
        {"strategies": [_strategy(speller, one) for one in spec["strategies"]]} if "strategies" in spec else {}
    )
    archive = spec.get("archive", storage | speller.words(spec, "retrievalTool"))
    return config if archive == {} else {**config, "archive" if speller.python else "stash": archive}


def _strategy(speller: Speller, spec: Json | str) -> str:
    if isinstance(spec, str):
        return speller.word(spec)
    config = speller.words(spec, "previewTokens", "systemPrompt")
    if "preview" in spec:
        config["preview"] = speller.word(spec["preview"])
    if "model" in spec:
        config["model"] = speller.model_of(spec["model"])
    target = speller.word(spec["target"]) if isinstance(spec["target"], str) else spec["target"]
    code = f"Offload.{spec['method']}({speller.syntax.arguments(target, *[config] * bool(config))})"
    if "when" not in spec:
        return Code(code)
    if speller.python:
        return Code(f"{code}.when({speller.syntax.arguments(**speller.words(spec['when']))})")
    when = {_TYPESCRIPT_CONDITIONS.get(name, name): _as_number(one) for name, one in spec["when"].items()}
    return Code(f"{code}.when({speller.syntax.literal(when)})")


def _as_number(amount: Any) -> Any:
    return float(amount.removesuffix("%")) / 100 if isinstance(amount, str) else amount


def _storage(speller: Speller, spec: Json) -> dict[str, Json]:
    """Its option, under the name of whatever takes it."""
    search = speller.new("KeywordSearchStrategy") if speller.python else Code("KeywordSearchStrategy")
    made = speller.storage(spec["kind"], search if "keywordSearch" in spec else None)
    storage = speller.let("storage", view_of(speller, made, [spec["namespace"]] if "namespace" in spec else []))
    if calls := spec.get("calls"):
        call_storage(speller, storage, calls, "storageResults")
    return {spec.get("for", ""): {"storage": storage}}
