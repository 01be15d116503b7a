/** What the SDK's logger says at warning level or above, and what the SDK tells the console past it. */

import { configureLogging } from '@strands-agents/sdk'
import { framesOf, SDK } from './errors.ts'
import { type Json, plain } from './values.ts'

const warnings: string[] = []

/** The frames are this function's, the console's and its caller's. Other libraries print too. */
function isCalledBySdk(): boolean {
  return framesOf(new Error())[2]?.url.startsWith(SDK) ?? false
}

export function capture(): void {
  const note = (...parts: unknown[]) => warnings.push(parts.map(String).join(' '))
  configureLogging({ debug() {}, info() {}, warn: note, error: note })
  for (const level of ['warn', 'error'] as const) {
    const print = console[level]
    console[level] = (...parts: unknown[]) => (isCalledBySdk() ? note(...parts) : print(...parts))
  }
}

export function count(): number {
  return warnings.length
}

export function drain(): Json {
  return { warnings: plain(warnings.splice(0)) }
}
