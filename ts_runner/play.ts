/** Plays a script step by step, and reports what happened. */

import { buildAgent } from './agents.ts'
import * as compat from './compat.ts'
import { addPackages, componentsOf } from './components/index.ts'
import { described, ownFaults } from './errors.ts'
import * as fence from './fence.ts'
import { callTool, invoke } from './invoke.ts'
import { clearPollution, leftRunning, unlessStuck } from './leaks.ts'
import * as logs from './logs.ts'
import { operate } from './operations.ts'
import * as saved from './saved.ts'
import { Scene } from './scene.ts'
import { type Json, plain } from './values.ts'

export async function play(script: Json): Promise<Json> {
  logs.drain()
  ownFaults.length = 0
  const scene = new Scene(script)
  const scenes = [scene, ...scene.below.values()]
  fence.allowOnly(script.wire?.url, ...(script.reaches ?? []))
  addPackages(script)
  let outcome: Json | undefined
  try {
    for (const one of scenes) {
      one.components = await componentsOf(one)
      for (const component of one.components) await component.start()
    }
    outcome = await playSteps(scene)
    if (ownFaults[0]) throw ownFaults[0]
    return outcome
  } finally {
    for (const component of scenes.flatMap((one) => one.components).reverse()) await component.close()
    // Background tasks are meant to outlast an invocation.
    const left = await leftRunning(scenes.some((one) => 'background' in one.script.agent))
    if (left.length && outcome?.steps.length) outcome.steps.at(-1).leftRunning = left
    clearPollution()
    scene.close()
  }
}

async function playSteps(scene: Scene): Promise<Json> {
  try {
    scene.agent = 'load' in scene.script.steps[0] ? null : await buildAgent(scene)
  } catch (error) {
    return { setupError: described(error), steps: [] }
  }
  const steps = []
  for (const [index, step] of scene.script.steps.entries()) {
    try {
      if ('restart' in step) {
        save(scene, step.restart)
        await load(scene, step.restart)
      } else if ('save' in step) {
        save(scene, step.save)
        scene.step.progress = scene.progress()
      } else if ('load' in step) {
        scene.goOnFrom(step.progress)
        await load(scene, step.load)
      } else if ('do' in step) await operate(scene, step.do)
      else if ('call' in step) await callTool(scene, step.call)
      else if (scene.isTeam) await unlessStuck(invoke(scene, step, []))
      else await invoke(scene, step, scene.script.steps.slice(index + 1))
    } catch (error) {
      scene.step.error = described(error)
    }
    const polluted = clearPollution()
    if (polluted.length) scene.step.polluted = polluted
    for (const one of [scene, ...scene.below.values()]) {
      for (const component of one.components) Object.assign(one.step, await component.observed())
    }
    steps.push({ ...scene.step, ...observed(scene, step), ...logs.drain(), ...fence.drain() })
    if (!scene.agent) break
    scene.beginStep()
  }
  return { steps }
}

/** Leaves in the folder all that a restart goes on from. */
function save(scene: Scene, restart: Json): void {
  const old = scene.agent
  scene.agent = null
  if (restart.from === 'snapshot') saved.writeSnapshot(scene, old, restart)
  else if ('edit' in restart) saved.editSession(scene, restart)
}

async function load(scene: Scene, restart: Json): Promise<void> {
  saved.redeploy(scene, restart)
  const agent = await buildAgent(scene, !restart.seeded)
  if (restart.from === 'snapshot') agent.loadSnapshot(saved.readSnapshot(scene))
  scene.agent = agent
}

function observed(scene: Scene, step: Json): Json {
  const seen: Json = { stored: saved.storedMessages(scene) }
  if (scene.members.length) {
    const own = (one: Scene) => [one.name, { ...one.step, stored: saved.storedMessages(one) }]
    seen.agents = Object.fromEntries([...scene.below.values()].map(own))
  }
  if (!scene.agent || scene.isTeam) {
    return { ...seen, history: null, state: null, pending: null, usage: scene.step.usage ?? null }
  }
  if (step.metrics) seen.metrics = plain(compat.metrics(scene.agent))
  return { ...seen, ...saved.heldBy(scene.agent), usage: plain(compat.usage(scene.agent)) }
}
