import { bySubject, classOutcomes, type Outcomes, scoredOutcomes, type Subjects } from '@tonemark/core'
import type { Exclusion } from '../analysis/coverage.ts'
import { digest } from '../analysis/result-cache.ts'
import { predictionsOf } from '../predictions/prediction-sets.ts'
import type { AuditQuestion } from './question.ts'
import { nextTurn } from './turns.ts'

/** Some of a dataset's images, each with a prediction. The vectors follow `members`. */
export interface AuditedImages {
  /** Their positions in the dataset, ascending. */
  members: Int32Array
  outcomes: Outcomes
  subjects: Subjects
  exclusions: Exclusion[]
  /** Names the members and their outcomes within a revision. */
  key: string
}

export const excluding = (count: number, reason: string): Exclusion[] => (count > 0 ? [{ reason, count }] : [])

/** Those of the `candidates` that have a prediction. `earlier` says what was left out before. */
export async function auditedImages(
  { snapshot, set, threshold, calibrationBins }: AuditQuestion,
  candidates: Int32Array,
  earlier: Exclusion[] = [],
): Promise<AuditedImages> {
  const [{ score, truth, predicted }, subjectOf] = await Promise.all([
    predictionsOf(snapshot, set),
    snapshot.subjectOfImage(),
  ])
  await nextTurn()
  const members = candidates.filter((image) => truth[image]! >= 0)
  const flags = (isSet: (image: number) => boolean): Uint8Array =>
    new Uint8Array(members.length).map((_, at) => Number(isSet(members[at]!)))
  const outcomes =
    set.kind === 'CLASSES'
      ? classOutcomes(flags((image) => predicted[image] === truth[image]))
      : scoredOutcomes(
          new Float64Array(members.length).map((_, at) => score[members[at]!]!),
          flags((image) => truth[image] === 1),
          threshold,
          calibrationBins,
        )
  return {
    members,
    outcomes,
    subjects: bySubject(members.map((image) => subjectOf[image]!)),
    exclusions: [...earlier, ...excluding(candidates.length - members.length, `No prediction in "${set.name}".`)],
    key: `predictions ${set.id} ${threshold} ${calibrationBins} ${digest(members)}`,
  }
}
