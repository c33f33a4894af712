// Summaries of how unequal the groups' error rates are at one threshold. Noise alone moves each away from parity, so their
// intervals come from simultaneous intervals of the pairs, as a gap's does, and hold parity unless some pair differs.
import { randomNormal } from 'd3-random'
import { type Difference, extremesOf, gapOf, logRatios, simultaneousDifferences } from '../fairness/gap.ts'
import { possible } from '../fairness/intervals.ts'
import { smoothingScale } from '../fairness/replicates.ts'
import type { Interval } from '../stats/estimate.ts'
import { type Resampling, seededRandom } from '../stats/resampling.ts'
import type { Support } from './split.ts'

/** Each simultaneous. */
export interface RateDifferences {
  differences: Difference[]
  /** Among the rates above 0. */
  logRatios: Difference[]
  /** Of the rates over their mean. */
  relative: Difference[]
}

export interface ResampledRate {
  rate: number
  resampled: Float64Array
  support: Support
}

const mean = (values: ArrayLike<number>): number =>
  Array.from(values).reduce((sum, value) => sum + value, 0) / values.length
const defined = (rates: Float64Array): Float64Array => rates.filter((rate) => !Number.isNaN(rate))

/** Null marks a group that stays out. The resamples are smoothed as an audit's are, by one unit's share. */
export function rateDifferences(
  groups: (ResampledRate | null)[],
  { resamples, seed, level }: Resampling,
): RateDifferences {
  const rates = Float64Array.from(groups, (group) => group?.rate ?? NaN)
  const noise = randomNormal.source(seededRandom(seed))(0, smoothingScale(defined(rates).length))
  const average = mean(defined(rates))
  const replicates = new Float64Array(resamples * groups.length)
  const relative = new Float64Array(replicates.length)
  for (let round = 0; round < resamples; round++) {
    const own = Float64Array.from(groups, (group) =>
      group ? group.resampled[round]! + noise() / group.support.units : NaN,
    )
    // Linearised, since a resample's mean may reach 0.
    const drift = mean(defined(own.map((rate, at) => rate - rates[at]!))) / average
    replicates.set(own, round * groups.length)
    relative.set(
      own.map((rate, at) => (rate - rates[at]! * drift) / average),
      round * groups.length,
    )
  }
  const overMean = rates.map((rate) => rate / average)
  return {
    differences: simultaneousDifferences(rates, replicates, level).map(possible),
    logRatios: logRatios(rates, replicates, level),
    relative: simultaneousDifferences(overMean, relative, level),
  }
}

const STEPS_PER_PAIR = 20
const STEPS_PER_GROUP = 300

export const differenceSteps = (groups: number, { resamples }: Resampling): number =>
  resamples * groups * (groups * STEPS_PER_PAIR + STEPS_PER_GROUP)

/** A measure of one rate's inequality, 0 at parity. NaN marks a group that stays out, and a measure that is undefined. */
export interface Inequality {
  of(rates: Float64Array): number
  interval(differences: RateDifferences): Interval
}

const logsOf = (rates: Float64Array): Float64Array => defined(rates).map((rate) => (rate > 0 ? Math.log(rate) : NaN))

const RANGE: Inequality = {
  of: (rates) => extremesOf(rates)?.gap ?? NaN,
  interval: ({ differences }) => gapOf(differences),
}

const LOG_RANGE: Inequality = {
  of: (rates) => Math.max(...logsOf(rates)) - Math.min(...logsOf(rates)),
  interval: ({ logRatios }) => gapOf(logRatios),
}

/** With the factor n/(n - 1), it is half the mean difference of two groups, over the mean rate. */
const GINI: Inequality = {
  of(rates) {
    const sorted = defined(rates).sort()
    const n = sorted.length
    const differences = sorted.reduce((sum, rate, at) => sum + (2 * at - n + 1) * (rate - sorted[0]!), 0)
    return differences === 0 ? 0 : differences / (n * (n - 1) * mean(sorted))
  },
  interval({ relative }) {
    // Without any error, the rates could be in any proportion.
    if (relative.length === 0) return { low: 0, high: 1 }
    const pairs = relative.map((pair) => gapOf([pair]))
    return { low: mean(pairs.map(({ low }) => low)) / 2, high: Math.min(mean(pairs.map(({ high }) => high)) / 2, 1) }
  },
}

const LOG_MAX_OVER_MEAN: Inequality = {
  of: (rates) => mean(logsOf(rates).map((log, _, logs) => Math.max(...logs) - log)),
  interval({ logRatios }) {
    const leads = new Map<number, Interval>()
    const add = (group: number, low: number, high: number): void => {
      const before = leads.get(group) ?? { low: 0, high: 0 }
      leads.set(group, { low: before.low + low, high: before.high + high })
    }
    for (const { a, b, low, high } of logRatios) {
      add(a, low, high)
      add(b, -high, -low)
    }
    const largest = (end: keyof Interval): number => Math.max(0, ...Array.from(leads.values(), (lead) => lead[end]))
    return { low: largest('low') / leads.size, high: largest('high') / leads.size }
  },
}

export interface Differential {
  inequality: Inequality
  /** From the weighted sum of the rates' inequalities. */
  shown(sum: number): number
}

export const DIFFERENTIALS = {
  /** "Fairness in Biometrics: a figure of merit to assess biometric verification systems" (de Freitas Pereira and Marcel). */
  fairnessDiscrepancyRate: { inequality: RANGE, shown: (sum) => 1 - sum },
  /** "Demographic Differentials in Face Recognition Algorithms" (Grother). */
  inequityRate: { inequality: LOG_RANGE, shown: Math.exp },
  /** "Evaluating Proposed Fairness Models for Face Recognition Algorithms" (Howard and others). */
  garbe: { inequality: GINI, shown: (sum) => sum },
  /** "Face Recognition Vendor Test Part 8: Summarizing Demographic Differentials" (Grother). */
  maxOverGeometricMean: { inequality: LOG_MAX_OVER_MEAN, shown: Math.exp },
} satisfies Record<string, Differential>

export interface Weighted<Item> {
  weight: number
  of: Item
}

export const differentialValue = ({ inequality, shown }: Differential, rates: Weighted<Float64Array>[]): number =>
  shown(rates.reduce((sum, { weight, of }) => sum + weight * inequality.of(of), 0))

export function differentialInterval(
  { inequality, shown }: Differential,
  rates: Weighted<RateDifferences>[],
): Interval {
  const parts = rates.map(({ weight, of }) => ({ weight, ...inequality.interval(of) }))
  const ends = (['low', 'high'] as const).map((end) =>
    shown(parts.reduce((sum, part) => sum + part.weight * part[end], 0)),
  )
  return { low: Math.min(...ends), high: Math.max(...ends) }
}
