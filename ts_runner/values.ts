/** To and from plain JSON. A value that JSON lacks is an object with one key, which starts with $. */

// biome-ignore lint/suspicious/noExplicitAny: the harness has checked the script, and SDK types differ by release
export type Any = any
export type Json = Record<string, Any>

export function isObject(value: unknown): value is Json {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

export function mapValues(object: Json, change: (value: Any) => unknown): Json {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]))
}

export function picked(object: Json, ...keys: string[]): Json {
  return Object.fromEntries(Object.entries(object).filter(([key]) => keys.includes(key)))
}

/** JSON.parse, but an integer that a number would round becomes a bigint. */
export function parse(text: string): Json {
  if (!/\d{16}/.test(text)) return JSON.parse(text)
  return JSON.parse(text, (_key, value, context?: { source?: string }) =>
    typeof value === 'number' && !Number.isSafeInteger(value) && /^-?\d+$/.test(context?.source ?? '')
      ? BigInt(context?.source ?? '')
      : value,
  )
}

/** A copy as JSON, taken now because the SDK changes its objects later. */
export function plain(value: Any): Any {
  if (typeof value === 'string') {
    if (value.isWellFormed()) return value
    return { $illFormed: value.replace(/\p{Surrogate}/gu, (half) => `\\u${half.charCodeAt(0).toString(16)}`) }
  }
  if (typeof value === 'number') return Number.isFinite(value) ? value : { $number: String(value) }
  if (typeof value === 'bigint') return (JSON as Any).rawJSON(String(value))
  if (typeof value !== 'object' || value === null) return value
  if (Array.isArray(value)) return value.map(plain)
  if (value instanceof Uint8Array) return { $bytes: Buffer.from(value).toString('base64') }
  // These have no keys, and would pass for an empty object.
  if (value instanceof Map || value instanceof Set || value instanceof Promise) {
    return { $object: value.constructor.name }
  }
  if (typeof value.toJSON !== 'function') return mapValues(value, plain)
  try {
    return plain(value.toJSON())
  } catch {
    return { $object: value.constructor.name } // the SDK holds something that it cannot itself write out
  }
}

/** A fresh copy of a fixture's value, as the SDK should get it. */
export function revived(value: Any): Any {
  if (Array.isArray(value)) return value.map(revived)
  if (!isObject(value) || value instanceof Uint8Array) return value
  const keys = Object.keys(value).join()
  if (keys === '$number') return Number(value.$number)
  if (keys === '$bytes') return new Uint8Array(Buffer.from(value.$bytes, 'base64'))
  return mapValues(value, revived)
}

/** A fixture's messages or blocks. They have the Converse form, which this SDK takes for all but three kinds. */
export function revivedContent(value: Any): Any {
  if (Array.isArray(value)) return value.map(revivedContent)
  if (!isObject(value)) return value
  if ('role' in value) return { ...revived(value), content: revivedContent(value.content) }
  if (isObject(value.cachePoint)) {
    const { type, ...rest } = value.cachePoint
    return { cachePoint: { cacheType: type, ...rest } }
  }
  if (isObject(value.citationsContent)) {
    const { citations, content } = revived(value.citationsContent)
    return { citations: { citations: citations?.map(revivedCitation), content } }
  }
  if (!('reasoningContent' in value)) return revived(value)
  const { reasoningText, ...redacted } = revived(value.reasoningContent)
  return { reasoning: { ...reasoningText, ...redacted } }
}

/** Converse wraps a location in an object named after its kind, where this SDK has a `type`. */
export function revivedCitation(citation: Json): Json {
  if (!isObject(citation.location)) return revived(citation)
  const [kind, place] = Object.entries<Json>(citation.location)[0] ?? []
  const type = kind === 'searchResultLocation' ? 'searchResult' : kind
  return { ...revived(citation), location: { type, ...place } }
}

/** A constructor's options, as the harness has spelt them for this SDK. */
export function optionsOf(settings: Json, key = 'options'): Json {
  return revived(settings[key]?.typescript ?? {})
}
