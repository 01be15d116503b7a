/** The scripted model: the one part of the agent that is not the SDK's own. */

import { ContextWindowOverflowError, Model, ModelThrottledError } from '@strands-agents/sdk'
import type { Scene } from './scene.ts'
import { type Any, type Json, plain } from './values.ts'

const ERRORS: Json = { throttled: ModelThrottledError, overflow: ContextWindowOverflowError, other: Error }

export async function buildModel(scene: Scene): Promise<Model> {
  return new ScriptedModel(scene)
}

class ScriptedModel extends Model {
  readonly #scene: Scene
  readonly #config = { modelId: 'scripted', contextWindowLimit: 200_000 }

  constructor(scene: Scene) {
    super()
    this.#scene = scene
  }

  getConfig(): Json {
    return this.#config
  }

  updateConfig(modelConfig: Json): void {
    Object.assign(this.#config, modelConfig)
  }

  async *stream(messages: Any, options?: Json): AsyncGenerator<Any> {
    const call: Json = {
      messages: plain(messages),
      tools: plain(options?.toolSpecs ?? []),
      system: plain(options?.systemPrompt ?? null),
      toolChoice: plain(options?.toolChoice ?? null),
    }
    this.#scene.step.modelCalls.push(call)
    const turn = this.#scene.turns.next().value
    if (!turn) {
      call.unscripted = true
      throw new Error('The model has no turn left.')
    }
    if (turn.cancelAgent) this.#scene.agent.cancel()
    yield* chunks(turn)
  }
}

function* chunks(turn: Json): Generator<Json> {
  if (turn.blocks.length || !turn.error) yield { type: 'modelMessageStartEvent', role: 'assistant' }
  for (const block of turn.blocks) {
    const start = 'rawInput' in block && { start: { type: 'toolUseStart', toolUseId: block.id, name: block.name } }
    yield { type: 'modelContentBlockStartEvent', ...start }
    for (const delta of deltas(block)) yield { type: 'modelContentBlockDeltaEvent', delta }
    yield { type: 'modelContentBlockStopEvent' }
  }
  if (turn.error) throw new ERRORS[turn.error](`The model failed: ${turn.error}.`)
  yield { type: 'modelMessageStopEvent', stopReason: turn.stopReason }
  yield { type: 'modelMetadataEvent', usage: { ...turn.usage }, metrics: { latencyMs: 0 } }
}

function deltas(block: Json): Json[] {
  if ('rawInput' in block) return [{ type: 'toolUseInputDelta', input: block.rawInput }]
  if ('reasoning' in block) {
    return Object.entries(block.reasoning).map(([part, value]) => ({ type: 'reasoningContentDelta', [part]: value }))
  }
  return [{ type: 'textDelta', text: block.text }]
}
