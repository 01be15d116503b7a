/** Anthropic's Messages API. */

import type { Any } from '../values.ts'
import { clientOptions, LIMITS, type Line, observed } from './line.ts'

export async function anthropic(line: Line): Promise<Any> {
  const { AnthropicModel } = await import('@strands-agents/sdk/models/anthropic')
  const options = line.options({ modelId: 'claude-sonnet-4-5', ...LIMITS })
  return new (observed(AnthropicModel, line))({ ...clientOptions(line), ...options })
}
