"""The SDK's real provider classes, pointed at the harness's loopback server. Each is imported when first used."""

from typing import Any

from py_runner.providers import anthropic, bedrock, gemini, openai
from py_runner.providers.line import Line, NoteCall
from py_runner.scene import Scene

_BUILDERS = {
    "bedrock": bedrock.bedrock,
    "openai": openai.chat,
    "openai-responses": openai.responses,
    "anthropic": anthropic.anthropic,
    "gemini": gemini.gemini,
}


def provider_model(scene: Scene, note_call: NoteCall) -> Any:
    line = Line(scene, note_call)
    model = _BUILDERS[scene.script["wire"]["provider"]](line)
    model.line = line
    return model
