/** What one scenario could leave behind for the next. */

import type { Socket } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import { isCalledBySdk } from './errors.ts'
import type { Any, Json } from './values.ts'

const BUILT_INS = Object.getOwnPropertyNames(Object.prototype).map((name): [string, Json] => [name, ({} as Json)[name]])

/** Removes what the SDK has written onto objects that all code shares, and names it. */
export function clearPollution(): string[] {
  return BUILT_INS.flatMap(([name, shared]) =>
    Object.keys(shared).map((key) => {
      delete shared[key]
      return `${name}.${key}`
    }),
  )
}

const GRACE = 1000 // milliseconds, spent only where a timer that would outlast it is still set
const timers = new Map<Any, string>()

export function noteTimers(): void {
  for (const name of ['setTimeout', 'setInterval'] as const) {
    const set: Any = globalThis[name]
    const noting = (callback: Any, delay: number, ...rest: Any[]) => {
      const timer = set(callback, delay, ...rest)
      if ((delay > GRACE || name === 'setInterval') && isCalledBySdk()) timers.set(timer, `${name} ${delay} ms`)
      return timer
    }
    globalThis[name] = Object.defineProperties(noting, Object.getOwnPropertyDescriptors(set)) as Any
  }
}

/** Clears the SDK's timers, and names those that would have kept a user's program from exiting. */
export async function leftRunning(areMeant: boolean): Promise<string[]> {
  if (areMeant) timers.clear()
  const running = () => [...timers].filter(([timer]) => timer.hasRef() && !timer._destroyed).map(([, name]) => name)
  for (let waited = 0; waited < GRACE && running().length; waited += 10) await sleep(10)
  const left = running().sort()
  for (const timer of timers.keys()) clearTimeout(timer)
  timers.clear()
  return left
}

export const harness: { channel?: Socket } = {}

/**
 * A call can never finish once Node has run out of things to do: a user's program would just exit.
 * The harness's own connection is no reason to go on waiting.
 */
export async function unlessStuck(call: Promise<void>): Promise<void> {
  const { promise: ranDry, reject } = Promise.withResolvers()
  const giveUp = () => reject(Object.assign(new Error('The call never finished.'), { name: 'NeverFinished' }))
  process.once('beforeExit', giveUp)
  harness.channel?.unref()
  try {
    await Promise.race([call, ranDry])
  } finally {
    harness.channel?.ref()
    process.off('beforeExit', giveUp)
  }
}
