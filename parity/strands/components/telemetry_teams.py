"""Carries TypeScript's spans of teams and nodes over to Python's."""

from collections.abc import Iterator
from typing import Any

from msgspec import UNSET

from parity.model.agents import agents_of, is_team, name_of
from parity.model.equality import same
from parity.model.fixture import Answer
from parity.model.messages import blocks_of
from parity.model.outcome import Json
from parity.strands.components.telemetry_content import as_parts
from parity.strands.components.telemetry_form import TIME
from parity.strands.components.telemetry_pairs import (
    DETAILS,
    INPUT,
    SYSTEM,
    Pair,
    below,
    drop,
    drop_usage,
    named,
    own_parts,
    rename,
)

_TEAMS = ("invoke_graph", "invoke_swarm")


def team_spans(pair: Pair) -> None:
    teams = [part for part, _, _ in agents_of(pair.fixture) if is_team(part)]
    for span in named(pair.typescript, "node", *_TEAMS):
        drop(span, {"name": span["name"], "gen_ai.agent.execution_time": TIME})
        drop_usage(span, pair.typescript)
    nodes = [one for one in named(pair.typescript, "node") if one["kind"] == "internal"]
    for span, ending in [(one, _ending(one, pair)) for one in nodes]:
        _lift_children(span, ending, pair.typescript["spans"], {name_of(team) for team in teams})
    for span in named(pair.typescript, *_TEAMS):
        operation, _, team_id = span["name"].partition(" ")
        if team_id in [name_of(team) or operation.removeprefix("invoke_") for team in teams]:
            drop(span, {"gen_ai.agent.name": operation.removeprefix("invoke_"), "gen_ai.agent.id": team_id})
            drop(span, {"gen_ai.event.end_time": TIME})
            rename(pair.typescript, span["name"], operation)
    for ours, theirs in zip(named(pair.python, *_TEAMS), named(pair.typescript, *_TEAMS), strict=False):
        if (ours["kind"], theirs["kind"]) == ("client", "internal"):
            ours["kind"] = "internal"
        if (ours["status"], theirs["status"]) == ("unset", "ok"):
            ours["status"] = "ok"
        task = theirs["attributes"].get("gen_ai.agent.input")
        if "events" not in ours and _was_given(task, theirs, pair):
            drop(theirs, {"gen_ai.agent.input": task})
        elif any(same(ours.get("events", [])[:1], [event]) for event in _task_events(task)):
            drop(theirs, {"gen_ai.agent.input": task})
            del ours["events"][0]


def _was_given(task: Any, span: Json, pair: Pair) -> bool:
    """Whether it is the step's prompt or answers or, for a team within a team, what one of its members was sent."""
    planned = pair.fixture.steps[pair.index]
    if planned.resume is not UNSET and isinstance(task, list):
        raised = [one for step in pair.typescript_steps[: pair.index] for one in step["interrupts"]]
        answers = zip(task, planned.resume, strict=False)
        return len(task) == len(planned.resume) and all(_is_answer(block, one, raised) for block, one in answers)
    blocks = [{"text": task}] if isinstance(task, str) else task
    if span["depth"] == 0:
        return same(task, planned.prompt)
    sent = (one for own in own_parts(pair.typescript) for call in own["modelCalls"] for one in call["messages"])
    return any(same(blocks, blocks_of(message)) for message in sent)


def _is_answer(block: Any, answer: Answer, raised: list[Json]) -> bool:
    uses = [one.get("toolUseId") for one in raised if one["name"] == answer.name]
    endings = tuple(f":{use}:{answer.name}" if use else f":{answer.name}" for use in uses)
    match block:
        case {"interruptResponse": {"interruptId": str(asked)}}:
            is_whole = same(block, {"interruptResponse": {"interruptId": asked, "response": answer.response}})
            return is_whole and (asked == answer.id or asked.endswith(endings))
    return False


def _ending(node: Json, pair: Pair) -> str:
    """How the run of a node ended. Only its last in the step can have paused."""
    spans, name = pair.typescript["spans"], node["name"].partition(" ")[2]
    if any(one["status"] == "error" for one in below(node, spans)[:1]):
        return "FAILED"
    parts = [part for part, _, _ in agents_of(pair.fixture) if name_of(part) == name]
    members = [pair.typescript["agents"][name_of(one)] for part in parts for one, _, _ in agents_of(part)]
    is_last = [one for one in spans if one["name"] == node["name"]][-1] is node
    is_paused = any((own.get("pending") or {}).get("activated") for own in members)
    return "INTERRUPTED" if is_last and is_paused else "COMPLETED"


def _task_events(task: Any) -> Iterator[Json]:
    yield {"name": "gen_ai.user.message", "attributes": {"content": task}}
    message = as_parts({"role": "user", "content": [{"text": task}] if isinstance(task, str) else task})
    yield {"name": DETAILS, "attributes": {INPUT: [message]}}


def _lift_children(node: Json, ending: str, spans: list[Json], teams: set[str | None]) -> None:
    """Takes out the span of a node that ran, if it says nothing but how the node ended."""
    name, inside = node["name"].partition(" ")[2], below(node, spans)
    plain = {
        **dict.fromkeys(("gen_ai.event.start_time", "gen_ai.event.end_time"), TIME),
        **SYSTEM,
        "gen_ai.operation.name": "execute_node",
        "gen_ai.agent.id": name,
        "gen_ai.agent.node_type": "multiAgentNode" if name in teams else "agentNode",
    }
    rest = {key: value for key, value in node["attributes"].items() if plain.get(key) != value}
    says_no_more = node["status"] == "ok" and not node.get("events") and "description" not in node
    if inside and says_no_more and rest == {"gen_ai.agent.status": ending}:
        for span in inside:
            span["parent"] = node["parent"] if span["parent"] == node["name"] else span["parent"]
            span["depth"] -= 1
        spans[:] = [span for span in spans if span is not node]
