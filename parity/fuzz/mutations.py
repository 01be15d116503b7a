"""Small changes to a scenario, by feature. They apply alike to a generated one and to a fixture of the suite."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from parity.fuzz import values
from parity.fuzz.choices import Choices
from parity.fuzz.one_agent import restart, tool_use, tool_uses
from parity.model.outcome import Json

Mutation = Callable[[Choices, Json], None]
MUTATIONS: dict[str, list[Mutation]] = defaultdict(list)
MEMBER_MUTATIONS: list[Mutation] = []  # those that also suit a member of a team, or an agent that is called as a tool
AGENT_POINTS = [
    f"{when}{what}" for what in ("ToolCall", "Tools", "ModelCall", "Invocation") for when in ("before", "after")
]


def mutation(feature: str, weight: int = 1, *, members: bool = False) -> Callable[[Mutation], Mutation]:
    """One that nearly always runs into a known gap has the least weight."""

    def register(change: Mutation) -> Mutation:
        MUTATIONS[feature] += [change] * weight
        MEMBER_MUTATIONS.extend([change] * members)
        return change

    return register


def some_use(rng: Choices, fixture: Json) -> Json:
    if not tool_uses(fixture):
        fixture["model"].insert(0, {"toolUses": [tool_use(fixture, "lookup")]})
    return rng.choice(tool_uses(fixture))


def some_tool(rng: Choices, fixture: Json) -> Json:
    name = some_use(rng, fixture)["name"]
    if all(tool["name"] != name for tool in fixture["tools"]):
        fixture["tools"].append({"name": name})
    tool: Json = next(tool for tool in fixture["tools"] if tool["name"] == name)
    tool.setdefault("do", [])
    return tool


def some_invocation(rng: Choices, fixture: Json) -> Json:
    steps: list[Json] = [step for step in fixture["steps"] if "prompt" in step or "resume" in step]
    return rng.choice(steps or [{}])


def insert(rng: Choices, items: list[Json], item: Json, first: int = 0) -> None:
    items.insert(first + rng.below(len(items) + 1 - first), item)


def add_hook(rng: Choices, fixture: Json, on: str, action: Json, *, always: bool = True) -> None:
    if not (always and rng.one_in(2)):
        action = {"calls": rng.pick([[1], [2], [1, 2]]), **action}
        if on == "afterToolCall":
            fixture["agent"]["executor"] = "sequential"  # or which call is counted first would be a race
    insert(rng, fixture["hooks"], {"on": on, "do": [action]})


def give_inputs(fixture: Json) -> None:
    """So that a hook which sets `value` changes an argument, as in the guides."""
    for use in tool_uses(fixture):
        if "rawInput" not in use:
            use.setdefault("input", {"value": "given"})


def _end_with(tool: Json, action: Json) -> None:
    tool.pop("raw", None)  # a class tool must return a whole result
    tool["do"] = [*(one for one in tool["do"] if "return" not in one and "throw" not in one), action]


def _rename(fixture: Json, tool: Json, name: str) -> None:
    for use in tool_uses(fixture):
        if use["name"] == tool["name"]:
            use["name"] = name
    tool["name"] = name


@mutation("tool-names", 12, members=True)
def _call_a_strange_name(rng: Choices, fixture: Json) -> None:
    some_use(rng, fixture)
    name = rng.pick([*values.UNKNOWN_NAMES, *values.INVALID_NAMES], [""], 25)
    use = {**tool_use(fixture, name), "input": rng.pick([{}, {"city": "Rome"}])}
    batch = rng.choice([turn["toolUses"] for turn in fixture["model"] if turn.get("toolUses")])
    insert(rng, batch, use) if rng.one_in(4) else batch.insert(0, use)


@mutation("tool-names", 4)
def _register_a_strange_name(rng: Choices, fixture: Json) -> None:
    name = rng.pick(values.TOOL_NAMES, values.ODD_TOOL_NAMES, 10)
    _rename(fixture, some_tool(rng, fixture), name)
    if rng.one_in(2):
        fixture["tools"].append({"name": rng.pick(["look_up", "look-up"]), "description": "Another tool."})


@mutation("tool-names", 2)
def _redirect_a_call(rng: Choices, fixture: Json) -> None:
    name = rng.pick([some_tool(rng, fixture)["name"], "lookup"], ["nope", "a b"], 4)
    add_hook(rng, fixture, "beforeToolCall", rng.pick([{"rename": name}, {"set": {"tool": name}}]))


@mutation("exceptions", 6, members=True)
def _return_a_value(rng: Choices, fixture: Json) -> None:
    value = rng.pick([*values.VALUES, *values.TEXTS], [*values.ODD_VALUES, *values.CONTENT_SHAPED], 8)
    _end_with(some_tool(rng, fixture), {"return": value})


@mutation("exceptions", 4, members=True)
def _throw_from_a_tool(rng: Choices, fixture: Json) -> None:
    some_tool(rng, fixture)["do"].insert(0, {**rng.pick([{}, {"calls": [1]}]), "throw": rng.pick(values.THROWS)})


@mutation("exceptions", 3)
@mutation("tool-specs", 3, members=True)
def _take_parameters(rng: Choices, fixture: Json) -> None:
    tool, (schema, fitting, unfitting) = some_tool(rng, fixture), rng.choice(values.PARAMETERS)
    tool["parameters"] = {"properties": {"value": schema}, "required": rng.pick([["value"], []])}
    for use in tool_uses(fixture):
        if use["name"] == tool["name"] and "rawInput" not in use:
            use["input"] = rng.pick([{"value": rng.pick(fitting, unfitting, 3)}], [{}, {"other": 1}])


@mutation("exceptions")
def _send_raw_input(rng: Choices, fixture: Json) -> None:
    use = some_use(rng, fixture)
    use.pop("input", None)
    use["rawInput"] = rng.pick(values.RAW_INPUTS, values.ODD_RAW_INPUTS, 4)


@mutation("exceptions", 6)
def _guard_or_retry_a_tool(rng: Choices, fixture: Json) -> None:
    if rng.one_in(3):
        add_hook(rng, fixture, "afterToolCall", {"retry": True}, always=False)
    else:
        on = rng.choice(["beforeToolCall", "beforeToolCall", "beforeTools"])
        add_hook(rng, fixture, on, {"cancel": rng.pick(values.CANCELS)})


@mutation("exceptions")
def _throw_from_a_hook(rng: Choices, fixture: Json) -> None:
    if rng.one_in(3):
        on = rng.choice(["afterToolCall", "afterModelCall"])
        add_hook(rng, fixture, on, {"rethrow": rng.pick([{"except": ["value"]}, {}])})
    else:
        add_hook(rng, fixture, rng.choice([*AGENT_POINTS, "messageAdded"]), {"throw": rng.pick(values.THROWS)})


@mutation("interrupts", 6, members=True)
def _interrupt_with_more(rng: Choices, fixture: Json) -> None:
    detail = {rng.choice(["reason", "response"]): rng.pick(values.VALUES)}
    tool = some_tool(rng, fixture)
    others = [action for action in tool["do"] if "interrupt" not in action or rng.one_in(4)]
    tool["do"] = [{"interrupt": {"name": "approve", **detail}}, *others]


@mutation("interrupts", 4)
def _answer_badly(rng: Choices, fixture: Json) -> None:
    answer = {"name": "approve", "response": "no"}
    usual: list[Json] = [{"resume": [{"id": "unknown", "response": "yes"}]}, {"prompt": "Never mind"}]
    odd = [{"resume": answers} for answers in ([], [answer], [answer, answer], [{**answer, "response": None}])]
    fixture["steps"].insert(_some_pause(rng, fixture), rng.pick(usual, odd, 3))


@mutation("interrupts", 6)
def _restart_while_paused(rng: Choices, fixture: Json) -> None:
    step = restart(fixture)
    step["restart"] |= rng.pick([{}, {"layout": "legacy"}], [{"edit": [rng.pick(values.EDITS)]}], 3)
    fixture["steps"].insert(_some_pause(rng, fixture), step)


@mutation("interrupts", 2)
def _repeat_an_id_later(rng: Choices, fixture: Json) -> None:
    """Some models number their calls afresh in each reply."""
    first = fixture["model"][:1]
    fixture["model"] += [rng.pick(first or [{"text": "done"}]), {"text": "done"}]
    fixture["steps"].append({"prompt": "Again"})


def _some_pause(rng: Choices, fixture: Json) -> int:
    steps: Sequence[Json] = fixture["steps"]
    return rng.choice([index for index, step in enumerate(steps) if "resume" in step] or [len(steps)])
