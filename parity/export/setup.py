"""The first half of a program: what it keeps track of, its tools and hooks, and its agents and teams."""

import json
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path

import jinja2

from parity.common.components import provided
from parity.export.callbacks import Callbacks, as_given
from parity.export.checks import Checks
from parity.export.dialect import Dialect, Lines, PluginMember
from parity.export.model import failure_text, names_tasks, needs_of, turns_of
from parity.export.program import Actor, is_middleware
from parity.export.readings import Value
from parity.export.retries import retry_strategy
from parity.export.syntax import Code
from parity.export.words import NotExportable
from parity.model.outcome import THROWN_KINDS, Json

HELD = ("history", "state", "pending")
_FIRST = -1000  # a hook's order
_LISTS = {"toolRuns": "tool_runs", "hookEvents": "events", "backoffs": "backoffs"}
# What a hook may write, and the key of `hookEvents` that would then show it too soon.
_WRITTEN = {"rename": "name", "input": "input", "tool": "tool", "result": "toolResult"}


@cache
def _template(name: str, suffix: str) -> jinja2.Template:
    text = (Path(__file__).parent / "templates" / f"{name}{suffix}.jinja").read_text()
    return jinja2.Environment(trim_blocks=True, undefined=jinja2.StrictUndefined).from_string(text)


class Setup:
    def __init__(self, dialect: Dialect) -> None:
        self.dialect, self.syntax, self.program = dialect, dialect.syntax, dialect.program
        self.restarts = self.program.any_step("restart")
        self.window_limit = 200_000  # of the scripted model
        self.shared: Lines = []
        self.definitions: list[Lines] = []
        self.before_building: Lines = []  # what belongs to the set-up, and may fail with it
        self.after_step: list[Callable[[int], Lines]] = []  # given its index, and before its assertions
        self.after_checks: list[Callable[[int], Lines]] = []  # the same, but after them
        self.closing: Lines = []  # after the last step
        self.per_step: dict[str, tuple[Actor, str]] = {}  # each list that holds one step's entries: whose, and what
        self._turns: dict[str, list[dict[str, object]]] = {}
        for actor in self.program.actors:
            actor.variables["it"] = self.syntax.name(actor.name, otherwise=actor.kind) if actor.name else actor.kind
            if isinstance(actor.settings.get("system"), list) and "system" in actor.keys("modelCalls"):
                raise NotExportable("`system` of `modelCalls`, where it is a list of blocks")
        self._checks = self._error_checks()
        for actor in self.program.actors:
            self._declare(actor)
        self._parts = {actor.name: self._define(actor) for actor in self.program.actors}

    def checks(self, actor: Actor) -> Checks:
        points = actor.points if actor.watches("hookEvents") else []
        return replace(self._checks, events={point: self.dialect.event_class(actor, point) for point in points})

    @property
    def request_keys(self) -> list[str]:
        return list(dict.fromkeys(key for actor in self.program.actors for key in actor.keys("modelCalls")))

    @property
    def _own_turns(self) -> bool:
        """A lone model has its turns in its class, unless one refers to the agent or a test could use them up."""
        if self.dialect.as_test and self.dialect.sdk == "python":
            return False
        if any(isinstance(block.get("rawInput"), Code) for turn in self.program.turns for block in turn["blocks"]):
            return False  # it refers to a server that starts later
        return not self.program.root.members and not any("cancelAgent" in turn for turn in self.program.turns)

    def model_class(self) -> Lines:
        dialect, actors = self.dialect, self.program.actors
        details = bool(set(self.request_keys) - {"messages"})
        parts = {key: Code(code) for key, code in dialect.request_parts.items() if key in self.request_keys}
        sent = self.syntax.literal(parts) if details else "messages"
        text = _template("model", dialect.suffix).render(
            needs=needs_of(turn for turns in self._turns.values() for turn in turns),
            sent=any(actor.watches("modelCalls") for actor in actors) and sent,
            details=details,
            turns=self._own_turns and self.syntax.literal(self._turns[""]),
            only_text=all("text" in turn for turns in self._turns.values() for turn in turns if "error" not in turn),
            side_by_side=any(actor.kind == "graph" for actor in actors),
            as_test=dialect.as_test,
            window_limit=f"{self.window_limit:_}",
            counts_tokens=self.program.counts_tokens,
            extracts=self.program.any_operation("structuredOutput"),
            names_tasks=names_tasks(self.program),
        )
        return text.rstrip("\n").split("\n")

    def define(self, template: str, **parts: object) -> None:
        """Adds the definition in that template, once."""
        lines = _template(template, self.dialect.suffix).render(parts).rstrip("\n").split("\n")
        if lines not in self.definitions:
            self.definitions.append(lines)

    def construction(self) -> Lines:
        """Builds the members and then the scenario's own agent or team."""
        return [line for actor in self.program.actors for line in self._build(actor)]

    def _error_checks(self) -> Checks:
        """An error that is told by its kind gets a name, since the SDK raises errors of the same classes."""
        actions = [action for actor in self.program.actors for action in actor.actions]
        stated = json.dumps([self.program.root.expects, [action.get("rethrow") for action in actions]])
        thrown = {}
        for kind, message in dict.fromkeys(
            (one["throw"]["kind"], one["throw"]["message"]) for one in actions if "throw" in one
        ):
            if any(f'"{one}"' in stated for one in (*THROWN_KINDS, "other")):
                name = thrown[kind, message] = self.syntax.name("failure", otherwise=kind)
                made = self.dialect.say(f"throw {kind}", message=self.syntax.literal(message))
                self.shared.append(self.dialect.say("let", name=name, value=made))
        failures = list(dict.fromkeys(failure_text(turn) for turn in self.program.turns if "error" in turn))
        if any(turn.get("irregular") == "failsLast" for turn in self.program.turns):
            failures.append(failure_text({"error": "other"}))
        return Checks(self.dialect.sdk, self.syntax, thrown, failures, self.program.error_kinds, {})

    def _declare(self, actor: Actor) -> None:
        say = self.dialect.say
        lists = {channel: stem for channel, stem in _LISTS.items() if actor.watches(channel)}
        lists |= {action["waitFor"]: action["waitFor"] for action in actor.actions if "waitFor" in action}
        lists |= {f"last {key}": key for key in HELD if actor.name and actor.watches(key)}
        for purpose, stem in lists.items():
            name = actor.variables[purpose] = self.syntax.name(actor.name, stem)
            self.shared.append(say("list", name=name))
            self.per_step[name] = (actor, purpose.removeprefix("last "))
        if "answers" in actor.keys("hookEvents") and (answered := say("list", name="answered")) not in self.shared:
            self.shared.append(answered)
        if "session" in actor.settings and "s3" not in actor.settings:
            folder = actor.variables["folder"] = self.syntax.name(actor.name, "folder")
            self.shared.append(say("let", name=folder, value=say("folder")))

    def _define(self, actor: Actor) -> tuple[str, list[str], list[tuple[str, Json]]]:
        """Returns its model, and the tools and named hooks that no plugin brings."""
        dialect, syntax = self.dialect, self.syntax
        callbacks = Callbacks(dialect, self.checks(actor), actor, self.shared)
        tools, hooks = [], []
        for spec in (one for one in actor.spec["tools"] if "later" in one):
            if "mistake" in spec:
                raise NotExportable("a `mistake` in a tool that is added `later`")
            if "agent" in spec:
                raise NotExportable("an agent as a tool that is added `later`")
            actor.variables[f"later {spec['name']}"] = syntax.name("later", spec["name"])
        if self.program.any_style("emptiesInput"):
            self.define("empty")
        if actor.spec.get("graph", {}).get("custom"):
            self.define("custom_node")
        for spec in (one for one in actor.spec["tools"] if not one.keys() & {"plugin", "file"}):
            if "later" in spec:
                self.definitions.append(callbacks.tool(actor.variables[f"later {spec['name']}"], spec))
            elif "agent" in spec:
                member = next(one for one in self.program.actors if one.name == spec["agent"])
                it = member.variables["it"]
                tools.append(it if "bare" in spec else dialect.agent_as_tool(it, spec))
            else:
                name = actor.variables[f"tool {spec['name']}"] = syntax.name(spec["name"], otherwise="tool")
                if spec.get("mistake", "undecorated") == "undecorated":
                    self.definitions.append(callbacks.tool(name, spec))
                else:  # it is the decorator that may refuse
                    self.before_building += callbacks.tool(name, spec)
                tools.append(as_given(dialect, name, spec))
        for spec in (one for one in actor.spec["hooks"] if "plugin" not in one):
            name = syntax.name(actor.name, spec["on"])
            self.definitions.append(callbacks.hook(name, spec))
            if dialect.sdk == "python" and ("hint" in spec or spec["on"] == "initialized"):
                self._give_to_constructor(actor, name, spec)
            else:
                hooks.append((name, spec))
        for plugin in dict.fromkeys(one["plugin"] for one in actor.callbacks if "plugin" in one):
            self._define_plugin(actor, plugin, callbacks)
        if actor.kind == "agent" and actor.retries:
            actor.options[syntax.cased("retry_strategy")] = retry_strategy(dialect, actor, self.definitions)
        for component, settings in actor.components.items():
            provided("export", component, "define")(self, actor, settings)
        turns = self._turns[actor.name] = turns_of(self.program, actor, dialect.sdk, syntax)
        if actor.name and self.restarts and any("before" in turn for turn in turns):
            raise NotExportable("a member's turn with `cancelAgent`, beside a `restart`")
        model = dialect.say("model", turns="" if self._own_turns else syntax.arguments(*turns))
        if actor.kind == "agent" and (
            self.restarts or actor.watches("modelCalls") or not (actor.name or self._own_turns)
        ):
            name = actor.variables["model"] = syntax.name(actor.name, "model") if actor.name else "model"
            if self._own_turns and dialect.sdk == "python" and not (self.restarts or "makeModel" in actor.variables):
                name = actor.variables["model"] = "ScriptedModel"  # its class keeps the requests
            else:
                actor.variables["makeModel"], model = dialect.say("let", name=name, value=model), name
            self.per_step |= {f"{name}.requests": (actor, "modelCalls")} if actor.watches("modelCalls") else {}
        return model, tools, hooks

    def _give_to_constructor(self, actor: Actor, name: str, spec: Json) -> None:
        """Python reads the events of such a hook from its type hint."""
        if "order" in spec or any(one["on"] == spec["on"] for one in actor.spec["hooks"] if one is not spec):
            raise NotExportable("a hook that is given to the constructor, with an `order` or another on its event")
        if spec["on"] == "initialized" and "hint" not in spec:
            provider = self.syntax.name(name, "provider")
            register = f"lambda registry, **_: registry.add_callback(AgentInitializedEvent, {name})"
            self.definitions.append([f"{provider} = SimpleNamespace(register_hooks={register})"])
            name = provider
        actor.options.setdefault("hooks", []).append(Code(name))

    def _define_plugin(self, actor: Actor, plugin: str, callbacks: Callbacks) -> None:
        members = []
        for spec in (one for one in actor.callbacks if one.get("plugin") == plugin):
            if other := spec.keys() & {"order", "later", "agent", "raw", "module", "style", "mistake", "file"}:
                raise NotExportable(f"`{min(other)}` in a `plugin`")
            if "on" not in spec:
                name = self.syntax.name(spec["name"], otherwise="tool")
                members.append(PluginMember(name, [], callbacks.tool(name, spec)))
            elif any(one["on"] == spec["on"] and "plugin" not in one for one in actor.spec["hooks"]):
                raise NotExportable("a `plugin` and another hook on the same event")
            else:
                name = self.syntax.name(plugin, spec["on"])
                members.append(PluginMember(name, self.dialect.event_classes(actor, spec), callbacks.hook(name, spec)))
        definition, made = self.dialect.plugin(actor, plugin, members)
        self.definitions.append(definition)
        actor.options.setdefault("plugins", []).append(made)

    @property
    def models(self) -> Lines:
        return [actor.variables["makeModel"] for actor in self.program.actors if "makeModel" in actor.variables]

    def _build(self, actor: Actor) -> Lines:
        dialect, it = self.dialect, actor.variables["it"]
        model, tools, hooks = self._parts[actor.name]
        if actor.kind != "agent":
            lines, made = dialect.team(actor)
        else:
            first = dialect.first_options(actor.settings)
            if first and self.restarts and actor.name and "session" in actor.settings:
                raise NotExportable("a member with a `session` and `state` or `messages`, beside a `restart`")
            lines, made = (
                self._named_session(actor),
                dialect.agent(actor, model, tools, None if first and self.restarts and not actor.name else first),
            )
        lines += [dialect.say("let", name=it, value=made), *self._observers(actor)]
        for name, spec in hooks:
            if is_middleware(spec["on"]):
                stage = dialect.say(spec["on"]) + (f".{spec['phase'].title()}" if "phase" in spec else "")
                lines.append(dialect.say("middleware", it=it, stage=stage, name=name))
            else:
                lines += dialect.add_hook(it, dialect.event_classes(actor, spec), name, spec.get("order"))
            if "removers" in spec:
                lines[-1] = dialect.say("append", list=spec["removers"], value=lines[-1])
        # TypeScript restores a session only at the first invocation, unless it is asked to.
        eager = "session" in actor.settings or actor.watches("setupError") or (self.restarts and actor.watches("error"))
        eager |= any(hook["on"] == "initialized" for hook in actor.spec["hooks"])
        return lines + [f"await {it}.initialize()"] * (dialect.sdk == "typescript" and actor.kind == "agent" and eager)

    def _named_session(self, actor: Actor) -> Lines:
        """Its session manager gets a variable if a step calls it."""
        calls = self.program.any_operation("saveSnapshot", "listSnapshots", "restoreSnapshot", "deleteSession")
        calls |= any(one.get("mistake", "").endswith("SessionTwice") for one in self.program.operations)
        if actor.name or not calls or "session" not in actor.settings or "session" in actor.variables:
            return []
        self.dialect.is_async = True
        ((option, manager),) = self.dialect.session(actor).items()
        if self.restarts:
            managers = self.syntax.name("sessions")
            self.shared.append(self.dialect.say("list", name=managers))
            actor.options[option] = actor.variables["session"] = Code(self.dialect.say("last", it=managers))
            return [self.dialect.say("append", list=managers, value=manager)]
        name = actor.options[option] = actor.variables["session"] = Code(self.syntax.name("session"))
        return [self.dialect.say("let", name=name, value=manager)]

    def _observers(self, actor: Actor) -> Lines:
        """The hooks by which the program sees what happens. They come before any of the scenario's own."""
        dialect, it = self.dialect, actor.variables["it"]
        observers = []
        if actor.watches("hookEvents"):
            written = {key for action in actor.actions for key in (*action, *action.get("set", ()))}
            if hidden := [key for word, key in _WRITTEN.items() if word in written and key in actor.keys("hookEvents")]:
                raise NotExportable(f"`{hidden[0]}` of `hookEvents`, where a hook changes it")
            points = [point for point in actor.points if not is_middleware(point)]
            observers.append((points, dialect.say("keep", list=actor.variables["hookEvents"])))
        for point in dict.fromkeys(action["waitFor"] for action in actor.actions if "waitFor" in action):
            if is_middleware(point):
                raise NotExportable("`waitFor` on middleware")
            observers.append(([point], dialect.say("keep", list=actor.variables[point])))
        for key in (key for key in HELD if f"last {key}" in actor.variables):
            # As each invocation ends, since a team may reset its member straight afterwards.
            held = dialect.say("copy", it=self._checks.part(Value("event.agent", "agent"), key).code)
            observers.append(
                (["afterInvocation"], dialect.say("keepEnd", list=actor.variables[f"last {key}"], value=held))
            )
        lines = []
        for points, callback in (one for one in observers if one[0]):
            others = "background" in actor.settings or any(hook["on"] in points for hook in actor.spec["hooks"])
            order = _FIRST if others else None
            lines += dialect.add_hook(it, [dialect.event_class(actor, point) for point in points], callback, order)
        return lines
