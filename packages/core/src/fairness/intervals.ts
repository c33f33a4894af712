import type { Interval } from '../stats/estimate.ts'
import { extremeShareInterval, percentileInterval } from '../stats/intervals.ts'
import type { Resampling } from '../stats/resampling.ts'
import { allowingFor, biasOf } from './calibration-bias.ts'
import { type Difference, logRatios, simultaneousDifferences } from './gap.ts'
import { fixedMeasurer, type Metric, METRICS } from './metrics.ts'
import { replicate, roundSteps, smoothed } from './replicates.ts'
import { type AuditSample, comparedOnly, groupValues, supportOf } from './sample.ts'

export interface MetricIntervals {
  /** Null where a group has no value, or has none in any resample. */
  groups: (Interval | null)[]
  /** Simultaneous, among the groups that are compared. */
  differences: Difference[]
  /** The same for the logarithms of the values above 0. */
  logRatios: Difference[]
}

export const columnOf = (replicates: Float64Array, groups: number, group: number): Float64Array =>
  Float64Array.from({ length: replicates.length / groups }, (_, round) => replicates[round * groups + group]!)

function groupIntervals(
  sample: AuditSample,
  metric: Metric,
  values: Float64Array,
  replicates: Float64Array,
  level: number,
): (Interval | null)[] {
  const support = supportOf(sample, metric)
  return Array.from(values, (value, group) => {
    if (METRICS[metric].kind !== 'loss' && (value === 0 || value === 1)) {
      return extremeShareInterval(value, support[group]!, level)
    }
    // One subject gives the same value in every resample that has it.
    return support[group]! < 2 ? null : percentileInterval(columnOf(replicates, values.length, group), level)
  })
}

/** Every metric lies in 0 to 1, so no difference passes ±1. */
export const possible = <Ends extends Interval>(ends: Ends): Ends => ({
  ...ends,
  low: Math.max(ends.low, -1),
  high: Math.min(ends.high, 1),
})

/** The metrics must be measurable. */
export function auditIntervals(sample: AuditSample, metrics: Metric[], resampling: Resampling): MetricIntervals[] {
  const { outcomes, compared } = sample
  const { level, seed } = resampling
  const measures = metrics.map((metric) => fixedMeasurer(outcomes, metric, sample.groupOf, compared.length))
  return replicate(sample, measures, resampling).map((replicates, at) => {
    const metric = metrics[at]!
    const values = groupValues(sample, metric)
    const [inGap, smooth] = [comparedOnly(values, compared), smoothed(replicates, sample, metric, seed)]
    const bias = biasOf(sample, metric)
    const relativeBias = bias.map((own, group) => own / values[group]!)
    return {
      groups: groupIntervals(sample, metric, values, replicates, level),
      differences: allowingFor(bias, simultaneousDifferences(inGap, smooth, level)).map(possible),
      logRatios: allowingFor(relativeBias, logRatios(inGap, smooth, level)),
    }
  })
}

const STEPS_PER_PAIR = 6
const STEPS_PER_GROUP = 200

export function intervalSteps({ groupOf, compared }: AuditSample, metrics: number, { resamples }: Resampling): number {
  const groups = compared.length
  const summary = metrics * resamples * groups * (groups * STEPS_PER_PAIR + STEPS_PER_GROUP)
  return roundSteps(groupOf.length, metrics, resamples) + summary
}
