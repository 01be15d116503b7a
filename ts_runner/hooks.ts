/** Records every hook event, and registers the fixture's own hooks. */

import { setTimeout as sleep } from 'node:timers/promises'
import { Message, ToolResultBlock } from '@strands-agents/sdk'
import { perform, unregister } from './actions.ts'
import * as compat from './compat.ts'
import { described, kindOf, ScriptFault } from './errors.ts'
import { heldBy } from './saved.ts'
import type { Scene } from './scene.ts'
import { type Any, isObject, type Json, plain, revived, revivedContent } from './values.ts'

const records = new WeakMap<object, Json>()

export function addHooks(scene: Scene, agent: Any, specs: Json[]): void {
  // The recorder must run before a hook that throws. In releases without `order`, after-events run in reverse.
  for (const [point, eventType] of Object.entries(eventsOf(scene))) {
    const addRecorder = () => agent.addHook(eventType, (event: Any) => record(scene, point, event), compat.FIRST_HOOK)
    if (!point.startsWith('after')) addRecorder()
    for (const spec of specs.filter((one) => one.on === point && !('plugin' in one))) addHook(scene, agent, spec)
    if (point.startsWith('after')) addRecorder()
  }
}

function eventsOf(scene: Scene): Json {
  if (scene.isTeam) return compat.TEAM_EVENTS
  return {
    ...compat.EVENTS,
    ...(scene.script.hooks.some((one: Json) => one.on === 'initialized') && compat.INITIALIZED),
  }
}

function record(scene: Scene, point: string, event: Any): void {
  const entry = { on: point, ...seenOf(point, event) }
  scene.step.hookEvents.push(entry)
  records.set(event, entry)
  // A member is looked at now, because a team may reset it as soon as it has finished.
  if (point === 'afterInvocation' && scene.name && !scene.isTeam) Object.assign(scene.step, heldBy(event.agent))
}

/** A callback that sleeps is asynchronous. */
export function addHook(scene: Scene, owner: Any, spec: Json): void {
  const due = (event: Any) => ('node' in spec && spec.node !== event.nodeId ? [] : scene.due(spec))
  const atOnce = (event: Any) => {
    for (const action of due(event)) act(scene, spec, action, event)
  }
  const slowly = async (event: Any) => {
    for (const action of due(event)) {
      if ('sleep' in action) await sleep(action.sleep)
      act(scene, spec, action, event)
    }
  }
  const callback = spec.do.some((action: Json) => 'sleep' in action) ? slowly : atOnce
  const add = (point: string) => owner.addHook(eventsOf(scene)[point], callback, { order: spec.order })
  scene.removers.set(spec, [spec.on, ...(spec.also ?? [])].map(add))
}

function act(scene: Scene, spec: Json, action: Json, event: Any): void {
  if ('cancel' in action) {
    event.cancel = action.cancel
  } else if ('retry' in action) {
    event.retry = true
  } else if ('rethrow' in action) {
    if (event.error && !action.rethrow.except?.includes(kindOf(event.error))) throw event.error
  } else if ('unregister' in action) {
    unregister(scene, spec)
  } else if ('rename' in action) {
    editToolUse(event, { name: action.rename }, spec)
  } else if ('set' in action) {
    for (const [field, value] of Object.entries(revived(action.set))) write(event, field, value, spec)
  } else {
    perform(scene, action, event, records.get(event) ?? {})
  }
}

function write(event: Any, field: string, value: Any, spec: Json): void {
  if (field === 'input' && spec.edits === 'inside') {
    if (!isObject(event.toolUse.input)) throw new ScriptFault('A hook can edit only inside an object.')
    Object.assign(event.toolUse.input, value)
  } else if (field === 'input') {
    editToolUse(event, { input: value }, spec)
  } else if (field === 'reply') {
    event.stopData?.message.content.splice(0, Infinity, ...replyOf(value).content)
  } else if (field === 'tool') {
    event.selectedTool = event.agent.toolRegistry.get(value)
  } else if (field === 'result') {
    // Always a copy, since the fields of a result block are read-only.
    event.result = ToolResultBlock.fromJSON({ toolResult: { ...event.result.toJSON().toolResult, ...value } })
  } else if (field === 'endTurn' && Array.isArray(value)) {
    event.endTurn = replyOf(value).content
  } else {
    event[field] = value
  }
}

export function replyOf(blocks: Json[], metadata?: Json): Any {
  return Message.fromJSON({ role: 'assistant', content: revivedContent(blocks), metadata })
}

function editToolUse(event: Any, changes: Json, spec: Json): void {
  if (spec.edits === 'copy') event.toolUse = { ...event.toolUse, ...changes }
  else Object.assign(event.toolUse, changes)
}

/** What a hook could see of the event. */
function seenOf(point: string, event: Any): Json {
  const seen: Json = {}
  if (point === 'beforeNodeCall' || point === 'afterNodeCall') seen.node = event.nodeId
  if (point === 'beforeToolCall' || point === 'afterToolCall') {
    seen.toolUse = plain(event.toolUse)
    seen.tool = event.tool?.name ?? null
  }
  if (point === 'afterToolCall') seen.result = plain(event.result).toolResult
  if (point === 'afterModelCall' && event.stopData) seen.stopReason = event.stopData.stopReason
  if (['beforeTools', 'afterTools', 'messageAdded'].includes(point)) seen.message = plain(event.message)
  if (point === 'afterToolCall' || point === 'afterModelCall') seen.error = event.error ? described(event.error) : null
  return seen
}
