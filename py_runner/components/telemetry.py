"""Registers OpenTelemetry providers, as an application would, and reads what the SDK gave them."""

import logging
import os
from contextlib import ExitStack
from typing import Any
from unittest.mock import patch

from opentelemetry import metrics, trace
from opentelemetry.sdk.metrics import MeterProvider
from opentelemetry.sdk.metrics.export import InMemoryMetricReader
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter
from strands.telemetry import MetricsClient, tracer

from py_runner.components import Component
from py_runner.values import Json, plain, revived


class _Current(trace.TracerProvider, metrics.NoOpMeterProvider):
    """A process can register its providers only once. These pass on to the scenario's, and else do nothing."""

    traces: trace.TracerProvider = trace.NoOpTracerProvider()
    meters: metrics.MeterProvider = metrics.NoOpMeterProvider()

    def get_tracer(self, *scope: Any, **more: Any) -> trace.Tracer:
        return _Tracer(lambda: self.traces.get_tracer(*scope, **more))

    def get_meter(self, *scope: Any, **more: Any) -> metrics.Meter:
        return self.meters.get_meter(*scope, **more)


class _Tracer(trace.Tracer):
    """A library may keep its tracer beyond the scenario."""

    def __init__(self, current: Any) -> None:
        self._current = current

    def start_span(self, *given: Any, **more: Any) -> Any:
        return self._current().start_span(*given, **more)

    def start_as_current_span(self, *given: Any, **more: Any) -> Any:
        return self._current().start_as_current_span(*given, **more)


_current = _Current()
trace.set_tracer_provider(_current)
metrics.set_meter_provider(_current)


class _Processor(SimpleSpanProcessor):
    """An exporter never hears of a span that is not ended."""

    def __init__(self) -> None:
        self.exporter = InMemorySpanExporter()
        self.started: list[Any] = []
        super().__init__(self.exporter)

    def on_start(self, span: Any, parent_context: Any = None) -> None:
        self.started.append(span)


class Played(Component):
    async def start(self) -> None:
        self._undo = ExitStack()
        self._processor, self._reader = _Processor(), InMemoryMetricReader()
        traces = TracerProvider(resource=Resource({}), shutdown_on_exit=False)
        traces.add_span_processor(self._processor)
        meters = MeterProvider([self._reader], Resource({}), shutdown_on_exit=False)
        self._undo.callback(meters.shutdown)
        self._undo.enter_context(patch.multiple(_current, traces=traces, meters=meters))
        self._undo.enter_context(patch.dict(os.environ, self.settings.get("environment", {})))
        # OpenTelemetry only logs that a span's context was misused. That counts as a warning of the SDK's.
        said = logging.getLogger("strands").handlers
        self._undo.enter_context(patch.object(logging.getLogger("opentelemetry.context"), "handlers", said))
        # The SDK makes these two once, from the environment. The scenario gets its own, as a new process would.
        self._undo.enter_context(patch.object(tracer, "_tracer_instance", None))
        self._undo.enter_context(patch.object(MetricsClient, "_instance", None))

    def configure(self, options: Json) -> None:
        if "attributes" in self.settings:
            options["trace_attributes"] = revived(self.settings["attributes"])

    async def observed(self) -> Json:
        ended = {span.context.span_id: span for span in self._processor.exporter.get_finished_spans()}
        started, self._processor.started = self._processor.started, []
        spans = [_span(ended.get(span.context.span_id, span)) for span in started]
        data = self._reader.get_metrics_data()
        scopes = [scope for resource in (data.resource_metrics if data else ()) for scope in resource.scope_metrics]
        return {"spans": spans, "instruments": [_instrument(scope, one) for scope in scopes for one in scope.metrics]}

    async def close(self) -> None:
        self._undo.close()


def _span(span: Any) -> Json:
    return {
        "id": trace.format_span_id(span.context.span_id),
        "parentId": trace.format_span_id(span.parent.span_id) if span.parent else None,
        "traceId": trace.format_trace_id(span.context.trace_id),
        "links": [trace.format_span_id(link.context.span_id) for link in span.links],
        "scope": span.instrumentation_scope.name,
        "name": plain(span.name),
        "kind": span.kind.name.lower(),
        "status": span.status.status_code.name.lower(),
        "description": plain(span.status.description),
        "ended": span.end_time is not None,
        "attributes": plain(dict(span.attributes)),
        "events": [{"name": event.name, "attributes": plain(dict(event.attributes))} for event in span.events],
    }


def _instrument(scope: Any, metric: Any) -> Json:
    kind = {"Sum": "counter", "Histogram": "histogram", "Gauge": "gauge"}[type(metric.data).__name__]
    points = [
        {
            "attributes": plain(dict(point.attributes)),
            **({"count": point.count, "value": point.sum} if kind == "histogram" else {"value": point.value}),
        }
        for point in metric.data.data_points
    ]
    return {"scope": scope.scope.name, "name": metric.name, "kind": kind, "unit": metric.unit, "points": points}
