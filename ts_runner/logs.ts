/** What the SDK's logger says at warning level or above, and what the SDK tells the console or Node past it. */

import { configureLogging } from '@strands-agents/sdk'
import { isCalledBySdk } from './errors.ts'
import { type Any, type Json, plain } from './values.ts'

const warnings: string[] = []

export function capture(): void {
  const note = (...parts: unknown[]) => warnings.push(parts.map(String).join(' '))
  configureLogging({ debug() {}, info() {}, warn: note, error: note })
  for (const level of ['warn', 'error'] as const) {
    const print = console[level]
    console[level] = (...parts: unknown[]) => (isCalledBySdk() ? note(...parts) : print(...parts))
  }
  const emit: Any = process.emitWarning
  process.emitWarning = (warning: Any, ...rest: Any[]) => (isCalledBySdk() ? note(warning) : emit(warning, ...rest))
}

export function count(): number {
  return warnings.length
}

export function drain(): Json {
  return { warnings: plain(warnings.splice(0)) }
}
