// Reading in bulk must give what reading by row gives, or leave the file to it.
import 'reflect-metadata'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { syntheticComparisons } from '@tonemark/core'
import { pino } from 'pino'
import { afterAll, expect, test } from 'vitest'
import { tableFile } from '../../../test/tables.ts'
import type { RunningJob } from '../../platform/jobs/job-kind.ts'
import type { ScoreImport } from './import-scores.args.ts'
import { readInWay, WAYS } from './read-comparisons.ts'
import { openBob, openList, openPairs } from './score-tables.ts'

const folder = mkdtempSync(join(tmpdir(), "tonemark-it's[1]-"))
afterAll(() => rmSync(folder, { recursive: true }))
const platform = { log: pino({ level: process.env.TONEMARK_LOG ?? 'silent' }) }
const job = { report() {}, signal: new AbortController().signal, platform } as unknown as RunningJob

async function read(way: keyof typeof WAYS, format: string, content: string | Uint8Array) {
  const file = { path: join(folder, 'scores'), name: 'scores' }
  writeFileSync(file.path, content)
  const input = { format, direction: 'DISTANCE', probe: 'p', reference: 'r', score: 's', mated: 'm' } as ScoreImport
  const open = {
    PAIRS: () => openPairs(file, {}, input),
    BOB: () => openBob(file, {}),
    LISTS: () => openList(file, {}, 1),
  }
  const found = await readInWay(WAYS[way], job, input, [await open[input.format]()])
  return found && { ...found, samples: found.samples.map((sample) => ({ ...sample, row: undefined })) }
}

const ROWS = ['p,r,s,m', 'a.png,007,0.1,1', '#b, a ,-1e-3,no', "'=1,é,,", 'a,a,NaN,1', 'NULL,a,.5,Genuine']
const CSV = ROWS.join('\n')
const BOB = 'a a a/1 0.9\nb a "a/1 nan\nb b b 3\n'
const manyDigits = [...syntheticComparisons({ seed: 1, groups: [{ subjects: 50 }], captures: 2 })].map(
  ({ probe, reference, similarity, mated }) =>
    `${probe},${reference},${similarity.toPrecision(15 + (probe % 9))},${mated}`,
)
const parquet = await tableFile(
  'parquet',
  ROWS.map((row) => row.split(',')),
)

test.each([
  ['PAIRS', 'plain', CSV],
  ['PAIRS', 'a byte-order mark, CRLF and blank rows', `\uFEFF${ROWS.join('\r\n\r\n')}\r\n`],
  ['PAIRS', 'quotes and tabs', `${CSV}\n"x""y","a",1,"0"`.replaceAll(',', '\t')],
  ['PAIRS', 'gzip', gzipSync(CSV)],
  ['PAIRS', 'Parquet', parquet['table.parquet']!],
  ['PAIRS', 'many digits, in several chunks', [ROWS[0], ...manyDigits].join('\n')],
  ['BOB', 'spaces', BOB],
  ['LISTS', 'a header and a blank line', 'score\n1\n\nnan\n5e-324\n'],
])('%s with %s is read alike', async (format, _, content) => {
  const byRow = await read('byRow', format, content)
  expect(byRow!.comparisons.similarity.length).toBeGreaterThan(2)
  expect(await read('inBulk', format, content)).toEqual(byRow)
})

const ODD = [
  'a,b,1',
  'a,b,1,1,1',
  'a,b,1,1,',
  'a,b,1_0,1',
  'a,b,0x10,1',
  'a,b,inf,1',
  'a,b,1e999,1',
  'a,b,"0,5",1',
  'a,b,1e,1',
  'a,b,+-1,1',
  'a,b,1,2',
  ',b,1,1',
  'a\x1Fb,b,1,1',
  '"a,b,1,1',
  'p,r,s,m',
]

test.each([
  ...ODD.map((row) => ['PAIRS', `${CSV}\n${row}\na,b,1,1`]),
  ['PAIRS', `Title\n\n${CSV}`],
  ['BOB', `${BOB}a b  1\n`],
  ['BOB', `${BOB}a b c \n`],
  ['LISTS', '1\n""\n2\n'],
])('%s %j is left to be read by row', async (format, content) => {
  expect(await read('inBulk', format!, content!)).toBeUndefined()
})
