/** The vended tools that both SDKs have. */

import { isUtf8 } from 'node:buffer'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { tool } from '@strands-agents/sdk'
import { z } from 'zod'
import { ScriptFault } from '../errors.ts'
import { type Any, type Json, parse, plain, revived } from '../values.ts'
import { WithCallbacks } from './_callbacks.ts'
import { ask } from './_control.ts'
import { Files } from './_files.ts'
import { scriptedProcesses } from './_processes.ts'
import { buildSandbox } from './_sandboxes.ts'

const MODULES: Json = {
  bash: 'vended-tools/shell',
  fileEditor: 'vended-tools/file-editor',
  handoffToUser: 'vended-tools/handoff-to-user',
  httpRequest: 'vended-tools/http-request',
  stop: 'experimental/vended-tools/stop',
  webFetch: 'vended-tools/web-fetch',
}

export class Played extends WithCallbacks {
  readonly channel = 'sandboxCalls'
  #files!: Files
  #sandbox: Any
  #restore?: () => void

  override async start(): Promise<void> {
    this.#files = new Files(this.scene, 'files', this.settings.files ?? {})
    if ('process' in this.settings) {
      this.#restore = scriptedProcesses(
        (program, given, options = {}) => {
          this.#note('spawn', options)
          return this.reply(this.settings, 'process', { program, arguments: given })
        },
        (signal) => {
          this.#note('kill', signal)
          this.calls.push({ on: 'kill' })
        },
      )
    }
    if ('pages' in this.settings) {
      const script = JSON.stringify({ ...this.scene.script, agent: undefined })
      Object.assign(this.scene.script, parse(script.replaceAll('<server>', this.settings.urls.typescript)))
    }
  }

  #note(kind: string, value: Any): void {
    this.scene.step.sandboxOptions ??= []
    this.scene.step.sandboxOptions.push({ [kind]: plain(value) })
  }

  override async close(): Promise<void> {
    this.#restore?.()
  }

  override async configure(options: Json): Promise<void> {
    const specs: Json[] = this.settings.tools ?? []
    const scripted = await buildSandbox(this.settings, this.#files, this.#answer.bind(this), options.model)
    // A bound tool must not need the agent's sandbox, which is still never the host.
    const bound = specs.some((spec) => spec.bound)
    this.#sandbox = bound ? await buildSandbox({ sandbox: 'posix' }, this.#files, refuse, options.model) : scripted
    options.sandbox = this.#sandbox
    for (const spec of specs) options.tools.push(await toolOf(spec, scripted))
  }

  override async built(agent: Any): Promise<Any> {
    if (agent.sandbox !== this.#sandbox) {
      throw new ScriptFault('The agent did not take the scripted sandbox, so its tools could reach the host.')
    }
    return agent
  }

  #answer(command: string, { timeout = null, ...options }: Json = {}): Json {
    if (!('execute' in this.settings)) refuse()
    this.#note('execute', options)
    return this.reply(this.settings, 'execute', { command, timeout })
  }

  override async observed(): Promise<Json> {
    const root = this.#files.root
    const seen: Json = { ...(await super.observed()), masks: { [root]: '<folder>', [process.cwd()]: '<cwd>' } }
    if ('pages' in this.settings) {
      seen.masks[this.settings.urls.typescript] = '<server>'
      seen.pageRequests = await ask(`${this.settings.urls.typescript}/_parity`)
    }
    if ('files' in this.settings) {
      const entries = readdirSync(root, { recursive: true, withFileTypes: true }).filter((one) => one.isFile())
      const files = entries.map((one) => join(one.parentPath, one.name)).sort()
      seen.files = Object.fromEntries(files.map((file) => [file.slice(root.length), contentOf(readFileSync(file))]))
    }
    return seen
  }
}

function refuse(): never {
  throw new ScriptFault('This sandbox has no answer to a command.')
}

function contentOf(data: Buffer): Any {
  return isUtf8(data) ? data.toString() : plain(data)
}

async function toolOf(spec: Json, sandbox: Any): Promise<Any> {
  const { kind, bound, ...options } = revived(spec)
  if (kind === 'sandbox') return sandboxTool(options)
  const module = await import(`@strands-agents/sdk/${MODULES[kind] ?? `vended-tools/${kind}`}`)
  if (kind === 'httpRequest') return module.httpRequest // it has no factory
  const make = module[`make${kind[0].toUpperCase()}${kind.slice(1)}`]
  return bound ? make(sandbox, options) : make(options)
}

function sandboxTool(options: Json): Any {
  return tool({
    name: 'sandbox',
    description: 'Calls a method of the sandbox.',
    inputSchema: z.object({ method: z.string(), given: z.array(z.string()) }),
    callback: async ({ method, given }, context: Any) => {
      const sandbox = context.agent.sandbox
      if (method === 'executeCode') return (await sandbox.executeCode(given[0], given[1], options)).stdout
      if (method === 'readText') return sandbox.readText(...given)
      if (method === 'listFiles') {
        return (await sandbox.listFiles(...given)).map((one: Json) => one.name + (one.isDir ? '/' : '')).join(' ')
      }
      if (method === 'writeText') await sandbox.writeText(...given)
      if (method === 'removeFile') await sandbox.removeFile(...given)
      return 'done'
    },
  })
}
