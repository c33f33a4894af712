// Two models on the same images and in the same resamples, so that what they share cancels.
import type { Interval } from '../stats/estimate.ts'
import { percentileInterval } from '../stats/intervals.ts'
import type { Resampling } from '../stats/resampling.ts'
import { type Difference, gapOf, simultaneousDifferences } from './gap.ts'
import { columnOf } from './intervals.ts'
import { measurer, type Metric } from './metrics.ts'
import type { Outcomes } from './outcomes.ts'
import { replicate, smoothed } from './replicates.ts'
import { type AuditSample, comparedOnly, groupValues, supportOf } from './sample.ts'

/** Of the first model's figure minus the second's. */
export interface ChangeIntervals {
  groups: (Interval | null)[]
  gap: Interval | null
}

const minus = (a: Float64Array, b: Float64Array): Float64Array => a.map((value, at) => value - b[at]!)

/** The intervals in `changes` of each pair, taken either way round, that might be a model's widest. */
function atWidestPairs(own: Difference[], changes: Difference[]): Interval[] {
  const atLeast = gapOf(own).low
  return own.flatMap(({ low, high }, pair) => [
    ...(high >= atLeast ? [changes[pair]!] : []),
    ...(-low >= atLeast ? [{ low: -changes[pair]!.high, high: -changes[pair]!.low }] : []),
  ])
}

/**
 * The two sets of outcomes must have the same truth. The change in the gap is at least the change in the second model's
 * widest pair, and at most that in the first's. Those pairs are unknown, so its interval spans all that might be.
 */
export function changeIntervals(
  sample: AuditSample,
  other: Outcomes,
  metric: Metric,
  resampling: Resampling,
): ChangeIntervals {
  const { compared } = sample
  const { level, seed } = resampling
  const both = [sample.outcomes, other]
  const values = both.map((outcomes) => groupValues({ ...sample, outcomes }, metric))
  const measures = both.map((outcomes) => measurer(outcomes, metric, compared.length))
  const replicates = replicate(sample, measures, resampling)
  const change = minus(values[0]!, values[1]!)
  const changes = smoothed(minus(replicates[0]!, replicates[1]!), sample, metric, seed)

  const differences = (of: Float64Array, resampled: Float64Array): Difference[] =>
    simultaneousDifferences(comparedOnly(of, compared), resampled, level)
  const pairChanges = differences(change, changes)
  const [first, second] = values.map((own, model) =>
    atWidestPairs(differences(own, smoothed(replicates[model]!, sample, metric, seed)), pairChanges),
  )
  const gap = {
    low: second!.reduce((least, { low }) => Math.min(least, low), Infinity),
    high: first!.reduce((most, { high }) => Math.max(most, high), -Infinity),
  }
  return {
    groups: Array.from(supportOf(sample, metric), (support, group) =>
      support < 2 ? null : percentileInterval(columnOf(changes, compared.length, group), level),
    ),
    gap: Number.isFinite(gap.high - gap.low) ? gap : null,
  }
}
