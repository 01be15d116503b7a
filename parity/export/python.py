"""A program for the Python SDK, written as its guide would."""

import re
import textwrap
from collections.abc import Sequence
from typing import Any

from parity.export.dialect import Dialect, Lines, PluginMember
from parity.export.edits import edited
from parity.export.layout import WIDTH, imported, names_in
from parity.export.program import Actor, Program
from parity.export.python_tools import PythonTools
from parity.export.schemas import OUTPUT_CLASS, PythonTypes
from parity.export.syntax import Code, Python, snake_case
from parity.model.outcome import Json
from parity.model.pointers import keys_of

_MODULES = (
    "asyncio",
    "base64",
    "importlib",
    "itertools",
    "json",
    "logging",
    "os",
    "random",
    "re",
    "shutil",
    "sys",
    "tempfile",
    "textwrap",
    "threading",
    "warnings",
)
_STANDARD = {
    "contextlib": "aclosing",
    "copy": "deepcopy",
    "dataclasses": "dataclass is_dataclass",
    "datetime": "timedelta",
    "enum": "Enum",
    "functools": "wraps",
    "http.server": "BaseHTTPRequestHandler ThreadingHTTPServer",
    "pathlib": "Path",
    "types": "ModuleType SimpleNamespace",
    "typing": "Annotated Any Literal Union",
}
_INSTALLED = {
    "pydantic": "BaseModel ConfigDict Field TypeAdapter WithJsonSchema",
    "strands": "Agent ModelRetryStrategy Snapshot ToolContext tool",
    "strands.agent.conversation_manager": "NullConversationManager SlidingWindowConversationManager"
    " SummarizingConversationManager",
    "strands.event_loop.streaming": "process_stream",
    "strands.hooks": "AfterInvocationEvent AfterModelCallEvent AfterMultiAgentInvocationEvent AfterNodeCallEvent"
    " AfterToolCallEvent AfterToolsEvent BeforeInvocationEvent BeforeModelCallEvent BeforeMultiAgentInvocationEvent"
    " AgentInitializedEvent BeforeNodeCallEvent BeforeToolCallEvent BeforeToolsEvent MessageAddedEvent",
    "strands.middleware": "ExecuteToolContext ExecuteToolStage InvokeModelContext InvokeModelStage ModelStopReason"
    " ToolResultEvent",
    "strands.models": "Model",
    "strands.multiagent": "GraphBuilder MultiAgentBase MultiAgentResult Swarm",
    "strands.multiagent.base": "NodeResult Status",
    "strands.plugins": "MultiAgentPlugin Plugin hook",
    "strands.retry": "ConstantBackoff ExponentialBackoff LinearBackoff",
    "strands.session": "FileSessionManager RepositorySessionManager SnapshotSessionManager",
    "strands.storage": "LocalFileStorage",
    "strands.tools": "ToolProvider convert_pydantic_to_tool_spec normalize_tool_spec",
    "strands.tools.executors": "ConcurrentToolExecutor SequentialToolExecutor",
    "strands.tools.structured_output.structured_output_tool": "StructuredOutputTool",
    "strands.types.exceptions": "ConcurrencyException ContextWindowOverflowException EventLoopException"
    " MaxTokensReachedException ModelThrottledException SessionException StructuredOutputException",
    "strands.types.tools": "AgentTool",
}
_IMPORTED = frozenset([*_MODULES, "pytest", *" ".join(_STANDARD.values()).split()])
_OWN = f"""agent graph swarm model result error caught event context proceed run call one options builder
    handler main signal tool_context tool_use stream older_names key answered task_id summary
    build_agent build_graph build_swarm self empty write_tool remove_descriptions {OUTPUT_CLASS}"""
_IN_TOOLS = ("tool_context", "run", "call", "next", "range", "tool_runs", "failure", "asyncio", "base64")
_SAVED_KEYS = {"message": "assistant_message", "results": "completed_tool_results"}
_SNAPSHOT_FIELDS = {"systemPrompt": "system_prompt", "modelState": "model_state", "interrupts": "interrupt_state"}
_LEGACY_KEYS = {"assistant_message": "tool_use_message", "completed_tool_results": "tool_results"}


class PythonDialect(Dialect):
    sdk, suffix, context = "python", ".py", "tool_context"
    syntax: Python
    request_parts = {
        "messages": "messages",
        "tools": "tool_specs or []",
        "system": "system_prompt",
        "toolChoice": 'kwargs.get("tool_choice")',
    }

    def __init__(self, program: Program, *, as_test: bool) -> None:
        super().__init__(program, as_test=as_test)
        self._installed = dict(sorted(program.imports(self.sdk, _INSTALLED).items()))
        self.syntax = Python([*_IMPORTED, *" ".join([*self._installed.values(), _OWN]).split()])
        in_types = ("str", "int", "float", "bool", "list", "dict", "Any", "Literal", "Field")
        used_names = frozenset([*_IN_TOOLS, *in_types, "Agent", "Model", "Path", "Swarm"])
        self.types = PythonTypes(self.syntax, used_names, self.classes)
        self._tools = PythonTools(self.syntax, self.types, called_by_hand=program.any_operation("invokeTool"))
        self.is_async = program.any_step("stream", "leaveAt", "cancelAt", "overlaps")

    def source(self, model: Lines, body: Sequence[Lines]) -> Lines:
        program, syntax = self.program, self.syntax
        why = textwrap.wrap(program.why, WIDTH - (10 if self.as_test else 3))
        about = syntax.docstring("\n".join([program.title, "", *why]) if why else program.title)
        keyword = "async def" if self.is_async else "def"
        top: Lines = []
        if self.as_test:
            marks = ["@pytest.mark.asyncio"] * self.is_async
            words = " ".join(re.findall("[a-z0-9]+", f"test {program.title.lower()}"))
            name = textwrap.shorten(words, WIDTH - 20, placeholder="").replace(" ", "_")
            about, body = [], [[*marks, *syntax.block(f"{keyword} {name}()", _joined([about, *body], 1))]]
        elif self.is_async:
            body = [syntax.block("async def main()", _joined(body, 1)), ["asyncio.run(main())"]]
        elif not names_in(body[0]) & {"ScriptedModel", *self.types.classes}:
            top, *body = body  # a module's variables follow its imports
        code = _joined([top, model, *self.types.classes.values(), *body], 2)
        return _joined([about, self.imports(code), code], 2)

    def imports(self, code: Lines) -> Lines:
        used = names_in(code)
        future = ["from __future__ import annotations"] * self.program.any_style("textHints")
        standard = [f"import {one}" for one in _MODULES if one in used] + _imports(_STANDARD, used)
        installed = ["import pytest"] * ("pytest" in used) + _imports(self._installed, used)
        return _joined([future, standard, installed], 1)

    def function(self, name: str, parameters: str, body: Lines) -> Lines:
        waits = bool(names_in(body) & {"async", "await"})
        return self.syntax.block(f"{'async ' * waits}def {name}({parameters})", body)

    def tool(self, name: str, spec: Json, body: Lines) -> Lines:
        return self._tools.definition(name, spec, body)

    def tool_input(self, spec: Json) -> str:
        return self._tools.input(spec)

    def finish(self, spec: Json, value: Any) -> Lines:
        return self._tools.finish(spec, value)

    def progress(self, spec: Json, value: Any) -> str:
        return f"yield {self.syntax.literal(value)}"

    def agent_as_tool(self, agent: str, spec: Json) -> str:
        options = {snake_case(key): one for key, one in spec.items() if key not in ("agent", "do", "unreached")}
        return f"{agent}.as_tool({self.syntax.arguments(**options)})"

    def interrupt(self, source: str, request: Json) -> str:
        options = {key: one for key, one in request.items() if key != "name"}
        return f"{source}.interrupt({self.syntax.arguments(request['name'], **options)})"

    def hook(self, name: str, parameter: str, body: Lines) -> Lines:
        return self.function(name, parameter, body)

    def middleware(self, name: str, body: Lines, phase: str, ending: Lines) -> Lines:
        if phase != "wrap":
            given = "context" if phase == "input" else "result"
            return self.function(name, given, [*body, *(ending or [f"return {given}"])])
        ending = ending or self.syntax.block("async for event in proceed(context)", ["yield event"])
        return self.syntax.block(f"async def {name}(context, proceed)", [*body, *ending])

    def plugin(self, actor: Actor, name: str, members: list[PluginMember]) -> tuple[Lines, Code]:
        title = self.syntax.name(name, "plugin").title().replace("_", "")
        body = [f"name = {self.syntax.literal(name)}"]
        for member in members:
            decorator, head, *rest = ["@hook", *member.definition] if member.events else member.definition
            body += ["", decorator, head.replace("(", "(self, ", 1).replace("(self, )", "(self)"), *rest]
        base = "Plugin" if actor.kind == "agent" else "MultiAgentPlugin"
        return self.syntax.block(f"class {title}({base})", body), self.new(title)

    def add_hook(self, owner: str, events: list[str], callback: str, order: int | None) -> Lines:
        types = Code(events[0]) if len(events) == 1 else list(map(Code, events))
        options = {} if order is None else {"order": order}
        return [f"{owner}.add_hook({self.syntax.arguments(Code(callback), types, **options)})"]

    def first_options(self, settings: Json) -> Json:
        return {key: settings[key] for key in ("state", "messages") if key in settings}

    def agent(self, actor: Actor, model: str, tools: list[str], first: Json | None) -> str:
        settings = actor.settings
        options: Json = {key: actor.spec[key] for key in ("name", "description") if key in actor.spec}
        options |= {"agent_id": actor.own_id} if actor.own_id else {}
        options |= {"model": Code(model)} | ({"tools": list(map(Code, tools))} if tools else {})
        options |= {"system_prompt": settings["system"]} if "system" in settings else {}
        options |= first or {}
        if "executor" in settings:
            options["tool_executor"] = self.new(f"{settings['executor'].title()}ToolExecutor")
        if "keepAll" in settings:
            options["conversation_manager"] = self.new("NullConversationManager")
        elif "summarize" in settings:
            names = {"ratio": "summary_ratio", "keep": "preserve_recent_messages"}
            given = {name: settings["summarize"][key] for key, name in names.items() if key in settings["summarize"]}
            given |= settings["summarize"].get("options", {})
            if "by" in settings["summarize"]:
                given["summarization_agent"] = Code(actor.member(settings["summarize"]["by"]).variables["it"])
            options["conversation_manager"] = self.new("SummarizingConversationManager", **given)
        elif given := {name: settings[key] for key, name in _WINDOW.items() if key in settings} | settings.get(
            "windowOptions", {}
        ):
            options["conversation_manager"] = self.new("SlidingWindowConversationManager", **given)
        options |= self.session(actor) | self._output(settings)
        options |= {"checkpointing": True} if "checkpoints" in settings else {}
        if "background" in settings:
            more = {snake_case(key): one for key, one in actor.background().items()}
            more |= {"timeout": more["timeout"] / 1000} if "timeout" in more else {}
            options["background_tasks"] = more
        options = actor.with_components(options) | settings.get("options", {})
        options |= {} if "printer" in settings else {"callback_handler": None}
        return f"Agent({self.syntax.arguments(**options)}{', **options' * (first is None)})"

    def session(self, actor: Actor) -> Json:
        if "session" not in actor.settings:
            return {}
        if "manager" in actor.variables:
            return {"session_manager": Code(actor.variables["manager"])}
        folder = Code(actor.variables.get("folder", ""))
        if actor.settings["session"] == "file":
            return {"session_manager": self.new("FileSessionManager", actor.session_id, storage_dir=folder)}
        options = {"storage": self.new("LocalFileStorage", folder)}
        options |= {"save_latest_on": actor.settings["saveOn"]} if "saveOn" in actor.settings else {}
        if "snapshotWhen" in actor.settings:
            key = self.syntax.literal(actor.settings["snapshotWhen"])
            options["snapshot_trigger"] = Code(self.say("snapshotWhen", value=key))
        options |= actor.settings.get("sessionOptions", {})
        return {"session_manager": self.new("SnapshotSessionManager", actor.session_id, **actor.with_session(options))}

    def output_type(self, schema: Json) -> Code:
        return Code(self.types.model(schema, OUTPUT_CLASS, schema.get("description")))

    def _output(self, holder: Json) -> Json:
        return {"structured_output_model": self.output_type(holder["output"])} if "output" in holder else {}

    def team(self, actor: Actor) -> tuple[Lines, str]:
        settings, nodes = actor.spec[actor.kind], {one.name: Code(one.variables["it"]) for one in actor.members}
        steps = settings["maxSteps"]
        if actor.kind == "swarm":
            options: Json = {"entry_point": nodes[settings["start"]]} if "start" in settings else {}
            limits = {"max_iterations": steps, "max_handoffs": settings.get("maxHandoffs", steps)}
            options |= {name: limit for name, limit in limits.items() if limit is not None}
            if repetition := settings.get("repetition"):
                options["repetitive_handoff_detection_window"] = repetition["window"]
                options["repetitive_handoff_min_unique_agents"] = repetition["minAgents"]
            options |= {"id": actor.own_id} if actor.own_id else {}
            options |= self.session(actor) | actor.options | settings.get("options", {})
            return [], self.new("Swarm", [nodes[one.name] for one in actor.nodes], **options)
        calls = [self.new("set_graph_id", actor.own_id)] if actor.own_id else []
        nodes |= {name: self.new("CustomNode", nodes[name]) for name in settings.get("custom", ())}
        calls += [self.new("add_node", nodes[one.name], one.name) for one in actor.nodes]
        calls += [
            self.new("add_edge", one["from"], one["to"], **self._condition(one)) for one in settings.get("edges", ())
        ]
        calls += [self.new("set_entry_point", name) for name in settings.get("start", ())]
        calls += [] if steps is None else [self.new("set_max_node_executions", steps)]
        calls += [self.new("set_max_concurrency", settings["maxConcurrency"])] if "maxConcurrency" in settings else []
        calls += [self.new("reset_on_revisit", settings["revisit"] == "forget")] if "revisit" in settings else []
        more = self.session(actor) | actor.options | settings.get("options", {})
        calls += [self.new(f"set_{option}", value) for option, value in more.items()]
        return ["builder = GraphBuilder()", *(f"builder.{call}" for call in calls)], "builder.build()"

    def _condition(self, edge: Json) -> Json:
        if "whenState" in edge:
            key = self.syntax.literal(edge["whenState"])
            return {"condition": Code(f"lambda state, *, invocation_state, **_: bool(invocation_state.get({key}))")}
        if "when" not in edge:
            return {}
        source, text = self.syntax.literal(edge["from"]), self.syntax.literal(edge["when"])
        return {
            "condition": Code(
                f"lambda state: {source} in state.results and {text} in str(state.results[{source}].result)"
            )
        }

    def invocation(self, step: Json, prompt: list[Any]) -> tuple[Lines, str]:
        limits = {
            snake_case(key.replace("outputAt", "structuredOutputAt")): one
            for key, one in step.get("limits", {}).items()
        }
        options = ({"limits": limits} if "limits" in step else {}) | self._output(step)
        options |= {"invocation_state": step["invocationState"]} if "invocationState" in step else {}
        options |= {"idempotency_token": step["token"]} if "token" in step else {}
        options |= {"cancel_signal": Code("signal")} if "signal" in step else {}
        keywords = [Code(f"**{self.syntax.literal(step['keywords'])}")] if "keywords" in step else []
        arguments = [self.syntax.arguments(*prompt, **options), *keywords]
        before = ["signal = threading.Event()"] * ("signal" in step) + ["signal.set()"] * (
            step.get("signal") == "aborted"
        )
        return before, ", ".join(filter(None, arguments))

    def invoke(self, agent: str, arguments: str) -> str:
        return f"await {agent}.invoke_async({arguments})" if self.is_async else f"{agent}({arguments})"

    def stream(self, agent: str, arguments: str, body: Lines, *, leaves: bool) -> Lines:
        events, block = f"{agent}.stream_async({arguments})", self.syntax.block
        if leaves:
            return block(f"async with aclosing({events}) as stream", block("async for event in stream", body))
        return block(f"async for event in {events}", body)

    def call(self, agent: str, call: Json) -> str:
        syntax, name, given = self.syntax, call["name"], call.get("input", {})
        given = given | ({"record_direct_tool_call": call["record"]} if "record" in call else {})
        method = f"{agent}.tool.{name}" if syntax.is_word(name) else f"getattr({agent}.tool, {syntax.literal(name)})"
        plain = all(map(syntax.is_word, given))
        return f"{method}({syntax.arguments(**given) if plain else f'**{syntax.literal(given)}'})"

    def snapshot_fields(self, fields: Json) -> str:
        named = {key: [_SNAPSHOT_FIELDS.get(one, one) for one in fields[key]] for key in fields if key != "preset"}
        return self.syntax.arguments(**fields | named)

    def declare(self, names: list[str]) -> Lines:
        return [f"{name} = None" for name in names]

    @property
    def _caught(self) -> str:
        thrown = [one["throw"]["kind"] for actor in self.program.actors for one in actor.actions if "throw" in one]
        return "(Exception, asyncio.CancelledError)" if "abort" in thrown else "Exception"

    def catching(self, body: Lines, handler: str) -> Lines:
        return [*self.syntax.block("try", body), *self.syntax.block(f"except {self._caught} as caught", [handler])]

    def cleaning_up(self, body: Lines, cleanup: Lines) -> Lines:
        return [*self.syntax.block("try", body), *self.syntax.block("finally", cleanup)]

    def raising(self, body: Lines, error: str) -> Lines | None:
        if not self.as_test:
            return None
        return [*self.syntax.block(f"with pytest.raises({self._caught}) as caught", body), f"{error} = caught.value"]

    def unwrap(self, error: str) -> Lines:
        program = self.program
        in_a_cycle = (
            any(actor.spec["hooks"] or "output" in actor.settings for actor in program.actors)
            or any(turn["stopReason"] != "endTurn" for turn in program.turns)
            or program.any_step("output", "resume")
        )
        if not in_a_cycle:
            return []
        return self.syntax.block(
            f"while isinstance({error}, EventLoopException)", [f"{error} = {error}.original_exception"]
        )

    def keep_warnings(self, name: str) -> Lines:
        return [
            f"{name} = []",
            "handler = logging.Handler(logging.WARNING)",
            f"handler.emit = lambda record: {name}.append(record.getMessage())",
            'logging.getLogger("strands").addHandler(handler)',
            'warnings.simplefilter("always", UserWarning)',
            f"warnings.showwarning = lambda text, kind, *_: kind is DeprecationWarning or {name}.append(str(text))",
        ]

    def edit(self, state: str, restart: Json) -> Lines:
        paused = self.syntax.name("paused")
        lines, pending = [f"{paused} = {state}"], f'{paused}["pending_tool_execution"]'
        results = f'{pending}["completed_tool_results"]'
        for edit in restart.get("edit", ()):
            keys, value = list(keys_of(edit["path"])), edit.get("value")
            if keys[:2] == ["pending", "results"] and keys[2:]:
                by_id = self.syntax.name("results")
                lines += [
                    f'{by_id} = {{one["toolUseId"]: one for one in {results}}}',
                    edited(self, by_id, keys[2:], edit, value),
                    f"{results} = list({by_id}.values())",
                ]
            elif keys[:1] == ["pending"]:
                saved = ["pending_tool_execution", *(_SAVED_KEYS.get(key, key) for key in keys[1:2]), *keys[2:]]
                lines.append(edited(self, paused, saved, edit, _as_saved(keys[1:], value)))
            else:
                lines.append(edited(self, paused, keys, edit, value))
        if "layout" in restart:
            lines += [
                f"older_names = {self.syntax.literal(_LEGACY_KEYS)}",
                f'for key, one in {paused}.pop("pending_tool_execution").items():',
                f'    {paused}["context"][older_names[key]] = one',
            ]
        return lines


_WINDOW = {"window": "window_size", "truncateResults": "should_truncate_results"}


def _as_saved(keys: list[str], value: Any) -> Any:
    """A value for the pending execution, or for this key of it."""
    if isinstance(value, dict) and not keys:
        return {_SAVED_KEYS.get(key, key): _as_saved([key], one) for key, one in value.items()}
    return list(value.values()) if isinstance(value, dict) and keys == ["results"] else value


def _imports(table: dict[str, str], used: set[str]) -> Lines:
    lines = []
    for module, names in table.items():
        wanted = imported(names, used)
        line = f"from {module} import {wanted}"
        lines += [line if len(line) <= WIDTH else f"from {module} import ({wanted})"] if wanted else []
    return lines


def _joined(paragraphs: Sequence[Lines], around_definitions: int) -> Lines:
    lines: Lines = []
    after_definition = False
    for paragraph in filter(None, paragraphs):
        is_definition = paragraph[0].startswith(("def ", "async def ", "class ", "@"))
        lines += [""] * (around_definitions if is_definition or after_definition else 1) * bool(lines) + paragraph
        after_definition = is_definition and paragraph[-1].startswith(" ")
    return lines
