import { readFileSync } from 'node:fs'
import { expect, it } from 'vitest'
import { hasPublicData, publicData } from '../../../../test/support/requirements.ts'
import { zBetween } from './distribution.ts'
import { zSummary } from './z.ts'

it('has no Z where nothing varies, and leaves such pairs out of a summary', () => {
  expect(zBetween({ mean: 1, sd: 3 }, { mean: 11, sd: 4 })).toBe(2)
  expect(zBetween({ mean: 1, sd: 0 }, { mean: 2, sd: 0 })).toBeNull()
  expect(zSummary([{ z: 1 }, { z: null }, { z: 4 }])).toEqual({ pairs: 2, median: 2.5, max: 4, widest: { z: 4 } })
  expect(zSummary([{ z: null }])).toBeNull()
})

it.skipIf(!hasPublicData).each([
  { attribute: 'sex', kind: 'genuine', recomputed: 0.63332, printed: 0.63334 },
  { attribute: 'sex', kind: 'impostor', recomputed: 0.76181, printed: 0.76144 },
  { attribute: 'age', kind: 'impostor', recomputed: 0.31714, printed: 0.31685 },
  { attribute: 'finger', kind: 'impostor', recomputed: 0.44993, printed: 0.44955 },
  { attribute: 'hand', kind: 'impostor', recomputed: 0.28999, printed: 0.29002 },
])('gives the $kind maximum for $attribute of the finger-vein paper', ({ attribute, kind, recomputed, printed }) => {
  const text = readFileSync(publicData('published', 'finger-vein-score-statistics.csv'), 'utf8')
  const rows = text
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(','))
    .filter(([own]) => own === attribute)
  const spread = (row: string[]) => ({
    mean: Number(row.at(kind === 'genuine' ? -4 : -3)),
    sd: Number(row.at(kind === 'genuine' ? -2 : -1)),
  })
  const pairs = rows.flatMap((a, at) =>
    rows.slice(at + 1).flatMap((b) => (a[1] === b[1] && a[2] === b[2] ? { z: zBetween(spread(a), spread(b)) } : [])),
  )
  const { max } = zSummary(pairs)!
  expect(max).toBeCloseTo(recomputed, 5)
  expect(max).toBeCloseTo(printed, 3)
})
