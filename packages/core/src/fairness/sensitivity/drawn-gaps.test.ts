import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { type Metric, METRICS } from '../metrics.ts'
import { drawnGaps } from './drawn-gaps.ts'
import { forEachLabelling, measuredUnder, shapes, testCase, type TestCase } from './test-relabellings.ts'

const RESAMPLING = { resamples: 2000, seed: 3, level: 0.95 }
/** In standard errors. */
const TOLERANCE = 4.5

interface Outcome {
  chance: number
  gap: number
  difference: number
}

function everyOutcome(example: TestCase, metric: Metric): Outcome[] {
  const { relabelling, probabilities, units } = example
  const { categories, label } = relabelling
  const rowOf = (image: number): number[] => {
    const row = [...probabilities.subarray(image * categories, (image + 1) * categories)]
    const total = row.reduce((sum, value) => sum + value)
    return row.map((value, category) => (total > 0 ? value / total : Number(category === label[image])))
  }
  const rows = Array.from(label.keys(), rowOf)
  const measure = measuredUnder(relabelling, metric)
  const outcomes: Outcome[] = []
  forEachLabelling(
    example,
    (image) => [...rows[image]!.keys()].filter((category) => rows[image]![category]! > 0),
    (labels) => {
      const chance = units.reduce((product, [first]) => product * rows[first!]![labels[first!]!]!, 1)
      outcomes.push({ chance, ...measure(labels) })
    },
  )
  return outcomes
}

/** Checks a mean over draws against its exact expectation, over the outcomes in which the figure is not NaN. */
function expectMean(found: number, outcomes: Outcome[], figure: (outcome: Outcome) => number): number {
  const defined = outcomes.filter((outcome) => !Number.isNaN(figure(outcome)))
  const sum = (term: (value: number) => number): number =>
    defined.reduce((total, outcome) => total + outcome.chance * term(figure(outcome)), 0)
  const mass = sum(() => 1)
  const mean = sum((value) => value) / mass
  const error = Math.sqrt(sum((value) => (value - mean) ** 2) / mass / (mass * RESAMPLING.resamples))
  expect(Math.abs(found - mean)).toBeLessThanOrEqual(TOLERANCE * error + 1e-9)
  return mean
}

describe('drawn gaps', () => {
  it.each(Object.keys(METRICS) as Metric[])('of %s follow the exact distribution of all labellings', (metric) => {
    const property = fc.property(shapes({ disputed: 4 }), (shape) => {
      const example = testCase(shape)
      const drawn = drawnGaps(example.relabelling, example.probabilities, metric, RESAMPLING)
      fc.pre(drawn !== null)
      const outcomes = everyOutcome(example, metric)
      expectMean(drawn.draws / RESAMPLING.resamples, outcomes, ({ gap }) => Number(gap >= 0))
      expectMean(drawn.sameDirection, outcomes, ({ gap, difference }) => (gap >= 0 ? Number(difference > 1e-12) : NaN))
      for (const [figure, mean, sd] of [
        ['gap', drawn.mean, drawn.sd],
        ['difference', drawn.differenceMean, drawn.differenceSd],
      ] as const) {
        const exact = expectMean(mean, outcomes, (outcome) => outcome[figure])
        expectMean(sd ** 2 + (mean - exact) ** 2, outcomes, (outcome) => (outcome[figure] - exact) ** 2)
      }
      const shareOf = (holds: (gap: number) => boolean): number =>
        outcomes.reduce((sum, { chance, gap }) => sum + chance * Number(holds(gap)), 0) /
        (drawn.draws / RESAMPLING.resamples)
      expect(shareOf((gap) => gap < drawn.low - 1e-9 || gap > drawn.high + 1e-9)).toBeLessThan(0.075)
      expect(shareOf((gap) => gap <= drawn.low + 1e-9)).toBeGreaterThan(0.01)
      expect(shareOf((gap) => gap >= drawn.high - 1e-9)).toBeGreaterThan(0.01)
      expect(drawn.histogram.reduce((sum, { count }) => sum + count, 0)).toBe(drawn.draws)
      const fromBins = (edge: 'from' | 'to'): number =>
        drawn.histogram.reduce((sum, bin) => sum + (bin[edge] * bin.count) / drawn.draws, 0)
      expect(fromBins('from')).toBeLessThanOrEqual(drawn.mean + 1e-9)
      expect(fromBins('to')).toBeGreaterThanOrEqual(drawn.mean - 1e-9)
    })
    fc.assert(property, { seed: 2, numRuns: 8 })
  })

  const [shape] = fc.sample(shapes({ subjects: 40, strata: 1, width: 1 }), { seed: 5, numRuns: 1 })
  const { relabelling, probabilities } = testCase(shape!)

  it('are the gap itself where no label is in doubt', () => {
    const { gap } = measuredUnder(relabelling, 'BRIER')(relabelling.label)
    expect(drawnGaps(relabelling, new Float32Array(probabilities.length), 'BRIER', RESAMPLING)).toEqual({
      ...{ draws: 2000, mean: gap, sd: 0, low: gap, high: gap },
      ...{ sameDirection: 1, differenceMean: gap, differenceSd: 0, histogram: [{ from: gap, to: gap, count: 2000 }] },
    })
  })

  it('depend on the seed alone', () => {
    const withSeed = (seed: number) => drawnGaps(relabelling, probabilities, 'AUC', { ...RESAMPLING, seed })
    expect(withSeed(1)).toEqual(withSeed(1))
    expect(withSeed(1)).not.toEqual(withSeed(2))
  })

  it('are null if every draw puts all images in one group', () => {
    const allFirst = probabilities.map((_, at) => Number(at % relabelling.categories === 0))
    expect(drawnGaps(relabelling, allFirst, 'ACCURACY', RESAMPLING)).toBeNull()
  })
})
