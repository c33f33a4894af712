import { dominantAnswer, MIN_GROUP_SIZE, reliabilityPointSteps, subjectsPerBucket } from '@tonemark/core'
import { type Caution, distinctCautions } from '../analysis/caution.ts'
import { sourceCautions } from '../sources/source-cautions.ts'
import type { CountedVotes } from './counted-votes.ts'

function smallGroups({ table, question: { alignment, buckets, workload } }: CountedVotes): Caution[] {
  const { n, subjectCount } = table
  if (n === 0) return []
  workload.chargeListing(buckets.buckets.length * (table.answers.length + table.tally.entryCells.length))
  const bucketOf = alignment.buckets.map((_, answer) => buckets.a[alignment.a.indexOf(answer)]!)
  const small = subjectsPerBucket(table, bucketOf).flatMap((subjects, bucket) =>
    subjects > 0 && subjects < MIN_GROUP_SIZE ? `${buckets.buckets[bucket]} (${subjects})` : [],
  )
  const which =
    subjectCount < MIN_GROUP_SIZE ? `ratings to compare (${subjectCount})` : `a rating in ${small.join(', ')}`
  if (subjectCount >= MIN_GROUP_SIZE && small.length === 0) return []
  const units = subjectCount === n ? 'images' : 'subjects'
  const message = `Fewer than ${MIN_GROUP_SIZE} ${units} have ${which}. Figures say little about so small a group.`
  return [{ code: 'SMALL_GROUP', message }]
}

function dominantCategory({ table, question }: CountedVotes): Caution[] {
  question.workload.chargeListing(3 * reliabilityPointSteps(table, { kind: 'gwet', weights: 'NONE' }))
  const dominant = dominantAnswer(table)
  if (!dominant) return []
  const message =
    `${(100 * dominant.share).toFixed(1)}% of the ratings are "${question.alignment.buckets[dominant.answer] ?? 'unknown'}". ` +
    'Alpha and kappa then expect much agreement by chance, and stay low even if raters seldom differ: these images say ' +
    "little about telling categories apart. Read them beside raw agreement and Gwet's AC1."
  return [{ code: 'DOMINANT_CATEGORY', message }]
}

const STOPPED_EARLY: Caution = {
  code: 'STOPPED_EARLY',
  message:
    'The campaign stops rating an image once it is settled, so images on which raters differ have more ratings. ' +
    'Figures can differ from those of a fixed number of ratings.',
}

export function reliabilityCautions(votes: CountedVotes): Caution[] {
  const { snapshot, panel, carried } = votes.question
  const adaptive = panel.campaign?.minRatings != null
  return [
    ...sourceCautions(snapshot, [panel]),
    ...distinctCautions(carried),
    ...(adaptive ? [STOPPED_EARLY] : []),
    ...smallGroups(votes),
    ...dominantCategory(votes),
  ]
}
