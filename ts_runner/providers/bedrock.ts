/** Amazon Bedrock's Converse API. */

import type { Any } from '../values.ts'
import { LIMITS, type Line, observed } from './line.ts'

/**
 * The client's strategy has no setting for its back-off, which is at zero here like every other. To give it another
 * strategy would hide the number of attempts that the SDK asks for.
 */
const NO_BACK_OFF = {
  configure(client: Any): void {
    const chosen = client.retryStrategy()
    client.setRetryStrategy(async () => {
      const strategy = await chosen()
      strategy.retryBackoffStrategy.computeNextBackoffDelay = () => 0
      return strategy
    })
  },
}

export async function bedrock(line: Line): Promise<Any> {
  const { BedrockModel } = await import('@strands-agents/sdk')
  // The client's default handler speaks only HTTP/2.
  const { NodeHttpHandler } = await import('@smithy/node-http-handler')

  class Labelling extends NodeHttpHandler {
    override handle(request: Any, options?: Any): Any {
      Object.assign(request.headers, line.headers(request.path))
      return super.handle(request, options)
    }
  }

  if (line.client.omit?.includes('region')) {
    // The client looks for it at each request.
    const { AWS_REGION } = process.env
    line.scene.closing.push(() => Object.assign(process.env, { AWS_REGION }))
    delete process.env.AWS_REGION
  }
  // As in Python, where one session has both.
  const credentials = line.client.omit?.includes('region')
    ? undefined
    : { accessKeyId: 'parity', secretAccessKey: 'parity' }
  const retries = line.client.retries ? { extensions: [NO_BACK_OFF] } : { maxAttempts: 1 }
  const userAgent = line.client.headers && { customUserAgent: line.client.headers['user-agent'] }
  return new (observed(BedrockModel, line))({
    clientConfig: { credentials, endpoint: line.url, requestHandler: new Labelling(), ...retries, ...userAgent },
    ...(line.client.given?.includes('key') && { apiKey: 'parity' }),
    ...line.options({ region: 'us-east-1', modelId: 'us.anthropic.claude-sonnet-4-5-20250929-v1:0', ...LIMITS }),
  })
}
