/** Errors as the outcome names them. */

import { readFileSync } from 'node:fs'
import * as debug from './debug.ts'
import { type Json, plain } from './values.ts'

// By name, because not every release exports every class.
const TYPED: Record<string, string> = {
  ConcurrentInvocationError: 'concurrency',
  ContextWindowOverflowError: 'overflow',
  MaxTokensError: 'maxTokens',
  ModelThrottledError: 'throttled',
  SessionError: 'session',
  StructuredOutputError: 'structuredOutput',
  ZodError: 'validation',
}
const OF_THE_LANGUAGE: unknown[] = [RangeError, ReferenceError, SyntaxError, TypeError, URIError]
export const SDK = debug.SOURCE ?? new URL('.', import.meta.resolve('@strands-agents/sdk')).href
const RUNNER = new URL('.', import.meta.url).href
const fixtureKinds = new WeakMap<Error, string>()

/** The script asks for something that this run gives no way to do. */
export class ScriptFault extends Error {}

/** Marked, since the SDK throws plain errors too. */
export function thrown(kind: string, message: string): Error {
  const error =
    kind === 'abort' ? new DOMException(message, 'AbortError') : new (kind === 'value' ? RangeError : Error)(message)
  if (kind === 'assertion') Object.assign(error, { name: 'AssertionError' })
  fixtureKinds.set(error, kind)
  return error
}

/** Those in a file, innermost first. */
export function framesOf(error: Error): { url: string; line: number; column: number }[] {
  const frames = String(error.stack).matchAll(/^ +at (?:.*?\()?(?:async )?((?:file:)?\/.*):(\d+):(\d+)\)?$/gm)
  return [...frames].map(([, file = '', line, column]) => ({
    url: new URL(file, 'file:').href,
    line: Number(line),
    column: Number(column),
  }))
}

/** One of the language's own errors, unless the SDK's code made it. One with a cause is fetch's report of a failure. */
function isCrash(error: Error): boolean {
  if (!OF_THE_LANGUAGE.includes(error.constructor) || error.cause) return false
  const [origin] = framesOf(error)
  if (!origin?.url.startsWith(SDK)) return true
  const line = readFileSync(new URL(origin.url), 'utf8').split('\n')[origin.line - 1] ?? ''
  return !/^(new )?\w+Error\(/.test(line.slice(origin.column - 1))
}

export function kindOf(error: Error): string {
  return fixtureKinds.get(error) ?? TYPED[error.name] ?? (isCrash(error) ? 'crash' : 'other')
}

/** A slip in the runner's code reaches the SDK as any error does, and must not pass for the SDK's behaviour. */
export const ownFaults: Error[] = []

function isOwnFault(error: Error): boolean {
  if (!(error instanceof TypeError || error instanceof ReferenceError)) return false
  return framesOf(error)[0]?.url.startsWith(RUNNER) ?? false
}

/** Whether the function that calls this one was called by the SDK. Other libraries print and set timers too. */
export function isCalledBySdk(): boolean {
  return framesOf(new Error())[2]?.url.startsWith(SDK) ?? false
}

export function described(caught: unknown, depth = 4): Json {
  const error = caught instanceof Error ? caught : Object.assign(new Error(String(caught)), { name: typeof caught })
  if (isOwnFault(error)) ownFaults.push(error)
  debug.show(error)
  const description: Json = { kind: kindOf(error), message: plain(error.message), class: error.name }
  const place = framesOf(error).find((frame) => frame.url.startsWith(SDK))
  if (place) description.at = debug.inSource(place).slice(SDK.length)
  if (error.cause && depth) description.cause = described(error.cause, depth - 1)
  if (error instanceof ScriptFault) description.scriptFault = true
  return description
}
