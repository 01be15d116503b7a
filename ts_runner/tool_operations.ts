/** What a user does with a registered tool outside the loop. */

import { ScriptFault } from './errors.ts'
import { type Any, type Json, plain, revived } from './values.ts'

export function listTools(agent: Any): string[] {
  return agent.toolRegistry.list().map((tool: Any) => tool.name)
}

/** As a unit test calls a tool: with a context of its own making. */
export async function invokeTool(agent: Any, call: Json): Promise<Any> {
  const tool = registered(agent, call.name)
  return plain(await tool.invoke(revived(call.input ?? {}), { agent, toolUse: { toolUseId: 'invoked' } }))
}

/** As a tool that wraps another runs it, with no executor between them. */
export async function streamTool(agent: Any, call: Json): Promise<Json> {
  const toolUse = { toolUseId: 'streamed', name: call.name, input: revived(call.input ?? {}) }
  const context = { toolUse, agent, invocationState: {}, cancelSignal: agent.cancelSignal }
  const events = registered(agent, call.name).stream(context)
  let next = await events.next()
  while (!next.done) next = await events.next()
  return { result: plain(next.value)?.toolResult ?? null, input: plain(toolUse.input) }
}

export function readToolSpec(agent: Any, name: string): Json {
  return plain(registered(agent, name).toolSpec)
}

function registered(agent: Any, name: string): Any {
  const tool = agent.toolRegistry.get(name)
  if (!tool) throw new ScriptFault(`The agent has no tool named '${name}'.`)
  return tool
}
