"""The goal loop."""

from dataclasses import asdict
from typing import Any

from strands.vended_plugins.goal import GoalLoop, JudgeConfig

from py_runner.components._callbacks import Judge, WithCallbacks, given, text_of
from py_runner.values import Json, literal, plain


class Played(WithCallbacks):
    channel = "goalCalls"

    def configure(self, options: Json) -> None:
        spec = self.settings
        arguments = given(spec, maxAttempts="max_attempts", preserveContext="preserve_context")
        arguments["goal"] = spec.get("text", self._validate)
        judge: Json = given(spec, system="system_prompt") | ({"model": Judge(self, spec)} if "judge" in spec else {})
        if judge:
            arguments["judge"] = JudgeConfig(**judge)
        if "timeoutMs" in spec:
            arguments["timeout"] = spec["timeoutMs"] / 1000
        if "resumePrefix" in spec:
            arguments["resume_prompt_template"] = lambda feedback: f"{spec['resumePrefix']}{feedback or ''}"
        self._loop = GoalLoop(**arguments)
        options.setdefault("plugins", []).append(self._loop)
        if "twice" in spec:
            options["plugins"].append(GoalLoop(**arguments, name="second"))

    async def _validate(self, response: Any, _agent: Any) -> Any:
        return self.reply(self.settings, "validator", reply=text_of(response))

    async def observed(self) -> Json:
        result = self.scene.agent and self._loop.last_result(self.scene.agent)
        shown = result and given(asdict(result), passed="passed", stop_reason="stopReason", attempts="attempts")
        if shown:
            shown["stopReason"] = literal(shown["stopReason"])
        return await super().observed() | {"goalResult": plain(shown)}
