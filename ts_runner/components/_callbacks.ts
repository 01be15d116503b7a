/** A user's callbacks, which answer from the script and note each call. */

import { AfterInvocationEvent, Model } from '@strands-agents/sdk'
import { ScriptFault, thrown } from '../errors.ts'
import { type Any, isObject, type Json, picked, plain, revived } from '../values.ts'
import { Component } from './index.ts'

export abstract class WithCallbacks extends Component {
  abstract readonly channel: string
  protected readonly calls: Json[] = []
  readonly #counts = new Map<unknown, number>()

  /** The next of `owner[word]`, or the last again. */
  reply(owner: Json, word: string, seen: Json = {}): Any {
    this.calls.push({ of: owner.name, on: word, ...plain(seen) })
    const replies = owner[word]
    const count = this.#counts.get(replies) ?? 0
    const reply = replies[Math.min(count, replies.length - 1)]
    this.#counts.set(replies, count + 1)
    if (isObject(reply) && 'throw' in reply) throw thrown('runtime', reply.throw)
    return revived(reply)
  }

  override async observed(): Promise<Json> {
    return { [this.channel]: this.calls.splice(0) }
  }
}

/** The options that the fixture gives. */
export function given(settings: Json, ...words: string[]): Any {
  return revived(picked(settings, ...words))
}

export function textOf(message: Any): string {
  return message.content.map((block: Any) => block.text ?? '').join('')
}

export function afterFirstInvocation(agent: Any, change: () => void): void {
  const due = [change]
  agent.addHook(AfterInvocationEvent, () => due.pop()?.())
}

function holdsMoreThanAPrompt([{ role, content }, ...later]: Any[]): boolean {
  return later.length > 0 || role !== 'user' || content.length !== 1 || content[0].type !== 'textBlock'
}

/** The model that a component consults. It answers with text, or fills in the output tool that it is offered. */
export class Judge extends Model {
  readonly #component: WithCallbacks
  readonly #owner: Json

  constructor(component: WithCallbacks, owner: Json) {
    super()
    this.#component = component
    this.#owner = owner
  }

  getConfig(): Json {
    return { modelId: 'judge', contextWindowLimit: 200_000 }
  }

  updateConfig(): void {
    throw new ScriptFault('The judge has no settings.')
  }

  async *stream(messages: Any, options?: Json): AsyncGenerator<Any> {
    const seen: Json = { system: options?.systemPrompt, prompt: textOf(messages[0]) }
    if (holdsMoreThanAPrompt(messages)) seen.messages = messages.map(({ role, content }: Any) => ({ role, content }))
    const reply = this.#component.reply(this.#owner, 'judge', seen)
    yield { type: 'modelMessageStartEvent', role: 'assistant' }
    if (typeof reply === 'string') {
      yield { type: 'modelContentBlockStartEvent' }
      yield { type: 'modelContentBlockDeltaEvent', delta: { type: 'textDelta', text: reply } }
    } else {
      const start = { type: 'toolUseStart', toolUseId: 'verdict', name: options?.toolSpecs[0].name }
      yield { type: 'modelContentBlockStartEvent', start }
      yield { type: 'modelContentBlockDeltaEvent', delta: { type: 'toolUseInputDelta', input: JSON.stringify(reply) } }
    }
    yield { type: 'modelContentBlockStopEvent' }
    yield { type: 'modelMessageStopEvent', stopReason: typeof reply === 'string' ? 'endTurn' : 'toolUse' }
  }
}
