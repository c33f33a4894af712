// Small synthetic audits for tests, and the plain way to measure them.
import fc from 'fast-check'
import { seededRandom } from '../../stats/resampling.ts'
import { extremesOf } from '../gap.ts'
import type { Metric } from '../metrics.ts'
import { scoredOutcomes } from '../outcomes.ts'
import { auditSample, bySubject, comparedOnly, groupValues, subjectsIn } from '../sample.ts'
import type { Relabelling } from './relabelling.ts'

export interface Shape {
  seed: number
  subjects: number
  /** The most that a subject has. */
  imagesEach: number
  categories: number
  /** Categories in a group. */
  width: number
  strata: number
  ordered: boolean
  bySubject: boolean
  minSubjects: number
  /** About so many images or subjects have other labels than their own. */
  disputed: number
}

export interface TestCase {
  relabelling: Relabelling
  /** The images that bear each label. */
  units: number[][]
  probabilities: Float32Array
  given: Uint8Array
  minSubjects: number
}

export const shapes = (fixed: Partial<Shape> = {}): fc.Arbitrary<Shape> =>
  fc
    .record({
      seed: fc.noBias(fc.nat()),
      subjects: fc.integer({ min: 6, max: 40 }),
      imagesEach: fc.integer({ min: 1, max: 3 }),
      categories: fc.integer({ min: 3, max: 4 }),
      width: fc.constantFrom(1, 1, 2),
      strata: fc.constantFrom(1, 1, 2),
      ordered: fc.boolean(),
      bySubject: fc.boolean(),
      minSubjects: fc.constantFrom(1, 1, 4),
      disputed: fc.constant(7),
    })
    .map((shape) => ({ ...shape, ...fixed }))

/** Scores are tenths, so many are tied. With two strata, the last group is one that the audit does not have. */
export function testCase(shape: Shape): TestCase {
  const { categories, width, strata, minSubjects } = shape
  const random = seededRandom(shape.seed)
  const pick = (below: number): number => Math.floor(random() * below)
  const ids = Array.from({ length: shape.subjects }, (_, id) => Array<number>(1 + pick(shape.imagesEach)).fill(id))
    .flat()
    .map((id) => ({ id, place: random() }))
    .sort((a, b) => a.place - b.place)
    .map(({ id }) => id)
  const subjects = bySubject(Int32Array.from(ids))
  const units = shape.bySubject
    ? Array.from({ length: shape.subjects }, (_, at) => [
        ...subjects.images.subarray(subjects.starts[at], subjects.starts[at + 1]),
      ])
    : ids.map((_, image) => [image])

  const buckets = Math.ceil(categories / width)
  const groupCount = buckets * strata - (strata - 1)
  const groupAt = new Int32Array(strata * categories)
    .map((_, at) => Math.floor(at / categories) * buckets + Math.floor((at % categories) / width))
    .map((group) => (group < groupCount ? group : -1))
  const [label, stratum] = [new Int16Array(ids.length), new Int32Array(ids.length)]
  const probabilities = new Float32Array(ids.length * categories)
  for (const [at, images] of units.entries()) {
    const own = pick(categories)
    const row = Array.from({ length: categories }, (_, category) => (category === own || pick(3) ? 0.1 + random() : 0))
    for (const image of images) {
      label[image] = own
      stratum[image] = groupAt[(strata - 1) * categories + own]! < 0 ? 0 : pick(strata)
      if (at < shape.disputed) probabilities.set(row, image * categories)
    }
  }

  const truth = Uint8Array.from(ids, () => pick(2))
  const score = Float64Array.from(truth, (positive) => (pick(8) + 3 * positive) / 10)
  const groupOf = stratum.map((own, image) => groupAt[own * categories + label[image]!]!)
  const sample = auditSample(
    { outcomes: scoredOutcomes(score, truth, 0.5), subjects },
    groupOf,
    groupCount,
    minSubjects,
  )
  return {
    relabelling: { sample, label, categories, ordered: shape.ordered, stratum, groupAt, bySubject: shape.bySubject },
    given: Uint8Array.from(probabilities, (probability) => Number(probability > 0)),
    ...{ units, probabilities, minSubjects },
  }
}

/** The gap and the signed difference under other labels. NaN where there is none, or a group has too few subjects. */
export function measuredUnder(
  { sample, categories, stratum, groupAt }: Relabelling,
  metric: Metric,
): (labels: Int16Array, minSubjects?: number) => { gap: number; difference: number } {
  const { highest = -1, lowest = -1 } = extremesOf(comparedOnly(groupValues(sample, metric), sample.compared)) ?? {}
  return (labels, minSubjects = 0) => {
    const groupOf = stratum.map((own, image) => groupAt[own * categories + labels[image]!]!)
    const values = comparedOnly(groupValues({ ...sample, groupOf }, metric), sample.compared)
    const sizes = subjectsIn(sample.subjects, groupOf, values.length)
    const enough = Math.min(sizes[highest]!, sizes[lowest]!) >= minSubjects
    return { gap: extremesOf(values)?.gap ?? NaN, difference: enough ? values[highest]! - values[lowest]! : NaN }
  }
}

/** Visits every way to give each unit one of its options. The labels are reused. */
export function forEachLabelling(
  { relabelling, units }: TestCase,
  optionsOf: (image: number) => number[],
  visit: (labels: Int16Array) => void,
): void {
  const labels = relabelling.label.slice()
  const options = units.map(([first]) => optionsOf(first!))
  const assign = (unit: number): void => {
    if (unit === units.length) return visit(labels)
    for (const category of options[unit]!) {
      for (const image of units[unit]!) labels[image] = category
      assign(unit + 1)
    }
  }
  assign(0)
}
