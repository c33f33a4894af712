import type { Interval } from './estimate.ts'

/** Interpolates linearly between neighbours, as NumPy and R do by default. */
export function quantile(sorted: Float64Array, probability: number): number {
  const position = (sorted.length - 1) * probability
  const below = sorted[Math.floor(position)]!
  return below + (sorted[Math.ceil(position)]! - below) * (position % 1)
}

const definedAndSorted = (values: Float64Array): Float64Array => values.filter((value) => !Number.isNaN(value)).sort()

/** NaN is left out. Null if nothing remains. */
export function quantileOf(values: Float64Array, probability: number): number | null {
  const sorted = definedAndSorted(values)
  return sorted.length === 0 ? null : quantile(sorted, probability)
}

/** The central `level` of a figure's resampled values. NaN marks a resample in which it was undefined; those are left out. */
export function percentileInterval(values: Float64Array, level: number): Interval | null {
  const sorted = definedAndSorted(values)
  if (sorted.length === 0) return null
  return { low: quantile(sorted, (1 - level) / 2), high: quantile(sorted, (1 + level) / 2) }
}

/**
 * The exact binomial (Clopper-Pearson) interval of a share of none or all of `n`.
 * Every resample of such a share is the same, so resampling would claim certainty.
 */
export function extremeShareInterval(share: 0 | 1, n: number, level: number): Interval {
  const bound = ((1 - level) / 2) ** (1 / n)
  return share === 1 ? { low: bound, high: 1 } : { low: 0, high: 1 - bound }
}

export const Z_95 = 1.959963984540054

/** Wilson's score interval of a share, by default at 95%. */
export function wilsonInterval(count: number, n: number, z = Z_95): Interval {
  const centre = (count + z ** 2 / 2) / (n + z ** 2)
  const margin = (z * Math.sqrt((count * (n - count)) / n + z ** 2 / 4)) / (n + z ** 2)
  return { low: Math.max(centre - margin, 0), high: Math.min(centre + margin, 1) }
}
