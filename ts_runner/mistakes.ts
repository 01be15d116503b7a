/** A user's mistakes with the SDK's classes. Each is one call that should be refused. */

import * as strands from '@strands-agents/sdk'
import { ScriptedModel } from './model.ts'
import type { Scene } from './scene.ts'
import type { Any, Json } from './values.ts'

const sdk: Json = strands

function another(scene: Scene, options: Json): Promise<void> {
  return new sdk.Agent({ model: new ScriptedModel(scene), printer: false, ...options }).initialize()
}

function team(kind: string, { agent }: Scene, options: Json): Promise<void> {
  return new sdk[kind]({ nodes: [agent], edges: [], maxSteps: 1, ...options }).initialize()
}

const atZero = (kind: string) => () => new sdk[kind]().nextDelay({ attempt: 0, elapsedMs: 0 })
const sessionTwice = (kind: string) => (scene: Scene) =>
  team(kind, scene, { sessionManager: scene.session, plugins: [scene.session] })

export const MISTAKES: Record<string, (scene: Scene) => Any> = {
  unknownLimit: ({ agent }) => agent.invoke('Go', { limits: { steps: 1 } }),
  unknownExecutor: (scene) => another(scene, { toolExecutor: 'parallel' }),
  readWithoutKey: ({ agent }) => agent.appState.get(),
  constantAtZero: atZero('ConstantBackoff'),
  linearAtZero: atZero('LinearBackoff'),
  exponentialAtZero: atZero('ExponentialBackoff'),
  graphSessionTwice: sessionTwice('Graph'),
  swarmSessionTwice: sessionTwice('Swarm'),
  memoryTwice(scene) {
    const stores = [{ name: 'notes', description: 'Notes', writable: false, search: async () => [] }]
    return another(scene, { plugins: [new sdk.MemoryManager({ stores })], memoryManager: { stores } })
  },
  async retryStrategyShared(scene) {
    const retryStrategy = new sdk.DefaultModelRetryStrategy()
    await another(scene, { retryStrategy })
    await another(scene, { retryStrategy })
  },
  retryStrategyTwice: (scene) =>
    another(scene, { retryStrategy: [new sdk.DefaultModelRetryStrategy(), new sdk.DefaultModelRetryStrategy()] }),
  teamPluginTwice(scene) {
    const plugin = () => ({ name: 'audit', initMultiAgent() {} })
    return team('Graph', scene, { plugins: [plugin(), plugin()] })
  },
}
