"""Rewrites for what differs in every answer of the two servers. Each takes away only what it has checked."""

from copy import deepcopy

from parity.model.messages import blocks_of
from parity.model.outcome import Json, View
from parity.strands.setting import Setting

_NOT_COMPLIANT = "The default A2A response stream implemented in the strands sdk does not conform"


def task_form(python: View, _typescript: View, setting: Setting) -> bool:
    """Python's task begins as submitted, with the user's message, and its artifact has a name."""
    changed = False
    for step, planned in zip(python["steps"], setting.fixture.steps, strict=False):
        if "a2aAnswers" not in step:
            continue
        answers = deepcopy(step["a2aAnswers"])
        for answer in answers:
            if answer.get("status") == {"state": "submitted"}:
                answer["status"] = {"state": "working"}
                sent = _message("user", planned.prompt, answer.get("contextId"), answer.get("id"))
                if answer.get("history") == [sent]:
                    del answer["history"]
            if "artifact" in answer and answer.get("lastChunk"):
                answer.setdefault("append", False)
            for artifact in answer.get("artifacts", [answer.get("artifact", {})]):
                if artifact.get("name") == "agent_response":
                    del artifact["name"]
        changed, step["a2aAnswers"] = changed or answers != step["a2aAnswers"], answers
    return changed


def default_stream(python: View, typescript: View, _setting: Setting) -> bool:
    """By default Python streams text in status messages, with a warning, and then the last reply as an artifact."""
    changed = False
    for ours, theirs in zip(python["steps"], typescript["steps"], strict=False):
        warned = [index for index, line in enumerate(ours["warnings"]) if str(line).startswith(_NOT_COMPLIANT)]
        if not warned:
            continue
        changed = True
        ours["warnings"] = [line for index, line in enumerate(ours["warnings"]) if index != warned[0]]
        answers: list[Json] = []
        chunks: list[str] = []
        for answer in ours["a2aAnswers"]:
            status, parts = answer.get("status", {}), answer.get("artifact", {}).get("parts", [])
            text = _text(status.get("message", {}).get("parts", ()))
            if answer == _progress(text, answer.get("contextId"), answer.get("taskId")):
                chunks.append(text)
            elif _repeats(whole := _text(parts), chunks, ours) and parts == [{"kind": "text", "text": whole}]:
                answers += _as_chunks(answer, chunks)
                in_chunks = [{"text": chunk} for chunk in chunks]
                # One client keeps each chunk as a block, the empty last one too, and the other joins them.
                forms = ([*in_chunks, {"text": ""}], in_chunks, [{"text": "".join(chunks)}])
                if blocks_of(ours.get("reply")) == [{"text": whole}] and blocks_of(theirs.get("reply")) in forms:
                    ours["reply"] = {**ours["reply"], "content": theirs["reply"]["content"]}
                chunks = []
            elif chunks:  # they would move past it
                break
            else:
                answers.append(answer)
        if not chunks:
            ours["a2aAnswers"] = answers
    return changed


def empty_chunk(python: View, typescript: View, setting: Setting) -> bool:
    """Python's client keeps the empty chunk that ends an artifact, as the last block of its reply."""
    if not (setting.part.agent.a2a and setting.part.agent.a2a.server):
        return False
    changed, empty = False, [{"text": ""}]
    for ours, theirs in zip(python["steps"], typescript["steps"], strict=False):
        blocks = blocks_of(ours.get("reply"))
        if len(blocks) > 1 and blocks[-1:] == empty != blocks_of(theirs.get("reply"))[-1:]:
            changed, ours["reply"] = True, {**ours["reply"], "content": blocks[:-1]}
    return changed


def _message(role: str, text: object, context: object, task: object) -> Json:
    parts = [{"kind": "text", "text": text}]
    return {"kind": "message", "role": role, "parts": parts, "contextId": context, "taskId": task}


def _progress(text: str, context: object, task: object) -> Json:
    status = {"state": "working", "message": _message("agent", text, context, task)}
    return {"kind": "status-update", "status": status, "final": False, "contextId": context, "taskId": task}


def _text(parts: list[Json]) -> str:
    return "".join(str(part.get("text", part)) for part in parts)


def _repeats(whole: str, chunks: list[str], step: Json) -> bool:
    """Whether it is the agent's last reply, with which the chunks end. Python ends each block with a newline."""
    replies = [message for message in step["history"] or () if message.get("role") == "assistant"]
    texts = [block["text"] for reply in replies[-1:] for block in blocks_of(reply) if "text" in block]
    return bool(texts) and chunks[-len(texts) :] == texts and whole == "".join(f"{text}\n" for text in texts)


def _as_chunks(update: Json, chunks: list[str]) -> list[Json]:
    def chunk(text: str, *, append: bool) -> Json:
        artifact = {**update["artifact"], "parts": [{"kind": "text", "text": text}]}
        return {**update, "artifact": artifact, "append": append}

    streamed = [chunk(text, append=index > 0) for index, text in enumerate(chunks)]
    return [*streamed, chunk("", append=True) | {"lastChunk": True}]
