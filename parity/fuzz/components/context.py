"""Mutations for the context manager, the offloader and storage."""

from msgspec import UNSET

from parity.fuzz.choices import Choices
from parity.fuzz.mutations import mutation, some_tool
from parity.model.agents import AgentOrTeam
from parity.model.components.context import Context
from parity.model.outcome import Json

# The first needs a member, and the second names files by the clock and by which write came first.
LEFT_OUT = {"OffloadStrategy.model", "Offloader.legacy_storage", "ContextPipeline.instance"}
_LONG = "\n".join(f"line {number} of the log" for number in range(1, 16))
_KEYS = ["a/b", "b", "a//b/", "notes.md"]
_ODD_KEYS = ["", "../a", "a\\b", ".", "größe"]


def can_play(settings: Context, _owner: AgentOrTeam) -> bool:
    return not settings.offloader or settings.offloader.legacy_storage is UNSET


def _settings(fixture: Json) -> Json:
    if fixture["agent"].get("session") == "file":
        fixture["agent"]["session"] = "snapshot"  # Python refuses a context manager beside the other kind
    settings: Json = fixture["agent"].setdefault("context", {})
    return settings


def _long_result(rng: Choices, fixture: Json, retrieval: str) -> None:
    """A tool returns much, and the model may ask for some of it again."""
    tool = some_tool(rng, fixture)
    tool.pop("raw", None)
    tool["do"] = [*(one for one in tool["do"] if not one.keys() & {"return", "throw"}), {"return": _LONG}]
    uses = [(index, use) for index, turn in enumerate(fixture["model"]) for use in turn.get("toolUses", ())]
    index, use = rng.choice([(index, use) for index, use in uses if use["name"] == tool["name"]])
    if rng.one_in(2):
        lines = {"line_range": {"start": 1 + rng.below(15), "end": 15}}
        wanted = rng.pick([{}, {"pattern": "1[0-2]"}, {"pattern": "(", "context_lines": 0}, lines])
        again = {"id": f"r{len(uses)}", "name": retrieval, "input": {"reference": f"{use['id']}_0", **wanted}}
        fixture["model"].insert(index + 1, {"toolUses": [again]})


@mutation("context", 4)
def offload_blocks(rng: Choices, fixture: Json) -> None:
    preview = {"previewTokens": rng.choice([0, 5, 10]), "preview": rng.choice(["head", "tail", "headTail"])}
    method = rng.pick([{"method": "drop"}, {"method": "truncate", **preview}])
    target = rng.pick(["toolResults", "toolResults", "toolResultErrors", ["lookup"], ["!lookup"]])
    when = {"blockThreshold": 60} | ({"preserveRecent": 1} if rng.one_in(4) else {})
    archive = rng.pick([{}], [{"archive": False}, {"retrievalTool": False}])
    _settings(fixture)["manager"] = {"strategies": [{**method, "target": target, "when": when}], **archive}
    _long_result(rng, fixture, "retrieve_context")


@mutation("context")
def fill_the_window(rng: Choices, fixture: Json) -> None:
    method = rng.pick([{"method": "drop"}, {"method": "summarize", "systemPrompt": "Be brief."}])
    strategy = {**method, "target": "*", "when": {"contextUtilization": "80%", "preserveRecent": 2 + rng.below(3)}}
    manager = rng.pick(["auto", "agentic", False, {"strategies": [strategy]}, {"strategies": ["staleToolCleanup"]}])
    _settings(fixture).update(manager=manager, windowLimit=10_000)
    for turn in fixture["model"][rng.below(len(fixture["model"])) :]:
        turn["usage"] = {"inputTokens": rng.choice([5000, 9000]), "outputTokens": 0}


@mutation("context", 2)
def add_offloader(rng: Choices, fixture: Json) -> None:
    more = rng.pick([{}, {"includeRetrievalTool": False}, {"evictAfterCycles": 1}])
    storage = {"kind": rng.choice(["memory", "file"]), "for": rng.choice(["offloader", "agent"])}
    _settings(fixture).update(offloader={"maxResultTokens": 60, "previewTokens": 0, **more}, storage=storage)
    _long_result(rng, fixture, "retrieve_offloaded_content")


@mutation("context", 2)
def use_storage(rng: Choices, fixture: Json) -> None:
    kind, calls = rng.choice(["memory", "file"]), []
    for _ in range(2 + rng.below(5)):
        call = {"op": rng.choice(["write", "write", "read", "delete", "list", "search"])}
        call |= {"key": rng.pick(_KEYS, _ODD_KEYS)} | ({"text": "green tea"} if call["op"] == "write" else {})
        where = [{"namespace": ["n"]}, {"after": len(fixture["steps"]) - 1}, *[{"sandboxed": True}] * (kind == "file")]
        calls.append(call | rng.pick([{}], where, 3))
    options = rng.pick([{}, {"namespace": "mine"}, {"keywordSearch": True}])
    _settings(fixture)["storage"] = {"kind": kind, **options, "calls": calls}
