/** Google's Gemini API. */

import type { Any } from '../values.ts'
import { LIMITS, type Line, labelling, observed } from './line.ts'

export async function gemini(line: Line): Promise<Any> {
  const { GoogleModel } = await import('@strands-agents/sdk/models/google')
  return new (observed(GoogleModel, line))({
    apiKey: 'parity',
    clientConfig: { httpOptions: { baseUrl: line.url, fetch: labelling(line) } },
    ...line.options({ modelId: 'gemini-2.5-flash', contextWindowLimit: LIMITS.contextWindowLimit }),
  })
}
