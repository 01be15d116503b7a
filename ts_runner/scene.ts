/** What a scenario has done so far. It outlives the agents that restarts replace. Each member has its own. */

import { mkdirSync, mkdtempSync, rm } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Component } from './components/index.ts'
import type { Any, Json } from './values.ts'

export class Scene {
  readonly script: Json
  readonly name: string
  turns: IterableIterator<Json, undefined>
  handsOff = false // a swarm, once its members' turns have been put in this SDK's words
  agent: Any = null
  step: Json = {}
  readonly raisedBy: Map<string, string | undefined> // interrupt id to tool use id
  returned: Json[] = [] // every interrupt that a step has returned, with its id
  checkpoint: Any = null // the latest that a step has returned, as JSON
  session: Any = null // the agent's session manager
  bucket: Any = null // the component that keeps the session, if the folder does not
  snapshot: Any = null // the latest that a step has taken
  result: Any = null // the latest that a step has returned
  signal: AbortController | undefined // of the cancel signal that the latest step passed
  readonly overlapping: Promise<Any>[] = [] // the steps that began before their turn
  readonly removers = new Map<Json, (() => void)[]>() // what registering each hook gave back
  unreadable = false // whether a step has cut the session's files short
  lastSent: unknown[] = [] // the messages of the latest model call, if they were many
  components: Component[] = []
  readonly closing: (() => void)[] = [] // what is undone when the scenario ends
  readonly members: Scene[]
  readonly below = new Map<string, Scene>() // its members, and theirs
  readonly #calls = new Map<Json, number>()
  readonly #parent: Scene | undefined
  #taken = 0 // turns
  #folder: string | undefined
  #temporary: string | undefined

  constructor(script: Json, parent?: Scene) {
    this.script = script
    this.#parent = parent
    this.name = script.name ?? ''
    this.raisedBy = parent?.raisedBy ?? new Map()
    this.members = (script.agents ?? []).map((member: Json) => new Scene(member, this))
    for (const member of this.members) {
      for (const one of [member, ...member.below.values()]) this.below.set(one.name, one)
    }
    this.turns = this.#turns()
    this.beginStep()
  }

  get isTeam(): boolean {
    return 'graph' in this.script || 'swarm' in this.script
  }

  get root(): Scene {
    return this.#parent?.root ?? this
  }

  /** The harness's, if it gives one. A member's lies beside that of the agent that lists it. */
  get folder(): string {
    if (this.#folder) return this.#folder
    if (this.#parent) {
      this.#folder = `${this.#parent.folder}.${this.#parent.members.indexOf(this)}`
    } else if ('folder' in this.script) {
      this.#folder = join(this.script.folder, '0')
    } else {
      this.#temporary = mkdtempSync(join(tmpdir(), 'scene-'))
      this.#folder = join(this.#temporary, '0')
    }
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 })
    return this.#folder
  }

  *#turns(): Generator<Json, undefined> {
    while (this.#taken < this.script.model.length) yield this.script.model[this.#taken++]
  }

  beginStep(): void {
    const own = this.name ? { history: null, state: null, pending: null } : { interrupts: [] }
    this.step = { ...own, modelCalls: [], toolRuns: [], hookEvents: [] }
    for (const member of this.members) member.beginStep()
  }

  /** Counts a call of a tool or hook, and gives the actions that apply to it. */
  due(owner: Json): Json[] {
    const call = (this.#calls.get(owner) ?? 0) + 1
    this.#calls.set(owner, call)
    return owner.do.filter((action: Json) => action.calls?.includes(call) ?? true)
  }

  /** How far the script has got, and what the caller holds. None of it is the SDK's to save. */
  progress(): Json {
    const scenes = [this, ...this.below.values()]
    return {
      turns: scenes.map((one) => one.#taken),
      calls: scenes.map((one) => one.#owners.map((owner) => one.#calls.get(owner) ?? 0)),
      raisedBy: Object.fromEntries(this.raisedBy),
      returned: this.returned,
      checkpoint: this.checkpoint,
      unreadable: this.unreadable,
    }
  }

  goOnFrom(progress: Json): void {
    for (const [place, one] of [this, ...this.below.values()].entries()) {
      one.#taken = progress.turns[place]
      for (const [index, owner] of one.#owners.entries()) one.#calls.set(owner, progress.calls[place][index])
    }
    for (const [id, toolUseId] of Object.entries<Any>(progress.raisedBy)) this.raisedBy.set(id, toolUseId)
    this.returned = progress.returned
    this.checkpoint = progress.checkpoint
    this.unreadable = progress.unreadable
  }

  get #owners(): Json[] {
    return [...this.script.tools, ...this.script.hooks]
  }

  close(): void {
    for (const undo of this.closing.splice(0)) undo()
    // Not waited for: on some disks it takes longer than the scenario. What is left goes with the runner's home.
    if (this.#temporary) rm(this.#temporary, { recursive: true }, () => {})
  }
}
