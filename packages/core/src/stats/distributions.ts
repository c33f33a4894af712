// Upper tails are computed directly, never as 1 - cdf, so that a tiny p keeps its digits.
import betainc from '@stdlib/math-base-special-betainc'
import gammainc from '@stdlib/math-base-special-gammainc'
import inverseNormal from '@stdlib/stats-base-dists-normal-quantile'
import inverseT from '@stdlib/stats-base-dists-t-quantile'

/** The chance of a larger F. */
export function fTail(f: number, numeratorDf: number, denominatorDf: number): number {
  if (f <= 0) return 1
  return betainc(denominatorDf / (denominatorDf + numeratorDf * f), denominatorDf / 2, numeratorDf / 2)
}

/** The chance of a larger t: one side only. */
export function tTail(t: number, df: number): number {
  const beyond = fTail(t * t, 1, df) / 2
  return t < 0 ? 1 - beyond : beyond
}

/** The chance of a larger statistic. */
export function chiSquaredTail(statistic: number, df: number): number {
  if (statistic <= 0) return 1
  return statistic === Infinity ? 0 : gammainc(statistic / 2, df / 2, true, true)
}

/** The chance of a larger z: one side only. */
export function normalTail(z: number): number {
  const beyond = chiSquaredTail(z * z, 1) / 2
  return z < 0 ? 1 - beyond : beyond
}

/** The t that has `probability` below it. */
export const tQuantile = (probability: number, df: number): number => inverseT(probability, df)

/** The z that has `probability` below it. */
export const normalQuantile = (probability: number): number => inverseNormal(probability, 0, 1)
