/** OpenAI's chat and Responses APIs. */

import type { Any, Json } from '../values.ts'
import { givenTo, keyOption, keyVariable, withEnvironment } from './given.ts'
import { clientOptions, LIMITS, type Line, observed } from './line.ts'
import { deliveringToServer, mantleConfig, regionVariables } from './mantle.ts'

// The build has it, but the type checker does not.
const LIBRARY: string = 'openai'

export async function openai(line: Line, api: Json): Promise<Any> {
  const { OpenAIModel } = await import('@strands-agents/sdk/models/openai')
  const options = {
    ...(await connection(line)),
    ...api,
    ...line.options({ modelId: 'gpt-4o', contextWindowLimit: LIMITS.contextWindowLimit }),
  }
  const variables = { ...keyVariable(line, 'OPENAI_API_KEY'), ...regionVariables(line.client.mantle) }
  return withEnvironment(variables, () => new (observed(OpenAIModel, line))(options))
}

async function connection(line: Line): Promise<Json> {
  const { apiKey, clientConfig } = clientOptions(line)
  const given = givenTo(line)
  const options = keyOption(line)
  if (given.includes('client')) {
    const { OpenAI } = await import(LIBRARY)
    options.client = new OpenAI({ apiKey, ...clientConfig })
  }
  if (given.includes('address')) options.clientConfig = clientConfig
  if (line.client.mantle) {
    const baseURL = options.clientConfig?.baseURL
    options.clientConfig = { ...clientConfig, baseURL, fetch: deliveringToServer(line) }
    options.bedrockMantleConfig = mantleConfig(line.client.mantle)
  }
  return options
}
