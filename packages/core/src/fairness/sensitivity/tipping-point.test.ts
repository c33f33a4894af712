import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { type Metric, METRICS } from '../metrics.ts'
import { classOutcomes } from '../outcomes.ts'
import { auditSample, bySubject } from '../sample.ts'
import { RATES } from './fewest-for-rate.ts'
import { forEachLabelling, measuredUnder, type Shape, shapes, testCase, type TestCase } from './test-relabellings.ts'
import { type TippingPoint, tippingPoint } from './tipping-point.ts'

function stepsOf({ relabelling, given }: TestCase, image: number): number[] {
  const { label, categories, ordered } = relabelling
  return [...Array(categories).keys()].filter((category) => {
    const distance = Math.abs(category - label[image]!)
    return given[image * categories + category] && (ordered ? distance === 1 : distance > 0)
  })
}

/** Infinity if no relabellings erase the gap. */
function bruteForce(example: TestCase, metric: Metric): number {
  const { relabelling, units, minSubjects } = example
  const measure = measuredUnder(relabelling, metric)
  let fewest = Infinity
  forEachLabelling(
    example,
    (image) => [relabelling.label[image]!, ...stepsOf(example, image)],
    (labels) => {
      const count = units.filter(([first]) => labels[first!] !== relabelling.label[first!]).length
      if (count < fewest && measure(labels, minSubjects).difference <= 1e-12) fewest = count
    },
  )
  return fewest
}

function expectMovesToErase(example: TestCase, metric: Metric, { count, moves, remaining }: TippingPoint): void {
  const labels = example.relabelling.label.slice()
  const unitOf = new Map(example.units.map((images) => [images[0]!, images]))
  expect(moves.filter(({ image, category }) => !stepsOf(example, image).includes(category))).toEqual([])
  for (const { image, category } of moves) for (const moved of unitOf.get(image)!) labels[moved] = category
  expect([moves.length, new Set(moves.map(({ image }) => image)).size]).toEqual([count, count])
  expect(remaining).toBeLessThanOrEqual(0)
  expect(measuredUnder(example.relabelling, metric)(labels, example.minSubjects).difference).toBeCloseTo(remaining, 10)
}

/** Checks every claim of the result, and gives it with the true optimum. */
function checked(shape: Shape, metric: Metric): TippingPoint & { fewest: number } {
  const example = testCase(shape)
  const found = tippingPoint(example.relabelling, example.given, metric, example.minSubjects)
  fc.pre(found !== null)
  const fewest = bruteForce(example, metric)
  expect(found.atLeast).toBeLessThanOrEqual(fewest)
  expect(found.count ?? Infinity).toBeGreaterThanOrEqual(fewest)
  if (found.exact) expect(found.count ?? Infinity).toBe(fewest)
  if (found.count === null) expect(found.remaining).toBeGreaterThan(0)
  else expectMovesToErase(example, metric, found)
  return { ...found, fewest }
}

/** Groups 0 and 1, in which every image may take any of three categories. The third is not compared. */
function twoGroups(high: number[], low: number[], minSubjects: number): TippingPoint | null {
  const groupOf = Int32Array.from([...high.map(() => 0), ...low.map(() => 1)])
  const outcomes = classOutcomes(Uint8Array.from([...high, ...low]))
  const sample = auditSample({ outcomes, subjects: bySubject(groupOf.map(() => -1)) }, groupOf, 3, minSubjects)
  const labels = { label: Int16Array.from(groupOf), categories: 3, ordered: true, bySubject: false }
  const relabelling = { sample, ...labels, stratum: groupOf.map(() => 0), groupAt: Int32Array.of(0, 1, 2) }
  return tippingPoint(relabelling, new Uint8Array(groupOf.length * 3).fill(1), 'ACCURACY', minSubjects)
}

const hitsAndMisses = (hits: number, misses: number): number[] => [...Array(hits).fill(1), ...Array(misses).fill(0)]

describe('the tipping point', () => {
  it.each(Object.keys(METRICS) as Metric[])(
    'of %s is right by brute force, and nearly always the optimum',
    (metric) => {
      const seen = { erasable: 0, optimal: 0, provenSafe: 0 }
      const property = fc.property(shapes({ disputed: 6 }), (shape) => {
        const { count, exact, fewest } = checked(shape, metric)
        seen.erasable += Number(fewest < Infinity)
        seen.optimal += Number(count === fewest)
        seen.provenSafe += Number(count === null && exact)
      })
      fc.assert(property, { seed: 1, numRuns: 80 })
      expect(seen.optimal).toBeGreaterThan(0.9 * seen.erasable)
      expect(seen.provenSafe).toBeGreaterThan(5)
    },
  )

  it.each(RATES)('of %s is exact for labels of images, where no group can run out', (metric) => {
    const large = shapes({ subjects: 90, strata: 1, bySubject: false, minSubjects: 1 })
    fc.assert(
      fc.property(large, (shape) => checked(shape, metric).exact),
      { seed: 2, numRuns: 30 },
    )
  })

  it('moves the errors of the lowest group to the highest, in a large audit', () => {
    // 45,000 / (50,000 + k) ≤ 8,000 / (10,000 - k) from k = 944.
    const found = twoGroups(hitsAndMisses(45_000, 5000), hitsAndMisses(8000, 2000), 10)
    expect(found).toMatchObject({ count: 944, exact: true, atLeast: 944, candidates: 60_000 })
  })

  it('keeps enough subjects in both groups, and is a bound if that costs moves', () => {
    const [high, low] = [hitsAndMisses(27, 3), hitsAndMisses(8, 2)]
    expect(twoGroups(high, low, 9)).toMatchObject({ count: 1, exact: true, moves: [{ image: 38, category: 0 }] })
    // The low group must gain an image before it can lose one.
    expect(twoGroups(high, low, 10)).toMatchObject({ count: 2, exact: true })
    expect(twoGroups(hitsAndMisses(27, 3), hitsAndMisses(6, 4), 10)).toMatchObject({
      count: 6,
      exact: false,
      atLeast: 3,
    })
  })

  it('is 0 without a difference, and null without two groups', () => {
    expect(twoGroups([1, 0], [0, 1], 1)).toMatchObject({ count: 0, exact: true, remaining: 0, moves: [] })
    expect(twoGroups([1, 0], [0], 2)).toBeNull()
  })
})
