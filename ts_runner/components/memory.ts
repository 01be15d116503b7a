/** The memory manager, with the SDK's own stores or one that the script describes. */

import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { IntervalTrigger, InvocationTrigger, MemoryManager, ModelExtractor } from '@strands-agents/sdk'
import { kindOf, thrown } from '../errors.ts'
import { type Any, isObject, type Json, picked, plain } from '../values.ts'
import { newStorage, rootOf } from './_storage.ts'
import { Component } from './index.ts'

// Its types need optional packages, which the type checker does not have.
const KNOWLEDGE_BASE: string = '@strands-agents/sdk/vended-memory-stores/bedrock-knowledge-base'

/** A user's own store, with only the optional methods that the script lists. */
function scriptedStore(spec: Json, calls: Json[], config: Json): Json {
  const counts: Json = {}
  const note = async (method: string, given: Json = {}) => {
    calls.push({ store: spec.name, method, ...plain(given) })
    counts[method] = (counts[method] ?? 0) + 1
    if (spec.fails?.[method]?.includes(counts[method])) throw thrown('runtime', 'The store is down.')
  }
  const optional = {
    add: (content: string, metadata: Any = null) => note('add', { content, metadata }),
    addMessages: (messages: Any, { sequenceNumbers }: Json) => note('addMessages', { messages, sequenceNumbers }),
    initialize: () => note('initialize'),
  }
  const search = async (query: string, { maxSearchResults }: Json) => {
    await note('search', { query, maxSearchResults })
    return (spec.entries ?? []).slice(0, maxSearchResults).map((content: string) => ({ content }))
  }
  return { writable: false, ...config, search, ...picked(optional, ...(spec.methods ?? [])) }
}

async function knowledgeBase(spec: Json, calls: Json[], options: Json): Promise<Any> {
  const { BedrockKnowledgeBaseStore } = await import(KNOWLEDGE_BASE)
  const client = (...methods: string[]) => ({ send: send.bind(null, methods) })
  const send = async (methods: string[], command: Any) => {
    const method = command.constructor.name.replace(/Command$/, '')
    if (!methods.includes(method)) throw new TypeError(`${method} was sent to another service's client.`)
    calls.push({ store: options.name, method, request: plain(command.input) })
    const message = spec.refuses?.[method]
    if (message !== undefined) throw Object.assign(new Error(message), { name: 'ValidationException' })
    if (method === 'Retrieve') return { retrievalResults: spec.results ?? [] }
    return { knowledgeBase: { knowledgeBaseConfiguration: { type: spec.managed ? 'MANAGED' : 'VECTOR' } } }
  }
  const config = picked(spec, 'knowledgeBaseType', 'dataSourceType', 'dataSourceId', 'scopeMetadataKey')
  if ('s3Prefix' in spec) config.s3 = { bucket: 'bucket', prefix: spec.s3Prefix, client: client('PutObject') }
  config.agentClient = client('GetKnowledgeBase', 'IngestKnowledgeBaseDocuments')
  return new BedrockKnowledgeBaseStore({
    config: { knowledgeBaseId: 'kb', runtimeClient: client('Retrieve'), ...config },
    ...options,
    ...picked(spec, 'scope', 'filter', 'minScore', 'maxScore', 'accessControlList'),
  })
}

export class Played extends Component {
  #steps = 0
  readonly #calls: Json[] = []

  override async start(): Promise<void> {
    for (const [index, spec] of this.settings.stores.entries()) {
      for (const [name, text] of Object.entries<string>(spec.files ?? {})) {
        write(join(rootOf(this.scene), 'memory', spec.name, name), text)
      }
      if ('records' in spec) {
        write(this.#file(index), typeof spec.records === 'string' ? spec.records : JSON.stringify(spec.records))
      }
    }
  }

  override async configure(options: Json): Promise<void> {
    const config = picked(this.settings, 'searchToolConfig', 'addToolConfig', 'injection')
    if (config.injection) config.injection = injection(config.injection)
    const stores = []
    for (const [index, spec] of this.settings.stores.entries()) stores.push(await this.#store(index, spec))
    options.memoryManager = new MemoryManager({ stores, ...config })
  }

  override async observed(): Promise<Json> {
    const step = this.#steps++
    if (!this.scene.agent) return {}
    const manager = this.scene.agent.memoryManager
    await setImmediate() // enough for any save that does no I/O
    if (this.settings.flushAfter?.includes(step) ?? true) await manager.flush()
    const memorySearches = []
    for (const one of this.settings.searches ?? []) {
      if ((one.after ?? 0) === step) memorySearches.push(await search(manager, one))
    }
    const seen: Json = memorySearches.length ? { memorySearches } : {}
    const noted = this.settings.stores.some((spec: Json) => ['scripted', 'knowledgeBase'].includes(spec.kind))
    if (noted) seen.storeCalls = this.#calls.splice(0)
    return seen
  }

  #file(index: number): string {
    return join(rootOf(this.scene), `store-${index}.json`)
  }

  async #store(index: number, spec: Json): Promise<Any> {
    const config: Any = picked(spec, 'name', 'description', 'writable', 'maxSearchResults', 'extraction')
    if (isObject(spec.extraction)) config.extraction = this.#extraction(spec.extraction)
    if (spec.kind === 'scripted') return scriptedStore(spec, this.#calls, config)
    if (spec.kind === 'knowledgeBase') return knowledgeBase(spec.knowledgeBase ?? {}, this.#calls, config)
    if (spec.kind === 'test') {
      const { TestMemoryStore } = await import('@strands-agents/sdk/vended-memory-stores/test-memory-store')
      return new TestMemoryStore({ persist: !spec.inMemory, path: this.#file(index), ...config })
    }
    const { FileMemoryStore } = await import('@strands-agents/sdk/vended-memory-stores/file-memory-store')
    return new FileMemoryStore({ storage: await newStorage(this.scene, spec.inMemory ? 'memory' : 'file'), ...config })
  }

  #extraction(spec: Json): Json {
    const config: Json = {}
    if (spec.triggers) {
      const triggers = spec.triggers.map((one: Any) =>
        one === 'invocation' ? new InvocationTrigger() : new IntervalTrigger({ turns: one }),
      )
      config.trigger = triggers.length === 1 ? triggers[0] : triggers
    }
    if (spec.exclude) config.filter = { exclude: spec.exclude }
    if (spec.extractor) {
      const options = { ...spec.extractor }
      if ('model' in options) options.model = this.scene.below.get(options.model)?.agent.model
      config.extractor = new ModelExtractor(options)
    }
    return config
  }
}

function write(file: string, text: string): void {
  mkdirSync(dirname(file), { recursive: true })
  writeFileSync(file, text)
}

function injection({ throws, ...given }: Json): Json {
  const config = { ...given }
  if ('query' in given) config.query = () => given.query
  if ('format' in given)
    config.format = ({ entries }: Json) => entries.map((one: Json) => one.content).join(given.format)
  if (throws) {
    config[throws] = () => {
      throw thrown('runtime', 'boom')
    }
  }
  return config
}

async function search(manager: Any, { query, ...options }: Json): Promise<Json> {
  try {
    const entries = await manager.search(query, picked(options, 'stores', 'maxSearchResults'))
    return { query, found: plain(entries.map((one: Json) => ({ metadata: null, ...one }))) }
  } catch (error) {
    if (kindOf(error as Error) === 'crash') throw error
    return { query, failed: true }
  }
}
