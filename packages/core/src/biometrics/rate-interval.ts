// Percentiles of resamples cover a rate of few errors too seldom. So the resamples give only its variance, and from that
// the number of independent comparisons that would be as sure, for Wilson's interval. See "Confidence Intervals for Error
// Rates in 1:1 Matching Tasks" (Fogliato, Patil and Perona).
import { tQuantile } from '../stats/distributions.ts'
import type { Interval } from '../stats/estimate.ts'
import { extremeShareInterval, wilsonInterval } from '../stats/intervals.ts'
import { MAX_CLUSTERS } from './clusters.ts'
import type { Support } from './split.ts'

/** Null with one subject, or if no resample has the figure. Few subjects widen it, as they do Student's t. */
function margin(
  value: number,
  resampled: Float64Array,
  subjects: number,
  level: number,
): { variance: number; critical: number } | null {
  const defined = resampled.filter((one) => !Number.isNaN(one))
  const clusters = Math.min(subjects, MAX_CLUSTERS)
  if (clusters < 2 || defined.length === 0) return null
  const meanSquare = defined.reduce((sum, one) => sum + (one - value) ** 2, 0) / defined.length
  return { variance: (meanSquare * clusters) / (clusters - 1), critical: tQuantile((1 + level) / 2, clusters - 1) }
}

/** No errors give an upper bound, by the support's units. A few errors never give a lower one. */
export function rateInterval(rate: number, resampled: Float64Array, support: Support, level: number): Interval | null {
  const { comparisons, subjects, units } = support
  if (rate === 0 || rate === 1) return extremeShareInterval(rate, units, level)
  const found = margin(rate, resampled, subjects, level)
  if (!found) return null
  const effective = Math.min((rate * (1 - rate)) / found.variance, comparisons)
  const { low, high } = wilsonInterval(rate * effective, effective, found.critical)
  return {
    low: Math.min(low, extremeShareInterval(1, units, level).low),
    high: Math.max(high, extremeShareInterval(0, units, level).high),
  }
}

export function dPrimeInterval(
  value: number,
  resampled: Float64Array,
  subjects: number,
  level: number,
): Interval | null {
  const found = margin(value, resampled, subjects, level)
  if (!found) return null
  const half = found.critical * Math.sqrt(found.variance)
  return { low: Math.max(0, value - half), high: value + half }
}
