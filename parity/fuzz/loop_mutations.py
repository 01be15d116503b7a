"""Mutations for the rest of a single agent's loop: hooks, the model, conversations, state, sessions and cancelling."""

from parity.fuzz import values
from parity.fuzz.choices import Choices
from parity.fuzz.mutations import (
    AGENT_POINTS,
    add_hook,
    give_inputs,
    insert,
    mutation,
    some_invocation,
    some_tool,
    some_use,
)
from parity.fuzz.one_agent import restart, tool_use, tool_uses
from parity.model.outcome import Json


def _some_turn(rng: Choices, fixture: Json) -> Json:
    return rng.choice(fixture["model"] or [{}])


@mutation("hooks", 8)
def _write_from_a_hook(rng: Choices, fixture: Json) -> None:
    on, writes = rng.pick(
        [
            ("beforeToolCall", {"input": {"value": "changed"}}),
            ("afterToolCall", {"result": {"content": rng.pick(values.CONTENTS)}}),
            ("afterToolCall", {"result": {"status": "error"}}),
            ("afterTools", {"endTurn": rng.pick([True, "That is all", False])}),
            ("afterInvocation", {"resume": "And then?"}),
        ],
    )
    if "input" in writes:
        give_inputs(fixture)
    add_hook(rng, fixture, on, {"set": writes}, always="resume" not in writes)


@mutation("hooks")
def _replace_the_prompt(rng: Choices, fixture: Json) -> None:
    messages = [{"role": "user", "content": [{"text": rng.pick(values.TEXTS)}]}]
    if rng.one_in(4):
        fixture["hooks"].append({"on": "beforeInvocation", "do": [{"calls": [1], "set": {"messages": messages}}]})


@mutation("hooks", 4)
def _deny_or_retry_the_model(rng: Choices, fixture: Json) -> None:
    if rng.one_in(2):
        add_hook(rng, fixture, "afterModelCall", {"retry": True}, always=False)
        fixture["model"].insert(0, {"text": "draft"})
    else:
        on = rng.choice(["beforeModelCall", "beforeInvocation"])
        add_hook(rng, fixture, on, {"cancel": rng.pick(values.CANCELS)})


@mutation("hooks")
def _order_two_hooks(rng: Choices, fixture: Json) -> None:
    on = rng.choice([*AGENT_POINTS, "messageAdded"])
    for last in ("a", "b"):
        order = rng.pick([{}, {"order": -1}, {"order": 1}])
        fixture["hooks"].append({"on": on, **order, "do": [{"setState": {"last": last}}]})


@mutation("middleware", 2)
def _wrap_a_call(rng: Choices, fixture: Json) -> None:
    action = rng.pick([{"setState": {"wrapped": True}}], [{"throw": {}}, {"interrupt": {"name": "allow"}}], 4)
    on = "aroundToolCall" if "interrupt" in action else rng.choice(["aroundToolCall", "aroundModelCall"])
    add_hook(rng, fixture, on, action)


@mutation("model", 8)
def _enrich_a_reply(rng: Choices, fixture: Json) -> None:
    usual: list[Json] = [
        {"text": rng.pick([*values.TEXTS, ["Hel", "lo"]])},
        {"latencyMs": 40},
        {"reasoning": {"text": "Hmm", "signature": "c2ln"}},
        {"reasoning": rng.pick([{"text": "Hmm"}, {"redacted": {"$bytes": "AQID"}}])},
        {"usage": {"inputTokens": 0, "outputTokens": 7, "cacheReadInputTokens": 3, "cacheWriteInputTokens": 2}},
    ]
    odd: list[Json] = [{"text": rng.pick(values.BLANK_TEXTS)}, {"reasoning": {"signature": "c2ln"}}]
    _some_turn(rng, fixture).update(rng.pick(usual, odd))


@mutation("model", 4)
def _stop_otherwise(rng: Choices, fixture: Json) -> None:
    blocked = {"stopReason": "guardrailIntervened", "redact": rng.pick([{"input": "[in]"}, {"output": "[out]"}])}
    odd = [{"stopReason": reason} for reason in ("maxTokens", "endTurn", "toolUse", "contentFiltered", None)]
    turn = _some_turn(rng, fixture) if rng.one_in(5) else (fixture["model"] or [{}])[-1]
    turn.update(rng.pick([{"stopReason": "stopSequence"}, blocked], odd, 3))


@mutation("model", 6, members=True)
def _fail_a_model_call(rng: Choices, fixture: Json) -> None:
    failure = {"error": rng.pick(["throttled", "throttled", "other"]), **rng.pick([{}, {"text": "Half"}])}
    at = rng.below(len(fixture["model"]))
    fixture["model"][at:at] = [{**failure, "errorText": "Not now"} for _ in range(rng.choice([1, 1, 2]))]
    if rng.one_in(2):
        fixture["agent"]["retry"] = {"maxAttempts": rng.pick([2, 1, 3], [0], 20)}


@mutation("model", 4)
def _set_limits(rng: Choices, fixture: Json) -> None:
    limits = [{"turns": 1}, {"turns": 2}, {"totalTokens": 15}, {"totalTokens": 16}, {"outputTokens": 5}]
    some_invocation(rng, fixture)["limits"] = rng.pick(limits, [{"turns": 0}, {"outputAttempts": 1}], 10)


@mutation("model", 4)
def _prompt_otherwise(rng: Choices, fixture: Json) -> None:
    fixture["agent"] |= rng.pick([{}, {"system": "Be brief."}])
    said = {"role": "user", "content": [{"text": "Go"}]}
    usual = [[{"text": "a"}, {"text": "b"}], [{"text": "See"}, values.IMAGE, values.DOCUMENT], [said], *values.TEXTS]
    step = rng.choice([step for step in fixture["steps"] if "prompt" in step] or [{}])
    step["prompt"] = rng.pick(usual, [None, [], *values.BLANK_TEXTS])


@mutation("model")
def _vary_a_tool_use(rng: Choices, fixture: Json) -> None:
    use = some_use(rng, fixture)
    use |= rng.pick([{"id": rng.pick(values.TOOL_USE_IDS, values.ODD_TOOL_USE_IDS, 4)}], [{"signature": "c2ln"}])


@mutation("conversation", 6)
def _manage_the_conversation(rng: Choices, fixture: Json) -> None:
    agent = fixture["agent"]
    texts = [("user", "q1"), ("assistant", "a1"), ("user", "q2"), ("assistant", "a2")][: rng.choice([4, 2, 0])]
    agent.setdefault("messages", [{"role": role, "content": [{"text": text}]} for role, text in texts])
    if rng.one_in(2):
        agent["window"] = rng.pick([4, 2, 3, 6, 1], [0, -1], 10)
        return
    failure: list[Json] = [{"error": "overflow"}]
    if rng.one_in(2):
        agent["summarize"] = {"ratio": rng.pick([0.5, 0.1, 0.8]), "keep": rng.pick([1, 0, 2])}
        failure.append({"text": "They talked."})
    else:
        agent |= rng.pick([{}, {"truncateResults": False}])
    at = rng.below(len(fixture["model"]))
    fixture["model"][at:at] = failure


@mutation("state", 4)
def _use_state(rng: Choices, fixture: Json) -> None:
    fixture["agent"].setdefault("state", {"seen": rng.pick(values.VALUES)})
    entry = {rng.pick(["seen", "é", "a/b", "0"], ["", "__proto__"], 15): rng.pick(values.VALUES, values.ODD_VALUES)}
    action = rng.pick([{"setState": entry}, {"setState": entry}, {"deleteState": "seen"}])
    if rng.one_in(2):
        add_hook(rng, fixture, rng.choice([*AGENT_POINTS, "messageAdded"]), action)
    else:
        tool = some_tool(rng, fixture)
        tool["do"][:0] = [action, *([{"returnState": "seen"}] if "raw" not in tool and rng.one_in(2) else [])]


@mutation("sessions", 4)
def _restart_from_a_session(rng: Choices, fixture: Json) -> None:
    kinds = [{"session": "file"}, {"session": "snapshot"}]
    kinds += [{"session": "snapshot", "saveOn": when} for when in ("message", "invocation")]
    fixture["agent"] |= rng.pick(kinds)
    fixture["steps"] += [restart(fixture), {"prompt": "Again"}]


@mutation("cancellation", 2)
def _cancel(rng: Choices, fixture: Json) -> None:
    match rng.below(5):
        case 0:
            some_tool(rng, fixture)["do"].insert(0, {"cancelAgent": True})
        case 1:
            add_hook(rng, fixture, rng.choice(AGENT_POINTS), {"cancelAgent": True}, always=False)
        case 2:
            _some_turn(rng, fixture)["cancelAgent"] = True
        case 3:
            some_invocation(rng, fixture)["signal"] = "aborted"
        case _:
            some_tool(rng, fixture)["do"].insert(0, {"yield": "half"})
            some_invocation(rng, fixture)["leaveAt"] = rng.choice(["text", "toolProgress"])
    fixture["steps"].append({"prompt": "Again"})


@mutation("concurrency", 4, members=True)
def _take_time(rng: Choices, fixture: Json) -> None:
    action = rng.pick([{"wait": 20}, {"wait": 200}, {"yield": "half"}, {"invoke": "Inner"}])
    some_tool(rng, fixture)["do"].insert(0, action)


@mutation("concurrency")
def _use_a_class_tool(rng: Choices, fixture: Json) -> None:
    result = {"status": rng.choice(["success", "error"]), "content": rng.pick(values.CONTENTS)}
    some_tool(rng, fixture).update(raw=True, do=[rng.pick([{"return": result}], [{"throw": {}}])])


@mutation("direct-calls")
def _call_directly(rng: Choices, fixture: Json) -> None:
    call = {"name": some_tool(rng, fixture)["name"], "input": rng.pick([{}, {"value": "Rome"}])}
    insert(rng, fixture["steps"], {"call": call}) if rng.one_in(3) else fixture["steps"].append({"call": call})


@mutation("checkpoints")
def _stop_at_checkpoints(rng: Choices, fixture: Json) -> None:
    fixture["agent"]["checkpoints"] = True
    fixture["steps"][1:1] = [{"resumeCheckpoint": True} for _ in range(rng.below(3))]


@mutation("background-tasks")
def _work_in_the_background(rng: Choices, fixture: Json) -> None:
    ending = rng.pick([{"return": "ready"}, {"return": {"rows": 2}}, {"throw": {"kind": "value"}}])
    fixture["agent"]["background"] = ["report"]
    fixture["tools"].append({"name": "report", "do": [{"waitFor": "afterInvocation"}, ending]})
    fixture["model"][:0] = [{"toolUses": [tool_use(fixture, "report")]}, {"text": "Started"}, {"text": "Reported"}]
    fixture["steps"].insert(0, {"prompt": "Report"})


@mutation("streaming", 4)
def _watch_a_step(rng: Choices, fixture: Json) -> None:
    some_invocation(rng, fixture)[rng.choice(["stream", "metrics"])] = True


@mutation("structured-output", 4)
def _ask_for_output(rng: Choices, fixture: Json) -> None:
    step: Json = {"prompt": "Where?"}
    (fixture["agent"] if rng.one_in(12) else step)["output"] = values.OUTPUT
    fixture["steps"].append(step)
    for given in rng.pick([["Oslo"], ["Oslo"], [5, "Oslo"], [5, "Oslo"], [None, "Oslo"]]):
        use = {"id": f"o{len(tool_uses(fixture)) + 1}", "name": "strands_structured_output", "input": {"city": given}}
        fixture["model"].append({"toolUses": [use]} if given else {"text": "Oslo"})


@mutation("state")
def _pass_invocation_state(rng: Choices, fixture: Json) -> None:
    some_invocation(rng, fixture)["invocationState"] = {"user": "ann"}
    add_hook(rng, fixture, rng.choice(AGENT_POINTS), {"setInvocationState": {"user": "bob"}}, always=False)
    some_tool(rng, fixture)["do"].insert(0, {"copyInvocationState": "user"})
    fixture["agent"]["executor"] = "sequential"  # or a tool would race another call's hook


@mutation("hooks")
def _use_a_plugin(rng: Choices, fixture: Json) -> None:
    some_tool(rng, fixture)["plugin"] = "extras"
    fixture["hooks"].append({"on": rng.choice(AGENT_POINTS), "plugin": "extras", "do": [{"setState": {"seen": 1}}]})


@mutation("middleware")
def _change_a_call(rng: Choices, fixture: Json) -> None:
    on, phase, writes = rng.pick(
        [
            ("aroundModelCall", "input", {"system": "Be brief."}),
            ("aroundToolCall", "wrap", {"input": {}}),
            ("aroundToolCall", "output", {"result": {"content": [{"text": "masked"}]}}),
        ]
    )
    insert(rng, fixture["hooks"], {"on": on, "phase": phase, "do": [{"set": writes}]})


@mutation("model")
def _back_off(rng: Choices, fixture: Json) -> None:
    growing = {"baseMs": 0.1, "maxMs": 0.3, "jitter": rng.choice(["none", "full", "equal", "decorrelated"])}
    kinds = [{"kind": "constant", "delayMs": 0}, {"kind": "exponential", "multiplier": 3, **growing}]
    fixture["agent"].setdefault("retry", {})["backoff"] = rng.pick([*kinds, {"kind": "linear", **growing}])
    insert(rng, fixture["model"], {"error": "throttled"})


@mutation("tool-specs")
def _remove_a_tool(rng: Choices, fixture: Json) -> None:
    insert(rng, fixture["steps"], {"do": [{"removeTool": some_tool(rng, fixture)["name"]}]})


@mutation("sessions")
def _go_back_to_a_snapshot(rng: Choices, fixture: Json) -> None:
    fields = {"include": ["messages", "state", "interrupts"], "exclude": rng.pick([[], ["state"]])}
    insert(rng, fixture["steps"], {"do": [{"takeSnapshot": rng.pick([fields, {"preset": "session"}])}]})
    fixture["steps"] += [{"do": [{"loadSnapshot": {}}]}, {"prompt": "Again"}]
