"""What the two SDKs need for `a2a`, which end of the connection each channel comes from, and how they compare."""

from collections.abc import Iterator

from parity.common.text import camel_case
from parity.model.components.a2a import A2a
from parity.model.outcome import Json
from parity.strands.components.a2a_stream import default_stream, empty_chunk, task_form

REWRITES = {"a2a-task-form": task_form, "a2a-default-stream": default_stream, "a2a-empty-chunk": empty_chunk}
_OF_THE_CLIENT = ("stopReason", "reply", "error", "a2aYielded")
_UNSEEN = dict.fromkeys(("history", "stored", "state", "pending", "usage"))
# TypeScript says this once in a process, and so in whichever scenario comes first.
_EXPERIMENTAL = "protocol=<a2a> | experimental"


def needs(settings: Json) -> Iterator[str]:
    yield "extra.a2a"
    yield from ("python:A2AAgent", "typescript:A2AAgent") if "server" in settings else ()
    if "client" in settings:
        is_plain = settings.get("shared") and "maxContexts" not in settings
        yield f"python:A2AServer({'enable_a2a_compliant_streaming' if is_plain else 'agent_factory'})"
        yield "typescript:A2AExpressServer"


def joined(settings: A2a, own: Json, peers: Json | None, wire: list[Json]) -> Json:
    """The outcome of the SDK under test, with what its peer made of it and what passed between them."""
    for index, step in enumerate(own["steps"]):
        other, passed = peers["steps"][index] if peers else {}, wire[index]
        client = step if settings.server else other
        seen = {key: client[key] for key in _OF_THE_CLIENT if key in client}
        if "stopReason" in seen and not settings.server:  # the peer's; that of the SDK under test is read as any other
            seen["stopReason"] = camel_case(seen["stopReason"])
        answers = [*passed["answers"], *([{"cancel": passed["cancel"]}] if "cancel" in passed else [])]
        if settings.server:
            # Only the messages: a tool's spec is in the peer's form, which this SDK's rewrites would misread.
            calls = [{**call, "tools": []} for call in other["modelCalls"]]
            seen |= {**_UNSEEN, "modelCalls": calls, "toolRuns": other["toolRuns"], "a2aRequests": passed["requests"]}
        else:
            seen["a2aAnswers"] = answers
        states = [answer["status"]["state"] for answer in passed["answers"] if "status" in answer]
        own["steps"][index] = {
            **{key: value for key, value in step.items() if key not in (*_OF_THE_CLIENT, "stream")},
            **seen,
            "warnings": [line for line in step["warnings"] if not str(line).startswith(_EXPERIMENTAL)],
            "a2aPeer": {"server" if settings.server else "client": settings.peer},
            "taskState": states[-1] if states else None,
        }
    return own
