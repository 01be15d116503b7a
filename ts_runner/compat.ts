/** Everything that differs between releases of the SDK. Support is probed, never read off a version number. */

import { readFileSync } from 'node:fs'
import { findPackageJSON } from 'node:module'
import * as strands from '@strands-agents/sdk'
import * as multiagent from '@strands-agents/sdk/multiagent'
import { type Any, type Json, mapValues } from './values.ts'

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
export const STAGES: Json = { aroundModelCall: sdk.InvokeModelStage, aroundToolCall: sdk.ExecuteToolStage }
export const FIRST_HOOK = { order: -1000 }
export const { InterruptResponseContent, SummarizingConversationManager } = sdk

// The event's field behind each word of the fixture language.
const FIELDS: Record<string, string> = {
  cancel: 'cancel',
  retry: 'retry',
  rethrow: 'error',
  rename: 'selectedTool',
  input: 'selectedTool',
  tool: 'selectedTool',
  result: 'result',
  endTurn: 'endTurn',
  resume: 'resume',
  messages: 'messages',
  interrupt: 'interrupt',
}

export function version(): string {
  return JSON.parse(readFileSync(findPackageJSON('@strands-agents/sdk', import.meta.url) ?? '', 'utf8')).version
}

class SilentModel extends strands.Model {
  getConfig = () => ({})
  updateConfig() {}
  async *stream() {}
}

/** An option that a release does not know is ignored without a word, so this sees whether it is read. */
async function readsLimit(key: string): Promise<boolean> {
  let read = false
  const limits = {
    get [key]() {
      read = true
      return 1
    },
  }
  await new strands.Agent({ model: new SilentModel(), printer: false }).invoke('', { limits }).catch(() => {})
  return read
}

/** Whether a constructor looks at an option, for the same reason. */
function reads(build: (options: Any) => unknown, option: string): boolean {
  let read = false
  const get = () => {
    read = true
  }
  build(Object.defineProperty({}, option, { get }))
  return read
}

function constructorsCan(): Json {
  const agent = (options: Json = {}) =>
    new sdk.Agent(Object.assign(options, { model: new SilentModel(), printer: false }))
  const node = (options: Json) => new multiagent.AgentNode(Object.assign(options, { agent: agent() }))
  const swarm = new sdk.Swarm({ nodes: [agent()], maxSteps: 1 })
  const beforeNode = new TEAM_EVENTS.beforeNodeCall({})
  return {
    checkpoints: reads(agent, 'checkpointing'),
    background: reads(agent, 'backgroundTasks'),
    agentTool: sdk.Agent.prototype.asTool,
    'agentTool.delegate': 'delegate' in (agent({ name: 'probe' }).asTool?.() ?? {}),
    graph: true,
    'graph.maxConcurrency': true,
    'graph.remember': 'preserveContext' in node({}),
    swarm: true,
    'swarm.repetition': 'repetitiveHandoffDetectionWindow' in (swarm.config ?? {}),
    'team.session.file': sdk.SessionManager.prototype.initMultiAgent,
    'team.session.snapshot': sdk.SessionManager.prototype.initMultiAgent,
    'beforeNodeCall.cancel': 'cancel' in beforeNode,
    'beforeNodeCall.interrupt': 'interrupt' in beforeNode,
  }
}

export async function capabilities(): Promise<string[]> {
  const agent = sdk.Agent.prototype
  const found: Json = {
    'executor.sequential': true,
    'executor.concurrent': true,
    retry: sdk.DefaultModelRetryStrategy,
    throttling: true, // a release without a retry strategy has no back-off either
    promptForms: true,
    bounds: true,
    'session.file': true,
    'session.snapshot': true,
    saveOn: true,
    snapshot: agent.takeSnapshot,
    interrupt: InterruptResponseContent,
    cancelAgent: agent.cancel,
    output: true,
    limits: await readsLimit('turns'),
    'limits.outputAttempts': await readsLimit('structuredOutputAttempts'),
    yield: true,
    hookOrder: sdk.HookOrder,
    signal: agent.cancel,
    summarize: SummarizingConversationManager,
    wire: true,
    call: 'tool' in agent,
    ...STAGES,
    'aroundToolCall.interrupt': STAGES.aroundToolCall,
    ...constructorsCan(),
  }
  for (const [point, eventType] of Object.entries(EVENTS)) {
    const event = new eventType({})
    found[point] = true
    for (const [word, field] of Object.entries(FIELDS)) found[`${point}.${word}`] = field in event
  }
  return Object.keys(found).filter((name) => found[name])
}

export function retryOptions(maxAttempts: number | undefined): Json {
  if (!sdk.DefaultModelRetryStrategy) return {}
  const backoff = new sdk.ConstantBackoff({ delayMs: 0 })
  return { retryStrategy: new sdk.DefaultModelRetryStrategy({ maxAttempts, backoff }) }
}

export function sessionManager(settings: Json, sessionId: string, folder: string): Any {
  const storage = { snapshot: new sdk.FileStorage(folder) }
  return new sdk.SessionManager({ sessionId, storage, saveLatestOn: settings.saveOn })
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
