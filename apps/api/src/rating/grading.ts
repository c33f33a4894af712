import { UNKNOWN } from '@tonemark/core'
import { categoriesIn, type Reference } from '../campaigns/references.ts'
import type { Desk, Held } from './desk.ts'
import type { Plan } from './plan.ts'
import type { Feedback } from './turn.types.ts'

/** "Cannot tell" is wrong, or a rater could abstain their way past every check. Steps count only on an ordered scale. */
function matches({ questions, campaign }: Plan, reference: Reference, answers: number[]): boolean {
  return reference.answers.every((expected, at) => {
    const tolerance = questions[at]!.scale.ordered ? campaign.goldTolerance : 0
    return expected === null || (answers[at] !== UNKNOWN && Math.abs(answers[at]! - expected) <= tolerance)
  })
}

const referenceOf = (plan: Plan, { use, imageId }: Held): Reference =>
  plan[use === 'GOLD' ? 'gold' : 'practice'].find((reference) => reference.imageId === imageId)!

/** Whether an erasure has taken its image out of the campaign's references, and is about to delete it. */
export const isWithdrawn = (plan: Plan, assignment: Held): boolean =>
  (assignment.use === 'GOLD' || assignment.use === 'PRACTICE') && !referenceOf(plan, assignment)

/** What `Assignment.correct` is for these answers. */
export async function grade({ sql, plan }: Desk, assignment: Held, answers: number[]): Promise<boolean | null> {
  const { use, raterId, imageId } = assignment
  if (use === 'GOLD' || use === 'PRACTICE') return matches(plan, referenceOf(plan, assignment), answers)
  if (use !== 'REPEAT') return null
  const [first] = await sql<Pick<Held, 'answers'>>(
    'SELECT answers FROM "Assignment" WHERE "raterId" = $1 AND "imageId" = $2 AND repeat = 0',
    [raterId, imageId],
  )
  return String(first!.answers) === String(answers)
}

/** Only the qualification gives any: gold stays hidden. */
export function feedbackOn(plan: Plan, assignment: Held): Feedback | null {
  if (assignment.use !== 'PRACTICE' || assignment.correct === null) return null
  const reference = referenceOf(plan, assignment)
  return { correct: assignment.correct, expected: categoriesIn(reference, plan.questions), note: reference.note }
}
