/** Invokes the agent or team for one step, and notes its result. */

import { callDirectly } from './actions.ts'
import * as compat from './compat.ts'
import * as native from './native.ts'
import type { Scene } from './scene.ts'
import { outputSchema } from './schema.ts'
import { streamed } from './stream.ts'
import { type Any, isObject, type Json, plain, revived, revivedContent } from './values.ts'

export async function callTool(scene: Scene, call: Json): Promise<void> {
  const result = await callDirectly(scene.agent, call)
  // Its data would pass for it, once both are JSON.
  const isData = isObject(result) && Object.getPrototypeOf(result) === Object.prototype
  scene.step.toolResult = isData ? { $object: 'Object' } : (plain(result)?.toolResult ?? null)
}

/** Those of the `later` steps that overlap this one begin as soon as it waits for anything. */
export async function invoke(scene: Scene, step: Json, later: Json[]): Promise<void> {
  if (step.overlaps) return noteResult(scene, await scene.overlapping.shift())
  const first = invokeOnce(scene, step)
  for (const one of later) {
    if (!one.overlaps) break
    scene.overlapping.push(scene.agent.invoke(promptOf(scene, one), optionsOf(scene, one)))
  }
  await Promise.allSettled([first, ...scene.overlapping])
  return first
}

/** There is no other call than `invoke`, so `blocking` changes nothing. */
async function invokeOnce(scene: Scene, step: Json): Promise<void> {
  scene.signal = 'signal' in step ? new AbortController() : undefined
  if (step.signal === 'aborted') scene.signal?.abort()
  const [prompt, options] = [promptOf(scene, step), optionsOf(scene, step)]
  if (step.native) return native.noting(scene, () => stream(scene, step, prompt, options))
  if (step.stream || 'cancelAt' in step || 'leaveAt' in step) return stream(scene, step, prompt, options)
  return noteResult(scene, await scene.agent.invoke(prompt, options))
}

async function stream(scene: Scene, step: Json, prompt: Any, options: Json | undefined): Promise<void> {
  if (step.stream) scene.step.stream = []
  const events = scene.agent.stream(prompt, options)
  for (let next = await events.next(); ; next = await events.next()) {
    if (next.done) return noteResult(scene, next.value)
    native.noteEvent(scene, next.value)
    const neutral = streamed(scene, next.value)
    if (neutral && step.stream) scene.step.stream.push(neutral)
    if (neutral && step.cancelAt in neutral) scene.agent.cancel()
    if (neutral && step.leaveAt in neutral) {
      scene.step.stopReason = 'left'
      // Once, as `break` in a `for await` loop does.
      await events.return()
      return
    }
  }
}

function promptOf(scene: Scene, step: Json): Any {
  if ('resume' in step) return step.resume.map((answer: Json) => response(scene, answer))
  if (isObject(step.resumeCheckpoint)) return { checkpointResume: step.resumeCheckpoint }
  if ('resumeCheckpoint' in step) {
    if (!scene.checkpoint) throw new Error('No checkpoint has been returned.')
    return { checkpointResume: { checkpoint: scene.checkpoint } }
  }
  return revivedContent(step.prompt) ?? undefined
}

function optionsOf(scene: Scene, step: Json): Json | undefined {
  const options: Json = {}
  if ('limits' in step) {
    const { outputAttempts, ...limits } = step.limits
    options.limits = outputAttempts === undefined ? limits : { ...limits, structuredOutputAttempts: outputAttempts }
  }
  if ('output' in step) options.structuredOutputSchema = outputSchema(step.output)
  if ('invocationState' in step) options.invocationState = revived(step.invocationState)
  if ('signal' in step) options.cancelSignal = scene.signal?.signal
  return Object.keys(options).length ? options : undefined
}

async function noteResult(scene: Scene, result: Any): Promise<void> {
  scene.result = result
  native.noteResult(scene, result)
  for (const interrupt of result.interrupts ?? []) {
    const toolUseId = scene.raisedBy.get(interrupt.id) ?? null
    const entry = { name: interrupt.name, reason: plain(interrupt.reason ?? null), toolUseId }
    scene.step.interrupts.push(entry)
    scene.returned.push({ ...entry, id: interrupt.id })
  }
  if (scene.isTeam) {
    const { resultOf } = await import('./teams.ts')
    Object.assign(scene.step, resultOf(scene, result))
    return
  }
  scene.step.stopReason = result.stopReason
  if (result.checkpoint) {
    scene.checkpoint = result.checkpoint.toJSON()
    scene.step.checkpoint = { position: result.checkpoint.position, cycleIndex: result.checkpoint.cycleIndex }
  }
  scene.step.reply = plain(result.lastMessage ?? null)
  if (result.structuredOutput !== undefined) scene.step.output = plain(result.structuredOutput)
}

function response(scene: Scene, answer: Json): Any {
  const matches = (entry: Json) => ['name', 'toolUseId'].every((key) => !(key in answer) || answer[key] === entry[key])
  const interruptId = answer.id ?? scene.returned.findLast(matches)?.id
  if (interruptId === undefined) throw new Error(`No interrupt named '${answer.name}' has been returned.`)
  return new compat.InterruptResponseContent({ interruptId, response: revived(answer.response) })
}
