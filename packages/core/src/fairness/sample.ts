import { measurer, type Metric, METRICS, unitWeights, whyNotMeasurable } from './metrics.ts'
import type { Outcomes } from './outcomes.ts'

/** The images of an audit, by subject. An image without a subject stands as one. */
export interface Subjects {
  /** From 0, for each image. */
  subjectOf: Int32Array
  /** The images of subject s are `images[starts[s]]` up to `images[starts[s + 1]]`. */
  starts: Int32Array
  images: Int32Array
}

export interface GroupedImages {
  subjects: Subjects
  /** Each image's group, or -1. */
  groupOf: Int32Array
  /** 1 for each group that may enter a gap. */
  compared: Uint8Array
}

/** What every figure of an audit is computed from. */
export interface AuditSample extends GroupedImages {
  outcomes: Outcomes
}

/** `ids` names each image's subject by any number, or is negative where it has none. */
export function bySubject(ids: Int32Array): Subjects {
  const numbers = new Map<number, number>()
  let count = 0
  const subjectOf = ids.map((id) => {
    if (id < 0) return count++
    if (!numbers.has(id)) numbers.set(id, count++)
    return numbers.get(id)!
  })
  const starts = new Int32Array(count + 1)
  for (const subject of subjectOf) starts[subject + 1]!++
  for (let subject = 0; subject < count; subject++) starts[subject + 1]! += starts[subject]!
  const next = starts.slice()
  const images = new Int32Array(ids.length)
  subjectOf.forEach((subject, image) => (images[next[subject]!++] = image))
  return { subjectOf, starts, images }
}

/** How many subjects have an image in each group, among the images that `counts` accepts. */
export function subjectsIn(
  { subjectOf, images }: Subjects,
  groupOf: Int32Array,
  groupCount: number,
  counts: (image: number) => boolean = () => true,
): Int32Array {
  const sizes = new Int32Array(groupCount)
  const lastCounted = new Int32Array(groupCount).fill(-1)
  for (const image of images) {
    const group = groupOf[image]!
    if (group < 0 || lastCounted[group] === subjectOf[image] || !counts(image)) continue
    lastCounted[group] = subjectOf[image]!
    sizes[group]!++
  }
  return sizes
}

/** A sample in which the groups of at least `minSubjects` are compared. */
export function auditSample(
  { outcomes, subjects }: Pick<AuditSample, 'outcomes' | 'subjects'>,
  groupOf: Int32Array,
  groupCount: number,
  minSubjects: number,
): AuditSample {
  const compared = Uint8Array.from(subjectsIn(subjects, groupOf, groupCount), (size) => Number(size >= minSubjects))
  return { outcomes, subjects, groupOf, compared }
}

/** The subjects on whom each group's value rests: where the metric needs both classes, those of the rarer. */
export function supportOf({ outcomes, subjects, groupOf, compared }: AuditSample, metric: Metric): Int32Array {
  const count = (counts?: (image: number) => boolean): Int32Array =>
    subjectsIn(subjects, groupOf, compared.length, counts)
  const [first = count(), second = first] = METRICS[metric].needs.map((truth) =>
    count((image) => outcomes.truth[image] === truth),
  )
  return first.map((size, group) => Math.min(size, second[group]!))
}

/** Each group's value under any grouping, or NaN where it has none. The array may be reused. */
export type ValuesUnder = (groupOf: Int32Array) => Float64Array

export function metricUnder({ outcomes, groupOf, compared }: AuditSample, metric: Metric): ValuesUnder {
  const values = new Float64Array(compared.length).fill(NaN)
  if (whyNotMeasurable(outcomes, metric)) return () => values
  const [measure, weights] = [measurer(outcomes, metric, compared.length), unitWeights(groupOf.length)]
  return (groups) => {
    measure(groups, weights, values)
    return values
  }
}

export const groupValues = (sample: AuditSample, metric: Metric): Float64Array =>
  metricUnder(sample, metric)(sample.groupOf)

/** NaN in place of the values that stay out of a gap. */
export const comparedOnly = (values: Float64Array, compared: Uint8Array): Float64Array =>
  values.map((value, group) => (compared[group] ? value : NaN))
