"""The memory manager, with the SDK's own stores or one that the script describes."""

import asyncio
import json
from collections import Counter
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from botocore.exceptions import ClientError  # type: ignore[import-untyped]
from strands import memory

from py_runner.components import Component
from py_runner.components._storage import new_storage, root_of
from py_runner.errors import kind_of, thrown
from py_runner.values import Json, plain, snake_case, snake_keys

_TICKS = 30  # enough for any save that does no I/O


class _ScriptedStore:
    """A user's own store. A manager looks for the optional methods on its class, so each gets only its own."""

    def __init__(self, spec: Json, calls: list[Json], **config: Any) -> None:
        self._spec, self._calls, self._counts = spec, calls, Counter[str]()
        defaults = {"description": None, "max_search_results": None, "writable": False, "extraction": None}
        vars(self).update(defaults | config)

    def note(self, method: str, **given: Any) -> None:
        self._calls.append({"store": self._spec["name"], "method": method, **plain(given)})
        self._counts[method] += 1
        if self._counts[method] in self._spec.get("fails", {}).get(method, ()):
            raise thrown("runtime", "The store is down.")

    async def search(self, query: str, options: Json) -> list[Any]:
        limit = options["max_search_results"]
        self.note("search", query=query, maxSearchResults=limit)
        return [memory.MemoryEntry(content=text) for text in self._spec.get("entries", [])[:limit]]


async def _add(store: _ScriptedStore, content: str, metadata: Json | None = None) -> None:
    store.note("add", content=content, metadata=metadata)


async def _add_messages(store: _ScriptedStore, messages: list[Json], context: Any) -> None:
    store.note("addMessages", messages=messages, sequenceNumbers=context.sequence_numbers)


async def _initialize(store: _ScriptedStore) -> None:
    store.note("initialize")


_METHODS = {"add": _add, "addMessages": _add_messages, "initialize": _initialize}


class _Clients:
    """The methods of a knowledge base's three clients."""

    def __init__(self, name: str, spec: Json, calls: list[Json]) -> None:
        self._name, self._spec, self._calls = name, spec, calls

    def _note(self, method: str, request: Json) -> None:
        self._calls.append({"store": self._name, "method": method, "request": plain(request)})
        if (message := self._spec.get("refuses", {}).get(method)) is not None:
            raise ClientError({"Error": {"Code": "ValidationException", "Message": message}}, method)

    def get_knowledge_base(self, **request: Any) -> Json:
        self._note("GetKnowledgeBase", request)
        kind = "MANAGED" if "managed" in self._spec else "VECTOR"
        return {"knowledgeBase": {"knowledgeBaseConfiguration": {"type": kind}}}

    def retrieve(self, **request: Any) -> Json:
        self._note("Retrieve", request)
        return {"retrievalResults": self._spec.get("results", [])}

    def put_object(self, **request: Any) -> None:
        self._note("PutObject", request)

    def ingest_knowledge_base_documents(self, **request: Any) -> None:
        self._note("IngestKnowledgeBaseDocuments", request)


def _knowledge_base(spec: Json, calls: list[Json], **options: Any) -> Any:
    from strands.vended_memory_stores.bedrock_knowledge_base import BedrockKnowledgeBaseStore

    def client(*methods: str) -> Any:
        return SimpleNamespace(**{one: getattr(_Clients(name, spec, calls), one) for one in methods})

    name = options["name"]
    config: Any = {"knowledge_base_id": "kb", "runtime_client": client("retrieve")}
    config["agent_client"] = client("get_knowledge_base", "ingest_knowledge_base_documents")
    config |= snake_keys(spec, "knowledgeBaseType", "dataSourceType", "dataSourceId", "scopeMetadataKey")
    if "s3Prefix" in spec:
        config["s3"] = {"bucket": "bucket", "prefix": spec["s3Prefix"], "client": client("put_object")}
    options |= snake_keys(spec, "scope", "filter", "minScore", "maxScore", "accessControlList")
    return BedrockKnowledgeBaseStore(config=config, **options)


class Played(Component):
    async def start(self) -> None:
        self._steps = 0
        self._calls: list[Json] = []
        for index, spec in enumerate(self.settings["stores"]):
            for name, text in spec.get("files", {}).items():
                self._write(root_of(self.scene) / "memory" / spec["name"] / name, text)
            if "records" in spec:
                records = spec["records"]
                self._write(self._file(index), records if isinstance(records, str) else json.dumps(records))

    def configure(self, options: Json) -> None:
        config = snake_keys(self.settings, "searchToolConfig", "addToolConfig", "injection")
        config = {key: snake_keys(one) if isinstance(one, dict) else one for key, one in config.items()}
        if injection := config.get("injection"):
            config["injection"] = _injection(injection)
        stores = [self._store(index, spec) for index, spec in enumerate(self.settings["stores"])]
        options["memory_manager"] = memory.MemoryManager(stores=stores, **config)

    async def observed(self) -> Json:
        step, self._steps = self._steps, self._steps + 1
        if self.scene.agent is None:
            return {}
        manager = self.scene.agent.memory_manager
        for _ in range(_TICKS):
            await asyncio.sleep(0)
        if step in self.settings.get("flushAfter", (step,)):
            await manager.flush()
        due = [one for one in self.settings.get("searches", ()) if one.get("after", 0) == step]
        seen: Json = {"memorySearches": [await _search(manager, one) for one in due]} if due else {}
        if any(spec["kind"] in ("scripted", "knowledgeBase") for spec in self.settings["stores"]):
            seen["storeCalls"], self._calls[:] = list(self._calls), []
        return seen

    def _file(self, index: int) -> Path:
        return root_of(self.scene) / f"store-{index}.json"

    def _write(self, file: Path, text: str) -> None:
        root_of(self.scene).mkdir(0o700, parents=True, exist_ok=True)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")

    def _store(self, index: int, spec: Json) -> Any:
        config = snake_keys(spec, "name", "description", "writable", "maxSearchResults", "extraction")
        if isinstance(config.get("extraction"), dict):
            config["extraction"] = self._extraction(spec["extraction"])
        if spec["kind"] == "scripted":
            methods = {snake_case(name): _METHODS[name] for name in spec.get("methods", ())}
            return type("ScriptedStore", (_ScriptedStore,), methods)(spec, self._calls, **config)
        if spec["kind"] == "knowledgeBase":
            return _knowledge_base(spec.get("knowledgeBase", {}), self._calls, **config)
        if spec["kind"] == "test":
            from strands.vended_memory_stores.test_memory_store import TestMemoryStore

            return TestMemoryStore(persist="inMemory" not in spec, path=str(self._file(index)), **config)
        from strands.vended_memory_stores.file_memory_store import FileMemoryStore

        return FileMemoryStore(storage=new_storage(self.scene, "memory" if "inMemory" in spec else "file"), **config)

    def _extraction(self, spec: Json) -> Json:
        config: Json = {}
        if "triggers" in spec:
            triggers = [
                memory.InvocationTrigger() if one == "invocation" else memory.IntervalTrigger(turns=one)
                for one in spec["triggers"]
            ]
            config["trigger"] = triggers[0] if len(triggers) == 1 else triggers
        if "exclude" in spec:
            config["filter"] = memory.MemoryMessageFilter(exclude=spec["exclude"])
        if "extractor" in spec:
            options = snake_keys(spec["extractor"])
            if "model" in options:
                options["model"] = self.scene.below[options["model"]].agent.model
            config["extractor"] = memory.ModelExtractor(**options)
        return config


def _injection(given: Json) -> Json:
    def fail(_context: Any) -> str:
        raise thrown("runtime", "boom")

    config = dict(given)
    if "query" in given:
        config["query"] = lambda _context: given["query"]
    if "format" in given:
        config["format"] = lambda context: given["format"].join(entry.content for entry in context.entries)
    if "throws" in given:
        config[config.pop("throws")] = fail
    return config


async def _search(manager: Any, search: Json) -> Json:
    try:
        entries = await manager.search(search["query"], snake_keys(search, "stores", "maxSearchResults"))
    except Exception as error:
        if kind_of(error) == "crash":
            raise
        return {"query": search["query"], "failed": True}
    found = [{"content": one.content, "storeName": one.store_name, "metadata": one.metadata} for one in entries]
    return {"query": search["query"], "found": plain(found)}
