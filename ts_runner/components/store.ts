/** Gives the session another id or storage, and damages its files. */

import * as fs from 'node:fs'
import { dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import * as strands from '@strands-agents/sdk'
import * as compat from '../compat.ts'
import { ScriptFault, thrown } from '../errors.ts'
import { sessionId } from '../saved.ts'
import type { Any, Json } from '../values.ts'
import { Component } from './index.ts'

const sdk: Json = strands
const FILES: Json = {
  state: '**/snapshot_latest.json',
  message: '**/snapshot_latest.json',
  messages: '**/snapshots',
  snapshot: '**/immutable_history/*.json',
}
const SNAPSHOT_METHODS = ['saveSnapshot', 'loadSnapshot', 'listSnapshotIds', 'deleteSession']
const SLOW_WRITE = 20 // milliseconds

export class Played extends Component {
  readonly #intact = new Map<string, Buffer>()
  readonly #written: number[] = []
  readonly #calls: string[] = []
  #manager: Any
  #umask: number | undefined
  #step = 0

  override async start(): Promise<void> {
    this.#umask = process.umask(0o022) // the usual one, so that modes do not depend on the caller's
    this.scene.bucket = this
    if (this.settings.openFolder) fs.chmodSync(this.scene.folder, 0o755)
  }

  sessionManager(): Any {
    if (!(this.#manager && this.settings.sameManager)) this.#manager = this.#newManager()
    return this.#manager
  }

  #newManager(): Any {
    const options = compat.snapshotOptions(this.scene.script.agent)
    if (this.settings.triggerThrows) {
      options.snapshotTrigger = () => {
        throw thrown('runtime', 'boom')
      }
    }
    if (!['agent', 'none'].includes(this.settings.storage)) options.storage = this.#storage()
    return new sdk.SessionManager({ sessionId: sessionId(this.scene), ...options })
  }

  override async configure(options: Json): Promise<void> {
    if (['agent', 'shared'].includes(this.settings.storage)) options.storage = this.#storage()
  }

  override async built(agent: Any): Promise<Any> {
    if (this.settings.detached) this.scene.session = this.#newManager()
    return agent
  }

  override async observed(): Promise<Json> {
    const seen: Json = {}
    if (this.settings.modes) {
      const found = this.#found('**/*').map((path) => fs.statSync(path))
      seen.storeModes = {
        files: modes(found.filter((one) => one.isFile())),
        folders: modes(found.filter((one) => one.isDirectory())),
      }
    }
    if (this.settings.storage === 'slow') seen.storeWrites = [...this.#written]
    if (this.settings.storage === 'own') seen.storageCalls = this.#calls.splice(0)
    if (this.settings.files) seen.storeFiles = files(this.scene.folder)
    for (const [index, damage] of (this.settings.damage ?? []).entries()) {
      if ((damage.after ?? 0) === this.#step && !this.#damage(damage)) {
        seen.missedDamage = [...(seen.missedDamage ?? []), index]
      }
    }
    this.#step += 1
    return seen
  }

  override async close(): Promise<void> {
    if (this.#umask !== undefined) process.umask(this.#umask)
  }

  #storage(): Any {
    const kind = this.settings.storage
    const folder = join(this.scene.folder, this.settings.newFolder ? 'new' : '')
    if (kind === 'deprecated' || this.scene.script.agent.session === 'file' || !compat.LocalFileStorage) {
      const snapshot = new sdk.FileStorage(folder)
      return { snapshot: kind === 'own' ? noting(snapshot, SNAPSHOT_METHODS, this.#calls) : snapshot }
    }
    const storage = new compat.LocalFileStorage(folder)
    if (kind === 'own') return noting(storage, ['read', 'write', 'delete', 'list'], this.#calls)
    if (kind === 'slow') return slowAtFirst(storage, this.#written)
    return kind === 'namespaced' ? storage.namespace('tenant') : storage
  }

  #found(pattern: string): string[] {
    const { folder } = this.scene
    return fs.globSync(pattern, { cwd: folder }).map((path) => join(folder, path))
  }

  /** Gives whether it found what to change. */
  #damage(damage: Json): boolean {
    this.scene.unreadable = damage.does !== 'mend'
    if (damage.does === 'mend') {
      this.#mend()
      return true
    }
    const [file] = this.#found(FILES[damage.file ?? 'state']).sort()
    if (!file) throw new ScriptFault('The session has no such file to damage.')
    if (damage.file === 'messages') {
      fs.rmSync(file, { recursive: true })
      return true
    }
    if (!this.#intact.has(file)) this.#intact.set(file, fs.readFileSync(file))
    return damageFile(file, damage)
  }

  #mend(): void {
    for (const [file, content] of this.#intact) {
      fs.rmSync(file, { recursive: true, force: true })
      fs.writeFileSync(file, content)
    }
  }
}

/** A user's own storage, as over a network. It notes the order in which its writes end. */
function slowAtFirst(storage: Any, written: number[]): Json {
  let begun = written.length
  return {
    read: (key: string) => storage.read(key),
    delete: (key: string) => storage.delete(key),
    list: (prefix: string) => storage.list(prefix),
    async write(key: string, data: Uint8Array) {
      const number = ++begun
      if (number === 1) await sleep(SLOW_WRITE)
      await storage.write(key, data)
      written.push(number)
    },
  }
}

/** A user's own storage, which notes each method that is called. */
function noting(storage: Any, methods: string[], calls: string[]): Json {
  const noted = (method: string, given: Any[]) => {
    calls.push(method)
    return storage[method](...given)
  }
  return Object.fromEntries(methods.map((method) => [method, (...given: Any[]) => noted(method, given)]))
}

/** And the folders that are empty. */
function files(folder: string): string[] {
  const listed = (path: string) => {
    if (!fs.statSync(join(folder, path)).isDirectory()) return [path]
    return fs.readdirSync(join(folder, path)).length ? [] : [`${path}/`]
  }
  return fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).flatMap(listed).sort()
}

function modes(found: fs.Stats[]): string[] {
  return [...new Set(found.map((one) => (one.mode & 0o7777).toString(8)))].sort()
}

function damageFile(file: string, damage: Json): boolean {
  switch (damage.does) {
    case 'link': {
      const elsewhere = join(dirname(file), 'elsewhere')
      fs.renameSync(file, elsewhere)
      fs.symlinkSync(elsewhere, file)
      break
    }
    case 'remove':
      fs.rmSync(file)
      break
    case 'block':
      fs.rmSync(file)
      fs.mkdirSync(file)
      break
    case 'copy':
      fs.copyFileSync(file, file.replace(/\.json$/, '-copy.json'))
      break
    case 'write':
      fs.writeFileSync(file, damage.value)
      break
    case 'set': {
      const content = JSON.parse(fs.readFileSync(file, 'utf8'))
      if (!set(content, damage, true)) return false
      fs.writeFileSync(file, JSON.stringify(content))
    }
  }
  return true
}

/** Wherever the key is. Gives the number of places. */
function set(holder: Any, damage: Json, isTop = false): number {
  if (typeof holder !== 'object' || holder === null) return 0
  let below = 0
  for (const item of Object.values(holder)) below += set(item, damage)
  if (Array.isArray(holder) || (isTop && damage.nested) || !Object.hasOwn(holder, damage.key)) return below
  if ('value' in damage) holder[damage.key] = damage.value
  else delete holder[damage.key]
  return below + 1
}
