/** Calls of the agent's model that a user makes directly. */

import { Message } from '@strands-agents/sdk'
import type { Scene } from '../scene.ts'
import { type Any, type Json, revivedContent } from '../values.ts'

const SETTINGS = ['modelId', 'maxTokens', 'contextWindowLimit']

export async function callModel(scene: Scene, given: Json): Promise<Any> {
  const { model } = scene.agent
  if (given.method === 'updateConfig') return model.updateConfig(model.line.givenOptions(given, 'options'))
  if (given.method === 'getConfig') {
    return Object.fromEntries(SETTINGS.map((key) => [key, model.getConfig()[key] ?? null]))
  }
  const controller = new AbortController()
  if (given.signal === 'aborted') controller.abort()
  const options = given.signal ? { cancelSignal: controller.signal } : {}
  return model.line.cancelledBy(
    () => controller.abort(),
    () => ask(scene, given, options),
  )
}

async function ask({ agent }: Scene, given: Json, options: Json): Promise<Any> {
  const messages = given.messages ? revivedContent(given.messages).map(Message.fromMessageData) : agent.messages
  if (agent.tools.length) options.toolSpecs = agent.tools.map((tool: Any) => tool.toolSpec)
  if ('system' in given) options.systemPrompt = given.system
  if (given.method === 'countTokens') return agent.model.countTokens(messages, options)
  if (given.toolChoice) options.toolChoice = given.toolChoice
  let text = ''
  for await (const event of agent.model.stream(messages, options)) {
    if (event.delta?.type === 'textDelta') text += event.delta.text
  }
  // How much had come before a cancel is chance.
  return options.cancelSignal?.aborted ? null : text
}
