/** Builds a graph or a swarm from its members, and reads its result. */

import { Graph, Swarm } from '@strands-agents/sdk'
import { AgentNode, MultiAgentNode, Node } from '@strands-agents/sdk/multiagent'
import { described } from './errors.ts'
import { addHooks } from './hooks.ts'
import { pluginsOf } from './plugins.ts'
import { ownId, sessionManager } from './saved.ts'
import type { Scene } from './scene.ts'
import { type Any, type Json, optionsOf, plain } from './values.ts'

export function buildTeam(scene: Scene): Any {
  const nodes = nodesOf(scene)
  const options: Json = { id: ownId(scene), plugins: pluginsOf(scene) }
  if ('session' in scene.script.agent) options.sessionManager = sessionManager(scene)
  if ('swarm' in scene.script && !scene.handsOff) {
    scene.handsOff = true
    for (const member of scene.members) member.turns = withHandoffs(member.turns)
  }
  const team =
    'graph' in scene.script ? graph(scene.script.graph, nodes, options) : swarm(scene.script.swarm, nodes, options)
  addHooks(scene, team, scene.script.hooks)
  return team
}

function nodesOf(scene: Scene): Any[] {
  const settings = scene.script.graph ?? scene.script.swarm
  const members = settings.nodes?.map((name: string) => scene.below.get(name)) ?? scene.members
  return members.map((member: Scene) => definition(member, settings, 'graph' in scene.script))
}

/** A member as it is, unless it has options or the fixture asks for another form. A swarm takes no node objects. */
function definition(member: Scene, settings: Json, inGraph: boolean): Any {
  if (settings.custom?.includes(member.name)) return new Custom(member.agent)
  const config: Json = member.isTeam ? { orchestrator: member.agent } : { agent: member.agent }
  if (settings.revisit === 'remember' && !member.isTeam) config.preserveContext = true
  if (Object.hasOwn(settings.timeouts ?? {}, member.name)) config.timeout = settings.timeouts[member.name]
  if (settings.form === 'objects' && inGraph) return new (member.isTeam ? MultiAgentNode : AgentNode)(config as Any)
  return ['objects', 'configs'].includes(settings.form) || Object.keys(config).length > 1 ? config : member.agent
}

/** A node type of the user's own, as in the guide. Its work is to ask an agent. */
class Custom extends Node {
  readonly #agent: Any

  constructor(agent: Any) {
    super(agent.id, {})
    this.#agent = agent
  }

  // biome-ignore lint/correctness/useYield: the base class asks for a generator, and there is nothing to stream
  async *handle(input: Any, _state: Any, options: Any): Any {
    const result = await this.#agent.invoke(input, { invocationState: options?.invocationState })
    return { content: result.lastMessage.content }
  }
}

function edgeOf(edge: Json, form: string | undefined): Any {
  if ('when' in edge) return { source: edge.from, target: edge.to, handler: condition(edge) }
  return form === 'objects' ? [edge.from, edge.to] : { source: edge.from, target: edge.to }
}

function graph(settings: Json, nodes: Any[], options: Json): Any {
  return new Graph({
    nodes,
    edges: (settings.edges ?? []).map((edge: Json) => edgeOf(edge, settings.form)),
    sources: settings.start,
    maxSteps: settings.maxSteps ?? undefined,
    maxConcurrency: settings.maxConcurrency,
    ...options,
    ...optionsOf(settings),
  })
}

function condition(edge: Json): Any {
  return (state: Any) => state.node(edge.from).content.some((block: Json) => block.text?.includes(edge.when))
}

function swarm(settings: Json, nodes: Any[], options: Json): Any {
  return new Swarm({
    nodes,
    start: settings.start,
    maxSteps: settings.maxSteps ?? undefined,
    repetitiveHandoffDetectionWindow: settings.repetition?.window,
    repetitiveHandoffMinUniqueAgents: settings.repetition?.minAgents,
    ...options,
    ...optionsOf(settings),
  })
}

/** Here a member ends its turn with structured output, which may name the next member. */
function* withHandoffs(turns: IterableIterator<Json>): Generator<Json, undefined> {
  for (const turn of turns) {
    if (!turn.handoff) {
      yield turn
      continue
    }
    const { to, ...given } = turn.handoff
    const use = {
      id: 'handoff',
      name: 'strands_structured_output',
      rawInput: JSON.stringify({ agentId: to, ...given }),
    }
    yield { ...turn, blocks: [...turn.blocks, use], stopReason: 'toolUse' }
  }
}

export function resultOf(scene: Scene, result: Any): Json {
  const nodes = Object.fromEntries(result.results.map((one: Any) => [one.nodeId, node(scene, one)]))
  return { stopReason: result.status.toLowerCase(), nodes, usage: plain(result.usage ?? null) }
}

function node(scene: Scene, result: Any): Json {
  const seen: Json = { status: result.status.toLowerCase() }
  if (result.error) seen.error = described(result.error)
  else if (seen.status === 'completed' && isAgentNode(scene, result.nodeId)) seen.content = plain(result.content)
  return seen
}

/** In Python only such a node has a message of its own. */
function isAgentNode(scene: Scene, name: string): boolean {
  return !(scene.below.get(name)?.isTeam || scene.script.graph?.custom?.includes(name))
}
