// Error rates at a threshold, and the thresholds that give wanted rates. All are binary searches, so none reads every score.
// The similarities must hold both kinds of comparison, except for `errorsAt`.
import { normalQuantile } from '../stats/distributions.ts'
import { type ComparisonKind, countBelow, type Similarities } from './comparisons.ts'
import type { EqualError } from './eer.ts'

/** False non-matches are among the mated comparisons, and false matches among the non-mated. */
export const errorsAt = ({ mated, nonMated }: Similarities, threshold: number): Record<ComparisonKind, number> => ({
  mated: countBelow(mated, threshold),
  nonMated: nonMated.length - countBelow(nonMated, threshold),
})

export interface CurvePoint {
  threshold: number
  fmr: number
  fnmr: number
}

export function ratesAt(similarities: Similarities, threshold: number): CurvePoint {
  const { mated, nonMated } = errorsAt(similarities, threshold)
  return { threshold, fmr: nonMated / similarities.nonMated.length, fnmr: mated / similarities.mated.length }
}

/** The first of `length` positions that passes, given that all after it do too; `length` if none does. */
export function firstPassing(length: number, passes: (at: number) => boolean): number {
  let [low, high] = [0, length]
  while (low < high) {
    const middle = (low + high) >>> 1
    if (passes(middle)) high = middle
    else low = middle + 1
  }
  return low
}

/** The two observed scores between which a threshold starts to pass. Either is infinite if there is none. */
function turn({ mated, nonMated }: Similarities, passes: (threshold: number) => boolean): [number, number] {
  let [failing, passing] = [-Infinity, Infinity]
  for (const scores of [mated, nonMated]) {
    const first = firstPassing(scores.length, (at) => passes(scores[at]!))
    failing = Math.max(failing, scores[first - 1] ?? -Infinity)
    passing = Math.min(passing, scores[first] ?? Infinity)
  }
  return [failing, passing]
}

/** The lowest observed score that passes or, failing that, a number just above them all. */
function lowestThreshold(similarities: Similarities, passes: (threshold: number) => boolean): number {
  const [failing, passing] = turn(similarities, passes)
  return passing < Infinity ? passing : failing + Math.max(Math.abs(failing), 1) * Number.EPSILON
}

/** As eer.ts defines it. */
export function equalError(similarities: Similarities): EqualError {
  // Whole numbers, so that rounding cannot choose between two thresholds.
  const excess = (threshold: number): number => {
    const { mated, nonMated } = errorsAt(similarities, threshold)
    return nonMated * similarities.mated.length - mated * similarities.nonMated.length
  }
  const [lower, higher] = turn(similarities, (threshold) => excess(threshold) <= 0)
  const nearer = higher < Infinity && -excess(higher) < excess(lower) ? higher : lower
  const { threshold, fmr, fnmr } = ratesAt(similarities, nearer)
  return { rate: (fmr + fnmr) / 2, threshold, falseMatchRate: fmr, falseNonMatchRate: fnmr }
}

/** The most lenient threshold whose false match rate is at most `fmr`. */
export const thresholdAtFmr = (similarities: Similarities, fmr: number): number =>
  lowestThreshold(similarities, (threshold) => ratesAt(similarities, threshold).fmr <= fmr)

/** Null if there are more than `most`. */
function distinctScores(similarities: Similarities, most: number): number[] | null {
  const scores: number[] = []
  for (let last = -Infinity; scores.length <= most; scores.push(last)) {
    last = turn(similarities, (threshold) => threshold > last)[1]
    if (last === Infinity) return scores
  }
  return null
}

/** Evenly along the DET curve, over the scores where the two kinds overlap. Beyond those, one rate is 0. */
function spreadThresholds(similarities: Similarities, count: number): number[] {
  const { mated, nonMated } = similarities
  const deviate = (errors: number, of: number): number => normalQuantile((errors + 0.5) / (of + 1))
  const along = (threshold: number): number => {
    const errors = errorsAt(similarities, threshold)
    return deviate(errors.mated, mated.length) - deviate(errors.nonMated, nonMated.length)
  }
  const ends = [mated[0]!, thresholdAtFmr(similarities, 0)]
  const [from, to] = [along(ends[0]!), along(ends[1]!)]
  const between = Array.from({ length: count - ends.length }, (_, at) => {
    const place = from + ((to - from) * (at + 1)) / (count - 1)
    return lowestThreshold(similarities, (threshold) => along(threshold) >= place)
  })
  return [...ends, ...between]
}

export const MIN_CURVE_POINTS = 5

/**
 * At most `points` ascending thresholds, from one that accepts everything to one that accepts nothing. The EER's is among
 * them, and so is every observed score if there is room.
 */
export function curveThresholds(similarities: Similarities, points: number): number[] {
  const inner = distinctScores(similarities, points - 1) ?? [
    lowestThreshold(similarities, () => true),
    equalError(similarities).threshold,
    ...spreadThresholds(similarities, points - 3),
  ]
  return [...new Set([...inner, lowestThreshold(similarities, () => false)])].sort((a, b) => a - b)
}
