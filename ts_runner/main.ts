/** Speaks the runner protocol: a handshake, then a scenario in and an outcome out, a JSON line each. */

import { flushCompileCache } from 'node:module'
import { Socket } from 'node:net'
import { createInterface } from 'node:readline'
import { setImmediate as nextTick } from 'node:timers/promises'
import { capabilities } from './capabilities.ts'
import * as compat from './compat.ts'
import { harness, noteTimers } from './leaks.ts'
import * as logs from './logs.ts'
import * as measuring from './measuring.ts'
import { play } from './play.ts'
import { type Json, parse } from './values.ts'

const PROTOCOL = 1

const channel = new Socket({ fd: Number(process.env.PARITY_CHANNEL) })
harness.channel = channel

function send(message: Json): Promise<unknown> {
  return new Promise((resolve) => channel.write(`${JSON.stringify(message)}\n`, resolve))
}

logs.capture()
const supported = await capabilities()
noteTimers()
await measuring.endTurn()
await send({ protocol: PROTOCOL, version: compat.version(), capabilities: supported })
// A runner is killed rather than left to exit, which is when Node would write this.
flushCompileCache()
for await (const line of createInterface({ input: channel })) {
  const request = parse(line)
  let reply: Json
  try {
    reply = { outcome: await play(request.script) }
  } catch (error) {
    reply = { error: String((error as Error).stack ?? error) }
  }
  // An unhandled rejection ends Node here, while its own scenario still takes the blame.
  await nextTick()
  await measuring.endTurn()
  await send({ id: request.id, ...reply })
}
