"""The words of the fixture language that a program can say. Any other is refused, so that none is ever ignored."""

from collections.abc import Iterator
from functools import cache
from typing import Any, Literal, get_args, get_origin

import msgspec
from msgspec import NODEFAULT, Struct

from parity.common.components import each_provided, provided
from parity.export.parts import MISTAKES, USES
from parity.model.components import COMPONENTS

_SHARED_ACTIONS = "calls unreached throw interrupt setState deleteState cancelAgent"
_SHARED_ACTIONS += " increment sleep copyInvocationState setInvocationState addTool replaceTool removeTool"
_SHARED_ACTIONS += " setSystem storeNonJson abortSignal"
_AGENT_OR_TEAM = "agent tools hooks model agents graph swarm"
# By the class that has them. Where a word takes one of a few values, each value is listed.
KNOWN = {
    "Fixture": f"title why $schema steps {_AGENT_OR_TEAM}",
    "Member": f"name description {_AGENT_OR_TEAM}",
    "Agent": "executor=sequential executor=concurrent session=file session=snapshot saveOn=message saveOn=invocation"
    " window truncateResults summarize retry system state messages output checkpoints background backgroundOptions"
    " keepAll saveOn=trigger snapshotWhen options windowOptions sessionOptions printer sameId",
    "BackgroundOptions": "agentic never maxConcurrency waitForCompletion timeout manageToolName form=tools"
    " form=text form=unknownKey",
    "Retry": "maxAttempts backoff options",
    "Backoff": "kind delayMs baseMs maxMs multiplier jitter",
    "Summarize": "ratio keep options by",
    "Graph": "edges start maxSteps maxConcurrency revisit=forget revisit=remember options nodes form=configs custom",
    "Edge": "from to when whenState",
    "Swarm": "start maxSteps maxHandoffs repetition options nodes form=configs",
    "Repetition": "window minAgents",
    "Tool": "name description parameters do raw sync agent preserveContext delegate bare later plugin unreached"
    " cleanup module docstring style=annotated style=noHints style=variadic style=namedContext style=agentParameter"
    " style=wrapped style=bareSchema style=dynamic style=voidSchema style=noSchema style=ownSchema style=inList"
    " style=typedInput style=returnsModel style=emptiesInput style=textHints style=markedHints style=noKeywords"
    " style=provided style=temporary file mistake=undecorated mistake=fieldInAnnotated mistake=contextNotAsked"
    " mistake=contextMisnamed mistake=contextBlank mistake=nameNotText",
    "Cleanup": "setState throw",
    "Schema": "type=string type=integer type=number type=boolean type=array type=object type=null title description"
    " enum default items properties required additionalProperties anyOf minimum maximum minLength maxLength"
    " offeredAs form=enumClass form=dataclass form=undescribed",
    "ToolAction": f"{_SHARED_ACTIONS} return returnState invoke call yield wait waitFor waitForState waitForTasks"
    " waitForCancel",
    "Hook": "on=beforeInvocation on=afterInvocation on=beforeModelCall on=afterModelCall on=beforeTools on=afterTools"
    " on=beforeToolCall on=afterToolCall on=messageAdded on=aroundModelCall on=aroundToolCall on=beforeNodeCall"
    " on=afterNodeCall do order node edits=field edits=copy edits=inside unreached"
    " phase=input phase=wrap phase=output plugin on=initialized also hint=event returns"
    " hint=missing hint=optional hint=text hint=orText hint=unresolved hint=noParameter",
    "HookAction": f"{_SHARED_ACTIONS} cancel retry rethrow rename set unregister",
    "Throw": "kind=value kind=runtime kind=assertion kind=abort message",
    "Interrupt": "name reason response",
    "Rethrow": "except",
    "Writes": "input tool result endTurn resume messages system reply",
    "Cancel": "message afterCurrentTools cancelBackgroundTasks",
    "Turn": "reasoning text toolUses handoff stopReason redact error=throttled error=overflow error=overloaded"
    " error=other error=dropped errorText errorLater usage latencyMs cancelAgent unreached citations"
    " irregular=failsLast",
    "Citation": "kind title quote source index start end",
    "Reasoning": "text signature redacted",
    "ToolUse": "id name input rawInput signature",
    "Handoff": "message to context",
    "Redact": "input output",
    "Usage": "inputTokens outputTokens cacheReadInputTokens cacheWriteInputTokens",
    "Step": "prompt resume resumeCheckpoint call restart limits output signal=aborted leaveAt=text"
    " leaveAt=toolProgress stream metrics native blocking invocationState do expect cancelAt keywords overlaps token"
    " signal=live",
    "Answer": "response name toolUseId id",
    "Call": "name input record",
    "Operation": "setState cancelAgent addTool replaceTool removeTool takeSnapshot loadSnapshot saveSnapshot"
    " listSnapshots restoreSnapshot deleteSession read=isInvoking read=stateKeys read=historyTokens listTools"
    " cutSession setExecutor shutdown=sync shutdown=async shutdown=with shutdown=asyncWith"
    " read=isCancelled invokeTool describeTool setToolSpec structuredOutput streamTool readToolSpec normalizeSpec"
    " convertOutput teamState=save teamState=load read=contextSize read=projectedContextSize "
    + " ".join([*(f"mistake={name}" for name in MISTAKES), *(f"usePart={name}" for name in USES)]),
    "StreamCall": "name input objects=model objects=openModel objects=dataclass",
    "Conversion": "output description deprecated",
    "FunctionCall": "name input",
    "NewSpec": "name spec",
    "Extraction": "output prompt blocking",
    "Listing": "limit startAfter",
    "Fields": "preset include exclude",
    "Header": "schemaVersion scope",
    "Restart": "from=session from=snapshot edit layout=legacy without seeded",
    "Edit": "op=add op=remove op=replace path value",
    "Limits": "turns totalTokens outputTokens outputAttempts",
}
# The rest of the language. A test fails for a word that is in neither table.
NOT_YET = {
    "Agent": "provider client providerOptions givenAs",
    "Client": "retries ownHttp tokenCount given keyInEnvironment mantle errorText omit headers shows",
    "ModelCall": "method options messages system toolChoice instructions signal",
    "Mantle": "region regionFrom endpoint credentials",
    "Turn": "refusal webSearch guardrail split paced quirk finishReason errorFields"
    " error=invalid error=denied stalls raw irregular=idInDelta irregular=endsOnCancel"
    " irregular=noInputDelta irregular=thinksTwice",
    "WebSearch": "query error",
    "Guardrail": "input output",
    "Reasoning": "encrypted",
    "Usage": "totalTokens reasoningTokens toolTokens",
    "Restart": "in=other",
    "Graph": "form=objects form=unnamed timeouts",
    "Swarm": "form=objects form=unnamed timeouts",
    "Call": "message",
    "Schema": "$ref form=aliased",
    "Operation": "callModel read=requestUsage read=modelsUsed mistake usePart",  # with any name that is not known
}


class NotExportable(Exception):
    """Its text names the word, or the use of one, that a program cannot say yet."""


@cache
def with_components(table: Literal["KNOWN", "NOT_YET"]) -> dict[str, str]:
    """A component's own key is known if any of its words is."""
    own = KNOWN if table == "KNOWN" else NOT_YET
    keys = [name for name in COMPONENTS if bool(provided("export", name, "KNOWN")) == (table == "KNOWN")]
    words = {owner: listed for one in each_provided("export", COMPONENTS, table) for owner, listed in one.items()}
    return words | own | {"Agent": " ".join([own["Agent"], *keys])}


def is_listed(table: dict[str, str], owner: type, word: str, value: object = None) -> bool:
    listed = table.get(owner.__name__, "").split()
    return word in listed or f"{word}={value}" in listed


def refuse_unknown_words(fixture: Struct) -> None:
    if unknown := dict.fromkeys(_unknown(fixture)):
        raise NotExportable(" and ".join(unknown))


def _unknown(value: Any) -> Iterator[str]:
    if isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _unknown(item)
    elif isinstance(value, Struct):
        for attribute, word, default, choices in words_of(type(value)):
            if (given := getattr(value, attribute)) == default:
                continue
            for one in given if choices and isinstance(given, list) else [given]:
                if not is_listed(with_components("KNOWN"), type(value), word, one if choices else None):
                    yield f'`"{word}": "{one}"`' if choices else f"`{word}`"
                elif word != "expect":
                    yield from _unknown(one)


@cache
def words_of(owner: type[Struct]) -> list[tuple[str, str, Any, list[str]]]:
    """Each field's attribute, word and default, and the values that it chooses from."""
    return [
        (
            field.name,
            field.encode_name,
            field.default if field.default_factory is NODEFAULT else field.default_factory(),
            _choices(field.type),
        )
        for field in msgspec.structs.fields(owner)
    ]


def _choices(annotation: Any) -> list[str]:
    if get_origin(annotation) is Literal:
        return [one for one in get_args(annotation) if isinstance(one, str)]
    return [one for part in get_args(annotation) for one in _choices(part)]
