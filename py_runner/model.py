"""The scripted model: the one part of the agent that is not the SDK's own."""

from collections.abc import AsyncIterator, Iterator
from typing import Any

from strands.event_loop.streaming import process_stream
from strands.models.model import Model
from strands.tools import convert_pydantic_to_tool_spec
from strands.types.exceptions import ContextWindowOverflowException, ModelThrottledException

from py_runner import native
from py_runner.errors import ScriptFault
from py_runner.scene import Scene
from py_runner.values import Json, plain, revived

_ERRORS: Json = {"throttled": ModelThrottledException, "overflow": ContextWindowOverflowException}
_LONG = 16  # messages
_REDACTIONS = {"input": "redactUserContentMessage", "output": "redactAssistantContentMessage"}


def build_model(scene: Scene) -> Any:
    if "wire" in scene.script:
        from py_runner.providers import provider_model

        return provider_model(scene, note_call)
    return ScriptedModel(scene)


def note_call(
    scene: Scene, messages: Any, tool_specs: Any = None, system_prompt: Any = None, *_args: Any, **options: Any
) -> Json | None:
    """Records a call of the model, and gives the turn that answers it."""
    call = {
        "messages": plain(messages),
        "tools": [_spec(spec) for spec in plain(tool_specs or [])],
        **_system(scene, system_prompt, options.get("system_prompt_content")),
        "toolChoice": plain(options.get("tool_choice")),
    }
    native.note_options(scene, options)
    _leave_out_repeats(scene, call)
    scene.step["modelCalls"].append(call)
    turn = next(scene.turns, None)
    if turn is None:
        call["unscripted"] = True
    return turn


def _spec(spec: Json) -> Json:
    """The judge takes a schema out of its `json`, which would hide one that was never in it."""
    return spec if "json" in spec["inputSchema"] else {**spec, "inputSchema": {"(bare)": spec["inputSchema"]}}


def _system(scene: Scene, text: Any, blocks: Any) -> Json:
    """The agent gives its system prompt both as text and as blocks. Others that call its model give only text."""
    if blocks is None:
        return {"system": text}
    blocks = plain(blocks)
    if not isinstance(scene.script["agent"].get("system"), list):
        return {"system": text} | ({} if blocks == [{"text": plain(text)}] else {"systemAlso": blocks})
    texts = [str(block["text"]) for block in blocks if "text" in block]
    return {"system": blocks} | ({} if text == ("\n".join(texts) if texts else None) else {"systemAlso": text})


def _leave_out_repeats(scene: Scene, call: Json) -> None:
    """A long conversation is reported by what it adds to this step's last call, which keeps the reply small."""
    before = scene.last_sent if scene.step["modelCalls"] else []
    scene.last_sent = list(map(repr, call["messages"])) if len(call["messages"]) > _LONG else []
    shared = [old == new for old, new in zip(before, scene.last_sent, strict=False)]
    if keeps := [*shared, False].index(False):
        call |= {"keeps": keeps, "messages": call["messages"][keeps:]}


class ScriptedModel(Model):
    stateful = False  # as by default, which the SDK would work out afresh at each of many reads

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.config: Json = {"model_id": "scripted", "context_window_limit": 200_000}

    def get_config(self) -> Json:
        return self.config

    def update_config(self, **model_config: Any) -> None:
        self.config.update(model_config)

    async def structured_output(self, output_model: Any, prompt: Any, system_prompt: Any = None, **_kwargs: Any) -> Any:
        """As the SDK's own models do it: by asking for a tool whose input is the output."""
        chunks = self.stream(prompt, [convert_pydantic_to_tool_spec(output_model)], system_prompt)
        async for event in process_stream(chunks):
            yield event
        uses = [block["toolUse"] for block in event["stop"][1]["content"] if "toolUse" in block]
        if not uses:
            raise ScriptFault("The scripted model gives structured output only through a tool.")
        yield {"output": output_model(**uses[0]["input"])}

    async def stream(self, *arguments: Any, **options: Any) -> AsyncIterator[Any]:
        turn = note_call(self._scene, *arguments, **options)
        if turn is None:
            raise Exception("The model has no turn left.")
        if turn.get("cancelAgent"):
            self._scene.agent.cancel()
        for chunk in _chunks(turn):
            if "messageStop" in chunk and turn.get("irregular") == "endsOnCancel":
                self._scene.agent.cancel()
                return
            try:
                yield chunk
            except GeneratorExit:
                native.note(self._scene, "model", "closed")  # where a real one would end its request
                raise
        if turn.get("irregular") == "failsLast":
            raise Exception("The model failed: other.")


def _chunks(turn: Json) -> Iterator[Json]:
    if turn["blocks"] or "error" not in turn:
        yield {"messageStart": {"role": "assistant"}}
    for block in turn["blocks"]:
        start, deltas = _start(block), _deltas(block) * _times(turn, block)
        if start and turn.get("irregular") == "idInDelta":
            deltas[0]["toolUse"] |= start.pop("toolUse")
        yield {"contentBlockStart": {"start": start}}
        for delta in deltas:
            yield {"contentBlockDelta": {"delta": delta}}
        yield {"contentBlockStop": {}}
    if "error" in turn:
        raise _ERRORS.get(turn["error"], Exception)(turn.get("errorText", f"The model failed: {turn['error']}."))
    if turn["stopReason"] is not None:
        stop_reason = "".join(f"_{letter.lower()}" if letter.isupper() else letter for letter in turn["stopReason"])
        yield {"messageStop": {"stopReason": stop_reason}}
    if "redact" in turn:
        yield {"redactContent": {_REDACTIONS[side]: text for side, text in turn["redact"].items()}}
    yield {"metadata": {"usage": dict(turn["usage"]), "metrics": {"latencyMs": turn.get("latencyMs", 0)}}}


def _times(turn: Json, block: Json) -> int:
    """How often a block's deltas are sent."""
    if turn.get("irregular") == "noInputDelta" and "rawInput" in block:
        return 0
    return 2 if turn.get("irregular") == "thinksTwice" and "reasoning" in block else 1


def _start(block: Json) -> Json:
    if "rawInput" not in block:
        return {}
    signed = {"reasoningSignature": block["signature"]} if "signature" in block else {}
    return {"toolUse": {"toolUseId": block["id"], "name": block["name"], **signed}}


def _deltas(block: Json) -> list[Json]:
    if "rawInput" in block:
        return [{"toolUse": {"input": piece}} for piece in block.get("pieces", [block["rawInput"]])]
    if "reasoning" in block:
        texts = [{"text": piece} for piece in block.get("pieces", ())]
        rest = [{part: revived(value)} for part, value in block["reasoning"].items() if not (texts and part == "text")]
        return [{"reasoningContent": delta} for delta in texts + rest]
    cited = [{"citation": revived(citation)} for citation in block.get("citations", ())]
    return [{"text": piece} for piece in block.get("pieces", [block["text"]])] + cited
