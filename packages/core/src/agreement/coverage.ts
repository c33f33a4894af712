import { wilsonInterval } from '../stats/intervals.ts'
import { subjectsPerGroup } from '../stats/tally.ts'
import type { Alignment } from './alignment.ts'
import { cellPositions, type PairTable } from './pair-table.ts'

/** A group with fewer subjects (or images without one) than this is small. */
export const MIN_GROUP_SIZE = 10

/** Rates of missing labels that differ by less than this are even enough, however large the dataset. */
export const MIN_MISSING_GAP = 0.05

/** The buckets in which a source puts some subjects, but too few, with the lower of the two sources' counts. */
export function smallBuckets(table: PairTable, alignment: Alignment): { name: string; subjects: number }[] {
  const { rows, columns } = cellPositions(table, alignment)
  const sizes = [rows, columns].map((side) => subjectsPerGroup(table.tally, side, alignment.buckets.length + 1))
  return alignment.buckets
    .map((name, bucket) => ({ name, subjects: Math.min(...sizes.map((size) => size[bucket] || Infinity)) }))
    .filter(({ subjects }) => subjects < MIN_GROUP_SIZE)
}

export interface MissingRate {
  bucket: string
  rate: number
}

/**
 * Whether the units that one side puts in different buckets are left out at different rates, for want of the other
 * side's label. Gives the two buckets furthest apart among those whose Wilson intervals do not overlap.
 */
export function unevenMissing(
  table: PairTable,
  alignment: Alignment,
  side: 'a' | 'b',
): { most: MissingRate; least: MissingRate } | null {
  const tallies = alignment.buckets.map((bucket) => ({ bucket, missing: 0, n: 0 }))
  const add = (label: number, count: number, missing: number): void => {
    if (label < 0) return
    const bucket = tallies[alignment[side][label]!]!
    bucket.n += count
    bucket.missing += missing
  }
  table[side === 'a' ? 'labelsA' : 'labelsB'].forEach((label, cell) => add(label, table.tally.counts[cell]!, 0))
  for (const cell of table.leftOut) add(cell[side], cell.count, cell.count)

  const rates = tallies
    .filter(({ n }) => n >= MIN_GROUP_SIZE)
    .map(({ bucket, missing, n }) => ({ bucket, rate: missing / n, ...wilsonInterval(missing, n) }))
  const [widest] = rates
    .flatMap((most) => rates.map((least) => ({ most, least, gap: most.rate - least.rate })))
    .filter(({ most, least, gap }) => most.low > least.high && gap >= MIN_MISSING_GAP)
    .sort((x, y) => y.gap - x.gap)
  return widest ?? null
}
