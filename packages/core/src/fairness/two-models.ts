// Two models on the same images and in the same resamples, so that what they share cancels.
import type { Interval } from '../stats/estimate.ts'
import { percentileInterval } from '../stats/intervals.ts'
import type { Resampling } from '../stats/resampling.ts'
import { extremesOf, pairErrors } from './gap.ts'
import { columnOf, possible } from './intervals.ts'
import { fixedMeasurer, type Metric, METRICS } from './metrics.ts'
import type { Outcomes } from './outcomes.ts'
import { replicate, smoothed } from './replicates.ts'
import { type AuditSample, comparedOnly, groupValues, supportOf } from './sample.ts'

/** Of the first model's figure minus the second's. */
export interface ChangeIntervals {
  groups: (Interval | null)[]
  gap: Interval | null
}

const minus = (a: Float64Array, b: Float64Array): Float64Array => a.map((value, at) => value - b[at]!)

/** One model's values in the gap's groups, and in their resamples. */
interface Resampled {
  values: Float64Array
  replicates: Float64Array
}

/**
 * A lower end for the first model's gap minus the second's: that of the first's widest pair, less whichever pair of the
 * second leaves least. A least of lower ends needs no allowance for their number, but the choice of the widest does.
 */
function leastExcess(first: Resampled, second: Resampled, level: number): number {
  const widest = extremesOf(first.values)
  if (!widest) return NaN
  const groups = first.values.length
  const { pairs, critical } = pairErrors(first.values, first.replicates, level)
  const own = minus(
    columnOf(first.replicates, groups, widest.highest),
    columnOf(first.replicates, groups, widest.lowest),
  )
  const lowerEnd = (from: number, to: number): number => {
    const excess = widest.gap - (second.values[from]! - second.values[to]!)
    let [squares, rounds] = [0, 0]
    own.forEach((gap, round) => {
      const error = gap - (second.replicates[round * groups + from]! - second.replicates[round * groups + to]!) - excess
      if (Number.isNaN(error)) return
      squares += error * error
      rounds++
    })
    return excess - critical * Math.sqrt(squares / rounds)
  }
  return pairs.reduce((least, { a, b }) => Math.min(least, lowerEnd(a, b), lowerEnd(b, a)), Infinity)
}

/** The two sets of outcomes must have the same truth. */
export function changeIntervals(
  sample: AuditSample,
  other: Outcomes,
  metric: Metric,
  resampling: Resampling,
): ChangeIntervals {
  const { compared } = sample
  const { level, seed } = resampling
  const both = [sample.outcomes, other]
  const measures = both.map((outcomes) => fixedMeasurer(outcomes, metric, sample.groupOf, compared.length))
  const replicates = replicate(sample, measures, resampling)
  const paired = minus(replicates[0]!, replicates[1]!)
  // Two models' losses differ a little on every image, so their resamples are never all alike.
  const changes = METRICS[metric].kind === 'loss' ? paired : smoothed(paired, sample, metric, seed)
  const [first, second] = both.map((outcomes, model) => ({
    values: comparedOnly(groupValues({ ...sample, outcomes }, metric), compared),
    replicates: smoothed(replicates[model]!, sample, metric, seed ^ model),
  }))
  const gap = { low: leastExcess(first!, second!, level), high: -leastExcess(second!, first!, level) }
  return {
    groups: Array.from(supportOf(sample, metric), (support, group) => {
      const interval = support < 2 ? null : percentileInterval(columnOf(changes, compared.length, group), level)
      return interval && possible(interval)
    }),
    gap: Number.isFinite(gap.high - gap.low) ? possible(gap) : null,
  }
}
