/** Registers OpenTelemetry providers, as an application would, and reads what the SDK gave them. */

import { context, metrics, propagation, SpanKind, SpanStatusCode, trace } from '@opentelemetry/api'
import { DataPointType, MeterProvider, MetricReader } from '@opentelemetry/sdk-metrics'
import { InMemorySpanExporter, SimpleSpanProcessor } from '@opentelemetry/sdk-trace-base'
import { NodeTracerProvider } from '@opentelemetry/sdk-trace-node'
import { type Any, type Json, plain, revived } from '../values.ts'
import { Component } from './index.ts'

const KINDS: Json = {
  [DataPointType.SUM]: 'counter',
  [DataPointType.HISTOGRAM]: 'histogram',
  [DataPointType.GAUGE]: 'gauge',
}

/** An exporter never hears of a span that is not ended. */
class Processor extends SimpleSpanProcessor {
  readonly started: Any[] = []

  override onStart(span: Any): void {
    this.started.push(span)
  }
}

class Reader extends MetricReader {
  protected async onForceFlush(): Promise<void> {}
  protected async onShutdown(): Promise<void> {}
}

export class Played extends Component {
  readonly #processor = new Processor(new InMemorySpanExporter())
  readonly #reader = new Reader()
  readonly #environment = process.env

  override async start(): Promise<void> {
    process.env = { ...this.#environment, ...this.settings.environment }
    new NodeTracerProvider({ spanProcessors: [this.#processor] }).register()
    metrics.setGlobalMeterProvider(new MeterProvider({ readers: [this.#reader] }))
  }

  override async configure(options: Json): Promise<void> {
    if ('attributes' in this.settings) options.traceAttributes = revived(this.settings.attributes)
  }

  override async observed(): Promise<Json> {
    const spans = this.#processor.started.splice(0).map(span)
    const { scopeMetrics } = (await this.#reader.collect()).resourceMetrics
    return { spans, instruments: scopeMetrics.flatMap((scope) => scope.metrics.map((one) => instrument(scope, one))) }
  }

  override async close(): Promise<void> {
    for (const registered of [trace, metrics, context, propagation]) registered.disable()
    process.env = this.#environment
  }
}

function span(one: Any): Json {
  return {
    id: one.spanContext().spanId,
    parentId: one.parentSpanContext?.spanId ?? null,
    traceId: one.spanContext().traceId,
    links: one.links.map((link: Any) => link.context.spanId),
    scope: one.instrumentationScope.name,
    name: plain(one.name),
    kind: SpanKind[one.kind]?.toLowerCase(),
    status: SpanStatusCode[one.status.code]?.toLowerCase(),
    description: plain(one.status.message ?? null),
    ended: one.ended,
    attributes: plain(one.attributes),
    events: one.events.map((event: Any) => ({ name: event.name, attributes: plain(event.attributes) })),
  }
}

function instrument(scope: Any, metric: Any): Json {
  const kind = KINDS[metric.dataPointType]
  const points = metric.dataPoints.map(({ attributes, value }: Any) => ({
    attributes: plain(attributes),
    ...(kind === 'histogram' ? { count: value.count, value: value.sum } : { value }),
  }))
  return { scope: scope.scope.name, name: metric.descriptor.name, kind, unit: metric.descriptor.unit, points }
}
