/** The SDK's real provider classes, pointed at the harness's loopback server. Each is imported when first used. */

import type { Scene } from '../scene.ts'
import type { Any, Json } from '../values.ts'
import { anthropic } from './anthropic.ts'
import { bedrock } from './bedrock.ts'
import { gemini } from './gemini.ts'
import { Line, type NoteCall } from './line.ts'
import { openai } from './openai.ts'

const BUILDERS: Json = {
  bedrock,
  openai: (line: Line) => openai(line, { api: 'chat' }),
  'openai-responses': (line: Line) => openai(line, {}),
  anthropic,
  gemini,
}

export function providerModel(scene: Scene, noteCall: NoteCall): Promise<Any> {
  const line = new Line(scene, noteCall)
  return BUILDERS[scene.script.wire.provider](line)
}
