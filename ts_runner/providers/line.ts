/** What the providers share: a model's line to the server, and the subclass that observes its calls. */

import { randomUUID } from 'node:crypto'
import { existsSync, renameSync, rmSync, unlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import * as fence from '../fence.ts'
import { inTurn } from '../pacing.ts'
import type { Scene } from '../scene.ts'
import { type Any, type Json, optionsOf } from '../values.ts'

// Stated, so that the SDKs' tables of models do not decide them, and nothing is logged that is logged only once.
export const LIMITS = { maxTokens: 1024, contextWindowLimit: 200_000 }
// A request for a count takes no turn. Unless the fixture gives an answer, the server says 404 and the SDK estimates.
const COUNTS_TOKENS = /(\/count[-_]tokens|\/input_tokens|:countTokens)(\?|$)/
const TICKS = 20
export type NoteCall = (scene: Scene, messages: Any, options?: Json) => Json | undefined

/** One model's line to the server: labels each request with a ticket, under which it leaves the turn that is due. */
export class Line {
  readonly scene: Scene
  readonly url: string
  readonly client: Json
  readonly #noteCall: NoteCall
  #due: [string, Json | undefined][] = []
  readonly #held = new Map<string, boolean>() // turns whose end the server holds back, and whether each is paced
  readonly #stalled: string[] = []
  #cancel = (): void => this.scene.agent.cancel()

  constructor(scene: Scene, noteCall: NoteCall) {
    this.scene = scene
    this.url = scene.script.wire.url
    this.client = scene.script.wire.client ?? {}
    this.#noteCall = noteCall
  }

  options(usual: Json): Json {
    const kept = Object.entries(usual).filter(([key]) => !this.client.omit?.includes(key))
    return { ...Object.fromEntries(kept), ...this.givenOptions(this.scene.script.wire, 'providerOptions') }
  }

  /** For the constructor, or for a change of its settings. */
  givenOptions(settings: Json, key: string): Json {
    return { ...optionsOf(settings, key), ...(this.client.given?.includes('unknownOption') && { colour: 'red' }) }
  }

  /** Around a direct call, whose signal is not the agent's. */
  async cancelledBy(cancel: () => void, call: () => Promise<Any>): Promise<Any> {
    const usual = this.#cancel
    this.#cancel = cancel
    try {
      return await call()
    } finally {
      this.#cancel = usual
    }
  }

  beginCall(messages: Any, options?: Json): Json | undefined {
    const turn = this.#noteCall(this.scene, messages, options)
    this.#due = [this.#leave(turn)]
    return turn
  }

  get hasSent(): boolean {
    return !this.#due.length
  }

  /** A further request within one call, as a client's retry or after a paused turn, takes a further turn. */
  headers(url: string): Record<string, string> {
    if (COUNTS_TOKENS.test(url)) {
      if (!('tokenCount' in this.client)) {
        fence.note('a count of tokens')
        return {}
      }
      const ticket = this.#ticketFor(this.client)
      this.scene.step.tokenCounts.at(-1).request = ticket
      return { 'x-parity-ticket': ticket }
    }
    const [ticket, turn] = this.#due.pop() ?? this.#leave(this.scene.turns.next().value)
    if (turn?.errorLater || turn?.paced) this.#held.set(this.#file(ticket), 'paced' in turn)
    if (turn?.stalls) void this.#cancelInStall(this.#file(ticket))
    return { 'x-parity-ticket': ticket }
  }

  /** The server goes on once a held turn's file is gone: at the first event, or if it is paced the first delta. */
  async *heard(events: AsyncIterable<Any>): AsyncGenerator<Any> {
    try {
      for await (const event of events) {
        this.#release(event.type === 'modelContentBlockDeltaEvent')
        yield event
      }
    } finally {
      this.#release(true)
      for (const turn of this.#stalled.splice(0)) rmSync(turn, { force: true })
    }
  }

  async #cancelInStall(turn: string): Promise<void> {
    this.#stalled.push(turn)
    while (existsSync(turn) && !existsSync(`${turn}.stalled`)) await sleep(2)
    if (await outlastsTicks(turn)) this.#cancel()
    if (await outlastsTicks(turn)) renameSync(turn, `${turn}.waited`)
  }

  #release(paced: boolean): void {
    for (const [file, isPaced] of this.#held) {
      if (isPaced && !paced) continue
      this.#held.delete(file)
      unlinkSync(file)
    }
  }

  #leave(turn: Json | undefined): [string, Json | undefined] {
    const ticket = this.#ticketFor(turn)
    this.scene.step.requests ??= []
    this.scene.step.requests.push(ticket)
    return [ticket, turn]
  }

  #ticketFor(answer: Json | undefined): string {
    const ticket = randomUUID().replaceAll('-', '')
    writeFileSync(this.#file(ticket), JSON.stringify(answer ?? null))
    return ticket
  }

  #file(ticket: string): string {
    return join(this.scene.script.wire.turns, ticket)
  }
}

/** Time for a class to read a reply or give it up, in turns of the event loop so that load is no matter. */
async function outlastsTicks(file: string): Promise<boolean> {
  for (let tick = 0; tick < TICKS && existsSync(file); tick++) await sleep(1)
  return existsSync(file)
}

export function observed(providerClass: Any, line: Line): Any {
  return class extends providerClass {
    readonly line = line

    async *stream(messages: Any, options?: Json): AsyncGenerator<Any> {
      let cancelling = Boolean(line.beginCall(messages, options)?.cancelAgent)
      const events = line.heard(super.stream(messages, options))
      try {
        for await (const event of line.scene.name ? inTurn(events) : events) {
          // Not before the server has answered, or chance would decide whether it heard the request.
          if (cancelling && line.hasSent) {
            cancelling = false
            line.scene.agent.cancel()
          }
          yield event
        }
      } finally {
        if (cancelling) line.scene.agent.cancel()
      }
    }

    async countTokens(messages: Any, options?: Json): Promise<number> {
      const noted: Json = {}
      if ('tokenCount' in line.client) {
        line.scene.step.tokenCounts ??= []
        line.scene.step.tokenCounts.push(noted)
      }
      noted.tokens = await super.countTokens(messages, options)
      return noted.tokens
    }
  }
}

export function clientOptions(line: Line): Json {
  const retries = line.client.retries ? {} : { maxRetries: 0 }
  const headers = line.client.headers && { defaultHeaders: line.client.headers }
  return { apiKey: 'parity', clientConfig: { baseURL: line.url, fetch: labelling(line), ...retries, ...headers } }
}

export function labelling(line: Line): (url: string, request: RequestInit) => Promise<Response> {
  return (url, request) =>
    fetch(url, { ...request, headers: { ...Object.fromEntries(new Headers(request.headers)), ...line.headers(url) } })
}
