"""Everything that differs between releases of the SDK."""

import asyncio
import importlib
import importlib.metadata
import inspect
import time
from contextvars import ContextVar
from functools import cache
from types import SimpleNamespace
from typing import Any

import strands
from strands.session.file_session_manager import FileSessionManager
from strands.types.session import SessionAgent

from py_runner.values import Json, options_of


def find(module: str, name: str) -> Any:
    try:
        return getattr(importlib.import_module(f"strands.{module}"), name, None)
    except ModuleNotFoundError as error:
        if f"strands.{module}.".startswith(f"{error.name}."):
            return None
        raise  # the module is there, and broken


def accepts(function: Any, parameter: str) -> bool:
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
    if (event := find("hooks", name) or (early_name and find("experimental.hooks", early_name)))
}
INITIALIZED = find("hooks", "AgentInitializedEvent")
_FIELDS = {
    "rethrow": "exception",
    "rename": "tool_use",
    "input": "tool_use",
    "tool": "selected_tool",
    "endTurn": "end_turn",
}
STAGES: Json = {
    "aroundModelCall": find("middleware", "InvokeModelStage"),
    "aroundToolCall": find("middleware", "ExecuteToolStage"),
}
FIRST_HOOK: Json = {"order": -1000} if accepts(find("hooks", "HookRegistry").add_callback, "order") else {}
_CANCEL_FIELDS = {"beforeToolCall": "cancel_tool", "beforeNodeCall": "cancel_node"}
TOOL_CONTEXT = find("types.tools", "ToolContext")
RETRY_STRATEGY = vars(strands).get("ModelRetryStrategy")
_PENDING_IS_TYPED = find("interrupt", "PendingToolExecution") is not None
_CONTEXT = inspect.Parameter("tool_context", inspect.Parameter.KEYWORD_ONLY, annotation=TOOL_CONTEXT)
CONTEXT_PARAMETERS = [_CONTEXT] if TOOL_CONTEXT else []


def version() -> str:
    return importlib.metadata.version("strands-agents")


def field_for(point: str, word: str) -> str:
    """The event's attribute behind a word of the fixture language."""
    return _CANCEL_FIELDS.get(point, word) if word == "cancel" else _FIELDS.get(word, word)


def team_events() -> Json:
    names = {
        "beforeInvocation": "BeforeMultiAgentInvocationEvent",
        "afterInvocation": "AfterMultiAgentInvocationEvent",
        "beforeNodeCall": "BeforeNodeCallEvent",
        "afterNodeCall": "AfterNodeCallEvent",
    }
    return {point: find("hooks", name) or find("experimental.hooks.multiagent", name) for point, name in names.items()}


def event_class(point: str, *, of_team: bool = False) -> Any:
    return INITIALIZED if point == "initialized" else (team_events() if of_team else EVENTS)[point]


class _ToolUseNoter:
    """Before ToolContext, an event gives the agent and the tool use. A hook runs in the tool's own task."""

    current: ContextVar[Any] = ContextVar("event")

    def register_hooks(self, registry: Any, **_kwargs: Any) -> None:
        registry.add_callback(EVENTS["beforeToolCall"], lambda event: self.current.set(event))


LAST_HOOKS: list[Any] = [] if TOOL_CONTEXT else [_ToolUseNoter()]


def pop_context(arguments: Json) -> Any:
    return arguments.pop(_CONTEXT.name) if TOOL_CONTEXT else _ToolUseNoter.current.get()


def raw_context(tool_use: Json, invocation_state: Json) -> Any:
    given = {"tool_use": tool_use, "agent": invocation_state["agent"]}
    if not TOOL_CONTEXT:
        return SimpleNamespace(**given)
    if accepts(TOOL_CONTEXT, "invocation_state"):
        given["invocation_state"] = invocation_state
    return TOOL_CONTEXT(**given)


def executor_options(kind: str) -> Json:
    """Before there was a choice, tools ran concurrently."""
    executor = find("tools.executors", f"{kind.title()}ToolExecutor")
    return {"tool_executor": executor()} if executor else {}


@cache
def _skip_long_sleeps() -> None:
    """Before retry strategies the back-off had no setting. The SDK stays as it is, and the clock does not wait."""
    blocking, yielding = time.sleep, asyncio.sleep
    vars(time)["sleep"] = lambda seconds: blocking(0 if seconds >= 1 else seconds)
    vars(asyncio)["sleep"] = lambda delay, result=None: yielding(0 if delay >= 1 else delay, result)


def retry_options(settings: Json, backoff: Any = None) -> Json:
    if not RETRY_STRATEGY:
        _skip_long_sleeps()
        return {}
    attempts: Json = {"max_attempts": settings["maxAttempts"]} if "maxAttempts" in settings else {}
    delays = {"backoff": backoff} if backoff else {"initial_delay": 0, "max_delay": 0}
    return {"retry_strategy": RETRY_STRATEGY(**delays | attempts | options_of(settings))}


def session_manager(settings: Json, session_id: str, folder: str, storage: Any = None) -> Any:
    if settings["session"] == "file":
        return FileSessionManager(session_id=session_id, storage_dir=folder)
    storage = storage or find("storage", "LocalFileStorage")(folder)
    return find("session", "SnapshotSessionManager")(session_id, storage=storage, **snapshot_options(settings))


def snapshot_options(settings: Json) -> Json:
    options: Json = {"save_latest_on": settings["saveOn"]} if "saveOn" in settings else {}
    if "snapshotWhen" in settings:
        options["snapshot_trigger"] = lambda agent_data, **_: bool(agent_data.state.get(settings["snapshotWhen"]))
    return options | options_of(settings, "sessionOptions")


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
    if "pending_tool_execution" in state:
        return state["pending_tool_execution"]
    return {key: state["context"][old] for key, old in _LEGACY_KEYS.items() if old in state["context"]} or None


def put_pending_execution(state: Json, execution: Any, *, legacy: bool) -> None:
    state.pop("pending_tool_execution", None)
    for old in _LEGACY_KEYS.values():
        state["context"].pop(old, None)
    if isinstance(execution, dict) and (legacy or not _PENDING_IS_TYPED):
        state["context"] |= {_LEGACY_KEYS.get(key, key): value for key, value in execution.items()}
    elif execution is not None:
        state["pending_tool_execution"] = execution
