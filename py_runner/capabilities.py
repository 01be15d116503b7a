"""Which words of the fixture language this release supports. That is probed, never read off a version number."""

import asyncio
import dataclasses
import inspect
from collections.abc import AsyncIterator
from typing import Any

import strands
from pydantic import Field
from strands import Agent

from py_runner import components, mistakes, parts, tool_styles
from py_runner.compat import (
    EVENTS,
    FIRST_HOOK,
    RETRY_STRATEGY,
    STAGES,
    TOOL_CONTEXT,
    accepts,
    field_for,
    find,
    team_events,
)
from py_runner.values import Json, snake_case

_HOOK_WORDS = ("cancel", "retry", "rethrow", "rename", "input", "tool", "result", "endTurn", "resume", "messages")
_MIDDLEWARE_WRITES = (
    *("aroundModelCall.messages", "aroundModelCall.system", "aroundModelCall.reply"),
    *("aroundToolCall.input", "aroundToolCall.tool", "aroundToolCall.result"),
)


def _hook_can(point: str, word: str) -> bool:
    event, field = EVENTS[point], field_for(point, word)
    if field not in {one.name for one in dataclasses.fields(event)}:
        return False
    if word != "rethrow":
        try:
            # An event refuses a write to any field that the SDK will not read back.
            setattr(event(**{one.name: None for one in dataclasses.fields(event) if one.init}), field, None)
        except AttributeError:
            return False
    return True


def _tools_can() -> Json:
    """Releases without these accept such a tool all the same, and misread it."""

    @strands.tool
    async def probe(bounded: int = Field(ge=1)) -> AsyncIterator[str]:
        yield "progress"
        yield "result"

    async def events() -> list[Any]:
        use: Any = {"toolUseId": "probe", "name": "probe", "input": {"bounded": 1}}
        return [event async for event in probe.stream(use, {})]

    return {
        "bounds": "minimum" in probe.tool_spec["inputSchema"]["json"]["properties"]["bounded"],
        "yield": any("tool_stream_event" in event for event in asyncio.run(events())),
    }


def _teams_can() -> Json:
    """Probing more would import teams for every run. The harness knows from the public names what a release lacks."""
    before_node = team_events()["beforeNodeCall"]
    return {
        **dict.fromkeys(("graph", "graph.remember", "graph.maxConcurrency", "team.session.file"), True),
        **dict.fromkeys(("swarm", "swarm.maxHandoffs", "swarm.repetition"), True),
        **dict.fromkeys(("team.nodes", "team.form", "team.custom", "graph.whenState"), True),
        "team.session.snapshot": hasattr(find("session", "SnapshotSessionManager"), "_init_multi_agent"),
        "beforeNodeCall.cancel": hasattr(before_node, "cancel_node"),
        "beforeNodeCall.interrupt": hasattr(before_node, "interrupt"),
    }


def _uses_can() -> Json:
    registry, manager = find("tools.registry", "ToolRegistry"), find("session", "SnapshotSessionManager")
    phases = hasattr(STAGES["aroundToolCall"], "Output") and hasattr(Agent, "add_middleware")
    anywhere = {
        "addTool": True,
        "replaceTool": hasattr(registry, "replace"),
        "removeTool": hasattr(registry, "remove"),
    }
    operations = {
        **anywhere,
        "setState": True,
        "cutSession": True,
        "cancelAgent": hasattr(Agent, "cancel"),
        **dict.fromkeys(("takeSnapshot", "loadSnapshot"), hasattr(Agent, "take_snapshot")),
        **dict.fromkeys(("listSnapshots", "restoreSnapshot", "deleteSession"), manager),
        "saveSnapshot": hasattr(manager, "save_snapshot"),
    }
    return {
        **anywhere,
        **{f"do.{word}": able for word, able in operations.items()},
        **dict.fromkeys(("keepAll", "printer", "module", "later", "blocking", "native", "call.record"), True),
        **dict.fromkeys(("invocationState", "sleep", "systemBlocks"), accepts(Agent.invoke_async, "invocation_state")),
        **dict.fromkeys(("copyInvocationState", "setInvocationState"), accepts(Agent.invoke_async, "invocation_state")),
        **dict.fromkeys(("phase", "returns", *_MIDDLEWARE_WRITES), phases),
        "snapshotWhen": manager,
        "backgroundOptions": accepts(Agent, "background_tasks"),
        "backoff": RETRY_STRATEGY and accepts(RETRY_STRATEGY, "backoff"),
        "plugin": find("plugins", "hook"),
        "team.plugin": find("plugins", "MultiAgentPlugin"),
        "team.limits": find("agent.invocation_context", "InvocationContext"),
        "bare": hasattr(Agent, "as_tool"),
    }


def _callers_can() -> Json:
    result, context = find("agent", "AgentResult"), find("agent.invocation_context", "InvocationContext")
    options = ("message", "afterCurrentTools", "cancelBackgroundTasks")
    cancels = {name: hasattr(Agent, "cancel") and accepts(Agent.cancel, snake_case(name)) for name in options}
    infers = hasattr(Agent, "add_hook") and "HookCallback" in str(inspect.signature(Agent).parameters["hooks"])
    return {
        **dict.fromkeys(("increment", "storeNonJson", "overlaps", "givenAs", "keywords", "initialized"), True),
        **dict.fromkeys(("do.read", "read.stateKeys", "do.structuredOutput"), True),
        **dict.fromkeys(("irregular.failsLast", "irregular.idInDelta", "afterModelCall.reply"), True),
        **dict.fromkeys(("irregular.noInputDelta", "irregular.thinksTwice"), True),
        **dict.fromkeys(("hint", "hint.mistaken", "also"), infers),
        **{f"cancelAgent.{name}": able for name, able in cancels.items()},
        **dict.fromkeys(("cancelAt", "irregular.endsOnCancel"), hasattr(Agent, "cancel")),
        "abortSignal": accepts(Agent.invoke_async, "cancel_signal"),
        "token": accepts(Agent.invoke_async, "idempotency_token"),
        "do.setExecutor": accepts(Agent, "tool_executor"),
        "do.shutdown": hasattr(Agent, "shutdown_async"),
        "read.isCancelled": hasattr(Agent, "cancel_signal"),
        "read.isInvoking": hasattr(Agent, "is_invoking"),
        "read.historyTokens": hasattr(find("models.model", "Model"), "count_tokens"),
        "read.contextSize": hasattr(result, "context_size"),
        "read.projectedContextSize": hasattr(result, "projected_context_size"),
        **dict.fromkeys(("read.requestUsage", "read.modelsUsed"), hasattr(context, "usage_by_model")),
    }


def _parts_can() -> Json:
    """Probing each would import much of the SDK for every run, so all wait for the newest thing that any uses."""
    names = [*(f"mistake.{name}" for name in mistakes.NAMES), *(f"usePart.{name}" for name in parts.USES)]
    is_recent = hasattr(Agent, "aux_model") and hasattr(find("agent", "InvocationContext"), "usage_by_model")
    return dict.fromkeys(("do.mistake", "do.usePart", "do.teamState", *names), is_recent)


def capabilities() -> list[str]:
    snapshot_manager = find("session", "SnapshotSessionManager")
    found = {
        "executor.sequential": accepts(Agent, "tool_executor"),
        "executor.concurrent": True,
        "retry": RETRY_STRATEGY,
        "throttling": True,
        "syncTool": True,
        "hookEdits": True,
        # A list of messages became a prompt when leaving the prompt out did.
        "promptForms": inspect.signature(Agent.invoke_async).parameters["prompt"].default is None,
        "session.file": True,
        "session.snapshot": snapshot_manager,
        "saveOn": snapshot_manager,
        "snapshot": hasattr(Agent, "take_snapshot"),
        "interrupt": hasattr(TOOL_CONTEXT, "interrupt"),
        "cancelAgent": hasattr(Agent, "cancel"),
        "output": accepts(Agent, "structured_output_model"),
        "limits": accepts(Agent.invoke_async, "limits"),
        "limits.outputAttempts": "structured_output_attempts"
        in getattr(find("types.agent", "Limits"), "__annotations__", ()),
        "hookOrder": FIRST_HOOK,
        "checkpoints": accepts(Agent, "checkpointing"),
        "background": accepts(Agent, "background_tasks"),
        "signal": accepts(Agent.invoke_async, "cancel_signal"),
        **dict.fromkeys(("summarize", "summarize.by", "restart.without", "restart.seeded", "setSystem"), True),
        "call": True,
        "handover": True,
        "storage": snapshot_manager,
        "sameId": True,
        "wire": True,
        "do.callModel": True,
        "options": True,
        "packages": True,
        **{f"component.{name}": True for name in components.NAMES},
        "agentTool": hasattr(Agent, "as_tool"),
        "agentTool.delegate": hasattr(Agent, "as_tool") and accepts(Agent.as_tool, "delegate"),
        **{point: stage and hasattr(Agent, "add_middleware") for point, stage in STAGES.items()},
        "aroundToolCall.interrupt": hasattr(find("middleware", "ExecuteToolContext"), "interrupt"),
        **_teams_can(),
        **_tools_can(),
        **tool_styles.capabilities(),
        **_uses_can(),
        **_callers_can(),
        **_parts_can(),
    }
    for point, event in EVENTS.items():
        found |= {point: True, f"{point}.interrupt": hasattr(event, "interrupt")}
        found |= {f"{point}.{word}": _hook_can(point, word) for word in _HOOK_WORDS}
    return [name for name, present in found.items() if present]
