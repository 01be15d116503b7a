/** OpenAI's chat and Responses APIs. */

import type { Any, Json } from '../values.ts'
import { clientOptions, LIMITS, type Line, observed } from './line.ts'

export async function openai(line: Line, api: Json): Promise<Any> {
  const { OpenAIModel } = await import('@strands-agents/sdk/models/openai')
  const contextWindowLimit = LIMITS.contextWindowLimit
  return new (observed(OpenAIModel, line))({
    ...clientOptions(line),
    ...api,
    ...line.options({ modelId: 'gpt-4o', contextWindowLimit }),
  })
}
