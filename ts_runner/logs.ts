/** What the SDK's logger says at warning level or above, and what the SDK prints or tells Node past it. */

import { configureLogging } from '@strands-agents/sdk'
import { IS_DEBUGGING } from './debug.ts'
import { isCalledBySdk } from './errors.ts'
import { type Any, type Json, plain } from './values.ts'

const warnings: string[] = []
const loggedAs: string[] = [] // for each that is not a plain warning of the SDK's logger
let printed: Record<string, string> = {} // by stream

function warn(...parts: unknown[]): void {
  warnings.push(parts.map(String).join(' '))
}

function note(way: string, ...parts: unknown[]): void {
  loggedAs.push(way)
  warn(...parts)
}

export function capture(): void {
  configureLogging({ debug() {}, info() {}, warn, error: note.bind(null, 'error') })
  for (const level of ['debug', 'info', 'log', 'dir', 'table', 'trace', 'warn', 'error'] as const) {
    const print: Any = console[level]
    console[level] = (...parts: unknown[]) => {
      const isTheSdks = isCalledBySdk()
      if (isTheSdks) note(`console.${level}`, ...parts)
      if (!isTheSdks || IS_DEBUGGING) print(...parts)
    }
  }
  for (const name of ['stdout', 'stderr'] as const) {
    const write: Any = process[name].write.bind(process[name])
    process[name].write = (text: Any, ...rest: Any[]) => {
      if (isCalledBySdk()) printed[name] = (printed[name] ?? '') + text
      return write(text, ...rest)
    }
  }
  const emit: Any = process.emitWarning
  process.emitWarning = (warning: Any, ...rest: Any[]) =>
    isCalledBySdk() ? note('process.emitWarning', warning) : emit(warning, ...rest)
}

export function count(): number {
  return warnings.length
}

export function drain(): Json {
  for (const [name, text] of Object.entries(printed)) note(name, text.replace(/\n$/, ''))
  printed = {}
  return { warnings: plain(warnings.splice(0)), ...(loggedAs.length > 0 && { loggedAs: loggedAs.splice(0).sort() }) }
}
