"""`telemetry` in a stand-alone program: providers that keep all in memory, and functions that read them."""

import json
import re
from pathlib import Path

from parity.export.program import Actor
from parity.export.setup import Setup
from parity.export.words import NotExportable
from parity.model.outcome import Json

KNOWN = {
    "Telemetry": "environment attributes only=spans only=events only=instruments only=scopes only=firstToken",
    "Environment": "OTEL_SEMCONV_STABILITY_OPT_IN OTEL_SERVICE_NAME STRANDS_OTEL_DISABLED LANGFUSE_BASE_URL=langfuse",
}
IMPORTS = {
    "python": {
        "opentelemetry.metrics": "set_meter_provider",
        "opentelemetry.sdk.metrics": "MeterProvider",
        "opentelemetry.sdk.metrics.export": "InMemoryMetricReader",
        "opentelemetry.sdk.trace": "SpanProcessor TracerProvider",
        "opentelemetry.trace": "set_tracer_provider",
        "os": "environ",
    },
    "typescript": {
        "@opentelemetry/api": "SpanKind SpanStatusCode metrics",
        "@opentelemetry/sdk-metrics": "MeterProvider MetricReader",
        "@opentelemetry/sdk-trace-node": "NodeTracerProvider",
    },
}
_TEMPLATES = Path(__file__).parent.parent / "templates"
_MASKED = re.compile(r"<(time|stack|id \d+|(class|message) of the [\w ]+)>")
_SETS = {"python": "environ.update({})", "typescript": "Object.assign(process.env, {})"}
_READS = {
    "python": {"spans": "spans = read_spans()", "instruments": "instruments = read_instruments()"},
    "typescript": {"spans": "spans = readSpans()", "instruments": "instruments = await readInstruments()"},
}


def define(setup: Setup, actor: Actor, settings: Json) -> None:
    sdk, syntax = setup.dialect.sdk, setup.syntax
    if setup.dialect.as_test:
        raise NotExportable("`telemetry` in a test, as its providers would outlast the test")
    if masked := _MASKED.search(json.dumps(actor.expects)):
        raise NotExportable(f"`{masked[0]}`, which stands for a value that varies")
    if "environment" in settings:
        setup.shared.append(_SETS[sdk].format(syntax.literal(settings["environment"])))
    if "attributes" in settings:
        actor.options[syntax.cased("trace_attributes")] = settings["attributes"]
    watched = list(filter(actor.watches, ("spans", "instruments")))
    # Without a provider of spans, an MCP request carries no trace context.
    for channel in dict.fromkeys(watched + ["spans"] * actor.watches("mcpServer")):
        if syntax.name(channel) != channel:
            raise NotExportable(f"a tool or a member named `{channel}`, beside `telemetry`")
        actor.variables[channel] = channel
        setup.definitions.append((_TEMPLATES / f"{channel}{setup.dialect.suffix}.txt").read_text().splitlines())
    setup.after_step.append(lambda _index: [_READS[sdk][channel] for channel in watched])
