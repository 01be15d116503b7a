/** Shortens the fixed pause of an MCP client, which no option sets, as the runner does with back-off delays. */

import type { Any } from '../values.ts'

export const BEFORE_REFRESH_MS = 300

/** A timer of any other length is waited out. */
export async function skipping<T>(pause: number, work: () => Promise<T>): Promise<T> {
  const usual = globalThis.setTimeout
  const shortened = (callback: Any, delay: number, ...rest: Any[]) =>
    usual(callback, delay === pause ? 0 : delay, ...rest)
  globalThis.setTimeout = shortened as Any
  try {
    return await work()
  } finally {
    globalThis.setTimeout = usual
  }
}
