/** What the SDK's logger says at warning level or above, and what the SDK tells the console or Node past it. */

import { configureLogging } from '@strands-agents/sdk'
import { isCalledBySdk } from './errors.ts'
import { type Any, type Json, plain } from './values.ts'

const warnings: string[] = []
const loggedAs: string[] = [] // for each that is not a plain warning of the SDK's logger

function warn(...parts: unknown[]): void {
  warnings.push(parts.map(String).join(' '))
}

function note(way: string, ...parts: unknown[]): void {
  loggedAs.push(way)
  warn(...parts)
}

export function capture(): void {
  configureLogging({ debug() {}, info() {}, warn, error: note.bind(null, 'error') })
  for (const level of ['warn', 'error'] as const) {
    const print = console[level]
    console[level] = (...parts: unknown[]) => (isCalledBySdk() ? note(`console.${level}`, ...parts) : print(...parts))
  }
  const emit: Any = process.emitWarning
  process.emitWarning = (warning: Any, ...rest: Any[]) =>
    isCalledBySdk() ? note('process.emitWarning', warning) : emit(warning, ...rest)
}

export function count(): number {
  return warnings.length
}

export function drain(): Json {
  return { warnings: plain(warnings.splice(0)), ...(loggedAs.length > 0 && { loggedAs: loggedAs.splice(0).sort() }) }
}
