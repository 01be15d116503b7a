/** Which words of the fixture language this release supports. That is probed, never read off a version number. */

import * as strands from '@strands-agents/sdk'
import * as multiagent from '@strands-agents/sdk/multiagent'
import {
  EVENTS,
  InterruptResponseContent,
  LocalFileStorage,
  STAGES,
  SummarizingConversationManager,
  TEAM_EVENTS,
} from './compat.ts'
import * as components from './components/index.ts'
import { MISTAKES } from './mistakes.ts'
import * as tools from './tools.ts'
import type { Any, Json } from './values.ts'

const sdk: Json = strands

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
    backgroundOptions: reads(agent, 'backgroundTasks'),
    agentTool: sdk.Agent.prototype.asTool,
    'agentTool.delegate': 'delegate' in (agent({ name: 'probe' }).asTool?.() ?? {}),
    graph: true,
    'graph.maxConcurrency': true,
    'graph.remember': 'preserveContext' in node({}),
    'team.nodes': true,
    'team.form': true,
    'team.custom': true,
    'team.timeouts': node({ timeout: 1 }).timeout,
    swarm: true,
    'swarm.repetition': 'repetitiveHandoffDetectionWindow' in (swarm.config ?? {}),
    'team.session.file': sdk.SessionManager.prototype.initMultiAgent,
    'team.session.snapshot': sdk.SessionManager.prototype.initMultiAgent,
    'beforeNodeCall.cancel': 'cancel' in beforeNode,
    'beforeNodeCall.interrupt': 'interrupt' in beforeNode,
  }
}

function usesCan(): Json {
  const all = (words: string, able: unknown) => Object.fromEntries(words.split(' ').map((word) => [word, able]))
  const agent: Json = new strands.Agent({ model: new SilentModel(), printer: false })
  const manager = sdk.SessionManager.prototype
  return {
    ...all('keepAll printer module later blocking native sleep systemBlocks snapshotWhen plugin team.plugin', true),
    ...all('addTool removeTool do.addTool do.removeTool do.setState do.cutSession', true),
    ...all('replaceTool do.replaceTool', agent.toolRegistry.addOrReplace),
    ...all('do.takeSnapshot do.loadSnapshot', agent.takeSnapshot),
    ...all('do.saveSnapshot do.restoreSnapshot do.deleteSession', manager.deleteSession),
    ...all(
      'invocationState copyInvocationState setInvocationState',
      'invocationState' in new EVENTS.beforeInvocation({}),
    ),
    ...all('phase aroundModelCall.messages aroundModelCall.system', STAGES.aroundModelCall?.Output),
    ...all('aroundToolCall.input aroundToolCall.tool aroundToolCall.result', STAGES.aroundToolCall?.Output),
    ...all('do.cancelAgent team.signal', agent.cancel),
    ...all('increment storeNonJson overlaps also hint unregister initialized afterModelCall.reply', true),
    ...all('do.read read.stateKeys irregular.failsLast irregular.noInputDelta irregular.thinksTwice', true),
    ...all(['do.mistake', ...Object.keys(MISTAKES).map((name) => `mistake.${name}`)].join(' '), sdk.MemoryManager),
    ...all('abortSignal cancelAt irregular.endsOnCancel', agent.cancel),
    ...all('returns aroundModelCall.reply', STAGES.aroundModelCall?.Output),
    ...all('givenAs do.setExecutor', sdk.SequentialToolExecutor),
    'read.isCancelled': 'cancelSignal' in agent,
    'read.isInvoking': 'isInvoking' in agent,
    'read.historyTokens': agent.model.countTokens,
    'read.contextSize': 'contextSize' in sdk.AgentResult.prototype,
    'read.projectedContextSize': 'projectedContextSize' in sdk.AgentResult.prototype,
    'do.listSnapshots': manager.listSnapshotIds,
    'call.record': 'tool' in agent,
    backoff: sdk.LinearBackoff,
    bare: agent.asTool,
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
    syncTool: true,
    hookEdits: true,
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
    'summarize.by': SummarizingConversationManager,
    'restart.without': true,
    'restart.seeded': true,
    setSystem: true,
    wire: true,
    'do.callModel': true,
    options: true,
    packages: true,
    ...Object.fromEntries(components.NAMES.map((name) => [`component.${name}`, true])),
    call: 'tool' in agent,
    handover: true,
    storage: LocalFileStorage,
    sameId: true,
    ...STAGES,
    'aroundToolCall.interrupt': STAGES.aroundToolCall,
    ...constructorsCan(),
    ...usesCan(),
  }
  for (const [point, eventType] of Object.entries(EVENTS)) {
    const event = new eventType({})
    found[point] = true
    for (const [word, field] of Object.entries(FIELDS)) found[`${point}.${word}`] = field in event
  }
  return [...Object.keys(found).filter((name) => found[name]), ...tools.CAPABILITIES]
}
