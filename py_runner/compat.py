"""Everything that differs between releases of the SDK. Support is probed, never read off a version number."""

import asyncio
import dataclasses
import importlib
import importlib.metadata
import inspect
from collections.abc import AsyncIterator
from contextvars import ContextVar
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import strands
from pydantic import Field
from strands import Agent
from strands.session.file_session_manager import FileSessionManager
from strands.types.session import SessionAgent

from py_runner.values import Json


def _find(module: str, name: str) -> Any:
    try:
        return getattr(importlib.import_module(f"strands.{module}"), name, None)
    except ModuleNotFoundError:
        return None


def _accepts(function: Any, parameter: str) -> bool:
    return parameter in inspect.signature(function).parameters


# Each event's class, and what it was called while it was experimental.
_EVENT_NAMES = {
    "beforeInvocation": ("BeforeInvocationEvent", ""),
    "afterInvocation": ("AfterInvocationEvent", ""),
    "beforeModelCall": ("BeforeModelCallEvent", "BeforeModelInvocationEvent"),
    "afterModelCall": ("AfterModelCallEvent", "AfterModelInvocationEvent"),
    "beforeTools": ("BeforeToolsEvent", ""),
    "afterTools": ("AfterToolsEvent", ""),
    "beforeToolCall": ("BeforeToolCallEvent", "BeforeToolInvocationEvent"),
    "afterToolCall": ("AfterToolCallEvent", "AfterToolInvocationEvent"),
    "messageAdded": ("MessageAddedEvent", ""),
}
EVENTS: Json = {
    point: event
    for point, (name, early_name) in _EVENT_NAMES.items()
    if (event := _find("hooks", name) or (early_name and _find("experimental.hooks", early_name)))
}
_HOOK_WORDS = ("cancel", "retry", "rethrow", "rename", "input", "tool", "result", "endTurn", "resume", "messages")
_FIELDS = {
    "rethrow": "exception",
    "rename": "tool_use",
    "input": "tool_use",
    "tool": "selected_tool",
    "endTurn": "end_turn",
}
STAGES: Json = {
    "aroundModelCall": _find("middleware", "InvokeModelStage"),
    "aroundToolCall": _find("middleware", "ExecuteToolStage"),
}
FIRST_HOOK: Json = {"order": -1000} if _accepts(_find("hooks", "HookRegistry").add_callback, "order") else {}
_CANCEL_FIELDS = {"beforeToolCall": "cancel_tool", "beforeNodeCall": "cancel_node"}
_TOOL_CONTEXT = _find("types.tools", "ToolContext")
_RETRY_STRATEGY = vars(strands).get("ModelRetryStrategy")
_PENDING_IS_TYPED = _find("interrupt", "PendingToolExecution") is not None
_CONTEXT_NAME = "tool_context" if _TOOL_CONTEXT else "agent"
CONTEXT_PARAMETERS = [inspect.Parameter(_CONTEXT_NAME, inspect.Parameter.KEYWORD_ONLY, annotation=_TOOL_CONTEXT or Any)]


def version() -> str:
    return importlib.metadata.version("strands-agents")


def field_for(point: str, word: str) -> str:
    """The event's attribute behind a word of the fixture language."""
    return _CANCEL_FIELDS.get(point, word) if word == "cancel" else _FIELDS.get(word, word)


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


def team_events() -> Json:
    names = {
        "beforeInvocation": "BeforeMultiAgentInvocationEvent",
        "afterInvocation": "AfterMultiAgentInvocationEvent",
        "beforeNodeCall": "BeforeNodeCallEvent",
        "afterNodeCall": "AfterNodeCallEvent",
    }
    return {
        point: _find("hooks", name) or _find("experimental.hooks.multiagent", name) for point, name in names.items()
    }


def _teams_can() -> Json:
    """From the source text, so that a run without teams does not pay for importing them."""
    package = Path(strands.__file__).parent
    graph = (package / "multiagent/graph.py").read_bytes()
    before_node = team_events()["beforeNodeCall"]
    has_hooks = b"BeforeNodeCallEvent" in graph
    return {
        **dict.fromkeys(("graph", "graph.remember", "team.session.file"), has_hooks),
        **dict.fromkeys(("swarm", "swarm.maxHandoffs", "swarm.repetition"), has_hooks),
        "graph.maxConcurrency": b"def set_max_concurrency" in graph,
        "team.session.snapshot": hasattr(_find("session", "SnapshotSessionManager"), "_init_multi_agent"),
        "beforeNodeCall.cancel": hasattr(before_node, "cancel_node"),
        "beforeNodeCall.interrupt": hasattr(before_node, "interrupt"),
    }


def capabilities() -> list[str]:
    snapshot_manager = _find("session", "SnapshotSessionManager")
    found = {
        "executor.sequential": _accepts(Agent, "tool_executor"),
        "executor.concurrent": True,
        "retry": _RETRY_STRATEGY,
        # Before retry strategies, a throttled turn always waited out the real back-off.
        "throttling": _RETRY_STRATEGY,
        # A list of messages became a prompt when leaving the prompt out did.
        "promptForms": inspect.signature(Agent.invoke_async).parameters["prompt"].default is None,
        "session.file": True,
        "session.snapshot": snapshot_manager,
        "saveOn": snapshot_manager,
        "snapshot": hasattr(Agent, "take_snapshot"),
        "interrupt": hasattr(_TOOL_CONTEXT, "interrupt"),
        "cancelAgent": hasattr(Agent, "cancel"),
        "output": _accepts(Agent, "structured_output_model"),
        "limits": _accepts(Agent.invoke_async, "limits"),
        "limits.outputAttempts": "structured_output_attempts"
        in getattr(_find("types.agent", "Limits"), "__annotations__", ()),
        "hookOrder": FIRST_HOOK,
        "checkpoints": _accepts(Agent, "checkpointing"),
        "background": _accepts(Agent, "background_tasks"),
        "signal": _accepts(Agent.invoke_async, "cancel_signal"),
        "summarize": True,
        "call": True,
        "wire": True,
        "agentTool": hasattr(Agent, "as_tool"),
        "agentTool.delegate": hasattr(Agent, "as_tool") and _accepts(Agent.as_tool, "delegate"),
        **{point: stage and hasattr(Agent, "add_middleware") for point, stage in STAGES.items()},
        "aroundToolCall.interrupt": hasattr(_find("middleware", "ExecuteToolContext"), "interrupt"),
        **_teams_can(),
        **_tools_can(),
    }
    for point, event in EVENTS.items():
        found |= {point: True, f"{point}.interrupt": hasattr(event, "interrupt")}
        found |= {f"{point}.{word}": _hook_can(point, word) for word in _HOOK_WORDS}
    return [name for name, present in found.items() if present]


def decorate(body: Any, name: str, description: str) -> Any:
    options: Json = {"context": True} if _TOOL_CONTEXT else {}
    return strands.tool(name=name, description=description, **options)(body)


class _ToolUseNoter:
    """Before ToolContext, a tool could be given its agent but not its tool use. A hook runs in the tool's own task."""

    current: ContextVar[Json] = ContextVar("tool_use")

    def register_hooks(self, registry: Any, **_kwargs: Any) -> None:
        registry.add_callback(EVENTS["beforeToolCall"], lambda event: self.current.set(event.tool_use))


LAST_HOOKS: list[Any] = [] if _TOOL_CONTEXT else [_ToolUseNoter()]


def pop_context(arguments: Json) -> Any:
    given = arguments.pop(_CONTEXT_NAME)
    return given if _TOOL_CONTEXT else SimpleNamespace(agent=given, tool_use=_ToolUseNoter.current.get({}))


def raw_context(tool_use: Json, invocation_state: Json) -> Any:
    given = {"tool_use": tool_use, "agent": invocation_state["agent"]}
    if not _TOOL_CONTEXT:
        return SimpleNamespace(**given)
    if _accepts(_TOOL_CONTEXT, "invocation_state"):
        given["invocation_state"] = invocation_state
    return _TOOL_CONTEXT(**given)


def executor_options(kind: str) -> Json:
    """Before there was a choice, tools ran concurrently."""
    executor = _find("tools.executors", f"{kind.title()}ToolExecutor")
    return {"tool_executor": executor()} if executor else {}


def retry_options(max_attempts: int | None) -> Json:
    if not _RETRY_STRATEGY:
        return {}
    attempts: Json = {} if max_attempts is None else {"max_attempts": max_attempts}
    return {"retry_strategy": _RETRY_STRATEGY(initial_delay=0, max_delay=0, **attempts)}


def session_manager(settings: Json, session_id: str, folder: str) -> Any:
    if settings["session"] == "file":
        return FileSessionManager(session_id=session_id, storage_dir=folder)
    options = {"save_latest_on": settings["saveOn"]} if "saveOn" in settings else {}
    storage = _find("storage", "LocalFileStorage")(folder)
    return _find("session", "SnapshotSessionManager")(session_id, storage=storage, **options)


def usage(agent: Any) -> Any:
    return agent.event_loop_metrics.accumulated_usage


def metrics(agent: Any) -> Json:
    meter = agent.event_loop_metrics
    tools = {name: {"calls": one.call_count, "errors": one.error_count} for name, one in meter.tool_metrics.items()}
    latest = getattr(meter, "latest_agent_invocation", None)
    return {
        "cycles": meter.cycle_count,
        "latencyMs": meter.accumulated_metrics["latencyMs"],
        "tools": tools,
        "latest": latest and {"cycles": len(latest.cycles), "usage": latest.usage},
    }


def interrupt_state(agent: Any) -> Any:
    """As a session would save it, which releases without snapshots can tell too."""
    return getattr(SessionAgent.from_agent(agent), "_internal_state", {}).get("interrupt_state")


_LEGACY_KEYS = {"assistant_message": "tool_use_message", "completed_tool_results": "tool_results"}


def pending_execution(state: Json) -> Any:
    if _PENDING_IS_TYPED:
        return state.get("pending_tool_execution")
    return {key: state["context"][old] for key, old in _LEGACY_KEYS.items() if old in state["context"]} or None


def put_pending_execution(state: Json, execution: Any, *, legacy: bool) -> None:
    state.pop("pending_tool_execution", None)
    for old in _LEGACY_KEYS.values():
        state["context"].pop(old, None)
    if isinstance(execution, dict) and (legacy or not _PENDING_IS_TYPED):
        state["context"] |= {_LEGACY_KEYS.get(key, key): value for key, value in execution.items()}
    elif execution is not None:
        state["pending_tool_execution"] = execution
