import 'reflect-metadata'
import fc from 'fast-check'
import { pino } from 'pino'
import { expect, test } from 'vitest'
import { awkwardText, fuzz, mutatedText, unlessRefused, useScratchFile } from '../../../test/fuzz.ts'
import type { RunningJob } from '../../platform/jobs/job-kind.ts'
import type { ScoreImport } from './import-scores.args.ts'
import { readInWay, WAYS } from './read-comparisons.ts'
import { readMated, readScore } from './score-cells.ts'
import { openBob, openList, openPairs } from './score-tables.ts'

const write = useScratchFile()
const platform = { log: pino({ level: 'silent' }) }
const job = { report() {}, signal: new AbortController().signal, platform } as unknown as RunningJob

const read = (way: keyof typeof WAYS, format: ScoreImport['format'], content: string) =>
  unlessRefused(async () => {
    const file = write('scores', content)
    const input = { format, direction: 'DISTANCE', probe: 'p', reference: 'r', score: 's', mated: 'm' } as ScoreImport
    const open = {
      PAIRS: () => openPairs(file, {}, input),
      BOB: () => openBob(file, {}),
      LISTS: () => openList(file, {}, 1),
    }
    const found = await readInWay(WAYS[way], job, input, [await open[format]()])
    return found && { ...found, samples: found.samples.map((sample) => ({ ...sample, row: undefined })) }
  })

test.each([
  ['PAIRS', 'p,r,s,m\na1,a2,0.125,1\na1,b1,-1e-3,no\n"b1",b2,.5,genuine\nb2,a2,NaN,0\n'],
  ['BOB', 'a a a/1 0.9\nb a a/1 0.25\nb b b/1 3\na b b/1 nan\n'],
  ['LISTS', 'score\n0.125\n-2\nnan\n1e-3\n40\n'],
] as const)('whatever is read in bulk of mutated %s is what is read by row', async (format, valid) => {
  expect(await read('inBulk', format, valid)).toBeDefined()
  await fuzz(8, mutatedText([valid]), async (text) => {
    const [inBulk, byRow] = [await read('inBulk', format, text), await read('byRow', format, text)]
    if (inBulk) expect(inBulk).toEqual(byRow)
  })
})

test('a cell is a decimal number, a failed comparison, or a fault', () =>
  fuzz(
    500,
    fc.oneof(awkwardText(['x', 'e', 'b']), mutatedText(['0.57', '-1e-3', '0x1F', 'nan', 'Infinity', 'true'])),
    (text) => {
      const cell = text.trim()
      const score = readScore(cell)
      if (typeof score === 'number' && !Number.isNaN(score)) {
        expect(cell).toMatch(/^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i)
        expect(Math.abs(score)).toBeLessThan(Infinity)
      }
      expect(String(readMated(cell))).toMatch(/^[01]$|^This must say/)
    },
  ))
