/** The actions that tools and hooks share. */

import { ScriptFault, thrown } from './errors.ts'
import type { Scene } from './scene.ts'
import { buildTool } from './tools.ts'
import { type Any, type Json, plain, revived } from './values.ts'

/** `source` is a tool's context or a hook's event; `record` is its entry in the outcome. */
export function perform(scene: Scene, action: Json, source: Any, record: Json): void {
  if ('throw' in action) throw thrown(action.throw.kind, action.throw.message)
  if ('interrupt' in action) {
    const answer = interrupt(scene, action.interrupt, source)
    record.answers = [...(record.answers ?? []), plain(record.on === 'aroundToolCall' ? answer.response : answer)]
  } else if ('setState' in action) {
    for (const [key, value] of Object.entries(action.setState)) source.agent.appState.set(key, revived(value))
  } else if ('setSystem' in action) {
    source.agent.systemPrompt = action.setSystem
  } else if ('deleteState' in action) {
    source.agent.appState.delete(action.deleteState)
  } else if ('cancelAgent' in action) {
    source.agent.cancel()
  } else if ('abortSignal' in action) {
    abort(scene.root.signal, action.abortSignal)
  } else if ('increment' in action) {
    source.agent.appState.set(action.increment, (source.agent.appState.get(action.increment) ?? 0) + 1)
  } else if ('storeNonJson' in action) {
    source.agent.appState.set('value', nonJson(action.storeNonJson))
  } else if ('copyInvocationState' in action) {
    const key = action.copyInvocationState
    source.agent.appState.set(key, plain(source.invocationState[key] ?? null))
  } else if ('setInvocationState' in action) {
    Object.assign(source.invocationState, revived(action.setInvocationState))
  } else if ('addTool' in action) {
    source.agent.toolRegistry.add(laterTool(scene, action.addTool))
  } else if ('replaceTool' in action) {
    source.agent.toolRegistry.addOrReplace([laterTool(scene, action.replaceTool)])
  } else if ('removeTool' in action) {
    source.agent.toolRegistry.remove(action.removeTool)
  }
}

export function callDirectly(agent: Any, call: Json): Promise<Any> {
  const options = 'record' in call ? { recordDirectToolCall: call.record } : undefined
  return agent.tool[call.name].invoke(revived(call.input ?? {}), options)
}

export function unregister(scene: Scene, spec: Json): void {
  for (const remove of scene.removers.get(spec) ?? []) remove()
}

function abort(signal: AbortController | undefined, when: string): void {
  if (!signal) throw new ScriptFault('This step has passed no signal.')
  if (when === 'now') signal.abort()
  else setImmediate(() => signal.abort())
}

function nonJson(kind: string): Json {
  const value: Json = {}
  const kinds: Json = { function: () => {}, undefined: undefined, cycle: value }
  value.items = [kinds[kind]]
  return value
}

function laterTool(scene: Scene, name: string): Any {
  const spec = scene.script.tools.find((one: Json) => 'later' in one && one.name === name)
  return buildTool(scene, spec)
}

function interrupt(scene: Scene, request: Json, source: Any): Any {
  try {
    return source.interrupt(revived(request))
  } catch (error) {
    for (const raised of (error as Json).interrupts ?? []) scene.raisedBy.set(raised.id, source.toolUse?.toolUseId)
    throw error
  }
}
