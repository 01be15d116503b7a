/** Shortens the fixed pauses of an MCP client, which no option sets, as the runner does with back-off delays. */

import type { Any } from '../values.ts'

export const BEFORE_REFRESH = [300] // milliseconds
export const BETWEEN_RECONNECTS = [500, 1000, 2000]
// A stack whose second frame, the caller's, is in the SDK or its MCP library.
const OF_THE_SDK = /^.*\n.*\n.*(@strands-agents|@modelcontextprotocol|src\/mcp\/)/

/** Notes each in place of waiting it out, until the returned function is called. Other timers are left alone. */
export function skip(pauses: number[], note: (pause: number) => void): () => void {
  const usual = globalThis.setTimeout
  const shortened = (callback: Any, delay: number, ...rest: Any[]) => {
    if (!(pauses.includes(delay) && OF_THE_SDK.test(new Error().stack ?? ''))) return usual(callback, delay, ...rest)
    note(delay)
    return usual(callback, 0, ...rest)
  }
  globalThis.setTimeout = shortened as Any
  return () => {
    globalThis.setTimeout = usual
  }
}
