"""A program for the TypeScript SDK, written as its guide would. Node runs it as it is."""

import re
import textwrap
from collections.abc import Sequence
from typing import Any

from parity.common.text import printable
from parity.export.checks import in_typescript
from parity.export.dialect import Dialect, Lines, PluginMember
from parity.export.edits import edited
from parity.export.layout import WIDTH, Prose, imported, names_in
from parity.export.program import Actor, Program
from parity.export.python_tools import mistaken_options
from parity.export.schemas import described, json_schema, zod_object
from parity.export.syntax import Code, TypeScript, Vitest
from parity.model.outcome import Json
from parity.model.pointers import keys_of

_SDK = "@strands-agents/sdk"
_IMPORTS = {
    "node:events": "once",
    "node:fs": "globSync mkdtempSync readFileSync writeFileSync",
    "node:os": "tmpdir",
    "node:path": "join",
    "node:timers/promises": "setImmediate",
    "node:util": "isDeepStrictEqual",
    "vitest": "describe expect it",
    "zod": "z",
    _SDK: "AfterInvocationEvent AfterModelCallEvent AfterToolCallEvent AfterToolsEvent Agent BeforeInvocationEvent"
    " BeforeModelCallEvent BeforeToolCallEvent BeforeToolsEvent ConstantBackoff ContextWindowOverflowError"
    " DefaultModelRetryStrategy ExecuteToolStage ExponentialBackoff FileStorage Graph InterruptResponseContent"
    " InitializedEvent InvokeModelStage LinearBackoff Message MessageAddedEvent Model ModelThrottledError"
    " NullConversationManager SessionManager SlidingWindowConversationManager"
    " SummarizingConversationManager Swarm Tool ToolResultBlock ToolStreamEvent configureLogging contentBlockFromData"
    " StructuredOutputTool normalizeToolSpec tool",
    f"{_SDK}/storage": "LocalFileStorage",
    f"{_SDK}/multiagent": "AfterMultiAgentInvocationEvent AfterNodeCallEvent BeforeMultiAgentInvocationEvent"
    " BeforeNodeCallEvent Node",
}
_OWN = """agent graph swarm model caught event context next input run call one options assert delta tick
    type buildAgent buildGraph buildSwarm console process controller answered taskId summary empty noting writeTool"""
_SAVED_KEYS = {"message": "assistantMessageData", "results": "completedToolResults"}
_WINDOW = {"window": "windowSize", "truncateResults": "shouldTruncateResults"}


class TypeScriptDialect(Dialect):
    sdk, suffix, context = "typescript", ".ts", "context"
    request_parts = {
        "messages": "messages",
        "tools": "options?.toolSpecs ?? []",
        "system": "options?.systemPrompt ?? null",
        "toolChoice": "options?.toolChoice ?? null",
    }

    def __init__(self, program: Program, *, as_test: bool) -> None:
        super().__init__(program, as_test=as_test)
        self._imports = program.imports(self.sdk, _IMPORTS)
        self.syntax = (Vitest if as_test else TypeScript)(" ".join([*self._imports.values(), _OWN]).split())

    def source(self, model: Lines, body: Sequence[Lines]) -> Lines:
        program, syntax = self.program, self.syntax
        prose = [program.why] if self.as_test else [program.title, program.why]
        room = WIDTH - (10 if self.as_test else 3)
        about = [Prose(f"// {line}") for text in prose for line in textwrap.wrap(printable(text), room)]
        variables, first, *rest = body[0], *filter(None, body[1:])
        code = _joined([variables + first, *rest] if first[0].startswith(("const ", "let ")) else body)
        if self.as_test:
            test = [*about, f"it({syntax.text(program.title)}, async () => {{", *syntax.indented(code), "})"]
            about, code = [], [f"describe('{program.root.kind.title()}', () => {{", *syntax.indented(test), "})"]
        elif self.lingers:
            code += ["process.exit() // a server or a tool may still be waiting"]
        return _joined([[*about, *self.imports([*model, *code])], model, code])

    def imports(self, code: Lines) -> Lines:
        used = names_in(code)
        imports = ["import assert from 'node:assert/strict'"] * ("assert" in used)
        for module, names in self._imports.items():
            if (wanted := imported(names, used)) and (self.as_test or module != "vitest"):
                # A test lies in the SDK's src/__tests__, and must reach its source and not its last build.
                in_checkout = self.as_test and module.startswith(_SDK)
                origin = f"..{module.removeprefix(_SDK)}/index.js" if in_checkout else module
                imports.append(f"import {{ {wanted} }} from '{origin}'")
        return imports

    def function(self, name: str, parameters: str, body: Lines) -> Lines:
        return self.syntax.block(f"async function {name}({parameters})", body)

    def tool(self, name: str, spec: Json, body: Lines) -> Lines:
        syntax, used = self.syntax, names_in(body)
        if "raw" in spec:
            return self._raw_tool(name, spec, body)
        parameters = "input" if "input" in used else "_input" if self.context in used else ""
        parameters += ", context: any" * (self.context in used)
        if spec.keys() >= {"module", "file"}:
            return self.function(name, parameters, body)
        head = f"callback: {'async ' * ('sync' not in spec)}({parameters}) =>"
        if "yield" in used:
            callback = syntax.block(f"callback: async function* ({parameters})", body)
        elif len(body) == 1 and re.match(r"return [^{]", body[0]):
            callback = [f"{head} {body[0].removeprefix('return ')}"]
        else:
            callback = syntax.block(head, body)
        given = {"name": spec["name"], "description": spec["description"]}
        given |= self._input_schema(spec) | mistaken_options(spec)
        opening, closing = ("{", "}") if spec.get("mistake") == "undecorated" else ("tool({", "})")
        if len(callback) == 1:
            return [f"const {name} = {opening}{syntax.literal(given)[1:-2]}, {callback[0]} {closing}"]
        fields = [f"{key}: {syntax.literal(one)}," for key, one in given.items()]
        return [f"const {name} = {opening}", *syntax.indented([*fields, *callback[:-1], f"{callback[-1]},"]), closing]

    def _input_schema(self, spec: Json) -> Json:
        styles = spec.get("style", ())
        if "noSchema" in styles:
            return {}
        if "module" in spec or "ownSchema" in styles:
            return {"inputSchema": json_schema(spec)}
        return {
            "inputSchema": Code("z.void()" if "voidSchema" in styles else zod_object(spec["parameters"], self.syntax))
        }

    def _raw_tool(self, name: str, spec: Json, body: Lines) -> Lines:
        syntax, title = self.syntax, f"{name[0].upper()}{name[1:]}Tool"
        schema = syntax.literal(json_schema(spec))
        members = [
            *(f"{key} = {syntax.literal(spec[key])}" for key in ("name", "description")),
            f"toolSpec: any = {{ name: this.name, description: this.description, inputSchema: {schema} }}",
            "",
            *syntax.block("async *stream(context: any): AsyncGenerator<any, any>", body),
        ]
        return [*syntax.block(f"class {title} extends Tool", members), f"const {name} = new {title}()"]

    def tool_input(self, spec: Json) -> str:
        return "context.toolUse.input" if "raw" in spec else "input"

    def finish(self, spec: Json, value: Any) -> Lines:
        if "raw" not in spec:
            return [f"return {self.syntax.literal(value)}"]
        if not isinstance(value, dict):
            return ["return"]
        result = self.syntax.literal({"toolResult": {"toolUseId": Code("context.toolUse.toolUseId"), **value}})
        return [f"return ToolResultBlock.fromJSON({result})"]

    def progress(self, spec: Json, value: Any) -> str:
        return f"yield {self.new('ToolStreamEvent', data=value) if 'raw' in spec else self.syntax.literal(value)}"

    def agent_as_tool(self, agent: str, spec: Json) -> str:
        options = {key: one for key, one in spec.items() if key not in ("agent", "do", "unreached")}
        return f"{agent}.asTool({self.syntax.arguments(**options)})"

    def interrupt(self, source: str, request: Json) -> str:
        return f"{source}.interrupt({self.syntax.literal(request)})"

    def hook(self, name: str, parameter: str, body: Lines) -> Lines:
        used = names_in(body)
        head = f"function {name}({parameter * ('event' in used)})"
        return self.syntax.block(f"async {head}" if "await" in used else head, body)

    def middleware(self, name: str, body: Lines, phase: str, ending: Lines) -> Lines:
        if phase != "wrap":
            given = "context" if phase == "input" else "result"
            return self.function(name, f"{given}: any", [*body, *(ending or [f"return {given}"])])
        head = f"async function* {name}(context: any, next: any): AsyncGenerator<any, any>"
        return self.syntax.block(head, [*body, *(ending or ["return yield* next(context)"])])

    def plugin(self, actor: Actor, name: str, members: list[PluginMember]) -> tuple[Lines, Code]:
        syntax, variable = self.syntax, self.syntax.name(name, "plugin")
        body = [f"name: {syntax.literal(name)},"]
        added = [
            line for one in members if one.events for line in self.add_hook(actor.kind, one.events, one.name, None)
        ]
        method = "initAgent" if actor.kind == "agent" else "initMultiAgent"
        body += [f"{method}({actor.kind}: any) {{", *syntax.indented(added), "},"] if added else [f"{method}() {{}},"]
        if tools := [one.name for one in members if not one.events]:
            body.append(f"getTools: () => [{', '.join(tools)}],")
        definitions = [*(one.definition for one in members), syntax.block(f"const {variable} =", body)]
        return _joined(definitions), Code(variable)

    def add_hook(self, owner: str, events: list[str], callback: str, order: int | None) -> Lines:
        rest = self.syntax.arguments(Code(callback), **({} if order is None else {"order": order}))
        if len(events) == 1:
            return [f"{owner}.addHook({events[0]}, {rest})"]
        return self.syntax.block(
            f"for (const type of [{', '.join(events)}] as any[])", [f"{owner}.addHook(type, {rest})"]
        )

    def content(self, value: Any) -> Any:
        if isinstance(value, list):
            return [self.content(one) for one in value]
        if not isinstance(value, dict):
            return value
        return (
            {**value, "content": self.content(value["content"])}
            if {"role", "content"} <= value.keys()
            else in_typescript(value)
        )

    def first_options(self, settings: Json) -> Json:
        options = {"appState": settings["state"]} if "state" in settings else {}
        return options | ({"messages": self.content(settings["messages"])} if "messages" in settings else {})

    def agent(self, actor: Actor, model: str, tools: list[str], first: Json | None) -> str:
        settings, options = actor.settings, _identified(actor)
        options |= {key: actor.spec[key] for key in ("name", "description") if key in actor.spec}
        options |= {"model": Code(model)} | ({"tools": list(map(Code, tools))} if tools else {})
        options |= {name: settings[key] for key, name in _AS_GIVEN.items() if key in settings} | (first or {})
        if isinstance(settings.get("system"), list):
            options["systemPrompt"] = self.content(settings["system"])
        if "keepAll" in settings:
            options["conversationManager"] = self.new("NullConversationManager")
        elif "summarize" in settings:
            names = {"ratio": "summaryRatio", "keep": "preserveRecentMessages"}
            given = {name: settings["summarize"][key] for key, name in names.items() if key in settings["summarize"]}
            given |= settings["summarize"].get("options", {})
            if "by" in settings["summarize"]:
                given["model"] = Code(f"{actor.member(settings['summarize']['by']).variables['it']}.model")
            options["conversationManager"] = self.new("SummarizingConversationManager", **given)
        elif given := {name: settings[key] for key, name in _WINDOW.items() if key in settings} | settings.get(
            "windowOptions", {}
        ):
            options["conversationManager"] = self.new("SlidingWindowConversationManager", **given)
        options |= self.session(actor) | self._output(settings)
        if "background" in settings:
            options["backgroundTasks"] = actor.background()
        options = actor.with_components(options) | settings.get("options", {})
        made = self.new("Agent", **options | ({} if "printer" in settings else {"printer": False}))
        return made if first is not None else made.removesuffix(" })") + ", ...options })"

    def session(self, actor: Actor) -> Json:
        if "session" not in actor.settings:
            return {}
        folder, unified = actor.variables.get("folder"), actor.settings["session"] == "snapshot"
        storage = (
            Code(f"new LocalFileStorage({folder})") if unified else {"snapshot": Code(f"new FileStorage({folder})")}
        )
        options = {"sessionId": actor.session_id, "storage": storage}
        options |= {"saveLatestOn": actor.settings["saveOn"]} if "saveOn" in actor.settings else {}
        if "snapshotWhen" in actor.settings:
            key = self.syntax.literal(actor.settings["snapshotWhen"])
            options["snapshotTrigger"] = Code(self.say("snapshotWhen", value=key))
        options |= actor.settings.get("sessionOptions", {})
        return {"sessionManager": self.new("SessionManager", **actor.with_session(options))}

    def output_type(self, schema: Json) -> Code:
        return described(zod_object(schema, self.syntax), schema, self.syntax)

    def _output(self, holder: Json) -> Json:
        return {"structuredOutputSchema": self.output_type(holder["output"])} if "output" in holder else {}

    def team(self, actor: Actor) -> tuple[Lines, str]:
        settings, options = actor.spec[actor.kind], _identified(actor)
        options["nodes"] = [_node(one, settings) for one in actor.nodes]
        if actor.kind == "graph":
            options["edges"] = [self._edge(edge) for edge in settings.get("edges", ())]
        names = {
            "start": "sources" if actor.kind == "graph" else "start",
            "maxSteps": "maxSteps",
            "maxConcurrency": "maxConcurrency",
        }
        options |= {name: settings[key] for key, name in names.items() if settings.get(key) is not None}
        if repetition := settings.get("repetition"):
            options["repetitiveHandoffDetectionWindow"] = repetition["window"]
            options["repetitiveHandoffMinUniqueAgents"] = repetition["minAgents"]
        options |= self.session(actor) | actor.options | settings.get("options", {})
        return [], self.new(actor.kind.title(), **options)

    def _edge(self, edge: Json) -> Any:
        if "whenState" in edge:
            handler = (
                f"(_state: any, {{ invocationState }}: any) => {self.syntax.key('invocationState', edge['whenState'])}"
            )
            return {"source": edge["from"], "target": edge["to"], "handler": Code(handler)}
        if "when" not in edge:
            return [edge["from"], edge["to"]]
        source, text = self.syntax.literal(edge["from"]), self.syntax.literal(edge["when"])
        handler = f"(state: any) => state.node({source}).content.some((block: any) => block.text?.includes({text}))"
        return {"source": edge["from"], "target": edge["to"], "handler": Code(handler)}

    def invocation(self, step: Json, prompt: list[Any]) -> tuple[Lines, str]:
        limits = {key.replace("outputAt", "structuredOutputAt"): one for key, one in step.get("limits", {}).items()}
        options = ({"limits": limits} if "limits" in step else {}) | self._output(step)
        options |= {"invocationState": step["invocationState"]} if "invocationState" in step else {}
        options |= {"idempotencyToken": step["token"]} if "token" in step else {}
        options |= step.get("keywords", {})
        before = []
        if step.get("signal") == "live":
            is_only = sum("signal" in one for one in self.program.steps) == 1  # which an `abortSignal` then means
            name = "controller" if is_only else self.syntax.name("controller")
            before = [f"const {name} = new AbortController()"]
            options["cancelSignal"] = Code(f"{name}.signal")
        elif "signal" in step:
            options["cancelSignal"] = Code("AbortSignal.abort()")
        return before, self.syntax.arguments(*(prompt or [Code("undefined as any")]), **options)

    def invoke(self, agent: str, arguments: str) -> str:
        return f"await {agent}.invoke({arguments})"

    def stream(self, agent: str, arguments: str, body: Lines, *, leaves: bool) -> Lines:
        if "delta" in names_in(body):
            body = [
                "const delta = event.type === 'modelStreamUpdateEvent' ? (event.event as any).delta : undefined",
                *body,
            ]
        return self.syntax.block(f"for await (const event of {agent}.stream({arguments}))", body)

    def call(self, agent: str, call: Json) -> str:
        caller = self.syntax.key(f"{agent}.tool", call["name"])
        options = {"recordDirectToolCall": call["record"]} if "record" in call else {}
        return f"await {caller}!.invoke({self.syntax.arguments(call.get('input', {}), **options)})"

    def snapshot_fields(self, fields: Json) -> str:
        return f"{self.syntax.literal(fields)} as any"

    def declare(self, names: list[str]) -> Lines:
        return [f"let {name}: any" for name in names]

    def catching(self, body: Lines, handler: str) -> Lines:
        return ["try {", *self.syntax.indented(body), *self.syntax.block("} catch (caught)", [handler])]

    def cleaning_up(self, body: Lines, cleanup: Lines) -> Lines:
        return ["try {", *self.syntax.indented(body), *self.syntax.block("} finally", cleanup)]

    def raising(self, body: Lines, error: str) -> Lines | None:
        if len(body) > 1 or not re.match(r"await \w+\.invoke\(", body[0]):
            return None
        fail = "expect.unreachable()" if self.as_test else "assert.fail('No error')"
        return [
            f"{'let' if self.unwrap(error) else 'const'} {error} = {body[0]}.then(() => {fail}, (caught) => caught)"
        ]

    def unwrap(self, error: str) -> Lines:
        wraps = any(turn.get("error") not in (None, "throttled", "overflow") for turn in self.program.turns)
        if not wraps:
            return []
        test = f"{error}?.name === 'ModelError' && {error}.cause?.message === {error}.message"
        return self.syntax.when(test, [f"{error} = {error}.cause"])

    def keep_warnings(self, name: str) -> Lines:
        warn = self.syntax.name("warn")
        return [
            f"const {name}: string[] = []",
            f"const {warn} = (...parts: unknown[]) => void {name}.push(parts.map(String).join(' '))",
            f"configureLogging({{ debug() {{}}, info() {{}}, warn: {warn}, error: {warn} }})",
        ]

    def edit(self, state: str, restart: Json) -> Lines:
        lines = []
        for edit in restart["edit"]:
            keys, value = list(keys_of(edit["path"])), edit.get("value")
            if keys[:1] == ["pending"]:
                value = _as_saved(keys[1:], value)
                inside = ["toolResult"] if keys[1:2] == ["results"] and keys[3:] else []
                keys = [
                    "pendingToolExecution",
                    *(_SAVED_KEYS.get(key, key) for key in keys[1:2]),
                    *keys[2:3],
                    *inside,
                    *keys[3:],
                ]
            lines.append(edited(self, state, keys, edit, value))
        return lines


_AS_GIVEN = {"system": "systemPrompt", "executor": "toolExecutor", "checkpoints": "checkpointing"}


def _identified(actor: Actor) -> Json:
    return {"id": actor.own_id or actor.name} if actor.own_id or actor.name else {}


def _node(member: Actor, settings: Json) -> Any:
    """A member as it is, unless it has options or the fixture asks for that form."""
    it = Code(member.variables["it"])
    if member.name in settings.get("custom", ()):
        return Code(f"new CustomNode({it})")
    config: Json = {"agent" if member.kind == "agent" else "orchestrator": it}
    if settings.get("revisit") == "remember" and member.kind == "agent":
        config["preserveContext"] = True
    return config if "form" in settings or len(config) > 1 else it


def _as_saved(keys: list[str], value: Any) -> Any:
    """A value for the pending execution, or for this place in it."""
    if keys[:1] == ["results"] and len(keys) == 2:
        return {"toolResult": value}
    if isinstance(value, dict) and keys in ([], ["results"]):
        return {
            (key if keys else _SAVED_KEYS.get(key, key)): _as_saved([*keys, key], one) for key, one in value.items()
        }
    return value


def _joined(paragraphs: Sequence[Lines]) -> Lines:
    return [line for paragraph in paragraphs if paragraph for line in ("", *paragraph)][1:]
