import { reviewTask } from '../adaptive/review.ts'
import { NOW } from '../platform/database/driver.ts'
import type { Desk, Held } from './desk.ts'
import { feedbackOn, grade, isWithdrawn } from './grading.ts'
import { RECENT } from './lease.ts'
import { categoriesOf, faultOf } from './read-submission.ts'
import type { Submission } from './submission.types.ts'
import { pauseIfInaccurate, tally } from './tally.ts'
import type { Receipt } from './turn.types.ts'

const isUnsent = ({ state }: Held): boolean => state === 'LEASED' || state === 'EXPIRED'

/** Why a submission cannot replace an earlier one. */
function whyFinal({ rater, plan }: Desk, before: Held, { outcome }: Submission): string | null {
  if (before.state === 'UNLOADABLE') return 'This image did not load, so it cannot be rated.'
  if (before.use === 'PRACTICE') return 'A practice answer cannot be changed.'
  if (before.state === 'ANSWERED' && outcome !== 'ANSWERED') return 'An answer can be corrected, but not withdrawn.'
  if (plan.campaign.state === 'CLOSED') return 'The campaign has closed, so answers can no longer be changed.'
  return before.ordinal < rater.leased - RECENT ? 'This answer is too far back to be changed.' : null
}

/** Counts a first answer toward its task, or gives the lease back. Returns the answer's place among the task's. */
async function settleTask({ sql, rater }: Desk, before: Held, after: Held): Promise<number | null> {
  const arrives = after.state === 'ANSWERED' && after.use !== 'LATE'
  const answered = Number(arrives && !rater.excluded)
  const [task] = await sql<{ arrivals: number }>(
    `UPDATE "Task" SET answered = answered + $2, taken = taken + $3, open = taken + $3 < wanted, arrivals = arrivals + $4
     WHERE id = $1 RETURNING arrivals`,
    [before.taskId, answered, answered - Number(before.state === 'LEASED'), Number(arrives)],
  )
  // An erasure may have deleted the task, and then deletes this answer too.
  return arrives && task ? task.arrivals : null
}

/** A correction appends ratings like a first answer, under a higher revision. */
async function write({ sql, rater, plan }: Desk, after: Held, submission: Submission): Promise<void> {
  const { id, state, use, version, passId, place, answers, correct, milliseconds } = after
  const reasons = (submission.answers ?? []).map(({ reason }) => reason?.trim() || null)
  const panels = answers.map((_, at) => plan.questions[at]!.panelId)
  const reversed = plan.campaign.randomOrder && rater.reversed
  await sql(
    `WITH done AS (
       UPDATE "Assignment" SET state = $2, use = $3, version = $4, "passId" = $5, place = $6, answers = $7, correct = $8,
         milliseconds = $9, "expiresAt" = NULL WHERE id = $1 RETURNING *
     ) INSERT INTO "Rating"
       ("panelId", "imageId", "raterId", repeat, revision, category, use, place, reason, milliseconds, reversed, "ratedAt")
     SELECT panel, "imageId", "raterId", repeat, $12, category, use, place, reason, milliseconds, $13, ${NOW}
     FROM done, unnest($10::int[], answers, $11::text[]) AS answer(panel, category, reason)`,
    [
      id,
      state,
      use,
      version,
      passId,
      place,
      answers,
      correct,
      milliseconds,
      panels,
      reasons,
      ++rater.version,
      reversed,
    ],
  )
  const comment = submission.comment?.trim() ?? ''
  if (!comment && state !== 'UNLOADABLE') return
  await sql(
    `INSERT INTO "Flag" ("campaignId", "assignmentId", unloadable, comment, "createdAt") VALUES ($1, $2, $3, $4, ${NOW})
     ON CONFLICT ("assignmentId") DO UPDATE SET unloadable = $3, comment = $4, resolved = "Flag".resolved AND "Flag".comment = $4`,
    [rater.campaignId, id, state === 'UNLOADABLE', comment],
  )
}

/** Work that was done is kept, even if the campaign has since closed or its rater has been stopped. */
async function store(desk: Desk, before: Held, submission: Submission, answers: number[]): Promise<void> {
  const { rater, plan, passId } = desk
  const { outcome: state, version } = submission
  const after = { ...before, state, version, passId, answers, milliseconds: submission.milliseconds ?? null }
  if (state === 'ANSWERED') after.correct = await grade(desk, before, answers)
  if (before.taskId !== null && before.state !== 'ANSWERED') {
    const { state, maxPerRater } = plan.campaign
    if (state === 'CLOSED' || rater.answered >= (maxPerRater ?? Infinity)) after.use = 'LATE'
    after.place = await settleTask(desk, before, after)
  }
  await write(desk, after, submission)
  if (plan.judges.length > 0 && after.use === 'TASK' && state === 'ANSWERED')
    await reviewTask(desk.sql, plan, after.taskId!)
  tally(desk, before, -1)
  tally(desk, after, 1)
  if (after.use === 'GOLD') pauseIfInaccurate(desk)
  Object.assign(before, after)
}

/** Null once the submission is stored, whether now or before. */
async function storeOrRefuse(desk: Desk, assignment: Held, submission: Submission): Promise<string | null> {
  const fault = faultOf(desk.plan, submission)
  if (fault) return fault
  const answers = categoriesOf(desk.plan, submission)
  if (isUnsent(assignment)) {
    if (assignment.use === 'PRACTICE' && submission.outcome === 'SKIPPED') return 'A practice image cannot be skipped.'
  } else {
    const elsewhere = 'This image was already answered in another window.'
    // First of all, so that whoever knows only a worker's id cannot test guesses at their answers.
    if (assignment.passId !== desk.passId) return elsewhere
    if (submission.version < assignment.version) return null
    if (submission.version === assignment.version) {
      return submission.outcome === assignment.state && String(answers) === String(assignment.answers)
        ? null
        : elsewhere
    }
    const final = whyFinal(desk, assignment, submission)
    if (final) return final
  }
  await store(desk, assignment, submission, answers)
  return null
}

/** A refusal is part of the receipt and no error, so that one bad submission never holds up those behind it. */
export async function submit(desk: Desk, submission: Submission): Promise<Receipt> {
  const assignment = desk.assignments.find(
    (held) => held.id === submission.assignment.toLowerCase() && !isWithdrawn(desk.plan, held),
  )
  const refusal = assignment ? await storeOrRefuse(desk, assignment, submission) : 'You have no such assignment.'
  const feedback = refusal === null ? feedbackOn(desk.plan, assignment!) : null
  return { assignment: submission.assignment, version: submission.version, refusal, feedback }
}
