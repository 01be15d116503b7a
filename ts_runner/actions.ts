/** The actions that tools and hooks share. */

import { thrown } from './errors.ts'
import type { Scene } from './scene.ts'
import { type Any, type Json, plain, revived } from './values.ts'

/** `source` is a tool's context or a hook's event; `record` is its entry in the outcome. */
export function perform(scene: Scene, action: Json, source: Any, record: Json): void {
  if ('throw' in action) throw thrown(action.throw.kind, action.throw.message)
  if ('interrupt' in action) {
    const answer = interrupt(scene, action.interrupt, source)
    record.answers = [...(record.answers ?? []), plain(record.on === 'aroundToolCall' ? answer.response : answer)]
  } else if ('setState' in action) {
    for (const [key, value] of Object.entries(action.setState)) source.agent.appState.set(key, revived(value))
  } else if ('deleteState' in action) {
    source.agent.appState.delete(action.deleteState)
  } else if ('cancelAgent' in action) {
    source.agent.cancel()
  }
}

function interrupt(scene: Scene, request: Json, source: Any): Any {
  try {
    return source.interrupt(revived(request))
  } catch (error) {
    for (const raised of (error as Json).interrupts ?? []) scene.raisedBy.set(raised.id, source.toolUse?.toolUseId)
    throw error
  }
}
