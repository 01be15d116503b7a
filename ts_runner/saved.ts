/** What the SDK saves: sessions on disk and snapshots, and the neutral view of their interrupt state. */

import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import * as compat from './compat.ts'
import { ScriptFault } from './errors.ts'
import { applyEdit } from './patch.ts'
import type { Scene } from './scene.ts'
import { type Any, isObject, type Json, mapValues, plain } from './values.ts'

const SESSION_ID = 'parity'
const SNAPSHOT = 'snapshot.json'
const NEUTRAL_KEYS = new Map([
  ['assistantMessageData', 'message'],
  ['completedToolResults', 'results'],
])
const SAVED_KEYS = new Map([...NEUTRAL_KEYS].map(([saved, neutral]) => [neutral, saved]))

export function sessionManager(scene: Scene): Any {
  if ('store' in scene.script.agent) return scene.bucket.sessionManager()
  return compat.sessionManager(scene.script.agent, SESSION_ID, scene.folder, scene.bucket?.sessionStorage())
}

export function sessionId(scene: Scene): string {
  return scene.script.agent.store?.id ?? SESSION_ID
}

/** The application has changed between the two processes. */
export function redeploy(scene: Scene, restart: Json): void {
  const gone: string[] = restart.without ?? []
  if (scene.isTeam) {
    const team = scene.script.graph ?? scene.script.swarm
    team.nodes = (team.nodes ?? scene.members.map((one) => one.name)).filter((name: string) => !gone.includes(name))
    team.edges = team.edges?.filter((edge: Json) => !gone.includes(edge.from) && !gone.includes(edge.to))
    return
  }
  for (const word of gone) {
    scene.components = scene.components.filter((one) => one.settings !== scene.script.agent[word])
    delete scene.script.agent[word]
  }
}

/** Of the agent or team, if it is not left to the SDK. */
export function ownId(scene: Scene): string | undefined {
  const settings = scene.script.agent
  return 'sameId' in settings ? 'shared' : (settings.store?.ownId ?? (scene.name || undefined))
}

function stateFile(scene: Scene): string | undefined {
  const file = join(sessionId(scene), 'scopes/agent', ownId(scene) ?? 'agent', 'snapshots/snapshot_latest.json')
  const folder = join(scene.folder, scene.script.agent.store?.newFolder ? 'new' : '')
  return ['', 'session', 'tenant'].map((namespace) => join(folder, namespace, file)).find(existsSync)
}

export function storedMessages(scene: Scene): Any {
  if (scene.isTeam || scene.unreadable || !('session' in scene.script.agent)) return null
  const file = stateFile(scene)
  return file ? plain(JSON.parse(readFileSync(file, 'utf8')).data.messages) : []
}

export function heldBy(agent: Any): Json {
  const state = compat.interruptState(agent)
  const pending = state ? plain(neutralOf(state)) : null
  return { history: plain(agent.messages), state: plain(agent.appState.getAll()), pending }
}

export function writeSnapshot(scene: Scene, agent: Any, restart: Json): void {
  // A copy, since the live one shares objects with the agent.
  const snapshot = JSON.parse(JSON.stringify(agent.takeSnapshot({ preset: 'session' })))
  if ('edit' in restart) editState(snapshot.data, restart)
  writeFileSync(join(scene.folder, SNAPSHOT), JSON.stringify(snapshot))
}

export function readSnapshot(scene: Scene): Json {
  return JSON.parse(readFileSync(join(scene.folder, SNAPSHOT), 'utf8'))
}

export function editSession(scene: Scene, restart: Json): void {
  const file = stateFile(scene)
  if (!file) throw new ScriptFault('The session has saved nothing to edit.')
  const saved = JSON.parse(readFileSync(file, 'utf8'))
  editState(saved.data, restart)
  writeFileSync(file, JSON.stringify(saved))
}

/** There is only one layout here, so `restart.layout` changes nothing. */
function editState(holder: Json, restart: Json): void {
  const state = holder.interrupts
  const neutral = neutralOf(state)
  for (const edit of restart.edit ?? []) applyEdit(neutral, edit)
  const execution = renamed(neutral.pending, SAVED_KEYS)
  if (isObject(execution?.completedToolResults)) {
    execution.completedToolResults = mapValues(execution.completedToolResults, (toolResult) => ({ toolResult }))
  }
  Object.assign(state, { activated: neutral.activated, pendingToolExecution: execution })
}

function neutralOf(state: Json): Json {
  const neutral = { activated: state.activated ?? null }
  const execution = renamed(state.pendingToolExecution, NEUTRAL_KEYS)
  if (isObject(execution?.results)) execution.results = mapValues(execution.results, (block) => block.toolResult)
  return execution === undefined ? neutral : { ...neutral, pending: execution }
}

function renamed(execution: Any, names: Map<string, string>): Any {
  if (!isObject(execution)) return execution
  return Object.fromEntries(Object.entries(execution).map(([key, value]) => [names.get(key) ?? key, value]))
}
