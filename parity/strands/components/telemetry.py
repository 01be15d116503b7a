"""What the two SDKs need for `telemetry`, and how their spans and instruments compare."""

from collections.abc import Iterator
from functools import partial

from parity.model.outcome import Json
from parity.strands.components.telemetry_endings import paused_cycle, paused_reply, tool_error_status
from parity.strands.components.telemetry_form import neutral
from parity.strands.components.telemetry_metrics import cache_metrics, metric_names, zero_latency
from parity.strands.components.telemetry_pairs import for_each_step
from parity.strands.components.telemetry_rules import broken_rules
from parity.strands.components.telemetry_spans import agent_span, cycle_span, model_span, span_echo, tool_span
from parity.strands.components.telemetry_teams import team_spans

__all__ = ["REWRITES", "broken_rules", "needs", "neutral"]

# In the order in which they apply: the later ones pair spans by the names that the first three give them.
_OF_SPANS = {
    "team-spans": team_spans,
    "cycle-span": cycle_span,
    "agent-span": agent_span,
    "model-span": model_span,
    "tool-span": tool_span,
    "paused-cycle": paused_cycle,
    "paused-reply": paused_reply,
    "tool-error-status": tool_error_status,
    "span-echo": span_echo,
}
_OF_METRICS = {"metric-names": metric_names, "zero-latency": zero_latency, "cache-metrics": cache_metrics}
REWRITES = {name: partial(for_each_step, change) for name, change in _OF_SPANS.items()} | _OF_METRICS


def needs(_settings: Json) -> Iterator[str]:
    yield "extra.telemetry"
