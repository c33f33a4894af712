// The test of "no gap" swaps whole subjects' groups. Swapping images would treat one person's photos as independent.
import { type Resampling, seededPicker } from '../stats/resampling.ts'
import { biasOf } from './calibration-bias.ts'
import { type Metric, METRICS } from './metrics.ts'
import {
  type AuditSample,
  bySubject,
  comparedOnly,
  type GroupedImages,
  metricUnder,
  type Subjects,
  supportOf,
  type ValuesUnder,
} from './sample.ts'

/** Contrasts that differ by less are equal but for rounding. */
const ROUNDING = 1e-9

/** What the test must know of the figure whose gap it tests. */
export interface Permutable {
  valuesUnder: ValuesUnder
  /** The subjects on whom each group's value rests. */
  sizes: Int32Array
  /** What each group's value is too high by at most, even without a gap. */
  bias: Float64Array
  /** 0 or 1 where the figure takes true classes apart, else 0. -1 for an image that it ignores. */
  classOf(image: number): number
}

/**
 * The subjects who may swap groups with one another: those with the same true classes, where the metric takes the classes
 * apart. Otherwise a group with few positives would get many, and the noise in its own value would pass for a gap.
 */
function exchangeable({ starts }: Subjects, truthAt: Int32Array): number[][] {
  const kinds: number[][] = [[], [], [], []]
  for (let subject = 0; subject < starts.length - 1; subject++) {
    let classes = 0
    for (let at = starts[subject]!; at < starts[subject + 1]!; at++) classes |= 1 << truthAt[at]!
    kinds[classes]!.push(subject)
  }
  return kinds
}

/**
 * Each call gives every subject the groups of another. Where one subject's images lie in several groups, the receiver's
 * images take them in turn from a random start. Images outside `inGap`, or of a class that the metric ignores, stay out.
 * The array is reused.
 */
function permuter(
  { subjects, groupOf }: GroupedImages,
  figure: Permutable,
  inGap: Float64Array,
  seed: number,
): () => Int32Array {
  const taking = Int32Array.from(groupOf.keys()).filter(
    (image) => !Number.isNaN(inGap[groupOf[image]!] ?? NaN) && figure.classOf(image) >= 0,
  )
  const taken = bySubject(taking.map((image) => subjects.subjectOf[image]!))
  const { starts } = taken
  const images = taken.images.map((place) => taking[place]!)
  const groups = images.map((image) => groupOf[image]!)
  const truthAt = images.map((image) => figure.classOf(image))
  const kinds = exchangeable(taken, truthAt).map((kind) => ({
    receivers: Int32Array.from(kind),
    givers: Int32Array.from(kind),
  }))
  const permuted = new Int32Array(groupOf.length).fill(-1)
  const pick = seededPicker(seed)
  return () => {
    for (const { receivers, givers } of kinds) {
      for (let at = givers.length - 1; at >= 0; at--) {
        const chosen = pick(at + 1)
        const giver = givers[chosen]!
        givers[chosen] = givers[at]!
        givers[at] = giver
        const subject = receivers[at]!
        const first = starts[giver]!
        const size = starts[giver + 1]! - first
        for (let to = starts[subject]!, from = size > 1 ? pick(size) : 0; to < starts[subject + 1]!; to++) {
          permuted[images[to]!] = groups[first + from]!
          if (++from === size) from = 0
        }
      }
    }
    return permuted
  }
}

/**
 * The largest difference between two groups, each divided by the root of 1/n + 1/m for the subjects that they rest
 * on. The plain gap would let one small, noisy group mask a clear difference between two large ones.
 * NaN with fewer than two values.
 */
function largestContrast(values: Float64Array, sizes: Int32Array, bias: Float64Array): number {
  let largest = -1
  for (let a = 0; a < values.length; a++) {
    for (let b = a + 1; b < values.length; b++) {
      const difference = values[a]! - values[b]!
      const contrast =
        Math.max(difference - bias[a]!, -difference - bias[b]!, 0) / Math.sqrt(1 / sizes[a]! + 1 / sizes[b]!)
      if (contrast > largest) largest = contrast
    }
  }
  return largest < 0 ? NaN : largest
}

/**
 * The chance of groups this far apart if they made no difference, counting the observed case among the permutations.
 * A permutation that leaves fewer than two groups with a value is not counted. Null where there is no gap to test.
 */
export function permutedGapP(
  sample: GroupedImages,
  figure: Permutable,
  { resamples, seed }: Resampling,
): number | null {
  const { valuesUnder, sizes, bias } = figure
  const inGap = comparedOnly(valuesUnder(sample.groupOf), sample.compared)
  // A group with a bias of its own loses it when permuted, so only what lies beyond the bias counts as observed.
  const observed = largestContrast(inGap, sizes, bias)
  if (Number.isNaN(observed)) return null
  const permute = permuter(sample, figure, inGap, seed)
  const noBias = new Float64Array(inGap.length)
  let [asLarge, counted] = [1, 1]
  for (let round = 0; round < resamples; round++) {
    const contrast = largestContrast(valuesUnder(permute()), sizes, noBias)
    if (!Number.isNaN(contrast)) counted++
    if (contrast >= observed - ROUNDING) asLarge++
  }
  return asLarge / counted
}

export function permutationP(sample: AuditSample, metric: Metric, resampling: Resampling): number | null {
  const needs: number[] = METRICS[metric].needs
  const { truth } = sample.outcomes
  const figure: Permutable = {
    valuesUnder: metricUnder(sample, metric),
    sizes: supportOf(sample, metric),
    bias: biasOf(sample, metric),
    classOf: (image) => (needs.length === 0 ? 0 : needs.includes(truth[image]!) ? truth[image]! : -1),
  }
  return permutedGapP(sample, figure, resampling)
}
