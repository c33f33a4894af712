// How one kind of score is distributed, and how far two distributions lie apart.
import { firstPassing } from './thresholds.ts'

export interface Spread {
  mean: number
  /** With n in the denominator. */
  sd: number
}

/** From sums of the distances to `origin`, and of their squares. */
export const spreadFromSums = (origin: number, count: number, sum: number, squares: number): Spread => ({
  mean: origin + sum / count,
  sd: Math.sqrt(Math.max(0, squares / count - (sum / count) ** 2)),
})

/** Sums about the median keep their digits, and give equal scores a spread of exactly 0. */
export const originOf = (ascending: Float64Array): number => ascending[ascending.length >> 1] ?? NaN

/** NaN without scores. */
export function spreadOf(ascending: Float64Array): Spread {
  const origin = originOf(ascending)
  let sum = 0
  let squares = 0
  for (let at = 0; at < ascending.length; at++) {
    const distance = ascending[at]! - origin
    sum += distance
    squares += distance * distance
  }
  return spreadFromSums(origin, ascending.length, sum, squares)
}

/**
 * Equation 1 of "Demographic Bias: A Challenge for Fingervein Recognition Systems?" (Drozdowski and others), with a plus
 * under the root where the paper misprints a minus. It is an effect size, not a test. Null if neither has any spread.
 */
export function zBetween(a: Spread, b: Spread): number | null {
  const z = Math.abs(a.mean - b.mean) / Math.hypot(a.sd, b.sd)
  return Number.isFinite(z) ? z : null
}

/** The decidability index of "Biometric Decision Landscapes" (Daugman). NaN if neither kind has any spread. */
export const dPrime = (mated: Spread, nonMated: Spread): number => Math.SQRT2 * (zBetween(mated, nonMated) ?? NaN)

export interface ScoreBin {
  from: number
  to: number
  count: number
}

/** Equal bins of the similarities times `sign`, 1 or -1, from `min` to `max`. Each holds its lower edge, and the last both. */
export function scoreHistogram(
  ascending: Float64Array,
  sign: number,
  [min, max]: [number, number],
  wanted: number,
): ScoreBin[] {
  const bins = min === max ? 1 : wanted
  const { length } = ascending
  const edge = (bin: number): number => (bin === bins ? max : min + (max / bins - min / bins) * bin)
  const before = (bin: number): number =>
    bin === bins
      ? length
      : firstPassing(length, (at) => sign * ascending[sign > 0 ? at : length - 1 - at]! >= edge(bin))
  return Array.from({ length: bins }, (_, bin) => ({
    from: edge(bin),
    to: edge(bin + 1),
    count: before(bin + 1) - before(bin),
  }))
}
