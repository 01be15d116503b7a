/** The fixture's middleware, in the phase that it names. */

import { setTimeout as sleep } from 'node:timers/promises'
import { Message, ToolResultBlock } from '@strands-agents/sdk'
import { perform, unregister } from './actions.ts'
import * as compat from './compat.ts'
import { replyOf } from './hooks.ts'
import type { Scene } from './scene.ts'
import { type Any, type Json, plain, revived, revivedContent } from './values.ts'

const PHASES: Json = { input: 'Input', wrap: 'Wrap', output: 'Output' }

export function addMiddleware(scene: Scene, agent: Any): void {
  for (const spec of scene.script.hooks.filter((one: Json) => one.on.startsWith('around'))) {
    const stage = compat.STAGES[spec.on]
    const place = spec.phase ? stage[PHASES[spec.phase]] : stage
    scene.removers.set(spec, [agent.addMiddleware(place, handler(scene, spec))])
  }
}

/** An input or output handler is asynchronous only if it sleeps. */
function handler(scene: Scene, spec: Json): Any {
  if ((spec.phase ?? 'wrap') === 'wrap') return wrap.bind(null, scene, spec)
  const change = spec.phase === 'input' ? changed : changedResult.bind(null, spec)
  const atOnce = (given: Any) => {
    const writes: Json = {}
    Array.from(acting(scene, spec, given, writes))
    return change(given, writes)
  }
  const slowly = async (given: Any) => change(given, await act(scene, spec, given))
  return spec.do.some((action: Json) => 'sleep' in action) ? slowly : atOnce
}

async function* wrap(scene: Scene, spec: Json, context: Any, proceed: Any): AsyncGenerator<Any, Any> {
  const writes = await act(scene, spec, context)
  if ('result' in writes) return resultOf({ toolUseId: context.toolUse.toolUseId, ...writes.result })
  if ('reply' in writes) return { result: { message: replyOf(writes.reply), stopReason: 'endTurn' } }
  const ended = yield* proceed(changed(context, writes))
  return 'returns' in spec ? undefined : ended
}

function changedResult(spec: Json, ended: Any, writes: Json): Any {
  if ('returns' in spec) return spec.returns === 'unwrapped' ? ended.result : undefined
  if ('reply' in writes) {
    return { result: { ...ended.result, message: replyOf(writes.reply, ended.result.message.metadata) } }
  }
  return 'result' in writes ? resultOf({ ...ended.result.toJSON().toolResult, ...writes.result }) : ended
}

/** Gives what the actions have set. */
async function act(scene: Scene, spec: Json, context: Any): Promise<Json> {
  const writes: Json = {}
  for (const milliseconds of acting(scene, spec, context, writes)) await sleep(milliseconds)
  return writes
}

/** Yields each time that is to be slept. */
function* acting(scene: Scene, spec: Json, context: Any, writes: Json): Generator<number> {
  const entry = { on: spec.on, ...(context?.toolUse && { toolUse: plain(context.toolUse) }) }
  scene.step.hookEvents.push(entry)
  for (const action of scene.due(spec)) {
    Object.assign(writes, revived(action.set))
    if ('sleep' in action) yield action.sleep
    if ('unregister' in action) unregister(scene, spec)
    perform(scene, action, context, entry)
  }
}

function changed(context: Any, writes: Json): Any {
  const changes: Json = {}
  if ('messages' in writes) changes.messages = revivedContent(writes.messages).map(Message.fromJSON)
  if ('system' in writes) changes.systemPrompt = writes.system
  if ('input' in writes) changes.toolUse = { ...context.toolUse, input: writes.input }
  if ('tool' in writes) changes.tool = context.agent.toolRegistry.get(writes.tool)
  return Object.keys(changes).length ? { ...context, ...changes } : context
}

function resultOf(toolResult: Any): Json {
  return { result: ToolResultBlock.fromJSON({ toolResult }) }
}
