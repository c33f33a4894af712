import { MIN_GROUP_SIZE } from '@tonemark/core'
import { listed } from '../platform/wording.ts'
import type { Caution } from './caution.ts'

interface Wording {
  /** Follows the names, as in ` of "race"`. */
  within?: string
  consequence?: string
}

/** Names the groups that have some subjects, but too few. */
export function smallGroups(
  groups: { name: string; subjects: number }[],
  { within = '', consequence = 'Intervals from so few tend to be too narrow.' }: Wording,
): Caution[] {
  const small = groups.filter(({ subjects }) => subjects > 0 && subjects < MIN_GROUP_SIZE)
  if (small.length === 0) return []
  const names = listed(small.map(({ name, subjects }) => `${name} (${subjects})`))
  const message = `Fewer than ${MIN_GROUP_SIZE} subjects are in ${names}${within}. ${consequence}`
  return [{ code: 'SMALL_GROUP', message }]
}
