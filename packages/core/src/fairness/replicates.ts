import { randomNormal } from 'd3-random'
import { type Resampling, seededPicker, seededRandom } from '../stats/resampling.ts'
import type { Measure, Metric } from './metrics.ts'
import { type AuditSample, supportOf } from './sample.ts'

/** Roughly the arithmetic to draw one image, or to count it toward one metric. */
const STEPS_PER_IMAGE = 3

/** Of measuring `metrics` figures on each of `rounds` resamples, permutations or draws. */
export const roundSteps = (images: number, metrics: number, rounds: number): number =>
  images * (metrics + 1) * rounds * STEPS_PER_IMAGE

/** Each measure's values at `round * groups + group`, all from the same bootstrap resamples of subjects. */
export function replicate(
  { subjects, groupOf, compared }: AuditSample,
  measures: Measure[],
  { resamples, seed }: Resampling,
): Float64Array[] {
  const pick = seededPicker(seed)
  const groups = compared.length
  const { subjectOf } = subjects
  const drawn = new Int32Array(subjects.starts.length - 1)
  const weights = drawn.length === subjectOf.length ? drawn : new Int32Array(subjectOf.length)
  const replicates = measures.map(() => new Float64Array(resamples * groups))
  for (let round = 0; round < resamples; round++) {
    drawn.fill(0)
    for (let left = drawn.length; left > 0; left--) drawn[pick(drawn.length)]!++
    if (weights !== drawn) for (let at = 0; at < weights.length; at++) weights[at] = drawn[subjectOf[at]!]!
    measures.forEach((measure, at) => measure(groupOf, weights, replicates[at]!.subarray(round * groups)))
  }
  return replicates
}

/** The term 1/n² of Wilson's interval grows with the critical value, and so this does with the groups, from five on. */
export const smoothingScale = (groups: number): number => Math.max(1, Math.log2(groups) / 2)

/**
 * A small group that is all correct stays so in every resample, which would make any difference from it look certain.
 * So would one that happens to have no large loss.
 * Noise with a standard deviation of one subject's share prevents that, as the term 1/n² does in Wilson's interval.
 */
export function smoothed(replicates: Float64Array, sample: AuditSample, metric: Metric, seed: number): Float64Array {
  const support = supportOf(sample, metric)
  const noise = randomNormal.source(seededRandom(seed))()
  const scale = smoothingScale(sample.compared.reduce((sum, compared) => sum + compared, 0))
  return replicates.map((value, at) => value + (scale * noise()) / support[at % support.length]!)
}
