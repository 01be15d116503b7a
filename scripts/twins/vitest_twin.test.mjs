// The benchmark's scenarios as an ordinary vitest suite. It borrows the runner's player.
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import * as logs from './runner/logs.ts'
import { play } from './runner/play.ts'

logs.capture()

test.each(JSON.parse(readFileSync('cases.json', 'utf8')))('$id', async ({ script, toolRuns }) => {
  const outcome = await play(script)
  expect(outcome.steps.map((step) => step.toolRuns.map((run) => run.name))).toEqual(toolRuns)
})
