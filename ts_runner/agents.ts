/** Builds the agent that a script describes. */

import { Agent, SlidingWindowConversationManager, SummarizingConversationManager } from '@strands-agents/sdk'
import * as compat from './compat.ts'
import { addHooks } from './hooks.ts'
import { buildModel } from './model.ts'
import { sessionManager } from './saved.ts'
import type { Scene } from './scene.ts'
import { objectOf } from './schema.ts'
import { buildTool } from './tools.ts'
import { type Any, type Json, revived } from './values.ts'

export async function buildAgent(scene: Scene, restarted = false): Promise<Any> {
  const settings = scene.script.agent
  const options: Json = compat.retryOptions(settings.retry?.maxAttempts)
  if ('executor' in settings) options.toolExecutor = settings.executor
  if ('session' in settings) options.sessionManager = sessionManager(scene)
  if ('output' in settings) options.structuredOutputSchema = objectOf(settings.output)
  if (!restarted) Object.assign(options, { appState: revived(settings.state), messages: revived(settings.messages) })
  const agent = new Agent({
    model: await buildModel(scene),
    tools: scene.script.tools.map((spec: Json) => buildTool(scene, spec)),
    systemPrompt: settings.system,
    conversationManager: conversationManager(settings),
    printer: false,
    ...options,
  })
  addHooks(scene, agent, scene.script.hooks)
  await agent.initialize()
  return agent
}

function conversationManager(settings: Json): Any {
  if ('summarize' in settings) {
    const { ratio, keep } = settings.summarize
    return new SummarizingConversationManager({ summaryRatio: ratio, preserveRecentMessages: keep })
  }
  if (!('window' in settings || 'truncateResults' in settings)) return undefined
  return new SlidingWindowConversationManager({
    windowSize: settings.window,
    shouldTruncateResults: settings.truncateResults,
  })
}
