import fc from 'fast-check'
import { expect, test } from 'vitest'
import { fuzz, mutatedJson, mutatedText, unlessRefused } from '../../test/fuzz.ts'
import { eventIn } from './run-trainer.ts'

const EVENTS = [
  { event: 'progress', stage: 'Training', share: 0.5 },
  { event: 'error', message: 'No such model' },
  {
    event: 'result',
    run: 0,
    outputs: [0.25, 1],
    details: { batchSize: 8, learningRate: 0.01, epoch: 2, software: 'mock' },
  },
]

test('a line is an event whose texts can be stored, or is refused', async () => {
  const lines = EVENTS.map((event) => JSON.stringify(event))
  expect(lines.map(eventIn)).toEqual(EVENTS)
  await fuzz(
    500,
    fc.oneof(mutatedText(lines, ['\\u0000', '\\ud800', '😀'.repeat(300)]), ...EVENTS.map(mutatedJson)),
    async (line) => {
      const event = await unlessRefused(() => eventIn(line))
      // JSON.stringify escapes a NUL and half a surrogate pair, which PostgreSQL refuses.
      if (event)
        expect(JSON.stringify({ ...event, outputs: null }).replaceAll('\\\\', '')).not.toMatch(/\\u(0000|d[89a-f])/)
    },
  )
})

test('a long text is not cut through a character', () => {
  const line = JSON.stringify({ event: 'error', message: `x${'😀'.repeat(300)}` })
  expect(eventIn(line)).toEqual({ event: 'error', message: `x${'😀'.repeat(249)} ` })
})
