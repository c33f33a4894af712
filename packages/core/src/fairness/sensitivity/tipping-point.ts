import { extremesOf } from '../gap.ts'
import type { Metric } from '../metrics.ts'
import {
  type AuditSample,
  comparedOnly,
  type GroupedImages,
  metricUnder,
  subjectsIn,
  type ValuesUnder,
} from '../sample.ts'
import { type Candidates, candidatesOf } from './candidates.ts'
import { fewestForRate, RATES } from './fewest-for-rate.ts'
import { fewestPossible } from './fewest-possible.ts'
import { greedyMoves, greedyTrials } from './greedy-moves.ts'
import { groupsAfter, type Move, type Relabelling, ROUNDING } from './relabelling.ts'
import { type RunningValue, runningValues } from './running-value.ts'
import { type AnySides, Sides, trialSteps } from './two-groups.ts'

export interface TippingPoint {
  /** Null if no relabellings were found that erase the gap. */
  count: number | null
  /** It is proven that no fewer do, or with a null count that none do. */
  exact: boolean
  /** No fewer can erase it. One more than `candidates` if it is proven that none can. */
  atLeast: number
  /** The images or subjects that a step could take into or out of the gap's two groups. */
  candidates: number
  /** The signed difference after the moves, or with a null count the smallest that was reached. */
  remaining: number
  /** As many as `count`. A subject is named by its first image. */
  moves: Move[]
}

/** What the search must know of the figure whose gap it erases. */
export interface Erasable<Sample extends GroupedImages> {
  valuesUnder: ValuesUnder
  /** Called only if a search is needed. */
  runningValues(): () => RunningValue
  lowerBound(sides: Sides<Sample>, candidates: Candidates): number
  /** The optimum without regard to the groups' sizes, where it can be found. */
  solve?(sides: Sides<Sample>, candidates: Candidates): { moves: Move[]; enough: boolean }
}

/** The signed difference, computed afresh. NaN if either group is left without a value or with too few subjects. */
function differenceAfter(
  { relabelling, extremes }: AnySides,
  moves: Move[],
  valuesUnder: ValuesUnder,
  minSubjects: number,
): number {
  const { highest, lowest } = extremes
  const sample = { ...relabelling.sample, groupOf: groupsAfter(relabelling, moves) }
  const sizes = subjectsIn(sample.subjects, sample.groupOf, sample.compared.length)
  if (Math.min(sizes[highest]!, sizes[lowest]!) < minSubjects) return NaN
  const values = valuesUnder(sample.groupOf)
  const difference = values[highest]! - values[lowest]!
  return Math.abs(difference) <= ROUNDING ? 0 : difference
}

/**
 * How few one-step relabellings bring the signed difference to 0 or below, while both of its groups keep a value and
 * `minSubjects`. `given` is 1 at `image * categories + category` where someone gave the image that category. Null
 * where the source's own labels give no gap.
 */
export function fewestToErase<Sample extends GroupedImages>(
  relabelling: Relabelling<Sample>,
  given: Uint8Array,
  figure: Erasable<Sample>,
  minSubjects: number,
): TippingPoint | null {
  const { valuesUnder } = figure
  const extremes = extremesOf(comparedOnly(valuesUnder(relabelling.sample.groupOf), relabelling.sample.compared))
  if (!extremes) return null
  const sides = new Sides(relabelling, extremes)
  const options = candidatesOf(sides, given)
  const candidates = options.units.length
  if (extremes.gap <= ROUNDING) return { count: 0, exact: true, atLeast: 0, candidates, remaining: 0, moves: [] }

  const conclude = (moves: Move[], remaining: number, atLeast: number): TippingPoint =>
    remaining <= 0
      ? { count: moves.length, exact: moves.length === atLeast, atLeast, candidates, remaining, moves }
      : { count: null, exact: atLeast > candidates, atLeast, candidates, remaining, moves: [] }

  let atLeast = 1
  if (figure.solve) {
    const { moves, enough } = figure.solve(sides, options)
    atLeast = enough ? moves.length : candidates + 1
    const remaining = differenceAfter(sides, moves, valuesUnder, minSubjects)
    if (!Number.isNaN(remaining)) return conclude(moves, remaining, atLeast)
  }

  const moves = greedyMoves(sides, options, figure.runningValues(), minSubjects)
  const remaining = moves.length > 0 ? differenceAfter(sides, moves, valuesUnder, minSubjects) : extremes.gap
  atLeast = Math.max(atLeast, figure.lowerBound(sides, options))
  // The search tries every single move.
  if (candidates > 0 && !(moves.length === 1 && remaining <= 0)) atLeast = Math.max(atLeast, 2)
  return conclude(moves, remaining, atLeast)
}

export function tippingPoint(
  relabelling: Relabelling,
  given: Uint8Array,
  metric: Metric,
  minSubjects = 1,
): TippingPoint | null {
  const { sample, bySubject } = relabelling
  const figure: Erasable<AuditSample> = {
    valuesUnder: metricUnder(sample, metric),
    runningValues: () => runningValues(sample.outcomes, metric),
    lowerBound: (sides, options) => fewestPossible(sides, options, metric),
  }
  if (RATES.includes(metric) && !bySubject) figure.solve = (sides, options) => fewestForRate(sides, options, metric)
  return fewestToErase(relabelling, given, figure, minSubjects)
}

export function tippingPointSteps({ label }: Relabelling, metric: Metric): number {
  return greedyTrials(label.length) * trialSteps(metric)
}
