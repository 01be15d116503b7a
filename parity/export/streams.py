"""A step that reads the stream: what it keeps of the events, and when it cancels or leaves."""

from parity.export.dialect import Lines
from parity.export.program import entries, only_searches
from parity.export.setup import Setup
from parity.export.syntax import Code
from parity.model.outcome import Json

_STREAMED = ("text", "reasoning", "toolInput", "toolProgress", "message", "stopReason")


def is_streamed(step: Json) -> bool:
    return bool(step.get("stream") or step.keys() & {"leaveAt", "cancelAt"})


def reading(setup: Setup, step: Json, expect: Json, result: str, before: Lines) -> Lines:
    """The body of the loop over the events. It adds to `before` what must come first."""
    syntax, say, root = setup.syntax, setup.dialect.say, setup.program.root
    nested = bool(root.members) and ("stream" in expect or bool(step.keys() & {"leaveAt", "cancelAt"}))
    body = _summarising(setup) if nested else []

    def on(kind: str, statement: str) -> Lines:
        test = say("hasKey", it="one", key=syntax.text(kind)) if nested else say(f"stream {kind}")
        return syntax.when(test, [statement])

    if "stream" in expect:
        name = root.variables["stream"] = syntax.name("streamed")
        before.append(say("list", name=name))
        if nested:
            body += syntax.when(say("size", it="one"), [say("append", list=name, value="one")])
        wanted = {key for entry in entries(expect["stream"]) for key in entry}
        for key in () if nested else _STREAMED:
            if key in wanted or not only_searches(expect["stream"]):
                body += on(key, say("append", list=name, value=syntax.literal({key: Code(say(f"kept {key}"))})))
    if "cancelAt" in step:
        body += on(step["cancelAt"], say("do cancelAgent", it=root.variables["it"], value=""))
    if "leaveAt" in step:
        body += on(step["leaveAt"], "break")
    if result:
        is_last = say("stream stopReason" if root.kind == "agent" else "stream team result")
        body += syntax.when(is_last, [f"{result} = {say('streamed result')}"])
    return body or syntax.when(say("stream text"), ["continue"])


def _summarising(setup: Setup) -> Lines:
    """The events of members are nested, in another way in each SDK, so a function gives them one form."""
    say, actors = setup.dialect.say, setup.program.actors
    members = {tool["name"]: tool["agent"] for actor in actors for tool in actor.spec["tools"] if "agent" in tool}
    kinds = {key: (say(f"stream {key}"), say(f"kept {key}")) for key in _STREAMED}
    has_teams = any(actor.kind != "agent" for actor in actors)
    setup.define("summary", kinds=kinds, members=members and setup.syntax.literal(members), has_teams=has_teams)
    return [say("let", name="one", value="summary(event)")]
