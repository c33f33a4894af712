import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import fixture from '../../fixtures/fairness.json' with { type: 'json' }
import { seededRandom } from '../stats/resampling.ts'
import { calibrationBins } from './calibration.ts'
import { extremesOf, gapOf } from './gap.ts'
import { auditIntervals } from './intervals.ts'
import { fixedMeasurer, measurer, type Metric, METRICS } from './metrics.ts'
import { classOutcomes, scoredOutcomes } from './outcomes.ts'
import { permutationP } from './permutation.ts'
import { auditSample, bySubject, groupValues } from './sample.ts'
import { changeIntervals } from './two-models.ts'
import { ungroupedDifferences } from './ungrouped.ts'

const ALL = Object.keys(METRICS) as Metric[]
const QUICK = { resamples: 200, seed: 0, level: 0.95 }
const digits = (text: string) => [...text].map(Number)
const alone = (count: number) => bySubject(new Int32Array(count).fill(-1))

const scoredSample = (score: number[], truth: number[], group: number[], threshold = 0.5, bins = 10) =>
  auditSample(
    {
      outcomes: scoredOutcomes(Float64Array.from(score), Uint8Array.from(truth), threshold, bins),
      subjects: alone(score.length),
    },
    Int32Array.from(group),
    Math.max(...group) + 1,
    1,
  )

/** Synthetic. With several images, a subject is easy or hard for the model, and their images share that. */
function simulated(seed: number, sizes: number[], accuracies: number[], imagesEach = 1, withSubjects = true) {
  const random = seededRandom(seed)
  const rows = sizes
    .flatMap((size, group) => Array<number>(size).fill(group))
    .flatMap((group, subject) => {
      const accuracy = accuracies[group]! + (imagesEach === 1 ? 0 : random() < 0.5 ? 0.18 : -0.18)
      return Array.from({ length: imagesEach }, () => ({ group, subject, correct: Number(random() < accuracy) }))
    })
  const outcomes = classOutcomes(Uint8Array.from(rows, ({ correct }) => correct))
  const subjects = bySubject(Int32Array.from(rows, ({ subject }) => (withSubjects ? subject : -1)))
  const groupOf = Int32Array.from(rows, ({ group }) => group)
  return auditSample({ outcomes, subjects }, groupOf, sizes.length, 10)
}

const share = (runs: number, holds: (seed: number) => boolean) =>
  Array.from({ length: runs }, (_, run) => holds(run + 1)).filter(Boolean).length / runs
/** Three standard errors above 5%. */
const mostAlarms = (runs: number) => 0.05 + 3 * Math.sqrt((0.05 * 0.95) / runs)
const accuracyGap = (sample: ReturnType<typeof simulated>, seed: number) =>
  gapOf(auditIntervals(sample, ['ACCURACY'], { ...QUICK, seed })[0]!.differences)

describe.each(fixture.cases)('beside Fairlearn and scikit-learn, at the threshold $threshold', (expected) => {
  const sample = scoredSample(
    expected.score,
    digits(expected.truth),
    digits(expected.group),
    expected.threshold,
    expected.bins,
  )
  const whole = { ...sample, groupOf: sample.groupOf.map(() => 0), compared: Uint8Array.of(1) }

  it.each(ALL)('gives the same %s', (metric) => {
    const values = groupValues(sample, metric)
    expect([...values]).toEqual(expected.byGroup[metric].map((value) => expect.closeTo(value, 12)))
    expect(groupValues(whole, metric)[0]).toBeCloseTo(expected.overall[metric], 12)
    const { highest, lowest, gap } = extremesOf(values)!
    expect(gap).toBeCloseTo(expected.gap[metric], 12)
    expect(values[lowest]! / values[highest]!).toBeCloseTo(expected.ratio[metric], 12)
  })

  it('gives the same AUC under weights', () => {
    const value = new Float64Array(1)
    fixedMeasurer(
      sample.outcomes,
      'AUC',
      whole.groupOf,
      1,
    )(whole.groupOf, Int32Array.from(digits(expected.weights)), value)
    expect(value[0]).toBeCloseTo(expected.weightedAuc, 12)
  })

  it('draws a reliability diagram that sums to the ECE', () => {
    const errors = calibrationBins(sample.outcomes, sample.groupOf, sample.compared.length).map(
      (bins) =>
        bins.reduce((sum, { n, confidence, accuracy }) => sum + n * Math.abs(confidence - accuracy), 0) /
        bins.reduce((sum, { n }) => sum + n, 0),
    )
    expect(errors).toEqual(expected.byGroup.ECE.map((value) => expect.closeTo(value, 12)))
  })
})

it('takes a weight as that many copies of an image, in any order', () => {
  const row = fc.record({ score: fc.nat(5), truth: fc.nat(1), group: fc.nat(1), weight: fc.nat(3) })
  const sampleOf = (rows: { score: number; truth: number; group: number }[]) => ({
    ...scoredSample(
      rows.map(({ score }) => score / 5),
      rows.map(({ truth }) => truth),
      rows.map(({ group }) => group),
    ),
    compared: Uint8Array.of(1, 1),
  })
  const property = fc.property(
    fc.array(row, { minLength: 1, maxLength: 30 }),
    fc.constantFrom(...ALL),
    (rows, metric) => {
      rows[0]!.weight ||= 1
      const { outcomes, groupOf } = sampleOf(rows)
      const weights = Int32Array.from(rows, ({ weight }) => weight)
      const copies = rows.flatMap((row) => Array(row.weight).fill(row)).reverse()
      const rounded = (values: Float64Array) => Array.from(values, (value) => value.toFixed(9))
      for (const measure of [measurer(outcomes, metric, 2), fixedMeasurer(outcomes, metric, groupOf, 2)]) {
        const weighted = new Float64Array(2)
        measure(groupOf, weights, weighted)
        expect(rounded(weighted)).toEqual(rounded(groupValues(sampleOf(copies), metric)))
      }
    },
  )
  fc.assert(property, { seed: 1, numRuns: 300 })
})

describe("a gap's interval", () => {
  it.each([
    ['large groups', [156, 105, 39], 1],
    ['a group that is often all correct', [200, 12], 1],
    ['eight images a subject', [40, 25, 15], 8],
  ])('holds 0 for a fair model, with %s', (_, sizes, images) => {
    const accuracy = images === 1 ? 0.9 : 0.8
    const fair = (seed: number) => simulated(seed, sizes, [accuracy, accuracy, accuracy], images)
    expect(share(300, (seed) => accuracyGap(fair(seed), seed).low > 0)).toBeLessThan(mostAlarms(300))
  })

  it('holds 0 for a fair model, with thirty groups of which most are small', () => {
    const sizes = [...Array(25).fill(20), ...Array(5).fill(150)]
    const fair = (seed: number) => simulated(seed, sizes, Array(30).fill(0.8))
    expect(share(100, (seed) => accuracyGap(fair(seed), seed).low > 0)).toBeLessThan(mostAlarms(100))
  })

  it('holds a planted gap, and leaves out 0', () => {
    const gaps = Array.from({ length: 60 }, (_, seed) =>
      accuracyGap(simulated(seed, [400, 400, 400], [0.9, 0.8, 0.7]), seed),
    )
    expect(gaps.filter(({ low, high }) => low < 0.2 && high > 0.2).length).toBeGreaterThanOrEqual(55)
    expect(gaps.every(({ low }) => low > 0)).toBe(true)
  })

  it("is Wald's for two large groups", () => {
    const sample = simulated(1, [2000, 1000], [0.9, 0.8])
    const [a = 0, b = 0] = groupValues(sample, 'ACCURACY')
    const margin = 1.96 * Math.sqrt((a * (1 - a)) / 2000 + (b * (1 - b)) / 1000)
    const { differences, logRatios } = auditIntervals(sample, ['ACCURACY'], { ...QUICK, resamples: 4000 })[0]!
    expect((gapOf(differences).high - (a - b)) / margin).toBeCloseTo(1, 1)
    const katz = 1.96 * Math.sqrt((1 - a) / (2000 * a) + (1 - b) / (1000 * b))
    expect((logRatios[0]!.high - Math.log(a / b)) / katz).toBeCloseTo(1, 1)
  })
})

it('gives a perfect group the exact binomial interval, by its subjects', () => {
  const [perfect] = auditIntervals(simulated(1, [10, 10], [2, 0.5], 3), ['ACCURACY'], QUICK)[0]!.groups
  // scipy.stats.binomtest(10, 10).proportion_ci()
  expect(perfect).toEqual({ low: expect.closeTo(0.691503, 6), high: 1 })
})

describe('the permutation test', () => {
  const alarms = (withSubjects: boolean) =>
    share(300, (seed) => {
      const sample = simulated(seed, [40, 25, 15], [0.8, 0.8, 0.8], 8, withSubjects)
      return permutationP(sample, 'ACCURACY', { ...QUICK, seed })! <= 0.05
    })

  it('keeps its level with eight images a subject, which permuting images does not', () => {
    expect(alarms(true)).toBeLessThan(mostAlarms(300))
    expect(alarms(false)).toBeGreaterThan(0.2)
  })

  it("keeps its level where a subject's images lie in several groups", () => {
    const rate = share(300, (seed) => {
      const sample = simulated(seed, [40, 25, 15], [0.8, 0.8, 0.8], 8)
      const random = seededRandom(-seed)
      const groupOf = sample.groupOf.map((group) => (random() < 0.2 ? Math.floor(3 * random()) : group))
      return permutationP({ ...sample, groupOf }, 'ACCURACY', { ...QUICK, seed })! <= 0.05
    })
    expect(rate).toBeLessThan(mostAlarms(300))
  })

  it("is Fisher's exact test for two groups of one size", () => {
    const correct = digits('111111111100' + '111110000000')
    const sample = scoredSample(correct, Array(24).fill(1), digits('0'.repeat(12) + '1'.repeat(12)))
    // scipy.stats.fisher_exact([[10, 2], [5, 7]])
    expect(permutationP(sample, 'ACCURACY', { ...QUICK, resamples: 50_000 })).toBeCloseTo(0.08938, 2)
  })

  it('sees two large groups differ beside a small one', () => {
    const found = (seed: number) =>
      permutationP(simulated(seed, [1500, 1500, 10], [0.9, 0.83, 0.87]), 'ACCURACY', QUICK)! <= 0.05
    expect(share(10, found)).toBe(1)
  })
})

describe('two models', () => {
  it('differ by less than either is uncertain, when they share most errors', () => {
    const sample = simulated(1, [500, 500], [0.8, 0.7])
    const other = classOutcomes(sample.outcomes.correct.map((correct, at) => (at >= 980 ? 0 : correct)))
    const lost = sample.outcomes.correct.subarray(980).reduce((sum, correct) => sum + correct) / 500
    const { groups, gap } = changeIntervals(sample, other, 'ACCURACY', { ...QUICK, resamples: 2000 })
    const margin = 1.96 * Math.sqrt((lost * (1 - lost)) / 500)
    expect(groups[1]).toEqual({ low: expect.closeTo(lost - margin, 2), high: expect.closeTo(lost + margin, 2) })
    expect(gap).toEqual({ low: expect.closeTo(-lost - margin, 2), high: expect.closeTo(-lost + margin, 2) })
  })

  it('show that a fair model has the smaller gap', () => {
    const { outcomes } = simulated(2, [400, 400, 400], [0.8, 0.8, 0.8])
    const { gap } = changeIntervals(simulated(1, [400, 400, 400], [0.9, 0.8, 0.6]), outcomes, 'ACCURACY', QUICK)
    expect(gap!.low).toBeGreaterThan(0.1)
  })

  it.each([
    ['fair', [0.8, 0.8, 0.8], 0],
    ['unfair', [0.9, 0.8, 0.7], 0.2],
    ['unfair the other way', [0.7, 0.8, 0.85], 0.15],
  ])('get an interval that holds the change from a fair model to one that is %s', (_, accuracies, change) => {
    const misses = share(150, (seed) => {
      const { outcomes } = simulated(-seed, [150, 100, 50], [0.8, 0.8, 0.8])
      const { gap } = changeIntervals(simulated(seed, [150, 100, 50], accuracies), outcomes, 'ACCURACY', QUICK)
      return gap!.low > change || gap!.high < change
    })
    expect(misses).toBeLessThan(mostAlarms(150))
  })
})

it('notices ungrouped images only when their outcomes differ', () => {
  expect(ungroupedDifferences(simulated(1, [300, 100], [0.8, 0.8]), 1)).toEqual([])
  expect(ungroupedDifferences(simulated(1, [300, 100], [0.8, 0.5]), 1)).toMatchObject([{ share: 'correct' }])
})
