/** The streamed events that both SDKs have, in one form. */

import { type Json, plain } from './values.ts'

export function streamed(event: Json): Json | undefined {
  const delta = event.type === 'modelStreamUpdateEvent' ? event.event.delta : undefined
  if (delta?.type === 'textDelta') return { text: plain(delta.text) }
  if (delta?.type === 'reasoningContentDelta' && 'text' in delta) return { reasoning: plain(delta.text) }
  if (delta?.type === 'toolUseInputDelta') return { toolInput: plain(delta.input) }
  if (event.type === 'toolStreamUpdateEvent') return { toolProgress: plain(event.event.data) }
  if (event.type === 'modelMessageEvent') return { message: plain(event.message) }
  if (event.type === 'agentResultEvent') return { stopReason: event.result.stopReason }
  return undefined
}
