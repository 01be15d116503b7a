/** Anthropic's Messages API. */

import type { Any } from '../values.ts'
import { givenTo, keyOption, keyVariable, withEnvironment } from './given.ts'
import { clientOptions, LIMITS, type Line, observed } from './line.ts'

// The build has it, but the type checker does not.
const LIBRARY: string = '@anthropic-ai/sdk'

export async function anthropic(line: Line): Promise<Any> {
  const { AnthropicModel } = await import('@strands-agents/sdk/models/anthropic')
  const { apiKey, clientConfig } = clientOptions(line)
  const options = { ...keyOption(line), ...line.options({ modelId: 'claude-sonnet-4-5', ...LIMITS }) }
  if (givenTo(line).includes('client')) {
    const { Anthropic } = await import(LIBRARY)
    options.client = new Anthropic({ apiKey, ...clientConfig })
  }
  if (givenTo(line).includes('address')) options.clientConfig = clientConfig
  return withEnvironment(keyVariable(line, 'ANTHROPIC_API_KEY'), () => new (observed(AnthropicModel, line))(options))
}
