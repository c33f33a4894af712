// The test of "no gap" swaps whole subjects' groups. Swapping images would treat one person's photos as independent.
import { type Resampling, seededPicker } from '../stats/resampling.ts'
import { extremesOf } from './gap.ts'
import { measurer, type Metric, unitWeights } from './metrics.ts'
import { type AuditSample, bySubject, comparedOnly, groupValues } from './sample.ts'

/** Gaps that differ by less are equal but for rounding. */
const ROUNDING = 1e-12

/**
 * Each call gives every subject the groups of another. Where one subject's images lie in several groups, the receiver's
 * images take them in turn from a random start. Images outside `inGap` stay out. The array is reused.
 */
function permuter({ subjects, groupOf }: AuditSample, inGap: Float64Array, seed: number): () => Int32Array {
  const taking = Int32Array.from(groupOf.keys()).filter((image) => !Number.isNaN(inGap[groupOf[image]!] ?? NaN))
  const { starts, images: places } = bySubject(taking.map((image) => subjects.subjectOf[image]!))
  const images = places.map((place) => taking[place]!)
  const groups = images.map((image) => groupOf[image]!)
  const givers = new Int32Array(starts.length - 1).map((_, subject) => subject)
  const permuted = new Int32Array(groupOf.length).fill(-1)
  const pick = seededPicker(seed)
  return () => {
    for (let subject = givers.length - 1; subject >= 0; subject--) {
      const chosen = pick(subject + 1)
      const giver = givers[chosen]!
      givers[chosen] = givers[subject]!
      givers[subject] = giver
      const first = starts[giver]!
      const size = starts[giver + 1]! - first
      for (let to = starts[subject]!, from = size > 1 ? pick(size) : 0; to < starts[subject + 1]!; to++) {
        permuted[images[to]!] = groups[first + from]!
        if (++from === size) from = 0
      }
    }
    return permuted
  }
}

/**
 * The chance of a gap this large if the groups made no difference, counting the observed one among the permutations.
 * A permutation that leaves fewer than two groups with a value is not counted. Null where there is no gap to test.
 */
export function permutationP(sample: AuditSample, metric: Metric, { resamples, seed }: Resampling): number | null {
  const inGap = comparedOnly(groupValues(sample, metric), sample.compared)
  const observed = extremesOf(inGap)
  if (!observed) return null
  const permute = permuter(sample, inGap, seed)
  const measure = measurer(sample.outcomes, metric, inGap.length)
  const weights = unitWeights(sample.groupOf.length)
  const values = new Float64Array(inGap.length)
  let [asLarge, counted] = [1, 1]
  for (let round = 0; round < resamples; round++) {
    measure(permute(), weights, values)
    const extremes = extremesOf(values)
    if (!extremes) continue
    counted++
    if (extremes.gap >= observed.gap - ROUNDING) asLarge++
  }
  return asLarge / counted
}
