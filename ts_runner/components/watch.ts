/** Reads the agent's or team's public state, and its session's files, at hook events and after each step. */

import { globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { MultiAgentResultEvent, NodeStreamUpdateEvent } from '@strands-agents/sdk/multiagent'
import * as compat from '../compat.ts'
import { heldBy } from '../saved.ts'
import type { Scene } from '../scene.ts'
import { type Any, type Json, plain } from '../values.ts'
import { Component } from './index.ts'

const OF_AN_AGENT = { beforeModelCall: compat.EVENTS.beforeModelCall, afterInvocation: compat.EVENTS.afterInvocation }

export class Played extends Component {
  readonly #moments: Json[] = []
  #state: Any // a team shows it only to hooks
  #result: Any
  #timers = 0

  override async start(): Promise<void> {
    this.#timers = timers()
  }

  override async built(agent: Any): Promise<Any> {
    this.#state = undefined
    for (const [point, eventType] of Object.entries(this.scene.isTeam ? compat.TEAM_EVENTS : OF_AN_AGENT)) {
      agent.addHook(eventType, (event: Any) => this.#look(point, event))
    }
    if (this.scene.isTeam) {
      agent.addHook(NodeStreamUpdateEvent, (event: Any) => {
        if (event.inner.event.type === 'beforeInvocationEvent') this.#look('during', event)
      })
      agent.addHook(MultiAgentResultEvent, (event: Any) => {
        this.#result = event.result
      })
    }
    return agent
  }

  override async observed(): Promise<Json> {
    if (this.scene.agent) this.#look('end', {})
    const seen: Json = { watched: this.#moments.splice(0) }
    if ('lastedMs' in this.settings && this.#result) {
      const lasted = (one: Any) => one.duration >= this.settings.lastedMs
      const nodes = Object.fromEntries(this.#result.results.map((one: Any) => [one.nodeId, lasted(one)]))
      seen.lasted = { team: lasted(this.#result), nodes }
    }
    this.#result = undefined
    return seen
  }

  #look(point: string, event: Any): void {
    this.#state = event.state ?? this.#state
    const sees: Json = { ...of(this.scene), files: this.#files() }
    if (this.#state) sees.team = ofState(this.#state)
    if (this.scene.isTeam) sees.hasSession = Boolean(this.scene.agent.sessionManager)
    // One that is left would keep a user's program from exiting.
    if (point === 'end' && timers() > this.#timers) sees.timerLeft = true
    if (event.error) sees.failed = true
    if (this.#result) sees.result = ofResult(this.#result)
    this.#moments.push({ at: event.nodeId ? `${point} ${event.nodeId}` : point, sees: plain(sees) })
  }

  #files(): Json | null {
    const { folder, unreadable, script } = this.scene
    if (unreadable || !('session' in script.agent)) return null
    const files = globSync('**/*.json', { cwd: folder }).sort()
    return Object.fromEntries(files.map((file) => [file, JSON.parse(readFileSync(join(folder, file), 'utf8'))]))
  }
}

function timers(): number {
  return process.getActiveResourcesInfo().filter((kind) => kind === 'Timeout').length
}

function of(scene: Scene): Json {
  if (scene.isTeam) return { members: Object.fromEntries(scene.members.map((one) => [one.name, of(one)])) }
  const marks = scene.agent.messages.map((one: Any) => {
    const own = { tracked: one.trackingId, ...one.metadata?.custom }
    return Object.keys(own).filter((key) => own[key])
  })
  const system = scene.agent.systemPrompt ?? null
  return { ...heldBy(scene.agent), system, marks: marks.map((keys: string[]) => keys.join(' ')) }
}

function statuses(results: Any[]): string[] {
  return results.map((one) => `${one.nodeId} ${one.status}`)
}

function ofState(state: Any): Json {
  const nodes = [...state.nodes].map(([id, node]) => [
    id,
    {
      status: node.status,
      terminus: node.terminus,
      startTime: node.startTime,
      results: statuses(node.results),
      interrupts: node.interrupts?.map((one: Any) => one.name),
      holdsSnapshot: Boolean(node.interruptedSnapshot),
    },
  ])
  const { steps, startTime } = state
  return { steps, startTime, results: statuses(state.results), nodes: Object.fromEntries(nodes) }
}

function ofResult(result: Any): Json {
  const texts = result.content.map((block: Any) => block.text ?? block.type)
  return { keys: Object.keys(result.toJSON()), texts, failed: Boolean(result.error) }
}
