"""What each SDK must do whatever the other does. Each invariant works out an `expect` for a step from the run so far.

A saved finding states that `expect`, so that it is red under `parity run` too.
"""

from collections import Counter
from collections.abc import Callable, Iterator

from parity.model.findings import Breach
from parity.model.matchers import mismatches
from parity.model.messages import block_id, blocks_of
from parity.model.outcome import Json, Outcome
from parity.model.sdks import Sdk

Expectations = Iterator[tuple[int, Json]]
_BLOCKS = {"$anyOf": [[], {"$has": [{}]}]}
_RESULT = {"status": {"$anyOf": ["success", "error"]}, "content": _BLOCKS}


def _finished_tools(fixture: Json, steps: list[Json]) -> Expectations:
    """A tool call that has finished does not run again in a later step."""
    asked = Counter(use["id"] for turn in fixture.get("model", ()) for use in turn.get("toolUses", ()))
    # An id that the model takes over from the given history names two calls.
    given = (block for message in fixture.get("agent", {}).get("messages", ()) for block in blocks_of(message))
    asked.update(one for block in given if (one := block_id(block).removeprefix("toolUse:")) in asked)
    if any("retry" in action for hook in fixture.get("hooks", ()) for action in hook.get("do", ())):
        return
    finished: list[str] = []
    for index, (planned, step) in enumerate(zip(fixture["steps"], steps, strict=False)):
        # To hand in a checkpoint that an earlier step has used is to ask for a replay.
        replays = "resumeCheckpoint" in planned and index and "error" in steps[index - 1]
        if replays or "edit" in planned.get("restart", ()):
            return
        for call in finished:
            yield index, {"toolRuns": {"$none": {"id": call}}}
        ended = {event["toolUseId"] for event in step["hookEvents"] if event["on"] == "afterToolCall"}
        finished += [run["id"] for run in step["toolRuns"] if run["id"] in ended and asked[run["id"]] == 1]


def _guarded_tools(fixture: Json, steps: list[Json]) -> Expectations:
    """A tool does not run if the hook before it cancelled the call, threw, or is still waiting for its answer."""
    hooks = [hook for hook in fixture.get("hooks", ()) if hook["on"] == "beforeToolCall"]
    if len(hooks) != 1:  # a second one may lift the guard
        return
    call = 0
    for index, step in enumerate(steps):
        guarded: dict[str, bool] = {}
        for event in step["hookEvents"]:
            if event["on"] == "beforeToolCall":
                call += 1
                due = (action for action in hooks[0].get("do", ()) if call in action.get("calls", (call,)))
                stopped = any(_stops(action, event) for action in due)
                guarded[event["toolUseId"]] = stopped and guarded.get(event["toolUseId"], True)
        yield from ((index, {"toolRuns": {"$none": {"id": one}}}) for one, always in guarded.items() if always)


def _stops(action: Json, event: Json) -> bool:
    return bool(action.get("cancel")) or "throw" in action or ("interrupt" in action and not event.get("answers"))


def _restarts(fixture: Json, steps: list[Json]) -> Expectations:
    """A restart changes neither the history that the model is sent, nor the batch that is waiting."""
    # By design, neither SDK restores a background task, or its pause.
    kept = ("history",) if "background" in fixture.get("agent", ()) else ("history", "pending")
    for index, (planned, before) in enumerate(zip(fixture["steps"][1 : len(steps)], steps, strict=False), 1):
        if "edit" in planned.get("restart", ()):
            return
        # An operation such as restoring a snapshot changes the agent, and saves nothing to its session.
        is_unsaved = "do" in fixture["steps"][index - 1] and planned.get("restart", {}).get("from") == "session"
        if "restart" in planned and before["history"] and not is_unsaved:
            yield index, {channel: {"$exact": before[channel]} for channel in kept}


def _restored_pauses(fixture: Json, steps: list[Json]) -> Expectations:
    """Edited state is refused, or dropped, or restored as a pause that can be resumed."""
    for index, (planned, step) in enumerate(zip(fixture["steps"], steps, strict=False)):
        if "edit" in planned.get("restart", ()) and step["pending"]:
            results = step["pending"]["results"]
            each = dict.fromkeys(results if isinstance(results, dict) else (), _RESULT)
            whole = {
                "activated": True,
                "message": {"role": "assistant", "content": {"$has": [{"toolUse": {}}]}},
                "results": each or {"$exact": {}},
            }
            yield index, {"pending": {"$anyOf": [None, {"message": None, "results": {"$length": 0}}, whole]}}


INVARIANTS: dict[str, Callable[[Json, list[Json]], Expectations]] = {
    "invariant/finished-tool": _finished_tools,
    "invariant/guarded-tool": _guarded_tools,
    "invariant/restart": _restarts,
    "invariant/restored-pause": _restored_pauses,
}


def broken_invariants(fixture: Json, outcome: Outcome, sdk: Sdk) -> Iterator[Breach]:
    """A breach's `expected` is the whole `expect` of its step."""
    steps: list[Json] = [dict(step) for step in outcome["steps"]]
    for name, invariant in INVARIANTS.items():
        for index, expect in invariant(fixture, steps):
            for path, _, actual in mismatches(expect, steps[index], f"/steps/{index}"):
                yield Breach(sdk, name, path, expect, actual)
