/** Stands in for the operating system's processes, so that a sandbox's own code plays and nothing is started. */

import childProcess from 'node:child_process'
import { EventEmitter } from 'node:events'
import { syncBuiltinESMExports } from 'node:module'
import { PassThrough } from 'node:stream'
import { setImmediate } from 'node:timers/promises'
import { ScriptFault } from '../errors.ts'
import type { Json } from '../values.ts'

const OTHER_WAYS = ['exec', 'execFile', 'execFileSync', 'execSync', 'fork', 'spawnSync']

/** Until the function that it returns is called. Any other way to start a process is refused. */
export function scriptedProcesses(
  answer: (program: string, given: string[], options?: Json) => Json,
  onKill: (signal: string) => void,
): () => void {
  const real = { ...childProcess }
  const use = (functions: object): void => {
    Object.assign(childProcess, functions)
    syncBuiltinESMExports()
  }
  const refuse = (): never => {
    throw new ScriptFault('The SDK starts a process in a way that is not scripted.')
  }
  const spawn = (...given: Parameters<typeof answer>): Process => new Process(answer(...given), onKill)
  use({ ...Object.fromEntries(OTHER_WAYS.map((name) => [name, refuse])), spawn })
  return () => use(real)
}

class Process extends EventEmitter {
  readonly stdout = new PassThrough()
  readonly stderr = new PassThrough()
  readonly #onKill: (signal: string) => void
  #ended = false

  constructor(reply: Json, onKill: (signal: string) => void) {
    super()
    this.#onKill = onKill
    void this.#play(reply)
  }

  kill(signal = 'SIGTERM'): void {
    if (this.#ended) return
    this.#onKill(signal)
    void this.#end(null, signal)
  }

  async #play(reply: Json): Promise<void> {
    await setImmediate()
    if (reply.ends === 'missing') {
      this.emit('error', Object.assign(new Error('spawn ENOENT'), { code: 'ENOENT' }))
      return
    }
    for (const name of ['stdout', 'stderr'] as const) {
      for (const piece of reply[name] ?? []) {
        if (!this.#ended) this[name].write(piece)
        await setImmediate() // so that each is a read of its own
      }
    }
    if (reply.ends !== 'never') await this.#end(reply.signal ? null : (reply.exitCode ?? 0), reply.signal ?? null)
  }

  async #end(code: number | null, signal: string | null): Promise<void> {
    if (this.#ended) return
    this.#ended = true
    this.stdout.end()
    this.stderr.end()
    await setImmediate()
    this.emit('close', code, signal)
  }
}
