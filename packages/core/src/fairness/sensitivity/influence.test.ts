import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { type Metric, METRICS } from '../metrics.ts'
import { groupValues } from '../sample.ts'
import { blindInfluence } from './blind-influence.ts'
import { drawnGaps } from './drawn-gaps.ts'
import { influence } from './influence.ts'
import { type Labelled, syntheticRerating } from './synthetic-rerating.ts'
import { measuredUnder, shapes, testCase } from './test-relabellings.ts'

describe('influence', () => {
  it.each(Object.keys(METRICS) as Metric[])('on %s is the variance found by measuring each label afresh', (metric) => {
    const property = fc.property(shapes({ disputed: 12 }), (shape) => {
      const { relabelling, probabilities, units } = testCase(shape)
      const { label, categories } = relabelling
      const measure = measuredUnder(relabelling, metric)
      const expected = new Float64Array(label.length)
      for (const images of units) {
        const row = [...probabilities.subarray(images[0]! * categories, (images[0]! + 1) * categories)]
        const total = row.reduce((sum, value) => sum + value)
        if (total === 0) continue
        const differences = row.map(
          (_, category) =>
            measure(label.map((own, image) => (images.includes(image) ? category : own))).difference || 0,
        )
        const moment = (power: number): number =>
          row.reduce((sum, chance, category) => sum + (chance / total) * differences[category]! ** power, 0)
        expected[images[0]!] = moment(2) - moment(1) ** 2
      }
      const found = influence(relabelling, probabilities, metric)
      expect(Math.max(...found.map((value, image) => Math.abs(value - expected[image]!)))).toBeLessThan(1e-12)
    })
    fc.assert(property, { seed: 4, numRuns: 40 })
  })
})

const sum = (values: Float64Array): number => values.reduce((total, value) => total + value, 0)

describe('on a large audit', () => {
  const shape = { seed: 8, subjects: 1500, imagesEach: 2, categories: 3, width: 1, strata: 1, ordered: true }
  const audit = (bySubject: boolean) => testCase({ ...shape, bySubject, minSubjects: 1, disputed: 200 })

  it.each(['AUC', 'BALANCED_ACCURACY'] as const)('influence on %s adds up to the variance of the draws', (metric) => {
    const { relabelling, probabilities } = audit(true)
    const drawn = drawnGaps(relabelling, probabilities, metric, { resamples: 1000, seed: 0, level: 0.95 })!
    expect(Math.sqrt(sum(influence(relabelling, probabilities, metric))) / drawn.differenceSd).toBeCloseTo(1, 1)
  })

  it.each(Object.keys(METRICS) as Metric[])('blind influence on %s is what influence is on average', (metric) => {
    for (const bySubject of [false, true]) {
      const { relabelling, probabilities } = testCase({ ...shape, bySubject, minSubjects: 1, disputed: 1200 })
      const [blind, plain] = [blindInfluence, influence].map((rank) => sum(rank(relabelling, probabilities, metric)))
      expect(Math.sqrt(blind! / plain!)).toBeCloseTo(1, 1)
    }
  })

  it('blind influence is the same for equal probabilities, but nothing for a class that the metric ignores', () => {
    const { relabelling, probabilities } = audit(false)
    const equal = probabilities.map((_, at) => [0.5, 0.3, 0.2][at % 3]!)
    expect(new Set(blindInfluence(relabelling, equal, 'BRIER')).size).toBe(1)
    const counted = blindInfluence(relabelling, equal, 'SENSITIVITY').map(Math.sign)
    expect(Uint8Array.from(counted)).toEqual(relabelling.sample.outcomes.truth)
  })
})

describe('rating a tenth of a synthetic audit again', () => {
  it('narrows the drawn gap most by influence, and more by blind influence than at random', () => {
    const { after } = syntheticRerating({ seed: 1, images: 3000 }, 'fitted')
    const [targeted, blind, random] = (['influence', 'blind', 'random'] as const).map((strategy) => {
      const { relabelling, probabilities } = after(strategy, 0.1)
      return drawnGaps(relabelling, probabilities, 'ACCURACY', { resamples: 500, seed: 0, level: 0.95 })!.sd
    })
    expect(targeted).toBeLessThan(0.9 * blind!)
    expect(blind).toBeLessThan(0.9 * random!)
  })

  it('shifts the groups of a fair model apart by influence, but not by blind influence', () => {
    const difference = ({ relabelling }: Labelled): number => {
      const values = groupValues(relabelling.sample, 'ACCURACY')
      return values[0]! - values[2]!
    }
    const shifts = { influence: 0, blind: 0 }
    const runs = 4
    for (let seed = 0; seed < runs; seed++) {
      const { before, after } = syntheticRerating({ seed, images: 10_000, accuracies: [0.88, 0.88, 0.88] }, 'planted')
      for (const strategy of ['influence', 'blind'] as const) {
        shifts[strategy] += (difference(after(strategy, 0.1)) - difference(before)) / runs
      }
    }
    expect(shifts.influence).toBeGreaterThan(0.005)
    expect(Math.abs(shifts.blind)).toBeLessThan(0.005)
  })
})
