/** The options of an agent that come from its plugins, its back-off and its rarer settings. */

import * as strands from '@strands-agents/sdk'
import { notedBackoff } from './backoff.ts'
import * as compat from './compat.ts'
import { pluginsOf } from './plugins.ts'
import type { Scene } from './scene.ts'
import { buildTool } from './tools.ts'
import { type Json, plain, revivedContent } from './values.ts'

const EXECUTORS: Json = { sequential: 'SequentialToolExecutor', concurrent: 'ConcurrentToolExecutor' }

export function addSettings(scene: Scene, options: Json): void {
  const settings = scene.script.agent
  const own = scene.script.tools.filter((spec: Json) => !('later' in spec || 'plugin' in spec))
  options.tools = own.map((spec: Json) => buildTool(scene, spec))
  options.systemPrompt = revivedContent(settings.system)
  options.printer = 'printer' in settings
  scene.session = options.sessionManager
  const plugins = pluginsOf(scene)
  if (plugins.length) options.plugins = plugins
  if ('keepAll' in settings) options.conversationManager = new strands.NullConversationManager()
  if (settings.retry?.backoff) {
    Object.assign(options, compat.retryOptions(settings.retry, notedBackoff(scene, settings.retry.backoff)))
  }
  if ('background' in settings) {
    const { form, ...given } = settings.backgroundOptions ?? {}
    changePolicy(Object.assign(options.backgroundTasks, given), form, options.tools)
    scene.turns = withTaskIds(scene, scene.turns)
  }
  changeForms(options, settings.givenAs ?? [])
}

function changePolicy(policy: Json, form: string | undefined, tools: Json[]): void {
  if (form === 'tools') policy.always = tools.filter((tool) => policy.always.includes(tool.name))
  if (form === 'text') policy.always = policy.always.join()
  if (form === 'unknownKey') policy.colour = 'blue'
}

function changeForms(options: Json, forms: string[]): void {
  const sdk: Json = strands
  if (forms.includes('objects')) {
    options.messages &&= options.messages.map(sdk.Message.fromJSON)
    options.toolExecutor &&= new sdk[EXECUTORS[options.toolExecutor]]()
    if (Array.isArray(options.systemPrompt)) options.systemPrompt = options.systemPrompt.map(sdk.contentBlockFromData)
  }
  if (forms.includes('nestedTools')) options.tools = [options.tools.slice(0, 1), [options.tools.slice(1)]]
  if (forms.includes('retryList')) options.retryStrategy = [options.retryStrategy]
}

/** A model reads a task's id from the conversation. The script can only call it `task-1`. */
function* withTaskIds(scene: Scene, turns: IterableIterator<Json>): Generator<Json, undefined> {
  for (const turn of turns) {
    const found = JSON.stringify(plain(scene.agent.messages)).matchAll(/Task ID: ([\w-]+)/g)
    const ids = [...new Set([...found].map((match) => match[1]))]
    yield JSON.parse(JSON.stringify(turn).replace(/\btask-(\d+)\b/g, (name, number) => ids[number - 1] ?? name))
  }
}
