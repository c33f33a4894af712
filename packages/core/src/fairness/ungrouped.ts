import { MIN_GROUP_SIZE, MIN_MISSING_GAP } from '../agreement/coverage.ts'
import { wilsonInterval } from '../stats/intervals.ts'
import { type AuditSample, subjectsIn } from './sample.ts'

export interface UngroupedDifference {
  /** The share of images that are positive, or that the model gets right. */
  share: 'truth' | 'correct'
  ungrouped: number
  rest: number
}

/** The shares in which the images of the group `ungrouped` stand apart: their Wilson intervals, by subject, do not meet. */
export function ungroupedDifferences(
  { outcomes, subjects, groupOf }: AuditSample,
  ungrouped: number,
): UngroupedDifference[] {
  const sideOf = groupOf.map((group) => Number(group !== ungrouped))
  const sizes = subjectsIn(subjects, sideOf, 2)
  if (Math.min(...sizes) < MIN_GROUP_SIZE) return []
  return (['truth', 'correct'] as const).flatMap((share) => {
    const [without, rest] = Array.from(sizes, (size, side) => {
      const own = outcomes[share].filter((_, image) => sideOf[image] === side)
      const rate = own.reduce((sum, value) => sum + value, 0) / own.length
      return { rate, ...wilsonInterval(rate * size, size) }
    })
    const apart = without!.low > rest!.high || rest!.low > without!.high
    const large = Math.abs(without!.rate - rest!.rate) >= MIN_MISSING_GAP
    return apart && large ? { share, ungrouped: without!.rate, rest: rest!.rate } : []
  })
}
