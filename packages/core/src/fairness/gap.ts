// A gap is the highest value minus the lowest, so noise alone makes it positive and its percentile interval never holds
// 0. Its interval comes instead from simultaneous intervals of the signed differences, by the bootstrap's max-t method.
// Throughout, NaN marks a group that stays out, and `replicates` holds `round * groups + group`.
import type { Interval } from '../stats/estimate.ts'
import { quantileOf } from '../stats/intervals.ts'

export interface Extremes {
  highest: number
  lowest: number
  gap: number
}

/** Of equal values, the first is the highest and the last the lowest. Null with fewer than two values. */
export function extremesOf(values: Float64Array): Extremes | null {
  let [highest, lowest] = [-1, -1]
  for (let group = 0; group < values.length; group++) {
    if (Number.isNaN(values[group])) continue
    if (highest < 0 || values[group]! > values[highest]!) highest = group
    if (lowest < 0 || values[group]! <= values[lowest]!) lowest = group
  }
  return highest === lowest ? null : { highest, lowest, gap: values[highest]! - values[lowest]! }
}

/** Group a's value minus group b's, where a comes before b. */
export interface Difference extends Interval {
  a: number
  b: number
  value: number
}

type Pair = Omit<Difference, keyof Interval> & { error: number }

/** Visits each pair with its distance from the observed difference in each round, in standard errors. */
function forEachPair(
  values: Float64Array,
  replicates: Float64Array,
  visit: (pair: Pair, distances: Float64Array) => void,
): void {
  const groups = values.length
  const distances = new Float64Array(replicates.length / groups)
  for (let a = 0; a < groups; a++) {
    for (let b = a + 1; b < groups; b++) {
      const value = values[a]! - values[b]!
      if (Number.isNaN(value)) continue
      let [squares, rounds] = [0, 0]
      for (let round = 0; round < distances.length; round++) {
        const distance = Math.abs(replicates[round * groups + a]! - replicates[round * groups + b]! - value)
        distances[round] = distance
        if (Number.isNaN(distance)) continue
        squares += distance * distance
        rounds++
      }
      const error = Math.sqrt(squares / rounds)
      for (let round = 0; round < distances.length; round++) distances[round]! /= error
      visit({ a, b, value, error }, distances)
    }
  }
}

/** Each pair with its standard error, and how many of those the furthest pair strays at most, with probability `level`. */
export function pairErrors(
  values: Float64Array,
  replicates: Float64Array,
  level: number,
): { pairs: Pair[]; critical: number } {
  const furthest = new Float64Array(replicates.length / values.length).fill(NaN)
  const pairs: Pair[] = []
  forEachPair(values, replicates, (pair, distances) => {
    pairs.push(pair)
    for (let round = 0; round < distances.length; round++) {
      if (distances[round]! > furthest[round]! || Number.isNaN(furthest[round])) furthest[round] = distances[round]!
    }
  })
  return { pairs, critical: quantileOf(furthest, level) ?? 0 }
}

/**
 * Intervals that hold all the true differences at once with probability `level`. A round in which a group has no value
 * leaves out that group's pairs; a pair that no round has gets NaN for its ends.
 */
export function simultaneousDifferences(values: Float64Array, replicates: Float64Array, level: number): Difference[] {
  const { pairs, critical } = pairErrors(values, replicates, level)
  return pairs.map(({ a, b, value, error }) => ({
    ...{ a, b, value },
    low: value - critical * error,
    high: value + critical * error,
  }))
}

/** The same for the logarithms of the values above 0. They are linearised about the value, since a resample may reach 0. */
export function logRatios(values: Float64Array, replicates: Float64Array, level: number): Difference[] {
  const logs = values.map((value) => (value > 0 ? Math.log(value) : NaN))
  const linear = replicates.map((value, at) => logs[at % logs.length]! + value / values[at % logs.length]! - 1)
  return simultaneousDifferences(logs, linear, level)
}

/** The interval of the largest difference. It reaches 0 unless some pair's interval leaves 0 out. */
export function gapOf(differences: Difference[]): Interval {
  return {
    low: differences.reduce((most, { low, high }) => Math.max(most, low, -high), 0),
    high: differences.reduce((most, { low, high }) => Math.max(most, -low, high), 0),
  }
}

/**
 * A sharper upper end for the gap: the largest of the pairs' own upper ends. It needs no allowance for the number of
 * pairs, since it can fall short only if the truly widest pair's does.
 */
export function marginalUpperEnd(values: Float64Array, replicates: Float64Array, level: number): number {
  let high = 0
  forEachPair(values, replicates, ({ value, error }, distances) => {
    high = Math.max(high, Math.abs(value) + (quantileOf(distances, level) ?? 0) * error)
  })
  return high
}

/** The same pair, as `from` minus `to`. */
export function signedDifference(differences: Difference[], from: number, to: number): Difference | undefined {
  const found = differences.find(({ a, b }) => a === Math.min(from, to) && b === Math.max(from, to))
  if (!found || found.a === from) return found
  return { a: from, b: to, value: -found.value, low: -found.high, high: -found.low }
}
