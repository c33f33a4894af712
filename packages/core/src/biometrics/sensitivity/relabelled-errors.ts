// The searches of a classifier's label sensitivity, on an error rate. The table's units take the place of images.
import { permutedGapP } from '../../fairness/permutation.ts'
import { type GroupedImages, subjectsIn, type ValuesUnder } from '../../fairness/sample.ts'
import { type DrawnGaps, drawnGapsSteps, gapsUnderDraws } from '../../fairness/sensitivity/drawn-gaps.ts'
import { greedyTrials } from '../../fairness/sensitivity/greedy-moves.ts'
import type { Relabelling } from '../../fairness/sensitivity/relabelling.ts'
import { type Erasable, fewestToErase, type TippingPoint } from '../../fairness/sensitivity/tipping-point.ts'
import type { Resampling } from '../../stats/resampling.ts'
import { type ErrorTable, groupRates, groupRateSteps } from './error-table.ts'
import { fewestPossible } from './fewest-possible.ts'
import { neighboursIn, RunningRate } from './running-rate.ts'

/** An error table, with a group for each of its units. */
export interface GroupedErrors extends GroupedImages {
  table: ErrorTable
}

const ratesUnder =
  ({ table, compared }: GroupedErrors): ValuesUnder =>
  (groupOf) =>
    groupRates(table, groupOf, compared.length)

/** The chance of rates this far apart if the groups made no difference. Null without a gap. */
export function errorGapP(sample: GroupedErrors, resampling: Resampling): number | null {
  const { table, subjects, groupOf, compared } = sample
  const isCompared = (unit: number): boolean => table.probes[unit]! + table.references[unit]! > 0
  const figure = {
    valuesUnder: ratesUnder(sample),
    sizes: subjectsIn(subjects, groupOf, compared.length, isCompared),
    bias: new Float64Array(compared.length),
    classOf: (unit: number): number => (isCompared(unit) ? 0 : -1),
  }
  return permutedGapP(sample, figure, resampling)
}

export const errorGapPSteps = ({ table }: GroupedErrors, { resamples }: Resampling): number =>
  groupRateSteps(table) * resamples

export const drawnErrorGaps = (
  relabelling: Relabelling<GroupedErrors>,
  probabilities: Float32Array,
  resampling: Resampling,
): DrawnGaps | null => gapsUnderDraws(relabelling, probabilities, ratesUnder(relabelling.sample), resampling)

export const drawnErrorGapsSteps = (relabelling: Relabelling<GroupedErrors>, resampling: Resampling): number =>
  drawnGapsSteps(relabelling, resampling) + errorGapPSteps(relabelling.sample, resampling)

/** By greedy search, since what one move does depends on the others. */
export function errorTippingPoint(
  relabelling: Relabelling<GroupedErrors>,
  given: Uint8Array,
  minSubjects: number,
): TippingPoint | null {
  const { table } = relabelling.sample
  const neighbours = neighboursIn(table)
  const figure: Erasable<GroupedErrors> = {
    valuesUnder: ratesUnder(relabelling.sample),
    runningValues: () => () => new RunningRate(table, neighbours),
    lowerBound: (sides, candidates) => fewestPossible(sides, candidates, table, neighbours),
  }
  return fewestToErase(relabelling, given, figure, minSubjects)
}

/** A trial takes a unit out of one group and into another, and back. An entry is a neighbour of both its ends. */
const VISITS_PER_ENTRY = 8

export function errorTippingSteps({ label, sample }: Relabelling<GroupedErrors>): number {
  return (greedyTrials(label.length) * VISITS_PER_ENTRY * groupRateSteps(sample.table)) / Math.max(label.length, 1)
}
