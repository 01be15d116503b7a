"""Mutations for what a user does around the loop: operations between invocations, and other ways to write the parts."""

from parity.fuzz import values
from parity.fuzz.choices import Choices
from parity.fuzz.mutations import AGENT_POINTS, add_hook, give_inputs, insert, mutation, some_invocation, some_tool
from parity.fuzz.one_agent import restart, tool_use
from parity.model.outcome import Json


def _act(rng: Choices, fixture: Json, action: Json) -> None:
    """From a tool or from a hook."""
    if rng.one_in(2):
        some_tool(rng, fixture)["do"].insert(0, action)
    else:
        add_hook(rng, fixture, rng.choice(AGENT_POINTS), action)


def _operate(rng: Choices, fixture: Json, *operations: Json) -> None:
    insert(rng, fixture["steps"], {"do": list(operations)})


@mutation("tool-specs", 3)
def _change_the_tools(rng: Choices, fixture: Json) -> None:
    name = some_tool(rng, fixture)["name"]
    action = rng.pick([{"addTool": "extra"}, {"replaceTool": name}, {"removeTool": name}])
    if "removeTool" not in action:
        fixture["tools"].append({"name": next(iter(action.values())), "later": True, "do": [{"return": "new"}]})
    if rng.one_in(3):
        _operate(rng, fixture, action, {"listTools": True})
    else:
        _act(rng, fixture, {**action, "calls": [1]})
        fixture["agent"]["executor"] = "sequential"  # or another call would race the change
    if "addTool" in action:
        fixture["model"] += [{"toolUses": [tool_use(fixture, "extra")]}, {"text": "done"}]
        fixture["steps"].append({"prompt": "Again"})


@mutation("tool-specs", 2)
def _write_a_tool_otherwise(rng: Choices, fixture: Json) -> None:
    tool = some_tool(rng, fixture)
    styles = [{"style": [style]} for style in ("annotated", "namedContext", "inList", "wrapped")]
    cleanup = rng.pick([{"setState": {"cleaned": True}}], [{"throw": {}}], 3)
    tool |= rng.pick([{"sync": True}, {"sync": True}, {"cleanup": cleanup}, rng.choice(styles)])
    if "sync" in tool:
        fixture["agent"]["executor"] = "sequential"  # or Python's threads would decide the order


@mutation("hooks", 2)
def _edit_a_call_otherwise(rng: Choices, fixture: Json) -> None:
    some_tool(rng, fixture)
    give_inputs(fixture)
    # Only a copy leaves the history alone in both SDKs.
    hook = {"on": "beforeToolCall", "edits": rng.pick(["copy"], ["field", "inside"], 4)}
    insert(rng, fixture["hooks"], {**hook, "do": [{"set": {"input": {"value": "changed"}}}]})


@mutation("hooks", 2)
def _register_otherwise(rng: Choices, fixture: Json) -> None:
    on, other = rng.sample(AGENT_POINTS, 2)
    hook = {"on": on, "do": [{"increment": "heard"}]}
    insert(rng, fixture["hooks"], hook | rng.pick([{"also": [other]}, {"do": [*hook["do"], {"unregister": True}]}]))
    fixture["agent"]["executor"] = "sequential"  # or which call it last hears of would be a race


@mutation("model", 2)
def _change_the_system_prompt(rng: Choices, fixture: Json) -> None:
    _act(rng, fixture, {"setSystem": rng.pick(values.TEXTS)})


@mutation("model")
def _give_settings_otherwise(rng: Choices, fixture: Json) -> None:
    fixture["agent"].setdefault("system", "Be brief.")
    fixture["agent"]["givenAs"] = [rng.choice(["objects", "nestedTools"])]


@mutation("conversation", 2)
def _tune_the_window(rng: Choices, fixture: Json) -> None:
    if rng.one_in(4):
        fixture["agent"]["keepAll"] = True
        insert(rng, fixture["model"], {"error": "overflow"})
    else:
        fixture["agent"] |= {"window": rng.choice([2, 4]), "windowOptions": {"pinFirst": rng.choice([1, 2])}}
    fixture["steps"].append({"prompt": "Again"})


@mutation("state", 3)
def _change_state_otherwise(rng: Choices, fixture: Json) -> None:
    match rng.below(4):
        case 0:
            _operate(rng, fixture, {"setState": {"seen": rng.pick(values.VALUES)}}, {"read": "stateKeys"})
        case 1:
            _act(rng, fixture, {"increment": "count"})
        case 2:
            kind = rng.pick(["function"], ["undefined", "cycle"], 3)
            some_tool(rng, fixture)["do"].insert(0, {"storeNonJson": kind})
        case _:
            some_invocation(rng, fixture)["invocationState"] = {"user": "ann"}
            some_tool(rng, fixture)["do"].insert(0, {"setInvocationState": {"user": "bob"}})
            add_hook(rng, fixture, rng.choice(["afterTools", "afterInvocation"]), {"copyInvocationState": "user"})


@mutation("sessions", 3)
def _keep_snapshots(rng: Choices, fixture: Json) -> None:
    agent = fixture["agent"]
    agent["session"] = "snapshot"
    if rng.one_in(3):
        agent["snapshotWhen"] = "keep"
        _act(rng, fixture, {"setState": {"keep": True}})
    _operate(rng, fixture, {"saveSnapshot": "immutable"}, *rng.pick([[], [{"saveSnapshot": "latest"}]]))
    listing = rng.pick([{}, {"limit": 1}, {"startAfter": 1}])
    last = rng.pick([{"restoreSnapshot": 1}, {"restoreSnapshot": "latest"}], [{"deleteSession": True}], 4)
    fixture["steps"].append({"do": [{"listSnapshots": listing}, last]})
    fixture["steps"] += [restart(fixture)] if "deleteSession" not in last and rng.one_in(3) else []
    fixture["steps"].append({"prompt": "Again"})


@mutation("cancellation", 2)
def _cancel_from_outside(rng: Choices, fixture: Json) -> None:
    match rng.below(3):
        case 0:
            _operate(rng, fixture, {"cancelAgent": True})
        case 1:
            some_tool(rng, fixture)["do"].insert(0, {"yield": "half"})
            some_invocation(rng, fixture)["cancelAt"] = rng.choice(["text", "toolProgress"])
        case _:
            for step in fixture["steps"]:
                step |= {"signal": "live"} if step.keys() & {"prompt", "resume"} else {}
            _act(rng, fixture, {"calls": [1], "abortSignal": "now"})
            fixture["agent"]["executor"] = "sequential"  # or the next call would race the signal
    fixture["steps"].append({"prompt": "Again", "signal": "live"})


@mutation("concurrency", 2)
def _overlap(rng: Choices, fixture: Json) -> None:
    fixture["tools"].append({"name": "slow", "do": [{"wait": 20}, {"return": "late"}]})
    fixture["model"][:0] = [{"toolUses": [tool_use(fixture, "slow")]}, {"text": "done"}]
    fixture["steps"][:0] = [{"prompt": "First"}, {"prompt": "Second", "overlaps": True}]


@mutation("direct-calls")
def _call_from_a_tool(rng: Choices, fixture: Json) -> None:
    tool = some_tool(rng, fixture)
    fixture["tools"].append({"name": "helper", "do": [{"return": "helped"}]})
    tool["do"].insert(0, {"call": {"name": "helper", "record": False}})
    fixture["agent"]["executor"] = "sequential"  # or Python's threads would decide the order
