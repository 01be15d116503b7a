/** Errors as the outcome names them. */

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

export function kindOf(error: Error): string {
  return fixtureKinds.get(error) ?? TYPED[error.name] ?? 'other'
}

/** A slip in the runner's code reaches the SDK as any error does, and must not pass for the SDK's behaviour. */
export const ownFaults: Error[] = []

function isOwnFault(error: Error): boolean {
  if (!(error instanceof TypeError || error instanceof ReferenceError)) return false
  const thrownAt = error.stack?.match(/^ +at .*file:.*/m)?.[0]
  return thrownAt?.includes(new URL('.', import.meta.url).href) ?? false
}

export function described(caught: unknown, depth = 3): Json {
  const error = caught instanceof Error ? caught : new Error(String(caught))
  if (isOwnFault(error)) ownFaults.push(error)
  const description: Json = { kind: kindOf(error), message: plain(error.message), class: error.name }
  if (error.cause && depth) description.cause = described(error.cause, depth - 1)
  if (error instanceof ScriptFault) description.scriptFault = true
  return description
}
