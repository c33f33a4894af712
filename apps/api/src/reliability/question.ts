import type { Alignment, AnswerScale, Resampling } from '@tonemark/core'
import type { Caution } from '../analysis/caution.ts'
import type { Snapshot } from '../analysis/snapshot.ts'
import type { Workload } from '../analysis/workload.ts'
import type { Panel } from '../panels/panels.ts'
import type { Rater } from '../panels/raters.ts'

/** What was asked of a panel, apart from which images and raters. */
export interface Question {
  snapshot: Snapshot
  workload: Workload
  panel: Panel
  /** All of the panel's, as `ratersOf` gives them. */
  raters: Rater[]
  countsOnly: boolean
  /** The answers that are compared: categories, or a grouping's buckets. */
  alignment: Alignment
  /** What a dispute may cross: the same, or the default buckets where categories are compared. */
  buckets: Alignment
  unknownIsAnswer: boolean
  /** Only the images that every rater rated. */
  complete: boolean
  /** Experts' answers to referrals count too. */
  referrals: boolean
  resampling: Resampling
  /** From the sources that chose these images. */
  carried: Caution[]
}

export function answerScale({ alignment, unknownIsAnswer }: Question): AnswerScale {
  return { answerOf: alignment.a, size: alignment.buckets.length, ordered: alignment.ordered, unknownIsAnswer }
}
