"""The bodies of tools and hooks."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any

from parity.export.checks import Checks
from parity.export.dialect import Dialect, Lines
from parity.export.program import Actor, is_middleware
from parity.export.readings import Value
from parity.export.syntax import Code, snake_case
from parity.export.words import NotExportable
from parity.model.outcome import THROWN_KINDS, Json

_ANSWERS = {"result", "reply"}  # what middleware gives in place of the tool's or the model's own


def cancel_options(dialect: Dialect, given: Json | bool) -> str:
    options = given if isinstance(given, dict) else {}
    return dialect.syntax.arguments(**{dialect.syntax.cased(snake_case(key)): one for key, one in options.items()})


def registry_change(dialect: Dialect, actor: Actor, agent: str, word: str, name: str) -> str:
    if word == "removeTool":
        return dialect.say(word, it=agent, value=dialect.syntax.literal(name))
    spec = next(one for one in actor.spec["tools"] if "later" in one and one["name"] == name)
    if "file" in spec:
        raise NotExportable("a `file` that is added by other than a step's `addTool`")
    word += " temporary" * (word == "addTool" and "temporary" in spec.get("style", ()))
    return dialect.say(word, it=agent, value=as_given(dialect, actor.variables[f"later {name}"], spec))


def as_given(dialect: Dialect, tool: str, spec: Json) -> str:
    tool += "_provider" * (dialect.sdk == "python" and "provided" in spec.get("style", ()))
    return f"[{tool}]" if "inList" in spec.get("style", ()) else tool


@dataclass
class Callbacks:
    dialect: Dialect
    checks: Checks
    actor: Actor
    shared: Lines  # declarations that must come before every callback

    def tool(self, name: str, spec: Json) -> Lines:
        source = self.dialect.context
        body = self._actions(name, spec, source)
        if cleanup := spec.get("cleanup"):
            last = [{"setState": cleanup.get("setState", {})}]
            if "throw" in cleanup:
                last.append({"throw": {"kind": "runtime", "message": "boom", **cleanup["throw"]}})
            body = self.dialect.cleaning_up(body, [line for one in last for line in self._action(spec, one, source)])
        emptying = [f"empty({self.dialect.tool_input(spec)})"] * ("emptiesInput" in spec.get("style", ()))
        return self.dialect.tool(name, spec, [*self._note_run(spec), *emptying, *body])

    def hook(self, name: str, spec: Json) -> Lines:
        dialect = self.dialect
        if any("unregister" in action for action in spec["do"]):
            if spec.keys() & {"plugin", "also"}:
                raise NotExportable("`unregister` in a `plugin`, or beside `also`")
            spec["removers"] = dialect.syntax.name(name, "removers")
            self.shared.append(dialect.say("list", name=spec["removers"]))
        if is_middleware(spec["on"]):
            body = [*self._note_middleware(spec), *self._actions(name, spec, "context")]
            return dialect.middleware(name, body, spec.get("phase", "wrap"), self._ending(spec))
        body = self._actions(name, spec, "event")
        if "node" in spec:
            body = self.dialect.syntax.when(dialect.syntax.equal(dialect.say("node"), spec["node"]).test, body)
        events = " | ".join(dialect.event_classes(self.actor, spec))
        return dialect.hook(name, dialect.say(f"hint {spec.get('hint', 'event')}", events=events), body)

    def _is_kept(self, spec: Json) -> bool:
        return self.actor.watches("hookEvents") and spec.get("on") in self.actor.points

    def _note_middleware(self, spec: Json) -> Lines:
        """Middleware has no event, so its context is kept among the events."""
        if not self._is_kept(spec):
            return []
        say = self.dialect.say
        if spec.get("phase") == "output":
            raise NotExportable("middleware of the `output` phase among the `hookEvents`")
        event = say("let", name="event", value=say("as event", point=spec["on"]))
        return [event, say("append", list=self.actor.variables["hookEvents"], value="event")]

    def _ending(self, spec: Json) -> Lines:
        """Of middleware that gives something of its own."""
        dialect, phase = self.dialect, spec.get("phase", "wrap")
        answering = [action for action in spec["do"] if action.get("set", {}).keys() & _ANSWERS]
        if any("calls" in action for action in answering) or (answering and "returns" in spec):
            raise NotExportable("middleware that sets a `result` or `reply` only at times")
        writes = {key: one for action in answering for key, one in action["set"].items()}
        if "returns" in spec:
            ending = dialect.say(f"{phase} {spec['returns'] if phase == 'output' else 'nothing'}")
        elif "result" in writes:
            ending = dialect.say(f"{phase} result", entries=dialect.syntax.literal(writes["result"])[1:-1].strip())
        elif "reply" in writes:
            message = dialect.content({"role": "assistant", "content": writes["reply"]})
            ending = dialect.say(f"{phase} reply", message=dialect.syntax.literal(message))
        else:
            return []
        return ending.split("\n")

    def _note_run(self, spec: Json) -> Lines:
        """Keeps those parts of the run that a step looks at."""
        if not self.actor.watches("toolRuns"):
            return []
        dialect, keys, runs = self.dialect, self.actor.keys("toolRuns"), self.actor.variables["toolRuns"]
        if set(keys) <= {"name"}:
            return [dialect.say("append", list=runs, value=dialect.syntax.literal(spec["name"]))]
        given, styles = dialect.tool_input(spec), spec.get("style", ())
        if "typedInput" in styles or "emptiesInput" in styles:
            given = dialect.say("plainCopy" if "typedInput" in styles else "copy", it=given)
        parts = {
            "id": Code(dialect.say("toolUseId", source=dialect.context)),
            "name": spec["name"],
            "input": Code(given),
            "answers": [],
        }
        run = dialect.syntax.literal({key: part for key, part in parts.items() if key in keys})
        if not any(self._notes(action) for action in spec["do"]):
            return [dialect.say("append", list=runs, value=run)]
        return [dialect.say("letAny", name="run", value=run), dialect.say("append", list=runs, value="run")]

    def _notes(self, action: Json) -> bool:
        keys = self.actor.keys("toolRuns")
        return ("interrupt" in action and "answers" in keys) or ("invoke" in action and "invoked" in keys)

    def _actions(self, owner: str, spec: Json, source: str) -> Lines:
        dialect, syntax = self.dialect, self.dialect.syntax
        groups = [(calls, list(actions)) for calls, actions in groupby(spec["do"], lambda action: action.get("calls"))]
        lines, call = [], "call"
        if any(calls for calls, _ in groups):
            counter = syntax.name(owner, "calls")
            self.shared.append(dialect.say("counter", name=counter))
            if groups[0][0] and not any(calls for calls, _ in groups[1:]):
                call = dialect.say("count", name=counter)
            else:
                lines.append(dialect.say("let", name=call, value=dialect.say("count", name=counter)))
        for calls, actions in groups:
            body = [line for action in actions for line in self._action(spec, action, source)]
            if not calls:
                lines += body
            elif len(calls) == 1:
                lines += self.dialect.syntax.when(syntax.equal(call, calls[0]).test, body)
            else:
                lines += self.dialect.syntax.when(dialect.say("among", it=call, list=syntax.literal(calls)), body)
        return lines

    def _action(self, spec: Json, action: Json, source: str) -> Lines:
        dialect, say, literal = self.dialect, self.dialect.say, self.dialect.syntax.literal
        ((word, given),) = ((word, given) for word, given in action.items() if word not in ("calls", "unreached"))
        noted = source == dialect.context and "on" not in spec and self._notes(action)
        match word:
            case "throw":
                made = say(f"throw {given['kind']}", message=literal(given["message"]))
                return [say("throw", error=self.checks.thrown.get((given["kind"], given["message"]), made))]
            case "interrupt":
                answer = dialect.interrupt(source, given)
                if self._is_kept(spec) and "answers" in self.actor.keys("hookEvents"):
                    pair = [Code("event"), Code(answer + ".response" * is_middleware(spec["on"]))]
                    return [say("append", list="answered", value=literal(pair))]
                return [say("append", list=dialect.syntax.key("run", "answers"), value=answer) if noted else answer]
            case "setState":
                return [say(word, source=source, key=literal(key), value=literal(one)) for key, one in given.items()]
            case "return":
                return dialect.finish(spec, given)
            case "returnState":
                return dialect.finish(spec, Code(say(word, source=source, value=literal(given))))
            case "yield":
                return [dialect.progress(spec, given)]
            case "wait":
                return dialect.syntax.block(say("times", value=given), [say("tick")])
            case "waitFor":
                return dialect.syntax.block(say("until", list=self.actor.variables[given]), [say("pause")])
            case "unregister":
                return say(word, list=spec["removers"]).split("\n")
            case "waitForCancel":
                return say(word, source=source).split("\n")
            case "waitForState" | "waitForTasks":
                dialect.lingers = True
                return dialect.syntax.block(say(word, source=source, value=literal(given)), [say("pause")])
            case "cancelAgent":
                return [say(word, source=source, value=cancel_options(dialect, given))]
            case "abortSignal":
                if sum("signal" in step for step in dialect.program.steps) != 1:
                    raise NotExportable("`abortSignal` with other than one `signal`")
                return [say(f"abortSignal {given}")]
            case "storeNonJson":
                name = dialect.syntax.name("value")
                item = name if given == "cycle" else say(f"nonJson {given}")
                return [
                    say("letAny", name=name, value=literal({"items": []})),
                    say("append", list=dialect.syntax.key(name, "items"), value=item),
                    say("setState", source=source, key=literal("value"), value=name),
                ]
            case "invoke":
                return self._invoke(say(word, source=source, value=literal(given)), noted)
            case "call":
                return [dialect.call(f"{source}.agent", given)]
            case "addTool" | "replaceTool" | "removeTool":
                return [registry_change(dialect, self.actor, f"{source}.agent", word, given)]
            case "set" if is_middleware(spec["on"]):
                writes = {key: dialect.content(one) if key == "messages" else one for key, one in given.items()}
                return [say(f"around {key}", value=literal(one)) for key, one in writes.items() if key not in _ANSWERS]
            case "rethrow":
                return self._rethrow(given.get("except", []))
            case "cancel" if spec["on"] in ("beforeToolCall", "beforeNodeCall"):
                return [say(f"cancel {spec['on']}", value=literal(given))]
            case "set" | "rename":
                writes = given if word == "set" else {"name": given}
                return [line for key, one in writes.items() for line in self._write(key, one, spec.get("edits", ""))]
            case _:
                return [say(word, source=source, value=literal(given))]

    def _write(self, field: str, value: Any, edits: str) -> Lines:
        say, syntax = self.dialect.say, self.dialect.syntax
        if field == "input" and edits == "inside":
            return [say("update", it=syntax.key(say("toolUse"), field), value=syntax.literal(value))]
        if field in ("name", "input", "result"):
            holder, changes = (say(field), value) if field == "result" else (say("toolUse"), {field: value})
            entries = syntax.literal(changes)[1:-1].strip()
            # The fields of TypeScript's result block are read-only.
            if field == "result" and (edits == "copy" or self.dialect.sdk == "typescript"):
                return [say("set result", entries=entries)]
            if edits == "copy":
                return [f"{holder} = {say('merged', it=holder, entries=entries)}"]
            return [f"{syntax.key(holder, key)} = {syntax.literal(one)}" for key, one in changes.items()]
        if field == "reply":
            return syntax.when(say("replied"), [say("set reply", value=syntax.literal(self.dialect.content(value)))])
        if field == "endTurn" and isinstance(value, list):
            return [say("set endTurn blocks", value=syntax.literal(self.dialect.content(value)))]
        return [say(f"set {field}", value=syntax.literal(value))]

    def _invoke(self, invocation: str, noted: bool) -> Lines:
        if not noted:
            return self.dialect.catching([invocation], self.dialect.say("ignore"))
        syntax = self.dialect.syntax
        reason = self.checks.part(Value(f"({invocation})", "result"), "stopReason").code
        note = f"{syntax.key('run', 'invoked')} = "
        ended, failed = syntax.literal({"stopReason": Code(reason)}), syntax.literal({"error": Code("caught")})
        return self.dialect.catching([note + ended], note + failed)

    def _rethrow(self, spared: list[str]) -> Lines:
        error = self.dialect.say("error")
        tests = [
            self.checks.test({"$not": {"kind": kind}}, Value(error, "error"))
            for kind in spared
            if kind not in THROWN_KINDS or any(kind == one for one, _ in self.checks.thrown)
        ]
        return self.dialect.syntax.when(
            self.dialect.syntax.all_of([error, *tests]), [self.dialect.say("throw", error=error)]
        )
