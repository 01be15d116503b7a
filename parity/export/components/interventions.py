"""Intervention handlers in a program."""

import json
from functools import partial
from typing import Any

from parity.export.components._callbacks import Both, Writer
from parity.export.dialect import Lines
from parity.export.program import Actor
from parity.export.setup import Setup
from parity.export.syntax import Code, snake_case
from parity.export.words import NotExportable
from parity.model.components.interventions import CALLS, POINTS
from parity.model.outcome import Json

ON_ERROR = "onError=throw onError=proceed onError=deny"
KNOWN = {
    "Interventions": "handlers cedar cedarOf hitl",
    "InterventionHandler": f"name {ON_ERROR} sync {' '.join(POINTS)}",
    "Decision": "proceed deny guide confirm transform interrupt throw",
    "Confirmation": "prompt response accepts",
    "Transformation": "input text state throw",
    "Hitl": "allowedTools enableTrust accepts trusts ask classifier llm",
    "RiskModel": "system judge",
    "Throws": "throw",
    "Cedar": f"policies entities schema tools namespace principal principalResolver contextEnricher {ON_ERROR} files"
    " later",
    "CedarChange": "policies resetCounts",
}
NOT_YET = {"InterventionHandler": "awaitable"}
IMPORTS = {
    "python": {
        "strands.interventions": "Confirm Deny Guide InterventionHandler Proceed Transform",
        "strands.vended_interventions.cedar": "CedarAuthorization",
        "strands.vended_interventions.hitl": "HumanInTheLoop",
        "strands.vended_interventions.hitl.classifier": "ClassifierResult LLMClassifierConfig",
    },
    "typescript": {
        "node:fs": "mkdirSync",
        "node:path": "dirname",
        "@strands-agents/sdk": "InterventionActions InterventionHandler",
        "@strands-agents/sdk/vended-interventions/cedar": "CedarAuthorization",
        "@strands-agents/sdk/vended-interventions/hitl": "HumanInTheLoop",
    },
}
_CALL: dict[str, Both] = {key: (f'event.tool_use["{key}"]', f"event.toolUse.{key}") for key in ("name", "input")}
_FILES = {"policies": "policies.cedar", "schema": "schema.cedarschema", "entities": "entities.json"}


def define(setup: Setup, actor: Actor, settings: Json) -> None:
    writer = Writer(setup, actor, CALLS)
    writer.add("interventions", *(_handler(writer, spec) for spec in settings.get("handlers", ())))
    if "cedar" in settings:
        writer.add("interventions", _cedar(writer, settings["cedar"]))
    if "cedarOf" in settings:
        owner = next(member for member in actor.members if member.name == settings["cedarOf"])
        writer.add("interventions", Code(owner.variables["cedar"]))
    if "hitl" in settings:
        writer.add("interventions", _hitl(writer, settings["hitl"]))


def _handler(writer: Writer, spec: Json) -> Code:
    methods = []
    for point in (point for point in POINTS if point in spec):
        body = writer.replying(spec, point, _CALL if "Tool" in point else {}, partial(_deciding, writer))
        head = writer.pick(f"def {snake_case(point)}(self, event, **kwargs)", f"{point}(event: any)")
        methods.append(writer.syntax.block(head if "sync" in spec else f"async {head}", body))
    fields = writer.options(spec, "name", "onError")
    return writer.new(writer.subclass(spec["name"], "InterventionHandler", fields, methods))


def _deciding(writer: Writer, decision: Json) -> Lines:
    ((word, given),) = decision.items()
    if word == "interrupt":
        return [writer.setup.dialect.interrupt("event", {"name": given}), *_deciding(writer, {"proceed": True})]
    options = {}
    if word == "confirm":
        given, options = given["prompt"], writer.options(given, "response") | _evaluators(writer, given)
    if word == "transform":
        given = writer.function("transform", ["event"], _transforming(writer, given))
    action = writer.pick(word.title(), f"InterventionActions.{word}")
    return [f"return {writer.call(action, *[given] * (word != 'proceed'), **options)}"]


def _transforming(writer: Writer, change: Json) -> Lines:
    say, literal = writer.say, writer.syntax.literal
    if "input" in change:
        return [f"{writer.pick(*_CALL['input'])} = {literal(change['input'])}"]
    if "text" in change:
        return [say("set result", entries=literal({"content": [{"text": change["text"]}]})[1:-1].strip())]
    if "throw" in change:
        return [writer.throw(change["throw"])]
    return [
        say("setState", source="event", key=literal(key), value=literal(one)) for key, one in change["state"].items()
    ]


def _evaluators(writer: Writer, spec: Json) -> Json:
    test = writer.pick("lambda response: response == ", "(response: any) => response === ")
    names = {"accepts": "evaluate", "trusts": "evaluateTrust"}
    return {name: Code(test + writer.syntax.literal(spec[word])) for word, name in names.items() if word in spec}


def _hitl(writer: Writer, spec: Json) -> Code:
    def classifying(reply: Any) -> Lines:
        typed = writer.in_python and isinstance(reply, dict)
        return [f"return {writer.call('ClassifierResult', **reply) if typed else writer.syntax.literal(reply)}"]

    options = writer.options(spec, "allowedTools", "enableTrust") | _evaluators(writer, spec)
    if "ask" in spec:
        body = writer.replying(spec, "ask", {"prompt": ("prompt", "prompt")})
        options["ask"] = writer.function("ask", ["prompt"], body, waits=True)
    if "classifier" in spec:
        body = writer.replying(spec, "classifier", _CALL, classifying)
        options["classifier"] = writer.function("classify", ["event"], body)
    if "llm" in spec:
        config = {"systemPrompt": spec["llm"]["system"]} if "system" in spec["llm"] else {}
        if "judge" in spec["llm"]:
            config["model"] = writer.judge(spec["llm"], lambda one: {snake_case(key): one[key] for key in one})
        typed = writer.call("LLMClassifierConfig", **config) if writer.in_python else config
        options["classifier"] = typed if config else True
    return writer.new("HumanInTheLoop", **options)


def _cedar(writer: Writer, spec: Json) -> Code:
    options = writer.options(spec, "policies", "entities", "schema", "tools", "namespace", "principal", "onError")
    if "principalResolver" in spec:
        body = writer.replying(spec, "principalResolver", {})
        options["principalResolver"] = writer.function("principal", ["state"], body)
    if "contextEnricher" in spec:
        seen = {key: (f'given["tool_{key}"]', f"given.tool{key.title()}") for key in ("name", "input")}
        options["contextEnricher"] = writer.function(
            "enrich", ["given"], writer.replying(spec, "contextEnricher", seen)
        )
    if "files" in spec:
        texts = {word: json.dumps(spec[word]) if word == "entities" else spec[word] for word in _FILES if word in spec}
        path = writer.folder({_FILES[word]: text for word, text in texts.items()})
        options |= {word: path(_FILES[word]) for word in texts}
    handler = writer.new("CedarAuthorization", **options)
    parents = [one.settings.get("interventions", {}) for one in writer.setup.program.actors]
    if "later" in spec or any(one.get("cedarOf") == writer.actor.name for one in parents):
        if writer.setup.restarts:
            raise NotExportable("`later` or `cedarOf`, beside a `restart`")
        handler = writer.actor.variables["cedar"] = writer.named("cedar", handler)
    if "policies" in spec.get("later", ()):
        write = writer.pick("Path({}).write_text({})", "writeFileSync({}, {})")
        text = writer.syntax.literal(spec["later"]["policies"])
        writer.after_first_step([write.format(options["policies"], text), f"{handler}.reload()"])
    if "resetCounts" in spec.get("later", ()):
        writer.after_first_step([f"{handler}.{writer.pick('reset_call_counts', 'resetCallCounts')}(agent)"])
    return handler
