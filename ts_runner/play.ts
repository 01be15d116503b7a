/** Plays a script step by step, and reports what happened. */

import { buildAgent } from './agents.ts'
import * as compat from './compat.ts'
import { described } from './errors.ts'
import * as logs from './logs.ts'
import * as saved from './saved.ts'
import { Scene } from './scene.ts'
import { streamed } from './stream.ts'
import { type Any, type Json, plain, revived } from './values.ts'

export async function play(script: Json): Promise<Json> {
  logs.drain()
  const scene = new Scene(script)
  try {
    return await playSteps(scene)
  } finally {
    scene.close()
  }
}

async function playSteps(scene: Scene): Promise<Json> {
  try {
    scene.agent = await buildAgent(scene)
  } catch (error) {
    return { setupError: described(error), steps: [] }
  }
  const steps = []
  for (const step of scene.script.steps) {
    try {
      await ('restart' in step ? restartAgent(scene, step.restart) : invoke(scene, step))
    } catch (error) {
      scene.step.error = described(error)
    }
    steps.push({ ...scene.step, ...observed(scene), ...logs.drain() })
    if (!scene.agent) break
    scene.beginStep()
  }
  return { steps }
}

async function restartAgent(scene: Scene, restart: Json): Promise<void> {
  const old = scene.agent
  scene.agent = null
  if (restart.from === 'session') {
    if ('edit' in restart) saved.editSession(scene, restart)
    scene.agent = await buildAgent(scene, true)
    return
  }
  // Through JSON, as a stored snapshot goes: the live one shares objects with the old agent.
  const snapshot = JSON.parse(JSON.stringify(old.takeSnapshot({ preset: 'session' })))
  if ('edit' in restart) saved.editState(snapshot.data, restart)
  const agent = await buildAgent(scene, true)
  agent.loadSnapshot(snapshot)
  scene.agent = agent
}

async function invoke(scene: Scene, step: Json): Promise<void> {
  const prompt = step.resume?.map((answer: Json) => response(scene, answer)) ?? revived(step.prompt) ?? undefined
  const options = 'limits' in step ? { limits: step.limits } : undefined
  if (!step.stream) return noteResult(scene, await scene.agent.invoke(prompt, options))
  scene.step.stream = []
  const events = scene.agent.stream(prompt, options)
  for (let next = await events.next(); ; next = await events.next()) {
    if (next.done) return noteResult(scene, next.value)
    const neutral = streamed(next.value)
    if (neutral) scene.step.stream.push(neutral)
  }
}

function noteResult(scene: Scene, result: Any): void {
  scene.step.stopReason = result.stopReason
  for (const interrupt of result.interrupts ?? []) {
    const toolUseId = scene.raisedBy.get(interrupt.id) ?? null
    const entry = { name: interrupt.name, reason: plain(interrupt.reason ?? null), toolUseId }
    scene.step.interrupts.push(entry)
    scene.returned.push({ ...entry, id: interrupt.id })
  }
  if (result.stopReason !== 'interrupt') scene.step.reply = plain(result.lastMessage)
  if (result.structuredOutput !== undefined) scene.step.output = plain(result.structuredOutput)
}

function response(scene: Scene, answer: Json): Any {
  const matches = (entry: Json) => ['name', 'toolUseId'].every((key) => !(key in answer) || answer[key] === entry[key])
  const interruptId = answer.id ?? scene.returned.findLast(matches)?.id
  if (interruptId === undefined) throw new Error(`No interrupt named '${answer.name}' has been returned.`)
  return new compat.InterruptResponseContent({ interruptId, response: revived(answer.response) })
}

function observed(scene: Scene): Json {
  const agent = scene.agent
  const stored = saved.storedMessages(scene)
  if (!agent) return { stored, history: null, state: null, pending: null, usage: null }
  return {
    stored,
    history: plain(agent.messages),
    state: plain(agent.appState.getAll()),
    pending: saved.pending(agent),
    usage: plain(compat.usage(agent)),
  }
}
