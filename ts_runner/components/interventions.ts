/** Intervention handlers: the user's own, Cedar's and the human in the loop. */

import { InterventionActions, InterventionHandler, ToolResultBlock } from '@strands-agents/sdk'
import { thrown } from '../errors.ts'
import type { Any, Json } from '../values.ts'
import { afterFirstInvocation, given, Judge, WithCallbacks } from './_callbacks.ts'
import { Files } from './_files.ts'

const POINTS = ['beforeInvocation', 'beforeModelCall', 'afterModelCall', 'beforeToolCall', 'afterToolCall']
const CEDAR_OPTIONS = ['policies', 'entities', 'schema', 'tools', 'namespace', 'principal', 'onError']

class Handler extends InterventionHandler {
  readonly name: string = ''
}

export class Played extends WithCallbacks {
  readonly channel = 'interventionCalls'
  cedar: Any
  #files!: Files

  override async start(): Promise<void> {
    if (this.settings.cedar?.files) this.#files = new Files(this.scene, 'cedar', {})
  }

  override async configure(options: Json): Promise<void> {
    const handlers = (this.settings.handlers ?? []).map((spec: Json) => this.#handler(spec))
    if ('cedar' in this.settings) {
      this.cedar = await this.#cedar(this.settings.cedar)
      handlers.push(this.cedar)
    }
    if ('cedarOf' in this.settings) {
      const components = this.scene.below.get(this.settings.cedarOf)?.components
      handlers.push(components?.find((one) => one instanceof Played)?.cedar)
    }
    if ('hitl' in this.settings) handlers.push(await this.#hitl(this.settings.hitl))
    options.interventions = handlers
  }

  override async built(agent: Any): Promise<Any> {
    const later = this.settings.cedar?.later
    if (later) afterFirstInvocation(agent, () => this.#changeCedar(agent, later))
    return agent
  }

  #handler(spec: Json): Any {
    const handler = Object.assign(new Handler(), given(spec, 'name', 'onError'))
    for (const point of POINTS.filter((one) => one in spec)) {
      const decide = (event: Any) => actionOf(this.reply(spec, point, callOf(event)), event)
      const decideLater = async (event: Any) => decide(event)
      const plain = spec.awaitable ? (event: Any) => decideLater(event) : decide
      handler[point] = spec.sync ? plain : decideLater
    }
    return handler
  }

  async #hitl(spec: Json): Promise<Any> {
    const { HumanInTheLoop } = await import('@strands-agents/sdk/vended-interventions/hitl')
    const options = { ...given(spec, 'allowedTools', 'enableTrust'), ...evaluators(spec) }
    if ('ask' in spec) options.ask = async (prompt: string) => this.reply(spec, 'ask', { prompt })
    if ('classifier' in spec) options.classifier = (event: Any) => this.reply(spec, 'classifier', callOf(event))
    if ('llm' in spec) options.classifier = this.#riskModel(spec.llm)
    return new HumanInTheLoop(options)
  }

  #riskModel(spec: Json): Any {
    return Object.keys(spec).length ? { systemPrompt: spec.system, model: spec.judge && new Judge(this, spec) } : true
  }

  async #cedar(spec: Json): Promise<Any> {
    const { CedarAuthorization } = await import('@strands-agents/sdk/vended-interventions/cedar')
    const options = given(spec, ...CEDAR_OPTIONS)
    if ('principalResolver' in spec) {
      options.principalResolver = () => this.reply(spec, 'principalResolver') ?? undefined
    }
    if ('contextEnricher' in spec) {
      options.contextEnricher = (call: Json) =>
        this.reply(spec, 'contextEnricher', { name: call.toolName, input: call.toolInput })
    }
    if ('files' in spec) {
      options.policies = this.#files.write('policies.cedar', spec.policies)
      if ('schema' in spec) options.schema = this.#files.write('schema.cedarschema', spec.schema)
      if ('entities' in spec) options.entities = this.#files.write('entities.json', JSON.stringify(spec.entities))
    }
    return new CedarAuthorization(options)
  }

  #changeCedar(agent: Any, later: Json): void {
    if ('policies' in later) {
      this.#files.write('policies.cedar', later.policies)
      this.cedar.reload()
    }
    if ('resetCounts' in later) this.cedar.resetCallCounts(agent)
  }
}

function callOf(event: Any): Json {
  return given(event.toolUse ?? {}, 'name', 'input')
}

function evaluators(spec: Json): Json {
  return {
    ...('accepts' in spec && { evaluate: (response: unknown) => response === spec.accepts }),
    ...('trusts' in spec && { evaluateTrust: (response: unknown) => response === spec.trusts }),
  }
}

function actionOf(decision: Json, event: Any): Any {
  const { confirm, deny, guide, proceed, transform } = InterventionActions
  if ('deny' in decision) return deny(decision.deny)
  if ('guide' in decision) return guide(decision.guide)
  if ('confirm' in decision) {
    return confirm(decision.confirm.prompt, { ...given(decision.confirm, 'response'), ...evaluators(decision.confirm) })
  }
  if ('transform' in decision) return transform((changed) => applyChange(decision.transform, changed))
  if ('interrupt' in decision) event.interrupt({ name: decision.interrupt })
  return proceed()
}

function applyChange(change: Json, event: Any): void {
  if ('input' in change) event.toolUse.input = change.input
  if ('text' in change) {
    const toolResult = { ...event.result.toJSON().toolResult, content: [{ text: change.text }] }
    event.result = ToolResultBlock.fromJSON({ toolResult })
  }
  for (const [key, value] of Object.entries(change.state ?? {})) event.agent.appState.set(key, value)
  if ('throw' in change) throw thrown('runtime', change.throw)
}
