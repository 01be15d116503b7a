/** A fixture's tools, built as users build them: a callback behind a zod object. */

import { once } from 'node:events'
import { setImmediate as nextTick, setTimeout as sleep } from 'node:timers/promises'
import { Tool, ToolResultBlock, ToolStreamEvent, tool } from '@strands-agents/sdk'
import { z } from 'zod'
import { callDirectly, perform } from './actions.ts'
import { described } from './errors.ts'
import type { Scene } from './scene.ts'
import { objectOf } from './schema.ts'
import { type Any, type Json, plain, revived } from './values.ts'

// Most styles are Python's, and leave the tool here as it is.
const STYLES = `annotated noHints variadic namedContext agentParameter typedInput returnsModel wrapped bareSchema dynamic
  voidSchema noSchema ownSchema inList emptiesInput textHints markedHints noKeywords provided temporary`

export const CAPABILITIES = [
  ...STYLES.split(/\s+/).map((style) => `style.${style}`),
  ...['tool.docstring', 'tool.cleanup', 'waitForState', 'waitForTasks', 'waitForCancel'],
  ...['do.listTools', 'do.invokeTool', 'do.streamTool', 'do.readToolSpec'],
]

export function buildTool(scene: Scene, spec: Json): Any {
  if ('bare' in spec) return scene.below.get(spec.agent)?.agent
  if ('agent' in spec) {
    const { agent, do: _, later: __, ...options } = spec
    return scene.below.get(agent)?.agent.asTool(options)
  }
  const built = 'raw' in spec ? new RawTool(scene, spec) : functionTool(scene, spec)
  return spec.style?.includes('inList') ? [built] : built
}

function functionTool(scene: Scene, spec: Json): Any {
  const yields = spec.do.some((action: Json) => 'yield' in action)
  const yielding = (input: unknown, context: Any) => run(scene, spec, input, context)
  const returning = async (input: unknown, context: Any) => (await yielding(input, context).next()).value
  const sync = (input: unknown, context: Any) => runAtOnce(scene, spec, input, context)
  return tool({
    name: spec.name,
    description: spec.description,
    inputSchema: inputSchemaOf(spec),
    callback: spec.sync ? sync : yields ? yielding : returning,
  })
}

function inputSchemaOf(spec: Json): Any {
  const styles = spec.style ?? []
  if (styles.includes('noSchema')) return undefined
  if (styles.includes('voidSchema')) return z.void()
  return spec.module || styles.includes('ownSchema') ? schemaOf(spec) : objectOf(spec.parameters)
}

function schemaOf(spec: Json): Any {
  return { type: 'object', properties: {}, ...revived(spec.parameters) }
}

/** No wrapper stands between this tool and the executor, to catch its errors or shape its result. */
class RawTool extends Tool {
  readonly name: string
  readonly description: string
  readonly toolSpec: Any
  readonly #scene: Scene
  readonly #spec: Json

  constructor(scene: Scene, spec: Json) {
    super()
    this.#scene = scene
    this.#spec = spec
    this.name = spec.name
    this.description = spec.description
    this.toolSpec = { name: spec.name, description: spec.description, inputSchema: schemaOf(spec) }
  }

  async *stream(context: Any): AsyncGenerator<Any, Any> {
    const body = run(this.#scene, this.#spec, context.toolUse.input, context)
    let next = await body.next()
    try {
      for (; !next.done; next = await body.next()) yield new ToolStreamEvent({ data: next.value })
    } finally {
      await body.return(undefined)
    }
    const { toolUseId } = context.toolUse
    return next.value ? ToolResultBlock.fromJSON({ toolResult: { toolUseId, ...next.value } }) : undefined
  }
}

/** Records a run of the tool. */
function enter(scene: Scene, spec: Json, input: unknown, context: Any): Json {
  const record = { id: context.toolUse.toolUseId, name: spec.name, input: plain(input), answers: [] }
  scene.step.toolRuns.push(record)
  if (spec.style?.includes('emptiesInput')) empty(input)
  return record
}

function empty(value: Any): void {
  if (typeof value !== 'object' || value === null) return
  for (const key of Object.keys(value)) {
    empty(value[key])
    delete value[key]
  }
  if (Array.isArray(value)) value.length = 0
}

function returned(action: Json, context: Any): Any {
  return 'return' in action ? revived(action.return) : context.agent.appState.get(action.returnState)
}

function runAtOnce(scene: Scene, spec: Json, input: unknown, context: Any): Any {
  const record = enter(scene, spec, input, context)
  for (const action of scene.due(spec)) {
    if ('return' in action || 'returnState' in action) return returned(action, context)
    perform(scene, action, context, record)
  }
}

/** Yields the tool's progress, and returns its result. */
async function* run(scene: Scene, spec: Json, input: unknown, context: Any): AsyncGenerator<Any, Any> {
  const record = enter(scene, spec, input, context)
  try {
    for (const action of scene.due(spec)) {
      if ('return' in action || 'returnState' in action) return returned(action, context)
      if ('yield' in action) {
        yield revived(action.yield)
      } else if ('wait' in action) {
        for (let tick = 0; tick < action.wait; tick++) await nextTick()
      } else if ('waitFor' in action) {
        while (scene.step.hookEvents.every((event: Json) => event.on !== action.waitFor)) await nextTick()
      } else if ('waitForState' in action) {
        while (context.agent.appState.get(action.waitForState) == null) await sleep(1)
      } else if ('waitForTasks' in action) {
        while (taskStatuses(context.agent).join() !== action.waitForTasks.join()) await sleep(1)
      } else if ('waitForCancel' in action) {
        if (!context.cancelSignal.aborted) await once(context.cancelSignal, 'abort')
      } else if ('sleep' in action) {
        await sleep(action.sleep)
      } else if ('call' in action) {
        await callDirectly(context.agent, action.call)
      } else if ('invoke' in action) {
        record.invoked = await invoke(context.agent, action.invoke)
      } else {
        perform(scene, action, context, record)
      }
    }
  } finally {
    const { setState = {}, throw: error } = spec.cleanup ?? {}
    perform(scene, { setState }, context, record)
    if (error) perform(scene, { throw: { kind: 'runtime', message: 'boom', ...error } }, context, record)
  }
}

function taskStatuses(agent: Any): string[] {
  return (agent.appState.get('strands.backgroundTasks') ?? []).map((task: Json) => task.status)
}

async function invoke(agent: Any, prompt: string): Promise<Json> {
  try {
    return { stopReason: (await agent.invoke(prompt)).stopReason }
  } catch (error) {
    return { error: described(error) }
  }
}
