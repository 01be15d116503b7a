/** The scripted model: the one part of the agent that is not the SDK's own. */

import { isDeepStrictEqual } from 'node:util'
import { ContextWindowOverflowError, Model, ModelThrottledError } from '@strands-agents/sdk'
import { note } from './native.ts'
import type { Scene } from './scene.ts'
import { type Any, type Json, plain, revived, revivedCitation } from './values.ts'

const ERRORS: Json = { throttled: ModelThrottledError, overflow: ContextWindowOverflowError }
const LONG = 16 // messages

export async function buildModel(scene: Scene): Promise<Model> {
  if ('wire' in scene.script) return (await import('./providers/index.ts')).providerModel(scene, noteCall)
  return new ScriptedModel(scene)
}

/** Records a call of the model, and gives the turn that answers it. */
function noteCall(scene: Scene, messages: Any, options?: Json): Json | undefined {
  const call: Json = {
    messages: plain(messages),
    tools: plain(options?.toolSpecs ?? []),
    system: plain(options?.systemPrompt ?? null),
    toolChoice: plain(options?.toolChoice ?? null),
  }
  const { toolSpecs: _specs, systemPrompt: _system, toolChoice: _choice, ...others } = options ?? {}
  note(scene, 'modelOptions', others)
  leaveOutRepeats(scene, call)
  scene.step.modelCalls.push(call)
  const turn = scene.turns.next().value
  if (!turn) call.unscripted = true
  return turn
}

/** A long conversation is reported by what it adds to this step's last call, which keeps the reply small. */
function leaveOutRepeats(scene: Scene, call: Json): void {
  const before = scene.step.modelCalls.length ? scene.lastSent : []
  scene.lastSent = call.messages.length > LONG ? call.messages : []
  const parted = before.findIndex((message, index) => !isDeepStrictEqual(message, scene.lastSent[index]))
  const keeps = parted < 0 ? before.length : parted
  if (keeps) Object.assign(call, { keeps, messages: call.messages.slice(keeps) })
}

export class ScriptedModel extends Model {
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
    const turn = noteCall(this.#scene, messages, options)
    if (!turn) throw new Error('The model has no turn left.')
    if (turn.cancelAgent) this.#scene.agent.cancel()
    for (const chunk of chunks(turn)) {
      if (chunk.type === 'modelMessageStopEvent' && turn.irregular === 'endsOnCancel') return this.#scene.agent.cancel()
      let closed = true
      try {
        yield chunk
        closed = false
      } finally {
        if (closed) note(this.#scene, 'model', 'closed') // where a real one would end its request
      }
    }
    if (turn.irregular === 'failsLast') throw new Error('The model failed: other.')
  }
}

function* chunks(turn: Json): Generator<Json> {
  if (turn.blocks.length || !turn.error) yield { type: 'modelMessageStartEvent', role: 'assistant' }
  for (const block of turn.blocks) {
    yield { type: 'modelContentBlockStartEvent', ...start(block) }
    for (const delta of sent(turn, block)) yield { type: 'modelContentBlockDeltaEvent', delta }
    yield { type: 'modelContentBlockStopEvent' }
  }
  if (turn.error) throw new (ERRORS[turn.error] ?? Error)(turn.errorText ?? `The model failed: ${turn.error}.`)
  if (turn.stopReason !== null) yield { type: 'modelMessageStopEvent', stopReason: turn.stopReason }
  if (turn.redact) {
    const sides = Object.entries(turn.redact).map(([side, text]) => [`${side}Redaction`, { replaceContent: text }])
    yield { type: 'modelRedactionEvent', ...Object.fromEntries(sides) }
  }
  yield { type: 'modelMetadataEvent', usage: { ...turn.usage }, metrics: { latencyMs: turn.latencyMs ?? 0 } }
}

function sent(turn: Json, block: Json): Json[] {
  if (turn.irregular === 'noInputDelta' && 'rawInput' in block) return []
  return turn.irregular === 'thinksTwice' && 'reasoning' in block ? [...deltas(block), ...deltas(block)] : deltas(block)
}

function start(block: Json): Json {
  if (!('rawInput' in block)) return {}
  const signed = 'signature' in block && { reasoningSignature: block.signature }
  return { start: { type: 'toolUseStart', toolUseId: block.id, name: block.name, ...signed } }
}

function deltas(block: Json): Json[] {
  const pieces: string[] = block.pieces ?? [block.rawInput ?? block.text ?? block.reasoning.text]
  if ('rawInput' in block) return pieces.map((input) => ({ type: 'toolUseInputDelta', input }))
  if ('reasoning' in block) {
    const { text, ...rest } = revived(block.reasoning)
    const texts = text === undefined ? [] : pieces.map((piece) => ['text', piece])
    return [...texts, ...Object.entries(rest)].map(([part, value]) => ({
      type: 'reasoningContentDelta',
      [part]: value,
    }))
  }
  const texts: Json[] = pieces.map((text) => ({ type: 'textDelta', text }))
  if (!block.citations) return texts
  return [...texts, { type: 'citationsDelta', citations: block.citations.map(revivedCitation), content: [] }]
}
