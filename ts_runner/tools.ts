/** A fixture's tools, built as users build them: a callback behind a zod object. */

import { setImmediate as nextTick } from 'node:timers/promises'
import { tool } from '@strands-agents/sdk'
import { perform } from './actions.ts'
import { described } from './errors.ts'
import type { Scene } from './scene.ts'
import { objectOf } from './schema.ts'
import { type Any, type Json, plain, revived } from './values.ts'

export function buildTool(scene: Scene, spec: Json): Any {
  const yields = spec.do.some((action: Json) => 'yield' in action)
  const yielding = (input: unknown, context: Any) => run(scene, spec, input, context)
  const returning = async (input: unknown, context: Any) => (await yielding(input, context).next()).value
  return tool({
    name: spec.name,
    description: spec.description,
    inputSchema: objectOf(spec.parameters),
    callback: yields ? yielding : returning,
  })
}

/** Yields the tool's progress, and returns its result. */
async function* run(scene: Scene, spec: Json, input: unknown, context: Any): AsyncGenerator<Any, Any> {
  const record: Json = { id: context.toolUse.toolUseId, name: spec.name, input: plain(input), answers: [] }
  scene.step.toolRuns.push(record)
  for (const action of scene.due(spec)) {
    if ('return' in action) return revived(action.return)
    if ('returnState' in action) return context.agent.appState.get(action.returnState)
    if ('yield' in action) {
      yield revived(action.yield)
    } else if ('wait' in action) {
      for (let tick = 0; tick < action.wait; tick++) await nextTick()
    } else if ('invoke' in action) {
      record.invoked = await invoke(context.agent, action.invoke)
    } else {
      perform(scene, action, context, record)
    }
  }
}

async function invoke(agent: Any, prompt: string): Promise<Json> {
  try {
    return { stopReason: (await agent.invoke(prompt)).stopReason }
  } catch (error) {
    return { error: described(error) }
  }
}
