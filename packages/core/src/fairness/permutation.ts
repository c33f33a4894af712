// The test of "no gap" swaps whole subjects' groups. Swapping images would treat one person's photos as independent.
import { type Resampling, seededPicker } from '../stats/resampling.ts'
import { measurer, type Metric, unitWeights } from './metrics.ts'
import { type AuditSample, bySubject, comparedOnly, groupValues, subjectsIn } from './sample.ts'

/** Contrasts that differ by less are equal but for rounding. */
const ROUNDING = 1e-9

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
 * The largest difference between two groups, each divided by the root of 1/n + 1/m for their subjects. The plain gap
 * would let one small, noisy group mask a clear difference between two large ones. NaN with fewer than two values.
 */
function largestContrast(values: Float64Array, sizes: Int32Array): number {
  let largest = -1
  for (let a = 0; a < values.length; a++) {
    for (let b = a + 1; b < values.length; b++) {
      const contrast = Math.abs(values[a]! - values[b]!) / Math.sqrt(1 / sizes[a]! + 1 / sizes[b]!)
      if (contrast > largest) largest = contrast
    }
  }
  return largest < 0 ? NaN : largest
}

/**
 * The chance of groups this far apart if they made no difference, counting the observed case among the permutations.
 * A permutation that leaves fewer than two groups with a value is not counted. Null where there is no gap to test.
 */
export function permutationP(sample: AuditSample, metric: Metric, { resamples, seed }: Resampling): number | null {
  const inGap = comparedOnly(groupValues(sample, metric), sample.compared)
  const sizes = subjectsIn(sample.subjects, sample.groupOf, inGap.length)
  const observed = largestContrast(inGap, sizes)
  if (Number.isNaN(observed)) return null
  const permute = permuter(sample, inGap, seed)
  const measure = measurer(sample.outcomes, metric, inGap.length)
  const weights = unitWeights(sample.groupOf.length)
  const values = new Float64Array(inGap.length)
  let [asLarge, counted] = [1, 1]
  for (let round = 0; round < resamples; round++) {
    measure(permute(), weights, values)
    const contrast = largestContrast(values, sizes)
    if (!Number.isNaN(contrast)) counted++
    if (contrast >= observed - ROUNDING) asLarge++
  }
  return asLarge / counted
}
