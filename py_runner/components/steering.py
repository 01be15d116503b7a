"""A steering handler, which in this SDK is a plugin."""

from typing import Any

from strands.vended_plugins import steering

from py_runner.components._callbacks import Judge, WithCallbacks, given
from py_runner.values import Json, literal

_LEDGER = {"tool_use_id": "id", "tool_name": "name", "tool_args": "input"}
_LEDGER |= {word: word for word in ("status", "result", "error")}


class Played(WithCallbacks):
    channel = "steeringCalls"

    def configure(self, options: Json) -> None:
        spec = self.settings
        members = given(spec, name="name", onError="on_error")
        arguments = given(spec, system="system_prompt")
        if "ledger" in spec:
            arguments["context_providers"] = [steering.LedgerProvider()] if spec["ledger"] else []
        if "judge" in spec:
            arguments["model"] = Judge(self, spec, _spelt)

        async def before_tool(handler: Any, *, tool_use: Json, **_kwargs: Any) -> Any:
            return self._steer(handler, "beforeToolCall", given(tool_use, name="name", input="input"))

        async def after_model(handler: Any, *, stop_reason: str, **_kwargs: Any) -> Any:
            return self._steer(handler, "afterModelCall", {"stopReason": literal(stop_reason)})

        if "beforeToolCall" in spec:
            members["steer_before_tool"] = before_tool
        if "afterModelCall" in spec:
            members["steer_after_model"] = after_model
        base = steering.LLMSteeringHandler if "system" in spec else steering.SteeringHandler
        options.setdefault("plugins", []).append(type("Steering", (base,), members)(**arguments))

    def _steer(self, handler: Any, point: str, seen: Json) -> Any:
        if self.settings.get("ledger"):
            ledger = handler.steering_context.data.get("ledger") or {}
            seen["ledger"] = [given(call, **_LEDGER) for call in ledger.get("tool_calls", ())]
        match self.reply(self.settings, point, **seen):
            case {"guide": reason}:
                return steering.Guide(reason=reason)
            case {"confirm": reason}:
                return steering.Interrupt(reason=reason)
        return steering.Proceed(reason="In order")


def _spelt(verdict: Json) -> Json:
    spelt = given(verdict, type="decision", reason="reason")
    return {**spelt, "decision": "interrupt"} if verdict.get("type") == "confirm" else spelt
