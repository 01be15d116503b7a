/** The streamed events that both SDKs have, in one form. */

import type { Scene } from './scene.ts'
import { type Any, type Json, plain } from './values.ts'

export function streamed(scene: Scene, event: Json): Json | undefined {
  if (scene.isTeam) return ofTeam(scene, event)
  const delta = event.type === 'modelStreamUpdateEvent' ? event.event.delta : undefined
  if (delta?.type === 'textDelta') return { text: plain(delta.text) }
  if (delta?.type === 'reasoningContentDelta' && 'text' in delta) return { reasoning: plain(delta.text) }
  if (delta?.type === 'toolUseInputDelta') return { toolInput: plain(delta.input) }
  if (event.type === 'toolStreamUpdateEvent') return ofTool(scene, event.event.data)
  if (event.type === 'modelMessageEvent') return { message: plain(event.message) }
  if (event.type === 'agentResultEvent') return { stopReason: event.result.stopReason }
  return undefined
}

function ofTool(scene: Scene, data: Any): Json | undefined {
  const member = [...scene.below.values()].find((one) => one.agent === data?.agent)
  return member ? ofMember(member, data) : { toolProgress: plain(data) }
}

function ofMember(member: Scene, event: Json): Json | undefined {
  const inner = streamed(member, event)
  return inner && { agent: member.name, ...inner }
}

function ofTeam(scene: Scene, event: Json): Json | undefined {
  if (event.type === 'beforeNodeCallEvent') return { nodeStart: event.nodeId }
  if (event.type === 'nodeStreamUpdateEvent') return ofMember(scene.below.get(event.nodeId) as Scene, event.inner.event)
  if (event.type === 'nodeResultEvent') return { nodeStop: event.nodeId, status: event.result.status.toLowerCase() }
  if (event.type === 'nodeCancelEvent') return { nodeCancel: event.nodeId, reason: event.message }
  if (event.type === 'multiAgentHandoffEvent') return { from: [event.source], to: event.targets }
  if (event.type === 'multiAgentResultEvent') return { stopReason: event.result.status.toLowerCase() }
  return undefined
}
