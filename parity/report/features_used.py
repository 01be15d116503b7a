"""The features that a fixture uses, whichever folder it is in."""

from collections.abc import Iterator

from parity.model.outcome import Json

# A key of `agent` that is not listed stands for the feature of its own name, as a component's does.
_FEATURE_OF = {
    "agent.background": "background-tasks",
    "agent.goal": "goals",
    "agent.injection": "memory",
    "agent.keepAll": "conversation",
    "agent.output": "structured-output",
    "agent.provider": "wire",
    "agent.retry": "model",
    "agent.session": "sessions",
    "agent.steering": "interventions",
    "agent.summarize": "conversation",
    "agent.truncateResults": "conversation",
    "agent.vended": "vended-tools",
    "agent.window": "conversation",
    "do.cancelAgent": "cancellation",
    "do.deleteState": "state",
    "do.interrupt": "interrupts",
    "do.setState": "state",
    "do.throw": "exceptions",
    "graph": "graph",
    "hooks": "hooks",
    "model.cancelAgent": "cancellation",
    "model.error": "model",
    "on.aroundModelCall": "middleware",
    "on.aroundToolCall": "middleware",
    "steps.call": "direct-calls",
    "steps.limits": "model",
    "steps.metrics": "streaming",
    "steps.output": "structured-output",
    "steps.restart": "sessions",
    "steps.resume": "interrupts",
    "steps.resumeCheckpoint": "checkpoints",
    "steps.signal": "cancellation",
    "steps.stream": "streaming",
    "swarm": "swarm",
    "tools.agent": "agent-tools",
}


def features_used(fixture: Json) -> set[str]:
    """May hold names that are no feature of the suite."""
    words = set(_words(fixture))
    named = {word.removeprefix("agent.") for word in words if word.startswith("agent.")}
    return named | {_FEATURE_OF[word] for word in words & _FEATURE_OF.keys()}


def _words(part: Json) -> Iterator[str]:
    yield from part
    yield from (f"agent.{key}" for key in part.get("agent", ()))
    for group in ("steps", "model", "tools"):
        yield from (f"{group}.{key}" for item in part.get(group, ()) for key in item)
    for hook in part.get("hooks", ()):
        yield f"on.{hook['on']}"
    for owner in (*part.get("tools", ()), *part.get("hooks", ())):
        yield from (f"do.{key}" for action in owner.get("do", ()) for key in action)
    for member in part.get("agents", ()):
        yield from _words(member)
