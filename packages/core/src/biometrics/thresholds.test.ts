import fc from 'fast-check'
import { expect, it } from 'vitest'
import { scoreHistogram } from './distribution.ts'
import { equalErrorRate } from './eer.ts'
import { syntheticScores } from './synthetic-scores.ts'
import { similaritiesIn } from './comparisons.ts'
import { curveThresholds, equalError, ratesAt, thresholdAtFmr } from './thresholds.ts'

const scores = fc
  .array(fc.integer({ min: -6, max: 6 }), { minLength: 1, maxLength: 15 })
  .map((values) => Float64Array.from(values).sort())
const similarities = fc.record({ mated: scores, nonMated: scores })
const check = <Values extends [unknown, ...unknown[]]>(property: fc.IProperty<Values>) =>
  fc.assert(property, { seed: 1, numRuns: 500 })

it('finds by searching the EER that a scan of every score finds', () => {
  check(
    fc.property(
      similarities,
      (both) => void expect(equalError(both)).toEqual(equalErrorRate(both.mated, both.nonMated)),
    ),
  )
})

it('takes the most lenient observed threshold that keeps to an FMR, or one above them all', () => {
  check(
    fc.property(similarities, fc.constantFrom(0, 0.1, 0.2, 1 / 3, 0.5, 1), ({ mated, nonMated }, fmr) => {
      const keeps = (threshold: number) =>
        nonMated.filter((score) => score >= threshold).length / nonMated.length <= fmr
      const found = thresholdAtFmr({ mated, nonMated }, fmr)
      const observed = [...mated, ...nonMated]
      expect(keeps(found)).toBe(true)
      expect(found).toBeCloseTo(Math.min(...observed.filter(keeps), Math.max(...observed)), 12)
    }),
  )
})

it('runs a curve from accepting all to accepting none, through the EER, within the points allowed', () => {
  check(
    fc.property(similarities, fc.integer({ min: 5, max: 15 }), (both, points) => {
      const thresholds = curveThresholds(both, points)
      const observed = [...new Set([...both.mated, ...both.nonMated])].sort((a, b) => a - b)
      expect(thresholds.length).toBeLessThanOrEqual(points)
      expect(thresholds).toContain(equalError(both).threshold)
      expect(ratesAt(both, thresholds[0]!)).toMatchObject({ fmr: 1, fnmr: 0 })
      expect(ratesAt(both, thresholds.at(-1)!)).toMatchObject({ fmr: 0, fnmr: 1 })
      expect(thresholds.slice(0, -1)).toEqual(
        observed.length < points ? observed : observed.filter((score) => thresholds.includes(score)),
      )
    }),
  )
})

it('gives a curve points in every decade of the FMR', () => {
  const both = similaritiesIn(syntheticScores({ seed: 1, groups: [{ subjects: 100 }], captures: 4 }).scores)
  const decades = curveThresholds(both, 100).map((threshold) => Math.floor(-Math.log10(ratesAt(both, threshold).fmr)))
  for (const decade of [0, 1, 2, 3]) expect(decades.filter((own) => own === decade).length).toBeGreaterThan(8)
})

it('bins distances as it would the same numbers as similarities', () => {
  check(
    fc.property(scores, fc.integer({ min: 1, max: 12 }), (values, bins) => {
      const histogram = scoreHistogram(values, 1, [-6, 6], bins)
      expect(scoreHistogram(values.map((value) => -value).reverse(), -1, [-6, 6], bins)).toEqual(histogram)
      for (const { from, to, count } of histogram) {
        expect(count).toBe(values.filter((value) => value >= from && (value < to || to === 6)).length)
      }
    }),
  )
})
