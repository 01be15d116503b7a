/** Members that call a provider at the same time hear back in the order that they asked, not as chance has it. */

import type { Any } from './values.ts'

const turns: (() => void)[] = []
let inFlight = 0

/** The same events and the same error, once every call that is under way has been answered. */
export async function* inTurn(events: AsyncIterable<Any>): AsyncGenerator<Any> {
  const heard: Any[] = []
  const listen = async () => {
    for await (const event of events) heard.push(event)
  }
  const listening = listen()
  inFlight++
  listening.then(release, release)
  await new Promise<void>((resolve) => turns.push(resolve))
  yield* heard
  await listening
}

function release(): void {
  if (--inFlight === 0) for (const turn of turns.splice(0)) turn()
}
