"""What the rewrites of spans share: one step of both SDKs, and ways to take away what has been checked."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import takewhile

from parity.judge.align import align
from parity.model.equality import copied, same
from parity.model.fixture import Fixture
from parity.model.outcome import Json, View
from parity.strands.setting import Setting

CYCLE = "execute_agent_loop_cycle"
DETAILS = "gen_ai.client.inference.operation.details"
INPUT, OUTPUT = "gen_ai.input.messages", "gen_ai.output.messages"
SYSTEM = {"gen_ai.system": "strands-agents", "gen_ai.provider.name": "strands-agents"}
_USAGE = {
    **dict.fromkeys(("gen_ai.usage.prompt_tokens", "gen_ai.usage.input_tokens"), "inputTokens"),
    **dict.fromkeys(("gen_ai.usage.completion_tokens", "gen_ai.usage.output_tokens"), "outputTokens"),
    "gen_ai.usage.total_tokens": "totalTokens",
}


@dataclass
class Pair:
    """One step of both SDKs. Its spans are copies."""

    python: Json
    typescript: Json
    fixture: Fixture
    python_steps: list[Json]
    typescript_steps: list[Json]
    index: int


def for_each_step(change: Callable[[Pair], None], python: View, typescript: View, setting: Setting) -> bool:
    changed = False
    for index, steps in enumerate(zip(python["steps"], typescript["steps"], strict=False)):
        if all("spans" in step for step in steps):
            before = [step["spans"] for step in steps]
            for step in steps:
                step["spans"] = copied(step["spans"])
            change(Pair(*steps, setting.fixture, python["steps"], typescript["steps"], index))
            changed = changed or before != [step["spans"] for step in steps]
    return changed


def own_parts(step: Json) -> list[Json]:
    return [step, *step.get("agents", {}).values()]


def agent_of(span: Json, step: Json) -> Json:
    """The part of the step that is of the agent in whose invocation the span lies."""
    around = (
        one for one in named(step, "invoke_agent") if any(span is own for own in (one, *below(one, step["spans"])))
    )
    names = [None, *(one["attributes"].get("gen_ai.agent.name") for one in around)]
    own: Json = step.get("agents", {}).get(names[-1], step)
    return own


def named(step: Json, *operations: str) -> list[Json]:
    return [span for span in step["spans"] if str(span["name"]).partition(" ")[0] in operations]


def drop(span: Json, expected: Json) -> None:
    for key, value in expected.items():
        if key in span["attributes"] and same(span["attributes"][key], value):
            del span["attributes"][key]


def drop_event(span: Json, index: int, *expected: Json) -> None:
    if span.get("events") and any(same(span["events"][index], one) for one in expected):
        del span["events"][index]


def rename(step: Json, old: str, new: str) -> None:
    for span in step["spans"]:
        span |= {key: new for key in ("name", "parent") if span[key] == old}
        if "links" in span:
            span["links"] = [new if link == old else link for link in span["links"]]
        if span["attributes"].get("memory.parent.span_id") == old:
            span["attributes"]["memory.parent.span_id"] = new


def choices(span: Json) -> Iterator[Json]:
    """Each reply, with its finish reason, in the form of either version of the conventions."""
    for holder in (span, *span.get("events", ())):
        if holder["name"] == "gen_ai.choice":
            yield holder["attributes"]
        elif isinstance(messages := holder["attributes"].get(OUTPUT), list):
            yield from (message for message in messages if isinstance(message, dict))


def below(span: Json, spans: list[Json]) -> list[Json]:
    later = spans[[one is span for one in spans].index(True) + 1 :]
    return list(takewhile(lambda one: one["depth"] > span["depth"], later))


def drop_usage(span: Json, step: Json) -> None:
    """If it is that of the model calls below it, of its first child, or of the whole step."""
    inside = below(span, step["spans"])
    possible = [
        {key: sum(one["attributes"].get(key, 0) for one in spans) for key in _USAGE}
        for spans in ([one for one in inside if one["name"] == "chat"], inside[:1])
    ]
    for usage in (*possible, {key: (step["usage"] or {}).get(name) for key, name in _USAGE.items()}):
        if all(span["attributes"].get(key) == value for key, value in usage.items()):
            drop(span, usage)


def paired(left: list[Json], right: list[Json]) -> list[tuple[Json, Json]]:
    return [(left[i], right[j]) for i, j in align(left, right) if i is not None and j is not None]


def texts_of(choice: Json) -> list[tuple[Json, str]]:
    """Where an agent's reply has text."""
    places = [(choice, "message"), *((part, "content") for part in choice.get("parts", ()))]
    return [(holder, key) for holder, key in places if isinstance(holder.get(key), str)]
