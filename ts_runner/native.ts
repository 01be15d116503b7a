/** What the SDK streams, returns, prints and saves, in its own form. Only its own record is held to this. */

import { globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import type { Scene } from './scene.ts'
import { type Any, plain } from './values.ts'

/** Around a step that has `native`. */
export async function noting(scene: Scene, play: () => Promise<void>): Promise<void> {
  scene.step.native = []
  const writing = process.stdout.write
  let printed = ''
  process.stdout.write = (text) => {
    printed += text
    return true
  }
  try {
    await play()
  } catch (error) {
    note(scene, 'error', { ...(error as Error) })
    throw error
  } finally {
    note(scene, 'history', scene.agent.messages ?? null)
    process.stdout.write = writing
    scene.step.native.push({ printed })
    for (const file of globSync('**/*.json', { cwd: scene.folder }).sort()) {
      scene.step.native.push({ file, holds: plain(JSON.parse(readFileSync(join(scene.folder, file), 'utf8'))) })
    }
  }
}

export function note(scene: Scene, kind: string, value: Any): void {
  scene.step.native?.push({ [kind]: plain(value) })
}

/** With the names of the fields that its JSON leaves out. */
export function noteEvent(scene: Scene, event: Any): void {
  if (!scene.step.native) return
  const json = plain(event)
  const others = Object.keys(event).filter((key) => !(key in json) && event[key] !== undefined)
  scene.step.native.push({ event: json, and: others.sort().join(' ') })
}

export function noteResult(scene: Scene, result: Any): void {
  if (scene.step.native && !scene.isTeam) note(scene, 'text', String(result))
  note(scene, 'json', result)
  if (!scene.isTeam) note(scene, 'metrics', { metrics: result.metrics, traces: result.traces })
  else if (scene.step.native) {
    const read = result.constructor.fromJSON(result.toJSON())
    note(scene, 'readBack', isDeepStrictEqual(plain(read), plain(result)) || read)
  }
}
