/** Adds each option's default to the file that `names` wrote, by constructing the class and reading it back. */

import { readFileSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { allowOnly } from '../fence.ts'
import type { Any, Json } from '../values.ts'

allowOnly(undefined)
const sdk: Json = await import('@strands-agents/sdk')

class Unused extends sdk.Model {
  getConfig = () => ({})
}

const agent = () => new sdk.Agent({ model: new Unused(), printer: false })

// The least that a class needs. What is given here has no default to read.
const NEEDS: Record<string, () => Json> = {
  Agent: () => ({ model: new Unused() }),
  AnthropicModel: () => ({ apiKey: 'parity', modelId: 'parity' }),
  OpenAIModel: () => ({ apiKey: 'parity', modelId: 'parity' }),
  GoogleModel: () => ({ apiKey: 'parity', modelId: 'parity' }),
  AgentNode: () => ({ agent: agent() }),
  McpClient: () => ({ transport: {} }),
  AgentSkills: () => ({ skills: [] }),
  ContextOffloader: () => ({ storage: {} }),
  GoalLoop: () => ({ goal: 'parity' }),
  Graph: () => ({ nodes: [agent()], edges: [] }),
  Swarm: () => ({ nodes: [agent()], start: undefined }),
}

/** As JSON. An object is named by its class. */
function plain(value: Any): unknown {
  if (value === Number.POSITIVE_INFINITY) return '<unlimited>'
  if (typeof value === 'string') return value.replaceAll(homedir(), '~')
  if (typeof value === 'number' || typeof value === 'boolean') return value
  const name = typeof value === 'object' ? value?.constructor?.name : undefined
  return name && items[name]?.kind === 'class' ? `<${name}>` : undefined
}

function optionsOf(name: string): string[] {
  const own = keys.filter((key) => key.startsWith(`${name}(`) && key.endsWith(')'))
  return own.map((key) => key.slice(name.length + 1, -1))
}

/** What an object holds for each option. Where that is another of the SDK's objects, its options too. */
function held(made: Any, name: string, given: Json, nested = false): Json {
  const fields = { ...made, ...made._config, ...made.config }
  const found: Json = {}
  for (const option of optionsOf(name).filter((one) => !(one in given))) {
    const value = fields[option] ?? fields[`_${option}`]
    found[option] = plain(value)
    if (found[option] && typeof value === 'object' && !nested)
      for (const [inner, its] of Object.entries(held(value, value.constructor.name, {}, true)))
        found[`${option}.${inner}`] = its
  }
  return found
}

/** As a signature is in Python: `config.port ?? 22` or `{ port = 22 }` holds even if nothing can be constructed here. */
function written(type: Any, name: string): Json {
  const source = /^( *)constructor\([\s\S]*?^\1}$/m.exec(String(type))?.[0] ?? ''
  const found: Json = {}
  for (const option of optionsOf(name)) {
    const before = String.raw`(?:\.${option} \?\?|[{,(]\s*${option} =)`
    const literal = String.raw`(?:'([^'\\]*)'|(true|false|\d[\d_.]*))\s*(?:[;,)}]|$)`
    const [, text, other] = new RegExp(`${before} ${literal}`, 'm').exec(source) ?? []
    found[option] = other ? JSON.parse(other.replaceAll('_', '')) : text
  }
  return found
}

function read(type: Any, name: string): Json {
  const found = written(type, name)
  try {
    const given = NEEDS[name]?.()
    const seen = held(given ? new type(given) : new type(), name, given ?? {})
    for (const [option, value] of Object.entries(seen)) found[option] = value ?? found[option]
  } catch {
    // It needs more than it was given.
  }
  return found
}

const file = process.argv[2]
const items: Json = JSON.parse(readFileSync(file, 'utf8'))
const keys = Object.keys(items)
for (const name of keys.filter((one) => items[one].kind === 'class' && optionsOf(one).length)) {
  // It may need a peer that is not installed.
  const module = await import(items[name].modules[0]).catch(() => ({}))
  const type = module[name.split('/').at(-1) ?? name]
  for (const [option, value] of Object.entries(read(type, name))) {
    if (value === undefined) continue
    items[`${name}(${option})`] ??= { kind: 'option', file: items[name].file, minor: true }
    items[`${name}(${option})`].default = value
  }
}
writeFileSync(file, JSON.stringify(items))
process.exit()
