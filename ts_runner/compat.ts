/** Everything that differs between releases of the SDK. */

import { readFileSync } from 'node:fs'
import { findPackageJSON } from 'node:module'
import * as strands from '@strands-agents/sdk'
import * as multiagent from '@strands-agents/sdk/multiagent'
import { type Any, type Json, mapValues, optionsOf } from './values.ts'

const sdk: Json = strands
const POINTS = [
  'beforeInvocation',
  'afterInvocation',
  'beforeModelCall',
  'afterModelCall',
  'beforeTools',
  'afterTools',
  'beforeToolCall',
  'afterToolCall',
  'messageAdded',
]
const className = (point: string) => `${point.replace(/^./, (letter) => letter.toUpperCase())}Event`
export const EVENTS: Json = Object.fromEntries(
  POINTS.filter((point) => className(point) in sdk).map((point) => [point, sdk[className(point)]]),
)
export const TEAM_EVENTS: Json = {
  beforeInvocation: multiagent.BeforeMultiAgentInvocationEvent,
  afterInvocation: multiagent.AfterMultiAgentInvocationEvent,
  beforeNodeCall: multiagent.BeforeNodeCallEvent,
  afterNodeCall: multiagent.AfterNodeCallEvent,
}
export const INITIALIZED = { initialized: sdk.InitializedEvent }
export const STAGES: Json = { aroundModelCall: sdk.InvokeModelStage, aroundToolCall: sdk.ExecuteToolStage }
export const FIRST_HOOK = { order: -1000 }
export const { InterruptResponseContent, SummarizingConversationManager } = sdk

export function version(): string {
  return JSON.parse(readFileSync(findPackageJSON('@strands-agents/sdk', import.meta.url) ?? '', 'utf8')).version
}

export function retryOptions(settings: Json, given?: Json): Json {
  if (!sdk.DefaultModelRetryStrategy) return {}
  const backoff = given ?? new sdk.ConstantBackoff({ delayMs: 0 })
  const options = { maxAttempts: settings.maxAttempts, backoff, ...optionsOf(settings) }
  return { retryStrategy: new sdk.DefaultModelRetryStrategy(options) }
}

/** Nothing, if the release has no such entry point. One that is there and broken is an error. */
export async function ifExported(entryPoint: string): Promise<Any> {
  return import(entryPoint).catch((error) => {
    const subpath = entryPoint.replace('@strands-agents/sdk', '.')
    if (error.code !== 'ERR_PACKAGE_PATH_NOT_EXPORTED' || !error.message.includes(`'${subpath}'`)) throw error
  })
}

export const { LocalFileStorage } = (await ifExported('@strands-agents/sdk/storage')) ?? {}

/** A `file` session has the deprecated storage, and so has any session in a release that has no other. */
export function sessionManager(settings: Json, sessionId: string, folder: string, given?: Any): Any {
  const unified = settings.session === 'snapshot' && LocalFileStorage
  const storage = given ?? (unified ? new LocalFileStorage(folder) : { snapshot: new sdk.FileStorage(folder) })
  return new sdk.SessionManager({ sessionId, storage, ...snapshotOptions(settings) })
}

export function snapshotOptions(settings: Json): Json {
  const isDue = ({ agentData }: Json) => Boolean(agentData.appState.get(settings.snapshotWhen))
  const snapshotTrigger = 'snapshotWhen' in settings ? isDue : undefined
  return { saveLatestOn: settings.saveOn, snapshotTrigger, ...optionsOf(settings, 'sessionOptions') }
}

// The two private names below are read only in releases that predate the public way, and those no longer change.
export function usage(agent: Any): Any {
  return (agent.metrics ?? agent._meter.metrics).accumulatedUsage
}

export function metrics(agent: Any): Json {
  const meter = agent.metrics ?? agent._meter.metrics
  const latest = meter.latestAgentInvocation
  return {
    cycles: meter.cycleCount,
    latencyMs: meter.accumulatedMetrics.latencyMs,
    tools: mapValues(meter.toolMetrics, (one) => ({ calls: one.callCount, errors: one.errorCount })),
    latest: latest ? { cycles: latest.cycles.length, usage: latest.usage } : null,
  }
}

export function interruptState(agent: Any): Any {
  if (!agent.takeSnapshot) return agent._interruptState?.toJSON()
  return agent.takeSnapshot({ include: ['interrupts'] }).data.interrupts
}
