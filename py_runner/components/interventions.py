"""Intervention handlers: the user's own, Cedar's and the human in the loop."""

import json
from functools import partial
from typing import Any

from strands.interventions import Confirm, Deny, Guide, InterventionHandler, Proceed, Transform

from py_runner.components._callbacks import Judge, WithCallbacks, after_first_invocation, given
from py_runner.components._files import Files
from py_runner.errors import thrown
from py_runner.values import Json

_METHODS = {
    "beforeInvocation": "before_invocation",
    "beforeModelCall": "before_model_call",
    "afterModelCall": "after_model_call",
    "beforeToolCall": "before_tool_call",
    "afterToolCall": "after_tool_call",
}


class Played(WithCallbacks):
    channel = "interventionCalls"

    async def start(self) -> None:
        await super().start()
        if self.settings.get("cedar", {}).get("files"):
            self._files = Files(self.scene, "cedar", {})

    def configure(self, options: Json) -> None:
        handlers = [self._handler(spec) for spec in self.settings.get("handlers", ())]
        if "cedar" in self.settings:
            self.cedar: Any = self._cedar(self.settings["cedar"])
            handlers.append(self.cedar)
        if "cedarOf" in self.settings:
            components = self.scene.below[self.settings["cedarOf"]].components
            handlers += [one.cedar for one in components if isinstance(one, Played)]
        if "hitl" in self.settings:
            handlers.append(self._hitl(self.settings["hitl"]))
        options["interventions"] = handlers

    def built(self, agent: Any) -> Any:
        if later := self.settings.get("cedar", {}).get("later"):
            after_first_invocation(agent, partial(self._change_cedar, agent, later))
        return agent

    def _handler(self, spec: Json) -> Any:
        """The SDK looks for overrides on the class."""
        methods = {name: self._method(spec, point) for point, name in _METHODS.items() if point in spec}
        return type("Handler", (InterventionHandler,), given(spec, name="name", onError="on_error") | methods)()

    def _method(self, spec: Json, point: str) -> Any:
        def decide(_handler: Any, event: Any, **_kwargs: Any) -> Any:
            return _action(self.reply(spec, point, **_call_of(event)), event)

        async def decide_later(handler: Any, event: Any, **_kwargs: Any) -> Any:
            return decide(handler, event)

        def passed_on(handler: Any, event: Any, **_kwargs: Any) -> Any:
            return decide_later(handler, event)

        if "awaitable" in spec:
            return passed_on
        return decide if "sync" in spec else decide_later

    def _hitl(self, spec: Json) -> Any:
        from strands.vended_interventions.hitl import HumanInTheLoop

        async def ask(prompt: str) -> Any:
            return self.reply(spec, "ask", prompt=prompt)

        options = given(spec, allowedTools="allowed_tools", enableTrust="enable_trust") | _evaluators(spec)
        if "ask" in spec:
            options["ask"] = ask
        if "classifier" in spec:
            options["classifier"] = partial(self._classify, spec)
        if "llm" in spec:
            options["classifier"] = self._risk_model(spec["llm"])
        return HumanInTheLoop(**options)

    def _classify(self, spec: Json, event: Any) -> Any:
        from strands.vended_interventions.hitl.classifier import ClassifierResult

        reply = self.reply(spec, "classifier", **_call_of(event))
        if not isinstance(reply, dict):
            return reply
        return ClassifierResult(**given(reply, requiresHumanInTheLoop="requires_human_in_the_loop", reason="reason"))

    def _risk_model(self, spec: Json) -> Any:
        from strands.vended_interventions.hitl.classifier import LLMClassifierConfig

        options = given(spec, system="system_prompt")
        if "judge" in spec:
            options["model"] = Judge(self, spec, partial(given, requiresApproval="requires_approval", reason="reason"))
        return LLMClassifierConfig(**options) if options else True

    def _cedar(self, spec: Json) -> Any:
        from strands.vended_interventions.cedar import CedarAuthorization

        def enrich(call: Json) -> Any:
            return self.reply(spec, "contextEnricher", name=call["tool_name"], input=call["tool_input"])

        alike = {word: word for word in ("policies", "entities", "schema", "tools", "namespace", "principal")}
        options = given(spec, **alike, onError="on_error")
        if "principalResolver" in spec:
            options["principal_resolver"] = lambda _state: self.reply(spec, "principalResolver")
        if "contextEnricher" in spec:
            options["context_enricher"] = enrich
        if "files" in spec:
            options["policies"] = self._files.write("policies.cedar", spec["policies"])
            if "schema" in spec:
                options["schema"] = self._files.write("schema.cedarschema", spec["schema"])
            if "entities" in spec:
                options["entities"] = self._files.write("entities.json", json.dumps(spec["entities"]))
        return CedarAuthorization(**options)

    def _change_cedar(self, agent: Any, later: Json) -> None:
        if "policies" in later:
            self._files.write("policies.cedar", later["policies"])
            self.cedar.reload()
        if "resetCounts" in later:
            self.cedar.reset_call_counts(agent)


def _call_of(event: Any) -> Json:
    return given(getattr(event, "tool_use", {}), name="name", input="input")


def _evaluators(spec: Json) -> Json:
    answers = given(spec, accepts="evaluate", trusts="evaluate_trust")
    return {option: lambda response, answer=answer: response == answer for option, answer in answers.items()}


def _action(decision: Json, event: Any) -> Any:
    match decision:
        case {"deny": reason}:
            return Deny(reason=reason)
        case {"guide": feedback}:
            return Guide(feedback=feedback)
        case {"confirm": confirm}:
            return Confirm(**given(confirm, prompt="prompt", response="response"), **_evaluators(confirm))
        case {"transform": change}:
            return Transform(apply=partial(_transform, change))
        case {"interrupt": name}:
            event.interrupt(name)
    return Proceed()


def _transform(change: Json, event: Any) -> None:
    if "input" in change:
        event.tool_use["input"] = change["input"]
    if "text" in change:
        event.result = {**event.result, "content": [{"text": change["text"]}]}
    for key, value in change.get("state", {}).items():
        event.agent.state.set(key, value)
    if "throw" in change:
        raise thrown("runtime", change["throw"])
