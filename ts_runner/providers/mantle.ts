/** OpenAI's class on Amazon Bedrock. It works out an address of AWS, so its `fetch` delivers to the server. */

import type { Json } from '../values.ts'
import type { Variables } from './given.ts'
import { type Line, labelling } from './line.ts'

export function mantleConfig(mantle: Json): Json {
  const credentials = async () => {
    if (mantle.credentials === false) throw new Error('No AWS credentials found.')
    return { accessKeyId: 'parity', secretAccessKey: 'parity' }
  }
  // TypeScript has no session to take a region from, so it is given that one directly.
  const region = isInEnvironment(mantle) ? undefined : mantle.region
  return { region, endpoint: mantle.endpoint, credentials: 'credentials' in mantle ? credentials : undefined }
}

export function regionVariables(mantle?: Json): Variables {
  if (!mantle) return {}
  return { AWS_REGION: undefined, ...(isInEnvironment(mantle) && { [mantle.regionFrom]: mantle.region }) }
}

function isInEnvironment(mantle: Json): boolean {
  return ['AWS_REGION', 'AWS_DEFAULT_REGION'].includes(mantle.regionFrom)
}

/** The address that the class chose becomes the path, which the server records. */
export function deliveringToServer(line: Line): (url: string, request: RequestInit) => Promise<Response> {
  return (url, request) => {
    const { host, pathname, search } = new URL(url)
    return labelling(line)(`${line.url}/${host}${pathname}${search}`, request)
  }
}
