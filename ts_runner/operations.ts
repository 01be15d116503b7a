/** What a user does to an agent between invocations. */

import { globSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import { perform } from './actions.ts'
import { ScriptFault } from './errors.ts'
import { MISTAKES } from './mistakes.ts'
import type { Scene } from './scene.ts'
import { invokeTool, listTools, readToolSpec, streamTool } from './tool_operations.ts'
import type { Any, Json } from './values.ts'

export async function operate(scene: Scene, operations: Json[]): Promise<void> {
  scene.step.returned = []
  for (const operation of operations) scene.step.returned.push((await operateOnce(scene, operation)) ?? null)
}

async function operateOnce(scene: Scene, operation: Json): Promise<Any> {
  const { agent: target, session } = scene
  const [word, given] = Object.entries(operation)[0] as [string, Any]
  switch (word) {
    case 'takeSnapshot':
      scene.snapshot = target.takeSnapshot(given)
      return Object.keys(scene.snapshot.data).sort()
    case 'loadSnapshot':
      if (!scene.snapshot) throw new ScriptFault('No snapshot has been taken.')
      return target.loadSnapshot({ ...scene.snapshot, ...given })
    case 'saveSnapshot':
      return void (await session.saveSnapshot({ target, isLatest: given === 'latest' }))
    case 'listSnapshots': {
      const startAfter = await snapshotId(scene, given.startAfter)
      const listed = await session.listSnapshotIds({ target, limit: given.limit, startAfter })
      const every = await session.listSnapshotIds({ target })
      return listed.map((one: string) => every.indexOf(one) + 1)
    }
    case 'restoreSnapshot':
      return session.restoreSnapshot({
        target,
        snapshotId: given === 'latest' ? undefined : await snapshotId(scene, given),
      })
    case 'deleteSession':
      return session.deleteSession()
    case 'callModel':
      return (await import('./providers/direct.ts')).callModel(scene, given)
    case 'cutSession':
      for (const file of globSync('**/*.json', { cwd: scene.folder })) truncateSync(join(scene.folder, file), 10)
      scene.unreadable = true
      return
    case 'listTools':
      return listTools(target)
    case 'invokeTool':
      return invokeTool(target, given)
    case 'streamTool':
      return streamTool(target, given)
    case 'readToolSpec':
      return readToolSpec(target, given)
    case 'mistake':
      return void (await MISTAKES[given]?.(scene))
    case 'read':
      return read(scene, given)
    case 'setExecutor':
      target.toolExecutor = given
      return
    default:
      return perform(scene, operation, { agent: target }, {})
  }
}

function read({ agent, result }: Scene, name: string): Any {
  switch (name) {
    case 'isInvoking':
      return agent.isInvoking
    case 'isCancelled':
      return agent.cancelSignal.aborted
    case 'stateKeys':
      return agent.appState.keys()
    case 'historyTokens':
      return agent.model.countTokens(agent.messages, { systemPrompt: agent.systemPrompt })
  }
  if (!result) throw new ScriptFault('No step has returned a result.')
  return result[name]
}

async function snapshotId(scene: Scene, given: number | string | undefined): Promise<string | undefined> {
  if (typeof given !== 'number') return given
  const every = await scene.session.listSnapshotIds({ target: scene.agent })
  if (given > every.length) throw new ScriptFault(`The session has no snapshot ${given}.`)
  return every[given - 1]
}
