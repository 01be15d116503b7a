/** Gives the agent its MCP clients, does what `after` says with them, and asks the servers what they received. */

import { setTimeout as sleep } from 'node:timers/promises'
import * as compat from '../compat.ts'
import { described } from '../errors.ts'
import * as logs from '../logs.ts'
import { type Any, type Json, plain } from '../values.ts'
import { ask } from './_control.ts'
import { buildClient, filtersOf, loadClients } from './_mcp_clients.ts'
import { BEFORE_REFRESH, BETWEEN_RECONNECTS, skip } from './_mcp_pauses.ts'
import { Component } from './index.ts'

const PATIENCE_MS = 3000 // for a client to refresh its tools
const VERSION = compat.version()
// The SDK leaves these to the MCP library's own client, which it exposes.
const OF_THE_LIBRARY = ['listPrompts', 'getPrompt', 'listResources', 'readResource', 'listResourceTemplates']

export class Played extends Component {
  readonly #servers: Json[] = this.settings.servers
  readonly #places: Json[] = this.settings.typescript.places
  #clients: Any[] = []
  #tools: Any[] | undefined
  #agent: Any
  readonly #seen: Json[] = []
  #step = 0
  readonly #pauses: number[] = []
  #stopSkipping = () => {}
  #atCue: (() => unknown) | undefined // in place of cancelling the agent
  #acting: unknown
  #ended = false
  #offering: Promise<void> | undefined

  override async start(): Promise<void> {
    const pauses = this.#places.flatMap((place) => place.polls)
    if (this.#servers.some((server) => server.client?.autoReconnect)) pauses.push(...BETWEEN_RECONNECTS)
    if (pauses.length) this.#stopSkipping = this.#skip(pauses)
    Object.assign(process.env, this.settings.load?.variables)
    for (const place of this.#places.filter((one) => one.cancels)) this.#cancelOnCue(place).catch(() => {})
    this.#beginStep()
  }

  /** An agent that a restart builds gets the same clients. */
  override async configure(options: Json): Promise<void> {
    this.#tools ??= await this.#connect()
    options.tools.push(...this.#tools)
  }

  override async built(agent: Any): Promise<Any> {
    this.#agent = agent
    return agent
  }

  override async observed(): Promise<Json> {
    await this.#endStep()
    for (const use of this.#uses().filter((one) => !('when' in one))) {
      try {
        this.#seen.push({ did: use.do, result: plain((await this.#use(use)) ?? null) })
      } catch (error) {
        this.#seen.push({ did: use.do, error: described(error) })
      }
    }
    this.#step += 1
    const received = await Promise.all(this.#servers.map((_, index) => this.#received(index)))
    const pauses = this.#pauses.length > 0 && { mcpPauses: this.#pauses.splice(0) }
    this.#beginStep()
    return { mcpServer: received.flat(), mcpClient: this.#seen.splice(0), ...pauses }
  }

  override async close(): Promise<void> {
    await this.#endStep()
    for (const name of Object.keys(this.settings.load?.variables ?? {})) delete process.env[name]
    this.#stopSkipping()
    for (const client of this.#clients) await client.disconnect()
  }

  #uses(): Json[] {
    return (this.settings.after ?? []).filter((one: Json) => one.step === this.#step)
  }

  #beginStep(): void {
    this.#ended = false
    this.#offering = this.#offerMeanwhile(this.#uses().filter((one) => 'when' in one))
  }

  async #endStep(): Promise<void> {
    this.#ended = true
    await this.#offering
  }

  async #offerMeanwhile(uses: Json[]): Promise<void> {
    for (const use of uses) {
      const holds = () => this.#agent?.appState.get(use.when) != null
      while (!(holds() || this.#ended)) await sleep(1)
      if (!holds()) continue
      const stopSkipping = this.#skip(BEFORE_REFRESH)
      await ask(`${this.#places[use.server ?? 0]?.control}/offer-until-taken`, use.with.tools).finally(stopSkipping)
      this.#seen.push({ did: 'offer', result: null })
      this.#agent.appState.set('offered', true)
    }
  }

  #skip(pauses: number[]): () => void {
    return skip(pauses, (pause) => this.#pauses.push(pause))
  }

  async #connect(): Promise<Any[]> {
    if ('load' in this.settings) {
      this.#clients = await loadClients(this.settings.load, this.settings.typescript.configuration, this.scene.folder)
      return this.#clients
    }
    const tools = []
    for (const [index, server] of this.#servers.entries()) {
      const client = await buildClient(server, this.#places[index] as Json, (entry) => this.#seen.push(entry))
      this.#clients.push(client)
      tools.push(...(server.client?.listed ? await client.listTools() : [client]))
    }
    return tools
  }

  async #received(index: number): Promise<Json[]> {
    const entries: Json[] = await ask(`${this.#places[index]?.control}/received`)
    for (const { clientInfo } of entries) {
      if (clientInfo?.version === VERSION) clientInfo.version = '<version>'
    }
    const named = this.#servers.length > 1 && { server: this.#servers[index]?.name ?? 'server' }
    return entries.map((entry) => plain({ ...named, ...entry }))
  }

  async #cancelOnCue(place: Json): Promise<void> {
    while (await ask(`${place.control}/cue`)) {
      this.#acting = this.#atCue ? this.#atCue() : this.#agent.cancel()
      await this.#acting
    }
  }

  /** By a cue, in the way that `use` names. */
  async #givenUp<T>(use: Json, work: () => Promise<T>, cancel?: () => void): Promise<T> {
    if ('cancel' in use) this.#atCue = use.cancel === 'close' ? () => this.#stop(use.server ?? 0) : cancel
    try {
      return await work()
    } finally {
      await this.#acting
      this.#atCue = undefined
    }
  }

  async #stop(index: number): Promise<void> {
    try {
      await this.#clients[index].disconnect()
    } catch (error) {
      this.#seen.push({ did: 'close', error: described(error) })
    }
  }

  async #use(use: Json): Promise<Any> {
    const [index, given] = [use.server ?? 0, use.with ?? {}]
    const client = this.#clients[index]
    switch (use.do) {
      case 'offer': {
        const offer = () => this.#offer(this.#places[index] as Json, given.tools, given.until)
        const stopSkipping = this.#skip(BEFORE_REFRESH)
        return this.#givenUp(use, offer).finally(stopSkipping)
      }
      case 'close':
        return client.disconnect()
      case 'connect':
        return client.connect()
      case 'dispose':
        return client[Symbol.asyncDispose]()
      case 'reconnect':
        return client.connect(true)
      case 'read':
        return given.property === 'onToolsChanged' ? client.onToolsChanged !== undefined : client[given.property]
      case 'describe':
        return { instructions: client.serverInstructions ?? null, failed: client.connectionState === 'failed' }
      case 'listTools': {
        const toolFilters = given.toolFilters && filtersOf(given.toolFilters)
        return (await client.listTools({ prefix: given.prefix, toolFilters })).map((tool: Any) => tool.name)
      }
      case 'callTool':
        return this.#callTool(client, use)
    }
    return (OF_THE_LIBRARY.includes(use.do) ? client.client : client)[use.do](use.with)
  }

  async #callTool(client: Any, use: Json): Promise<Any> {
    const tool = this.#agent.tools.find((one: Any) => one.name === use.with.name)
    const [options, aborting]: [Json, AbortController] = [{}, new AbortController()]
    if ('meta' in use) options.meta = use.meta
    if ('progress' in use) options.progressCallback = (told: Json) => this.#seen.push({ callProgress: plain(told) })
    if ('timeoutMs' in use) options.timeout = use.timeoutMs
    if ('cancel' in use && use.cancel !== 'close') options.signal = aborting.signal
    if (use.cancel === 'before') aborting.abort()
    const call = () => client.callTool(tool, use.with.arguments, options)
    return this.#givenUp(use, call, () => aborting.abort())
  }

  /** The agent's tools, once it has the awaited one or, without that, the client has shown some sign. */
  async #offer(place: Json, names: string[], until?: string): Promise<string[]> {
    const before = this.#signs()
    const toolNames = (): string[] => this.#agent.tools.map((tool: Any) => tool.name)
    const changed = (now: unknown[]) => now.length !== before.length || now.some((one, at) => one !== before[at])
    await ask(`${place.control}/offer`, names)
    const deadline = performance.now() + PATIENCE_MS
    while (performance.now() < deadline) {
      if (until ? toolNames().includes(until) : changed(this.#signs())) break
      await sleep(1)
    }
    return toolNames()
  }

  #signs(): unknown[] {
    return [logs.count(), this.#seen.length, ...this.#agent.tools]
  }
}
