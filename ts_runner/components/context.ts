/** The context manager and the offloader, with their storage. */

import { ifExported } from '../compat.ts'
import { type Any, isObject, type Json, picked } from '../values.ts'
import { callStorage, newStorage, rootOf } from './_storage.ts'
import { Component } from './index.ts'

const LATEST = '<latest>'
const REFERENCE = /\[refs?: ([^\],]+)|\[Stored references:\]\\n {2}(\S+)/g
// Where the manager lives from 1.27 on. The pinned release has no such entry point to take types from.
const STABLE = '@strands-agents/sdk/context-manager'
const OLDER_CONDITIONS: Json = { contextUtilization: 'utilization', blockThreshold: 'threshold' }

export class Played extends Component {
  #steps = 0
  #storage: Any

  override async start(): Promise<void> {
    this.scene.turns = this.#copyingReferences(this.scene.turns)
  }

  override async configure(options: Json): Promise<void> {
    const { windowLimit, storage, manager, offloader } = this.settings
    if (windowLimit) options.model.updateConfig({ contextWindowLimit: windowLimit })
    if (storage) this.#storage ??= await this.#newStorage(storage)
    Object.assign(options, this.#storageFor('agent'))
    if (manager !== undefined) options.contextManager = isObject(manager) ? await this.#pipeline(manager) : manager
    if (offloader) options.plugins = [...(options.plugins ?? []), await this.#offloader(offloader)]
  }

  override async observed(): Promise<Json> {
    const step = this.#steps++
    const storageResults = []
    for (const call of this.settings.storage?.calls ?? []) {
      if ((call.after ?? 0) === step) storageResults.push(await callStorage(this.scene, this.#storage, call))
    }
    return storageResults.length ? { storageResults } : {}
  }

  async #newStorage(spec: Json): Promise<Any> {
    const search = spec.keywordSearch && (await import('@strands-agents/sdk/storage/search')).KeywordSearchStrategy
    const storage = await newStorage(this.scene, spec.kind, search)
    return 'namespace' in spec ? storage.namespace(spec.namespace) : storage
  }

  #storageFor(user: string): Json {
    return this.settings.storage?.for === user ? { storage: this.#storage } : {}
  }

  async #pipeline(spec: Json): Promise<Json> {
    const { ContextManager, Offload } = (await ifExported(STABLE)) ?? (await import('@strands-agents/sdk/experimental'))
    const config: Json = {}
    if (spec.strategies) config.strategies = spec.strategies.map((one: Any) => this.#strategy(Offload, one))
    const archive = { ...this.#storageFor('archive'), ...picked(spec, 'retrievalTool') }
    const name = 'archive' in ContextManager.prototype ? 'archive' : 'stash'
    if ('archive' in spec) config[name] = false
    else if (Object.keys(archive).length) config[name] = archive
    return spec.instance ? new ContextManager(config) : config
  }

  #strategy(offload: Any, spec: Json | string): Any {
    if (typeof spec === 'string') return spec
    const config = picked(spec, 'previewTokens', 'preview', 'systemPrompt')
    if ('model' in spec) config.model = this.scene.below.get(spec.model)?.agent.model
    const strategy = offload[spec.method](spec.target, Object.keys(config).length ? config : undefined)
    if (!spec.when) return strategy
    return strategy.when(takesOlderConditions(offload) ? olderConditions(spec.when) : spec.when)
  }

  async #offloader({ legacyStorage, ...options }: Json): Promise<Any> {
    const vended = await import('@strands-agents/sdk/vended-plugins/context-offloader')
    if (legacyStorage === 'memory') options.storage = new vended.InMemoryStorage()
    if (legacyStorage === 'file') options.storage = new vended.FileStorage(rootOf(this.scene))
    return new vended.ContextOffloader({ ...this.#storageFor('offloader'), ...options })
  }

  /** The model copies a reference from what it was last shown, since an SDK may draw one at random. */
  *#copyingReferences(turns: Iterable<Json>): Generator<Json, undefined> {
    let latest = LATEST
    for (const turn of turns) {
      const shown = JSON.stringify(this.scene.step.modelCalls.at(-1)?.messages ?? [])
      for (const found of shown.matchAll(REFERENCE)) latest = found[1] ?? found[2] ?? latest
      const copied = (block: Json) => ({ ...block, rawInput: block.rawInput.replaceAll(LATEST, () => latest) })
      yield { ...turn, blocks: turn.blocks.map((block: Json) => ('rawInput' in block ? copied(block) : block)) }
    }
  }
}

/** The builds that renamed the conditions refuse the older names. */
function takesOlderConditions(offload: Any): boolean {
  try {
    return Boolean(offload.drop('toolResults').when({ threshold: 1 }))
  } catch {
    return false
  }
}

function olderConditions(when: Json): Json {
  const amount = (given: Any) => (typeof given === 'string' ? Number.parseFloat(given) / 100 : given)
  return Object.fromEntries(Object.entries(when).map(([name, one]) => [OLDER_CONDITIONS[name] ?? name, amount(one)]))
}
