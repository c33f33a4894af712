// The gap when every label is drawn anew from its probabilities. The images and outcomes stay as they are, so this
// spread is the labels' alone. A draw adds noise of its own, and so tends to shrink a true gap.
import type { Interval } from '../../stats/estimate.ts'
import { percentileInterval } from '../../stats/intervals.ts'
import { type Resampling, seededPicker } from '../../stats/resampling.ts'
import { extremesOf } from '../gap.ts'
import type { Metric } from '../metrics.ts'
import { roundSteps } from '../replicates.ts'
import { comparedOnly, metricUnder, type ValuesUnder } from '../sample.ts'
import { type AnyRelabelling, groupUnder, type Relabelling, ROUNDING, unitsOf } from './relabelling.ts'

export interface HistogramBin {
  from: number
  to: number
  count: number
}

/** `low` and `high` hold the central `level` of the gaps. */
export interface DrawnGaps extends Interval {
  /** Those that have a gap. */
  draws: number
  mean: number
  sd: number
  /** The share of them in which the signed difference stays above 0. */
  sameDirection: number
  /** Over the draws in which both of its groups have a value. */
  differenceMean: number
  differenceSd: number
  histogram: HistogramBin[]
}

const TICKETS = 2 ** 30
const BINS = 20

/** Each call draws every label, and gives each image's group. The array is reused. */
function drawer(relabelling: AnyRelabelling, probabilities: Float32Array, seed: number): () => Int32Array {
  const { sample, categories } = relabelling
  const { starts, images } = unitsOf(relabelling)
  const uncertain = new Int32Array(starts.length - 1)
  /** A unit takes the first category whose end is above its ticket. */
  const ends = new Int32Array(uncertain.length * categories)
  let count = 0
  for (let unit = 0; unit < uncertain.length; unit++) {
    const first = images[starts[unit]!]!
    const row = first * categories
    let total = 0
    for (let category = 0; category < categories; category++) total += probabilities[row + category]!
    if (total === probabilities[row + relabelling.label[first]!]) continue
    for (let category = 0, sum = 0; category < categories; category++) {
      sum += probabilities[row + category]!
      ends[count * categories + category] = Math.round((sum / total) * TICKETS)
    }
    uncertain[count++] = unit
  }

  const groupOf = sample.groupOf.slice()
  const pick = seededPicker(seed)
  return () => {
    for (let at = 0; at < count; at++) {
      const ticket = pick(TICKETS)
      let category = 0
      // The sign bit in place of a branch, which would often be mispredicted.
      for (let end = at * categories; end < (at + 1) * categories - 1; end++)
        category += (ends[end]! - ticket - 1) >>> 31
      const unit = uncertain[at]!
      for (let place = starts[unit]!; place < starts[unit + 1]!; place++) {
        groupOf[images[place]!] = groupUnder(relabelling, images[place]!, category)
      }
    }
    return groupOf
  }
}

function moments(values: number[]): { mean: number; sd: number } {
  // About the first value, so that equal values have no spread at all.
  const origin = values[0]!
  const mean = origin + values.reduce((sum, value) => sum + (value - origin), 0) / values.length
  const squares = values.reduce((sum, value) => sum + (value - mean) ** 2, 0)
  return { mean, sd: Math.sqrt(squares / Math.max(values.length - 1, 1)) }
}

/** Equal bins from the least value to the greatest, or one bin if those are the same. */
function histogramOf(values: number[]): HistogramBin[] {
  const from = values.reduce((least, value) => Math.min(least, value))
  const to = values.reduce((most, value) => Math.max(most, value))
  if (to - from <= ROUNDING) return [{ from, to, count: values.length }]
  const edge = (bin: number): number => (bin === BINS ? to : from + ((to - from) * bin) / BINS)
  const bins = Array.from({ length: BINS }, (_, bin) => ({ from: edge(bin), to: edge(bin + 1), count: 0 }))
  for (const value of values) bins.findLast((bin) => value >= bin.from)!.count++
  return bins
}

/**
 * `probabilities` holds `image * categories + category`. A row need not sum to 1, and one of zeros keeps its label.
 * The groups that are compared are the same in every draw. Null if the source's own labels give no gap, or no draw
 * gives both of that gap's groups a value.
 */
export function gapsUnderDraws(
  relabelling: AnyRelabelling,
  probabilities: Float32Array,
  valuesUnder: ValuesUnder,
  { resamples, seed, level }: Resampling,
): DrawnGaps | null {
  const { compared, groupOf } = relabelling.sample
  const own = extremesOf(comparedOnly(valuesUnder(groupOf), compared))
  if (!own) return null
  const draw = drawer(relabelling, probabilities, seed)
  const [gaps, differences]: [number[], number[]] = [[], []]
  for (let round = 0; round < resamples; round++) {
    const values = valuesUnder(draw())
    const extremes = extremesOf(comparedOnly(values, compared))
    const difference = values[own.highest]! - values[own.lowest]!
    if (extremes) gaps.push(extremes.gap)
    if (!Number.isNaN(difference)) differences.push(difference)
  }
  if (differences.length === 0) return null
  const signed = moments(differences)
  return {
    draws: gaps.length,
    ...moments(gaps),
    ...percentileInterval(Float64Array.from(gaps), level)!,
    sameDirection: differences.filter((difference) => difference > ROUNDING).length / gaps.length,
    differenceMean: signed.mean,
    differenceSd: signed.sd,
    histogram: histogramOf(gaps),
  }
}

export const drawnGaps = (
  relabelling: Relabelling,
  probabilities: Float32Array,
  metric: Metric,
  resampling: Resampling,
): DrawnGaps | null => gapsUnderDraws(relabelling, probabilities, metricUnder(relabelling.sample, metric), resampling)

/** To draw a label and find its group, beyond what a bootstrap takes to draw an image. */
const STEPS_PER_LABEL = 6

export function drawnGapsSteps({ label, categories }: AnyRelabelling, { resamples }: Resampling): number {
  return roundSteps(label.length, 1, resamples) + label.length * (STEPS_PER_LABEL + categories) * resamples
}
