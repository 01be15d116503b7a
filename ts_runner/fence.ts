/** Keeps an SDK from reaching anything but the harness's server, should it ignore its settings or build a client. */

import { Socket } from 'node:net'
import type { Any, Json } from './values.ts'

let allowed: string[] | undefined
/** A client of an earlier scenario may still call its own server back, which is no request of this one. */
const allowedOnce = new Set<string>()
const unanswered = new Set<string>()

/** With no server, nothing may be reached. */
export function allowOnly(...urls: (string | undefined)[]): void {
  if (allowed === undefined) fence()
  unanswered.clear()
  allowed = urls.flatMap((url) => (url ? [new URL(url).host] : []))
  for (const address of allowed) allowedOnce.add(address)
}

/** A request that nothing answers. An SDK may well swallow the error. */
export function note(request: string): void {
  unanswered.add(request)
}

export function drain(): Json {
  const otherRequests = [...unanswered].sort()
  unanswered.clear()
  return otherRequests.length ? { otherRequests } : {}
}

/** Every HTTP, TLS and fetch connection starts here, before its host is looked up. */
function fence(): void {
  const connect: Any = Socket.prototype.connect
  Socket.prototype.connect = function (this: Socket, ...given: Any[]) {
    const [{ host, port }] = given.flat()
    const address = `${host}:${port}`
    if (!allowed?.includes(address)) {
      if (!allowedOnce.has(address)) note(address)
      throw new Error(`A runner may reach only parity's loopback server, not ${address}.`)
    }
    return connect.apply(this, given)
  }
}
