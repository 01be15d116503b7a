/** The SDK's MCP clients, built as its guide says. */

import { writeFileSync } from 'node:fs'
import { findPackageJSON } from 'node:module'
import { homedir } from 'node:os'
import { join, relative } from 'node:path'
import * as strands from '@strands-agents/sdk'
import { thrown } from '../errors.ts'
import { type Any, type Json, mapValues, plain } from '../values.ts'

type Note = (entry: Json) => void

const { McpClient } = strands as Json
const AS_GIVEN = ['prefix', 'applicationName', 'applicationVersion', 'continueOnError', 'autoReconnect', 'meta']

export async function buildClient(server: Json, place: Json, note: Note): Promise<Any> {
  if (server.hosted) throw new Error('The runner cannot yet host an MCP server, which no release has instrumented.')
  const settings = server.client ?? {}
  const connecting = await connection(server.transport, place, settings)
  const options: Json = { ...only(settings, AS_GIVEN), ...mistaken(connecting, settings.mistake, place) }
  if ('toolFilters' in settings) options.toolFilters = filtersOf(settings.toolFilters)
  if ('startupTimeoutMs' in settings) options.startupTimeout = settings.startupTimeoutMs
  if ('timeoutMs' in settings) options.requestTimeouts = { timeout: settings.timeoutMs }
  if ('tasks' in settings) options.tasksConfig = { pollTimeout: settings.tasks.pollTimeoutMs }
  if ('progress' in settings) options.progressCallback = (progress: Json) => note({ progress: plain(progress) })
  if ('elicit' in settings) {
    options.elicitationCallback = async (_context: Any, params: Json) => {
      note({ elicitation: plain(params) })
      if ('throw' in settings.elicit) throw thrown('runtime', settings.elicit.throw)
      return settings.elicit
    }
  }
  const client = new McpClient(options)
  if ('onToolsChanged' in settings) {
    client.onToolsChanged = (before: string[], tools: Any[]) => {
      note({ toolsChanged: { before, after: tools.map((tool) => tool.name) } })
      if (settings.onToolsChanged === 'throw') throw thrown('runtime', 'boom')
    }
  }
  return client
}

function mistaken(connecting: Json, mistake: string | undefined, place: Json): Json {
  const mistakes: Json = {
    noPlace: {},
    noScheme: { url: '/mcp' },
    twoPlaces: { ...connecting, url: place.control },
    strayHeaders: { ...connecting, headers: { 'x-tenant': 'acme' } },
  }
  return mistake ? mistakes[mistake] : connecting
}

async function connection(transport: string | undefined, place: Json, settings: Json): Promise<Json> {
  if (transport === 'stdio') {
    const { StdioClientTransport } = await library('stdio', '/stdio')
    return { transport: new StdioClientTransport({ command: place.command, args: place.args, env: settings.env }) }
  }
  const [url, options] = [new URL(place.url), settings.headers && { requestInit: { headers: settings.headers } }]
  if (transport === 'sse') return { transport: new (await library('sse')).SSEClientTransport(url, options) }
  // Releases without `url` have no way to resolve one.
  if (!('_resolveTransport' in McpClient)) {
    return { transport: new (await library('streamableHttp')).StreamableHTTPClientTransport(url, options) }
  }
  const provider = 'bearer' in settings && { authProvider: await bearer(settings.bearer) }
  return { url: place.url, ...only(settings, ['headers']), ...only(place, ['auth']), ...provider }
}

/** Later releases of the SDK use version 2 of the MCP library, which is another package. */
async function library(moduleInFirst: string, pathInSecond = ''): Promise<Json> {
  const manifest = findPackageJSON('@strands-agents/sdk', import.meta.url) as string
  const { peerDependencies } = (await import(manifest, { with: { type: 'json' } })).default
  const second = '@modelcontextprotocol/client'
  return import(
    second in peerDependencies ? second + pathInSecond : `@modelcontextprotocol/sdk/client/${moduleInFirst}.js`
  )
}

/** An OAuth provider that already has its token, or one that asks for it with these credentials. */
async function bearer(given: string | Json): Promise<Json> {
  if (typeof given === 'string') return { tokens: () => ({ access_token: given, token_type: 'Bearer' }) }
  return new (await library('auth-extensions')).ClientCredentialsProvider(given)
}

function only(settings: Json, keys: string[]): Json {
  return Object.fromEntries(Object.entries(settings).filter(([key]) => keys.includes(key)))
}

export function filtersOf(filters: Json): Json {
  return mapValues(filters, (matchers) => matchers.map(matcherOf))
}

function matcherOf(matcher: Any): Any {
  if (typeof matcher === 'string') return matcher
  if ('pattern' in matcher) return new RegExp(matcher.pattern)
  return (tool: Any) => matcher.callback.includes(tool.name)
}

export function loadClients(load: Json, configuration: Any, folder: string): Promise<Any[]> {
  const [source, file] = [load.from ?? 'object', join(folder, 'mcp.json')]
  if (source !== 'missingFile') writeFileSync(file, JSON.stringify(configuration))
  const sources: Json = {
    object: configuration,
    wrappedObject: configuration,
    list: configuration,
    homeFile: `~/${relative(homedir(), file)}`,
    fileUrl: `file://${file}`,
  }
  const given = sources[source] ?? file
  return McpClient.loadServers(given, only(load, ['continueOnError']), only(load, ['prefixWithServerName']))
}
