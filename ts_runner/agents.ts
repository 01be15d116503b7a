/** Builds the agent that a script describes. */

import { Agent, SlidingWindowConversationManager } from '@strands-agents/sdk'
import * as compat from './compat.ts'
import { addHooks } from './hooks.ts'
import { addMiddleware } from './middleware.ts'
import { buildModel } from './model.ts'
import { ownId, sessionManager } from './saved.ts'
import type { Scene } from './scene.ts'
import { outputSchema } from './schema.ts'
import { addSettings } from './settings.ts'
import { type Any, type Json, optionsOf, revived, revivedContent } from './values.ts'

export async function buildAgent(scene: Scene, restarted = false, named = true): Promise<Any> {
  let agent = await build(scene, restarted, named)
  for (const component of scene.components) agent = await component.built(agent)
  return agent
}

async function build(scene: Scene, restarted: boolean, named: boolean): Promise<Any> {
  await buildMembers(scene, restarted)
  if (scene.isTeam) return (await import('./teams.ts')).buildTeam(scene)
  const settings = scene.script.agent
  const options: Json = compat.retryOptions(settings.retry ?? {})
  if ('executor' in settings) options.toolExecutor = settings.executor
  if ('session' in settings) options.sessionManager = sessionManager(scene)
  if (named && ownId(scene)) options.id = ownId(scene)
  if ('output' in settings) options.structuredOutputSchema = outputSchema(settings.output)
  if ('checkpoints' in settings) options.checkpointing = true
  if ('background' in settings) options.backgroundTasks = { always: settings.background }
  if (scene.name && named) Object.assign(options, { name: scene.name, description: scene.script.description })
  // What was saved replaces these, but nothing saves a member that has no session.
  if (!restarted || (scene.name && !('session' in settings))) {
    Object.assign(options, { appState: revived(settings.state), messages: revivedContent(settings.messages) })
  }
  Object.assign(options, { model: await buildModel(scene), conversationManager: conversationManager(scene) })
  addSettings(scene, options)
  for (const component of scene.components) await component.configure(options)
  const agent = new Agent({ ...options, ...optionsOf(settings) })
  addHooks(scene, agent, scene.script.hooks)
  addMiddleware(scene, agent)
  await agent.initialize()
  return agent
}

async function buildMembers(scene: Scene, restarted: boolean): Promise<void> {
  const named = (scene.script.graph ?? scene.script.swarm)?.form !== 'unnamed'
  for (const member of scene.members) member.agent = await buildAgent(member, restarted, named)
}

function conversationManager(scene: Scene): Any {
  const settings = scene.script.agent
  if ('summarize' in settings) {
    const { ratio, keep, by } = settings.summarize
    const options = { summaryRatio: ratio, preserveRecentMessages: keep, ...optionsOf(settings.summarize) }
    return new compat.SummarizingConversationManager({ model: scene.below.get(by)?.agent.model, ...options })
  }
  if (!('window' in settings || 'truncateResults' in settings || 'windowOptions' in settings)) return undefined
  return new SlidingWindowConversationManager({
    windowSize: settings.window,
    shouldTruncateResults: settings.truncateResults,
    ...optionsOf(settings, 'windowOptions'),
  })
}
