/** What one scenario could leave behind for the next. */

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
