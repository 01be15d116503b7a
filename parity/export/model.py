"""The scripted model: each turn as the value that it is given, and the class with only what those turns need."""

import json
import re
from collections.abc import Iterable
from typing import Any

from parity.export.phrases import say
from parity.export.program import Actor, Program
from parity.export.syntax import Code, Syntax, snake_case
from parity.export.words import NotExportable
from parity.model.components.context import LATEST_REFERENCE
from parity.model.outcome import Json
from parity.model.sdks import Sdk

_DEFAULT_USAGE = {"inputTokens": 10, "outputTokens": 5, "totalTokens": 15}
_REDACTIONS = {"input": "redactUserContentMessage", "output": "redactAssistantContentMessage"}


def turns_of(program: Program, actor: Actor, sdk: Sdk, syntax: Syntax) -> list[Json]:
    many_texts = any(sum("text" in block for block in turn["blocks"]) > 1 for turn in program.turns)
    turns = []
    for turn in actor.spec["model"]:
        texts = [block["text"] for block in turn["blocks"] if "text" in block]
        uses = [_tool_use(block) for block in turn["blocks"] if "rawInput" in block]
        given: Json = next((dict(block) for block in turn["blocks"] if "reasoning" in block), {})
        if turn.get("cancelAgent"):
            given["before"] = Code(say(sdk, "lambda", value=f"{actor.variables['it']}.cancel()"))
        if citations := next((block["citations"] for block in turn["blocks"] if "citations" in block), None):
            if len(texts) > 1:
                raise NotExportable("`citations` in a turn of several texts")
            given |= {"cited": texts[0], "citations": [_citation(one, sdk) for one in citations]}
        elif texts:
            given |= {"texts": texts} if many_texts else {"text": texts[0]}
        if uses:
            given["tool_uses"] = uses
        if "error" in turn:
            kind = turn["error"] if turn["error"] in ("throttled", "overflow") else "other"
            given["error"] = Code(say(sdk, f"fail {kind}", message=syntax.literal(failure_text(turn))))
        elif (reason := turn["stopReason"]) != ("toolUse" if uses else "endTurn"):
            given["stop_reason"] = snake_case(reason) if reason and sdk == "python" else reason
        if turn.get("irregular") == "failsLast":
            given["fails_last"] = True
        if "redact" in turn:
            given["redact"] = _redaction(turn["redact"], sdk)
        if program.counts_tokens and turn["usage"] != _DEFAULT_USAGE:
            given["usage"] = turn["usage"]
        if program.counts_tokens and "latencyMs" in turn:
            given["latency"] = turn["latencyMs"]
        turns.append({syntax.cased(key): value for key, value in given.items()})
    return turns


def names_tasks(program: Program) -> bool:
    """Whether a turn or an `expect` has a name like `task-1`, for the id that the SDK draws for a background task."""
    written = json.dumps([program.root.expects, program.root.spec["model"]])
    return "background" in program.root.settings and bool(re.search(r"\btask-\d", written))


def failure_text(turn: Json) -> str:
    return str(turn.get("errorText", f"The model failed: {turn['error']}."))


def needs_of(turns: Iterable[Json]) -> set[str]:
    """The words by which the class's template leaves out what no turn uses."""
    needs = set()
    for turn in turns:
        given: dict[str, Any] = {snake_case(key): value for key, value in turn.items()}
        needs |= given.keys() | {key for use in given.get("tool_uses", ()) for key in use}
        if any(LATEST_REFERENCE in use.get("input", "") for use in given.get("tool_uses", ())):
            needs.add("latest")
        if given.get("stop_reason", "") is None:
            needs.add("no_stop")
        if "error" in given:
            needs.add("late_error" if given.keys() - {"error", "before", "usage", "latency"} else "early_error")
    return needs


def _tool_use(block: Json) -> Json:
    given = {} if block["rawInput"] == "{}" else {"input": block["rawInput"]}
    return {"id": block["id"], "name": block["name"], **given} | {
        key: block[key] for key in block.keys() & {"signature"}
    }


def _citation(citation: Json, sdk: Sdk) -> Json:
    if sdk == "python":
        return citation
    ((kind, place),) = citation["location"].items()
    return citation | {"location": {"type": kind.removesuffix("Location"), **place}}


def _redaction(redact: Json, sdk: Sdk) -> Json:
    if sdk == "python":
        return {_REDACTIONS[side]: text for side, text in redact.items()}
    return {f"{side}Redaction": {"replaceContent": text} for side, text in redact.items()}
