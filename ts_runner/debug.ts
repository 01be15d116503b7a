/** What `parity debug` adds to a runner, loaded before the SDK, and the places of errors in a checkout's source. */

import { existsSync, readFileSync } from 'node:fs'
import { findPackageJSON, registerHooks, SourceMap, setSourceMapsSupport } from 'node:module'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import type { Any } from './values.ts'

// Set by `parity debug`: the folder of the source that this build was compiled from, or else empty.
const given = process.env.PARITY_DEBUG
export const IS_DEBUGGING = given !== undefined
export const SOURCE = given ? pathToFileURL(`${given}/`).href : undefined
const IS_CHECKOUT = existsSync(join(findPackageJSON('@strands-agents/sdk', import.meta.url) ?? '', '../src'))
const decoded = new Map<string, SourceMap | undefined>()
const shown = new Set<unknown>()

if (IS_DEBUGGING) Error.stackTraceLimit = Number.POSITIVE_INFINITY
if (SOURCE) pointAt(SOURCE)

/** Once, with its causes. */
export function show(error: Error): void {
  if (!IS_DEBUGGING || shown.has(error)) return
  console.error(error)
  for (let one: unknown = error; one && !shown.has(one); one = (one as Error).cause) shown.add(one)
}

/** A place in a checkout's compiled code, as its file and line in the source. Any other stays as it is. */
export function inSource({ url, line, column }: { url: string; line: number; column: number }): string {
  if (!decoded.has(url)) {
    const map = mapOf(url)
    decoded.set(url, map && new SourceMap(map))
  }
  const origin: Any = decoded.get(url)?.findOrigin(line, column)
  return origin?.lineNumber ? `${url.replace(/js$/, 'ts')}:${origin.lineNumber}` : `${url}:${line}`
}

/** A release has maps too, but not the source that they point at. A file of nothing but types has no source. */
function mapOf(url: string): Any {
  if (!(IS_CHECKOUT && existsSync(new URL(`${url}.map`)))) return undefined
  const map = JSON.parse(readFileSync(new URL(`${url}.map`), 'utf8'))
  return map.sources.length ? map : undefined
}

/** Gives each of the SDK's files a map to the checkout's file. It is inline, as an inspector may read no other. */
function pointAt(source: string): void {
  const built = new URL('.', import.meta.resolve('@strands-agents/sdk')).href
  setSourceMapsSupport(true, { nodeModules: true })
  registerHooks({
    load(url, context, next) {
      const loaded = next(url, context)
      const map = url.startsWith(built) && mapOf(url)
      if (!map) return loaded
      map.sourcesContent = [readFileSync(new URL(map.sources[0], url), 'utf8')]
      map.sources = [source + url.slice(built.length).replace(/js$/, 'ts')]
      const inline = `data:application/json;base64,${Buffer.from(JSON.stringify(map)).toString('base64')}`
      return { ...loaded, source: String(loaded.source).replace(/(?<=\/\/# sourceMappingURL=).*\s*$/, inline) }
    },
  })
}
