// The resamples of an operating point's rates, from an error table in place of the scores.
import type { Resampling } from '../../stats/resampling.ts'
import { subjectsIn } from '../../fairness/sample.ts'
import { cellOf, CellSums, clustersOf, clusterSteps, MAX_CLUSTERS, overResamples } from '../clusters.ts'
import type { ComparisonKind } from '../comparisons.ts'
import type { ResampledRate } from '../differentials.ts'
import { supportOfPairs } from '../split.ts'
import { type ErrorTable, type GroupErrors, groupRateSteps } from './error-table.ts'
import type { GroupedErrors } from './relabelled-errors.ts'

/** One group's counts by cell. It adds each member's comparisons within the group to `made`. */
function cellCounts(
  { table, groupOf }: GroupedErrors,
  members: number[],
  clusterOf: Uint8Array,
  made: Float64Array,
): GroupErrors {
  const { starts, partner, fill } = table
  const [errors, comparisons] = [new Float64Array(MAX_CLUSTERS ** 2), new Float64Array(MAX_CLUSTERS ** 2)]
  const [probes, references] = [new Float64Array(MAX_CLUSTERS), new Float64Array(MAX_CLUSTERS)]
  for (const unit of members) {
    probes[clusterOf[unit]!]! += table.probes[unit]!
    references[clusterOf[unit]!]! += table.references[unit]!
    for (let at = starts[unit]!; at < starts[unit + 1]!; at++) {
      const other = partner[at]!
      if (groupOf[other] !== groupOf[unit]) continue
      const cell = cellOf(clusterOf[unit]!, clusterOf[other]!)
      errors[cell]! += table.errors[at]!
      comparisons[cell]! += table.surplus[at]!
      made[unit]! += table.surplus[at]!
      made[other]! += table.surplus[at]!
    }
  }
  probes.forEach((count, a) => references.forEach((other, b) => (comparisons[cellOf(a, b)]! += fill * count * other)))
  const [allProbes, allReferences] = [probes, references].map((role) => role.reduce((sum, count) => sum + count))
  for (const unit of members) {
    made[unit]! += fill * (table.probes[unit]! * allReferences! + table.references[unit]! * allProbes!)
  }
  return { errors, comparisons }
}

/** Null for a group without a comparison. */
export function resampledRates(
  sample: GroupedErrors,
  kind: ComparisonKind,
  resampling: Resampling,
): (ResampledRate | null)[] {
  const { subjects, groupOf, compared } = sample
  const clusters = clustersOf({ subjectOf: subjects.subjectOf, groupOf, groups: compared.length })
  const membersOf = Array.from(compared, (): number[] => [])
  groupOf.forEach((group, unit) => membersOf[group]?.push(unit))
  const made = new Float64Array(groupOf.length)

  const rates = membersOf.map((members) => {
    const counts = cellCounts(sample, members, clusters.ofSample, made)
    const cells = Uint16Array.from(counts.comparisons.keys()).filter((cell) => counts.comparisons[cell]! > 0)
    if (cells.length === 0) return null
    const sums = new CellSums(cells)
    const columnOf = (byCell: Float64Array): Float64Array => Float64Array.from(cells, (cell) => byCell[cell]!)
    const [errors, comparisons] = [columnOf(counts.errors), columnOf(counts.comparisons)]
    const [size, wrong] = [sums.total(comparisons), sums.total(errors)]
    const resampled = overResamples(clusters.count, resampling, (drawn) => {
      sums.weigh(drawn)
      return sums.total(errors) / sums.total(comparisons)
    })
    return { rate: wrong / size, resampled, size }
  })

  const subjectCounts = subjectsIn(subjects, groupOf, compared.length, (unit) => made[unit]! > 0)
  return rates.map((own, group) => {
    const count = subjectCounts[group]!
    const pairs = kind === 'mated' ? count : (count * (count - 1)) / 2
    return own && { rate: own.rate, resampled: own.resampled, support: supportOfPairs(own.size, count, pairs) }
  })
}

/** A mated comparison lies within one cluster. */
export function resampledRatesSteps(
  table: ErrorTable,
  kind: ComparisonKind,
  groups: number,
  resampling: Resampling,
): number {
  const cells = kind === 'mated' ? MAX_CLUSTERS : Math.min(table.probes.length, MAX_CLUSTERS) ** 2 / 2
  return 4 * groupRateSteps(table) + groups * (clusterSteps(cells, 1, resampling) + 20 * MAX_CLUSTERS ** 2)
}
