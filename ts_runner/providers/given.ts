/** What the fixture's `client` hands to OpenAI's or Google's class, and what it leaves in the environment. */

import type { Json } from '../values.ts'
import type { Line } from './line.ts'

export type Variables = Record<string, string | undefined>

/** The classes read the environment only while they are built. */
export function withEnvironment<T>(variables: Variables, build: () => T): T {
  const before = Object.fromEntries(Object.keys(variables).map((name) => [name, process.env[name]]))
  setAll(variables)
  try {
    return build()
  } finally {
    setAll(before)
  }
}

function setAll(variables: Variables): void {
  for (const [name, value] of Object.entries(variables)) {
    if (value === undefined) delete process.env[name]
    else process.env[name] = value
  }
}

export function givenTo(line: Line): string[] {
  return line.client.given ?? (line.client.mantle ? [] : ['key', 'address'])
}

export function keyOption(line: Line): Json {
  return givenTo(line).includes('key') ? { apiKey: 'parity' } : {}
}

export function keyVariable(line: Line, name: string): Variables {
  return line.client.keyInEnvironment ? { [name]: 'environment' } : {}
}
