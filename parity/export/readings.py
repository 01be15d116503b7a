"""Where a program finds each part of an outcome in the SDK's own objects."""

from dataclasses import dataclass
from typing import NamedTuple


class Reading(NamedTuple):
    """`$it` stands for the value that holds this one. An optional value is None or undefined when it is not there."""

    python: str
    typescript: str
    kind: str = "data"
    optional: bool = False


@dataclass(frozen=True)
class Value:
    """An expression of the program."""

    code: str
    kind: str = "data"
    name: str = "value"  # for a variable, if it is worth one
    there: str | None = None  # the condition under which it can be read, unless it always can
    lenient: str | None = None  # the same value, but safe to read when it is not there
    optional: bool = False


TO_JSON = ".map((one: any) => one.toJSON())"
# What an agent holds, what an invocation returns, and so on, by the outcome's word for each part.
READINGS: dict[str, dict[str, Reading]] = {
    "agent": {
        "history": Reading("$it.messages", f"$it.messages{TO_JSON}", "messages"),
        "state": Reading("$it.state.get()", "$it.appState.getAll()"),
        "pending": Reading(
            '$it.take_snapshot(include=["interrupt_state"]).data["interrupt_state"]',
            "($it.takeSnapshot({ include: ['interrupts'] }).data as any).interrupts",
            "pending",
        ),
        "usage": Reading("$it.event_loop_metrics.accumulated_usage", "$it.metrics.accumulatedUsage"),
        "metrics": Reading("$it.event_loop_metrics", "$it.metrics", "metrics"),
    },
    "result": {
        "stopReason": Reading("$it.stop_reason", "$it.stopReason", "stopReason"),
        "reply": Reading("$it.message", "$it.lastMessage.toJSON()", "message"),
        "output": Reading("$it.structured_output", "$it.structuredOutput", "output", optional=True),
        "interrupts": Reading("($it.interrupts or [])", "($it.interrupts ?? [])", "interrupts"),
        "checkpoint": Reading("$it.checkpoint", "$it.checkpoint", "checkpoint", optional=True),
    },
    "teamResult": {
        "stopReason": Reading("$it.status.value", "$it.status", "status"),
        "interrupts": Reading("$it.interrupts", "($it.interrupts ?? [])", "interrupts"),
        "usage": Reading("$it.accumulated_usage", "$it.usage"),
        "nodes": Reading(
            "$it.results", "Object.fromEntries($it.results.map((node: any) => [node.nodeId, node]))", "nodes"
        ),
    },
    "callResult": {"toolResult": Reading("$it", "$it.toJSON().toolResult", "toolResult")},
    "node": {
        "status": Reading("$it.status.value", "$it.status", "status"),
        "content": Reading('$it.result.message["content"]', f"$it.content{TO_JSON}", "blocks"),
        "error": Reading("$it.result", "$it.error", "error", optional=True),
    },
    "error": {
        "message": Reading("str($it)", "$it.message", "text"),
        "class": Reading("type($it).__name__", "$it.name", "text"),
        "cause": Reading("$it.__cause__", "$it.cause", "error", optional=True),
    },
    "interrupt": {"name": Reading("$it.name", "$it.name"), "reason": Reading("$it.reason", "($it.reason ?? null)")},
    "checkpoint": {
        "position": Reading("$it.position", "$it.position", "stopReason"),
        "cycleIndex": Reading("$it.cycle_index", "$it.cycleIndex"),
    },
    "pending": {
        "activated": Reading('$it["activated"]', "$it.activated"),
        "message": Reading(
            '($it.get("pending_tool_execution") or {}).get("assistant_message")',
            "($it.pendingToolExecution?.assistantMessageData ?? null)",
            "message",
        ),
        "results": Reading(
            '{one["toolUseId"]: one for one in'
            ' ($it.get("pending_tool_execution") or {}).get("completed_tool_results", [])}',
            "Object.fromEntries(Object.entries<any>($it.pendingToolExecution?.completedToolResults ?? {})"
            ".map(([id, block]) => [id, block.toolResult]))",
            "results",
        ),
    },
    "event": {
        "on": Reading("type($it)", "$it.type", "point"),
        "toolUseId": Reading('$it.tool_use["toolUseId"]', "$it.toolUse.toolUseId"),
        "name": Reading('$it.tool_use["name"]', "$it.toolUse.name"),
        "input": Reading('$it.tool_use["input"]', "$it.toolUse.input"),
        "tool": Reading("($it.selected_tool and $it.selected_tool.tool_name)", "($it.tool?.name ?? null)"),
        "toolResult": Reading("$it.result", "$it.result.toJSON().toolResult", "toolResult"),
        "error": Reading("$it.exception", "$it.error", "error", optional=True),
        "stopReason": Reading(
            "($it.stop_response and $it.stop_response.stop_reason)", "$it.stopData?.stopReason", "stopReason", True
        ),
        "role": Reading('$it.message["role"]', "$it.message.role"),
        "content": Reading('$it.message["content"]', "$it.message.toJSON().content", "blocks"),
        "node": Reading("$it.node_id", "$it.nodeId"),
        "answers": Reading(
            "[answer for (asker, answer) in answered if asker is $it]",
            "answered.filter(([asker]) => asker === $it).map(([, answer]) => answer)",
        ),
    },
    "metrics": {
        "cycles": Reading("$it.cycle_count", "$it.cycleCount"),
        "latencyMs": Reading('$it.accumulated_metrics["latencyMs"]', "$it.accumulatedMetrics.latencyMs"),
        "tools": Reading("$it.tool_metrics", "$it.toolMetrics", "toolsMetrics"),
        "latest": Reading("$it.latest_agent_invocation", "$it.latestAgentInvocation", "invocation", optional=True),
    },
    "toolMetrics": {
        "calls": Reading("$it.call_count", "$it.callCount"),
        "errors": Reading("$it.error_count", "$it.errorCount"),
    },
    "invocation": {
        "cycles": Reading("len($it.cycles)", "$it.cycles.length"),
        "usage": Reading("$it.usage", "$it.usage"),
    },
    # A program that looks at only one part of each request or tool run keeps nothing else.
    "sent": {"messages": Reading("$it", "$it", "messages")},
    "ran": {"name": Reading("$it", "$it")},
    "spec": {
        "name": Reading('$it["name"]', "$it.name"),
        "description": Reading('$it["description"]', "$it.description", "text"),
        "inputSchema": Reading('$it["inputSchema"]["json"]', "$it.inputSchema"),
    },
}
# Plain objects: the kind of what each key holds. A key that ends in ? may be absent, as may any that is not listed.
KEYS: dict[str, dict[str, str]] = {
    "message": {"role": "text", "content": "blocks"},
    "block": {"text?": "text", "toolUse?": "toolUse", "toolResult?": "toolResult"},
    "toolUse": {"toolUseId": "text", "name": "text", "input": "data"},
    "toolResult": {"toolUseId": "text", "status": "text", "content": "blocks"},
    "request": {"messages": "messages", "tools": "specs", "system": "data", "toolChoice": "data"},
    "run": {"name": "text", "id": "text", "input": "data", "answers": "data", "invoked?": "invoked"},
    "delay": {"attempt": "data", "lastMs": "data", "ms": "data"},
    "invoked": {"error?": "error", "stopReason?": "stopReason"},
    "streamed": {"message?": "message", "stopReason?": "stopReason"},
}
# Objects whose keys the fixture chooses: the kind of their values.
VALUES = {"nodes": "node", "results": "toolResult", "toolsMetrics": "toolMetrics"}
# Lists: the kind of their items, and a name for one.
ITEMS = {
    "messages": ("message", "message"),
    "blocks": ("block", "block"),
    "requests": ("request", "request"),
    "sentLists": ("sent", "sent"),
    "specs": ("spec", "spec"),
    "runs": ("run", "run"),
    "names": ("ran", "name"),
    "events": ("event", "event"),
    "interrupts": ("interrupt", "interrupt"),
    "stream": ("streamed", "event"),
    "backoffs": ("delay", "delay"),
    "warnings": ("text", "line"),
}
