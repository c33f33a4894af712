import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { hasPublicData, publicData } from '../../../../test/support/requirements.ts'
import { equalErrorRate } from './eer.ts'

const linesOf = (file: string) => readFileSync(publicData('scores', file), 'utf8').trim().split('\n')

it('moves tied scores together, and has no rate without both kinds', () => {
  expect(equalErrorRate([0.5, 0.5], [0.5, 0.5])).toMatchObject({ rate: 0.5, threshold: 0.5, falseMatchRate: 1 })
  expect(equalErrorRate([3, 4], [1, 2])).toMatchObject({ rate: 0, threshold: 3 })
  expect(equalErrorRate([], [1])).toBeNull()
})

it('equals a search of every observed threshold', () => {
  const scores = fc.array(fc.integer({ min: 0, max: 8 }), { minLength: 1, maxLength: 12 })
  fc.assert(
    fc.property(scores, scores, (mated, nonMated) => {
      const [best] = [...mated, ...nonMated]
        .map((threshold) => ({
          threshold,
          fmr: nonMated.filter((score) => score >= threshold).length / nonMated.length,
          fnmr: mated.filter((score) => score < threshold).length / mated.length,
        }))
        .map((at) => ({ ...at, apart: Math.round(1e9 * Math.abs(at.fmr - at.fnmr)) }))
        .sort((a, b) => a.apart - b.apart || a.threshold - b.threshold)
      const { threshold, fmr, fnmr } = best!
      expect(equalErrorRate(mated, nonMated)).toMatchObject({ threshold, rate: (fmr + fnmr) / 2 })
    }),
    { seed: 1 },
  )
})

it.skipIf(!hasPublicData)('gives the rates of the pyeer and bob example scores', () => {
  const pyeer = (name: string) =>
    equalErrorRate(linesOf(`pyeer/${name}_true.txt`).map(Number), linesOf(`pyeer/${name}_false.txt`).map(Number))!.rate
  expect(pyeer('exp1')).toBeCloseTo(0.080963, 6)
  expect(pyeer('exp2')).toBeCloseTo(0.044466, 6)
  const rows = linesOf('bob/dev-4col.txt').map((line) => line.split(' '))
  const scores = (mated: boolean) => rows.filter(([a, b]) => (a === b) === mated).map((row) => Number(row[3]))
  expect(equalErrorRate(scores(true), scores(false))!.rate).toBeCloseTo(0.066987, 6)
})
