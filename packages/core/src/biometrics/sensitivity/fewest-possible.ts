// A lower bound on the tipping point of an error rate.
//
// A group's rate r changes by exactly the change in (errors - r * comparisons), over its new number of comparisons. The
// former is the sum of what each move would do alone, plus the comparisons between two moved units. So k moves do at
// most the k largest single effects and the most that k units can share, in a group that has lost what k can take away.
import type { Candidates } from '../../fairness/sensitivity/candidates.ts'
import { type AnySides, HIGH, LOW, OWN } from '../../fairness/sensitivity/two-groups.ts'
import type { ErrorTable } from './error-table.ts'
import { type Neighbours, RunningRate } from './running-rate.ts'

/** Keeps the bound safe from rounding. */
const MARGIN = 1e-12

/** The most errors and comparisons that two different units share, and that one has with all the others. */
function mostShared(
  { errors, surplus, probes, references, fill }: ErrorTable,
  { starts, entry, other }: Neighbours,
): Record<`${'pair' | 'unit'}${'Errors' | 'Comparisons'}`, number> {
  const most = { pairErrors: 0, pairComparisons: 0, unitErrors: 0, unitComparisons: 0 }
  const total = (role: Int32Array): number => role.reduce((sum, count) => sum + count, 0)
  const largest = (role: Int32Array): number => role.reduce((high, count) => Math.max(high, count), 0)
  const [allProbes, allReferences] = [total(probes), total(references)]
  let mostSurplus = 0
  probes.forEach((asProbe, unit) => {
    let [wrong, made] = [0, fill * (asProbe * allReferences + references[unit]! * allProbes)]
    for (let at = starts[unit]!; at < starts[unit + 1]!; at++) {
      if (other[at] === unit) continue
      wrong += errors[entry[at]!]!
      made += surplus[entry[at]!]!
      most.pairErrors = Math.max(most.pairErrors, errors[entry[at]!]!)
      mostSurplus = Math.max(mostSurplus, surplus[entry[at]!]!)
    }
    most.unitErrors = Math.max(most.unitErrors, wrong)
    most.unitComparisons = Math.max(most.unitComparisons, made)
  })
  most.pairComparisons = 2 * fill * largest(probes) * largest(references) + mostSurplus
  return most
}

interface Side {
  rate: number
  comparisons: number
  /** For each candidate, the most that it alone changes the rate toward the other group's, to first order. */
  gains: Float64Array
  /** The comparisons that each candidate can take out of the group. */
  losses: Float64Array
}

/** A group lies within one stratum, so a candidate has at most one of the table's units that can enter or leave it. */
function survey(sides: AnySides, { units, starts, category }: Candidates, group: RunningRate, side: number): Side {
  const { images, starts: firsts } = sides.units
  for (const unit of images) if (sides.of(unit, OWN) === side) group.count(unit, 1)
  const [rate, { errors, comparisons }] = [group.value(), group]
  const [gains, losses] = [new Float64Array(units.length), new Float64Array(units.length)]
  units.forEach((labelled, candidate) => {
    const options = category.subarray(starts[candidate], starts[candidate + 1])
    for (const unit of images.subarray(firsts[labelled], firsts[labelled + 1])) {
      const inside = sides.of(unit, OWN) === side
      if (options.every((option) => (sides.of(unit, option) === side) === inside)) continue
      group.count(unit, inside ? -1 : 1)
      const rise = group.errors - errors - rate * (group.comparisons - comparisons)
      gains[candidate]! += Math.max(side === HIGH ? -rise : rise, 0) / comparisons
      losses[candidate]! += Math.max(comparisons - group.comparisons, 0)
      group.count(unit, inside ? 1 : -1)
    }
  })
  return { rate, comparisons, gains, losses }
}

/** No fewer moves erase the gap. One more than there are candidates if none can. */
export function fewestPossible(
  sides: AnySides,
  candidates: Candidates,
  table: ErrorTable,
  neighbours: Neighbours,
): number {
  const both = [HIGH, LOW].map((side) => survey(sides, candidates, new RunningRate(table, neighbours), side))
  const gains = both[HIGH]!.gains.map((gain, candidate) => gain + both[LOW]!.gains[candidate]!).sort()
  const most = mostShared(table, neighbours)
  for (const { losses } of both) losses.sort()
  const left = both.map(({ comparisons }) => comparisons)

  for (let moves = 1, gain = 0; moves <= gains.length; moves++) {
    gain += gains.at(-moves)!
    let [factor, shared] = [1, 0]
    both.forEach(({ rate, comparisons, losses }, side) => {
      left[side]! -= losses.at(-moves)!
      factor = Math.max(factor, comparisons / Math.max(left[side]!, 1))
      const perPair = Math.max(most.pairErrors, rate * most.pairComparisons)
      const perUnit = Math.min((moves - 1) * perPair, most.unitErrors + rate * most.unitComparisons)
      shared += (moves * perUnit) / 2 / comparisons
    })
    if (factor * (gain + shared) >= sides.extremes.gap - MARGIN) return moves
  }
  return gains.length + 1
}
