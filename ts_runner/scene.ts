/** What one scenario has done so far. It outlives the agents that restarts replace. */

import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Any, Json } from './values.ts'

export class Scene {
  readonly script: Json
  readonly turns: Iterator<Json, undefined>
  agent: Any = null
  step: Json = {}
  readonly raisedBy = new Map<string, string | undefined>() // interrupt id to tool use id
  readonly returned: Json[] = [] // every interrupt that a step has returned, with its id
  readonly #calls = new Map<Json, number>()
  #folder: string | undefined

  constructor(script: Json) {
    this.script = script
    this.turns = script.model.values()
    this.beginStep()
  }

  get folder(): string {
    this.#folder ??= mkdtempSync(join(tmpdir(), 'scene-'))
    return this.#folder
  }

  beginStep(): void {
    this.step = { interrupts: [], modelCalls: [], toolRuns: [], hookEvents: [] }
  }

  /** Counts a call of a tool or hook, and gives the actions that apply to it. */
  due(owner: Json): Json[] {
    const call = (this.#calls.get(owner) ?? 0) + 1
    this.#calls.set(owner, call)
    return owner.do.filter((action: Json) => action.calls?.includes(call) ?? true)
  }

  close(): void {
    if (this.#folder) rmSync(this.#folder, { recursive: true })
  }
}
