/** What one scenario could leave behind for the next. */

import type { Socket } from 'node:net'
import type { Json } from './values.ts'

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
