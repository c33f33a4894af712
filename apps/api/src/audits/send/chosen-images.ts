import { MAX_REQUESTED } from '../../adjudication/review-requests.ts'
import { Refusal } from '../../platform/errors.ts'
import { count } from '../../tables/limits.ts'

export const MAX_SENT = MAX_REQUESTED

/** The distinct positions, in their order. */
export function chosenImages(positions: ArrayLike<number>): number[] {
  const distinct = [...new Set(Array.from(positions))]
  if (distinct.length === 0) throw new Refusal('BAD_INPUT', 'There is no image to send.')
  if (distinct.length <= MAX_SENT) return distinct
  throw new Refusal('LIMIT_EXCEEDED', `At most ${count(MAX_SENT)} images can be sent at once.`)
}
