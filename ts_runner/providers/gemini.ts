/** Google's Gemini API. */

import type { Any } from '../values.ts'
import { givenTo, keyOption, keyVariable, withEnvironment } from './given.ts'
import { LIMITS, type Line, labelling, observed } from './line.ts'

// Installed only when a scenario needs it, so the type checker must not look for it.
const LIBRARY: string = '@google/genai'

export async function gemini(line: Line): Promise<Any> {
  const { GoogleModel } = await import('@strands-agents/sdk/models/google')
  const clientConfig = { httpOptions: { baseUrl: line.url, fetch: labelling(line) } }
  const options = {
    ...keyOption(line),
    ...line.options({ modelId: 'gemini-2.5-flash', contextWindowLimit: LIMITS.contextWindowLimit }),
  }
  if (givenTo(line).includes('client')) {
    const { GoogleGenAI } = await import(LIBRARY)
    options.client = new GoogleGenAI({ apiKey: 'parity', ...clientConfig })
  }
  if (givenTo(line).includes('address')) options.clientConfig = clientConfig
  return withEnvironment(keyVariable(line, 'GEMINI_API_KEY'), () => new (observed(GoogleModel, line))(options))
}
