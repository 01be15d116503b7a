/** What a user does with a registered tool outside the loop. */

import { ScriptFault } from './errors.ts'
import { type Any, type Json, plain, revived } from './values.ts'

export function listTools(agent: Any): string[] {
  return agent.toolRegistry.list().map((tool: Any) => tool.name)
}

/** As a unit test calls a tool: with a context of its own making. */
export async function invokeTool(agent: Any, call: Json): Promise<Any> {
  const tool = agent.toolRegistry.get(call.name)
  if (!tool) throw new ScriptFault(`The agent has no tool named '${call.name}'.`)
  return plain(await tool.invoke(revived(call.input ?? {}), { agent, toolUse: { toolUseId: 'invoked' } }))
}
