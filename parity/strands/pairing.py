"""Normalisations that need both views: what one SDK shows goes only with its counterpart in the other."""

import re

from parity.judge.align import align
from parity.model.equality import same
from parity.model.outcome import Json, View, agent_steps

_FIELD = re.compile(r"(\w+)=<(.*?)>(?=, \w+=<| \| )", re.DOTALL)  # both SDKs log "key=<value>, ... | words"
_SHARED_WORDS = 2
_FILLERS = {"and", "are", "but", "for", "from", "has", "not", "only", "that", "the", "this", "was", "will", "with"}
# Warnings about quite different things have these in common.
_COMMON_WORDS = {
    *_FILLERS,
    *("cannot", "could", "error", "failed", "invalid", "skipping", "unable", "unknown"),
    *("agent", "block", "call", "content", "message", "model", "result", "tool", "tools"),
    *("anthropic", "api", "bedrock", "gemini", "google", "openai", "responses"),
}


def settle_warnings(python: View, typescript: View, applied: set[str]) -> None:
    """Each warning takes away at most one of the other SDK's, the one most like it."""
    for left, right in zip(python["steps"], typescript["steps"], strict=False):
        if not (left.get("warnings") and right.get("warnings")):
            continue
        ours, theirs = dict(enumerate(left["warnings"])), dict(enumerate(right["warnings"]))
        pairs = sorted((-_shared(one, other), i, j) for i, one in ours.items() for j, other in theirs.items())
        for unlike, i, j in pairs:
            if i in ours and j in theirs and (-unlike >= _SHARED_WORDS or ours[i] == theirs[j]):
                applied.add("warning-wording")
                del ours[i], theirs[j]
        left["warnings"], right["warnings"] = list(ours.values()), list(theirs.values())


def _fields_agree(*texts: str) -> bool:
    """Whether two log lines give no field two values. An `error` is itself wording."""
    ours, theirs = map(_fields, texts)
    return all(ours[key] == theirs[key] for key in ours.keys() & theirs.keys() - {"error"})


def _fields(text: str) -> dict[str, str]:
    return {key.removesuffix("_id"): value for key, value in _FIELD.findall(text)}


def _shared(one: object, other: object) -> int:
    """How many words they share; none if their fields disagree, or if too few shared words say what they are about."""
    texts = str(one), str(other)
    if not _fields_agree(*texts):
        return 0
    left, right = map(_words, texts)
    shared, rare = left & right, left & right - _COMMON_WORDS
    # "graph execution failed" is not "node execution failed", though "node failed" is.
    is_all = rare in (left - _COMMON_WORDS, right - _COMMON_WORDS)
    return len(shared) if rare and (is_all or len(rare) > 1 or len(shared - _FILLERS) > _SHARED_WORDS) else 0


def _words(text: str) -> set[str]:
    """One SDK names a kind of block in its sentence, and the other in a field such as `block_type`."""
    kinds = [value for key, value in _fields(text).items() if key.endswith("_type")]
    words = re.findall(r"[A-Z]?[a-z]+", " ".join([_FIELD.sub("", text), *kinds]).replace("OpenAI", "openai"))
    return {word.lower() for word in words if len(word) > 2}


def settle_hook_messages(python: View, typescript: View) -> None:
    """An event keeps the message that its hook was shown only where that is a difference of its own."""
    ours, theirs = dict(agent_steps(python)), dict(agent_steps(typescript))
    for place in ours.keys() | theirs.keys():
        steps = [side[place] for side in (ours, theirs) if place in side]
        for step, kept in zip(steps, _telling(*steps) if len(steps) > 1 else [set()], strict=True):
            step["hookEvents"] = [
                event if index in kept or "message" not in event else _without_message(event)
                for index, event in enumerate(step["hookEvents"])
            ]


def _without_message(event: Json) -> Json:
    return {key: value for key, value in event.items() if key != "message"}


def _telling(left: Json, right: Json) -> list[set[int]]:
    ours, theirs = left["hookEvents"], right["hookEvents"]
    if same(ours, theirs):
        return [set(), set()]
    pairs = [(i, j) for i, j in align(ours, theirs) if i is not None and j is not None]
    kept = [(i, j) for i, j in pairs if _is_news(ours[i].get("message"), theirs[j].get("message"), left, right)]
    return [
        {pair[side] for pair in kept} | _unheld(step, {pair[side] for pair in pairs})
        for side, step in enumerate((left, right))
    ]


def _unheld(step: Json, paired: set[int]) -> set[int]:
    """The events that only this SDK has, with a message that no other channel shows."""
    alone = ((index, event) for index, event in enumerate(step["hookEvents"]) if index not in paired)
    return {index for index, event in alone if "message" in event and not _holds(step, event["message"])}


def _is_news(ours: Json | None, theirs: Json | None, left: Json, right: Json) -> bool:
    """Not if each hook saw what its SDK went on to hold or send, where the difference is reported once."""
    if ours is None or theirs is None or same(ours, theirs):
        return False
    return not (_holds(left, ours) and _holds(right, theirs)) or (_holds(left, theirs) and _holds(right, ours))


def _holds(step: Json, message: Json) -> bool:
    sent = (one for call in step["modelCalls"] for one in call["messages"])
    held = [*(step["history"] or ()), (step.get("pending") or {}).get("message"), *sent]
    return any(same(message, one) for one in held)
