import { MIN_GROUP_SIZE, smallBuckets, unevenMissing } from '@tonemark/core'
import type { Caution } from '../analysis/caution.ts'
import type { Comparison } from './comparison.ts'
import { percent } from '../platform/wording.ts'

function smallGroups({ table, buckets, unit }: Comparison): Caution[] {
  const { subjectCount } = table.tally
  if (subjectCount === 0) return []
  const units = unit === 'IMAGE' && subjectCount === table.n ? 'images' : 'subjects'
  const small = smallBuckets(table, buckets).map(({ name, subjects }) => `${name} (${subjects})`)
  const where = subjectCount < MIN_GROUP_SIZE ? `this comparison (${subjectCount})` : small.join(', ')
  if (!where) return []
  const message = `Fewer than ${MIN_GROUP_SIZE} ${units} are in ${where}. Figures say little about so small a group.`
  return [{ code: 'SMALL_GROUP', message }]
}

function missingUnevenly(comparison: Comparison, side: 'a' | 'b'): Caution[] {
  const uneven = unevenMissing(comparison.table, comparison.buckets, side)
  if (!uneven) return []
  const { most, least } = uneven
  const other = comparison[side === 'a' ? 'b' : 'a']
  const message =
    `"${other.name}" gives no category for ${percent(most.rate)} of what "${comparison[side].name}" puts in ` +
    `${most.bucket}, but for ${percent(least.rate)} in ${least.bucket}. What is compared may not represent the whole.`
  return [{ code: 'UNEVEN_MISSING', message }]
}

/** The cautions that follow from the counts alone. */
export function comparisonCautions(comparison: Comparison): Caution[] {
  return [...smallGroups(comparison), ...missingUnevenly(comparison, 'a'), ...missingUnevenly(comparison, 'b')]
}
