import { quantile } from '../stats/intervals.ts'

export interface ZSummary<Pair> {
  /** How many had a Z. */
  pairs: number
  median: number
  max: number
  /** The first that has the maximum. */
  widest: Pair
}

/** Table V of "Demographic Bias: A Challenge for Fingervein Recognition Systems?". Null if no pair has a Z. */
export function zSummary<Pair extends { z: number | null }>(pairs: Pair[]): ZSummary<Pair> | null {
  const sorted = Float64Array.from(pairs.flatMap(({ z }) => z ?? [])).sort()
  const max = sorted.at(-1)
  if (max === undefined) return null
  return { pairs: sorted.length, median: quantile(sorted, 0.5), max, widest: pairs.find(({ z }) => z === max)! }
}
