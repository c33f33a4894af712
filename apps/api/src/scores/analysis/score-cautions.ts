import { equalError } from '@tonemark/core'
import { type Caution, distinctCautions } from '../../analysis/caution.ts'
import { counted, listed, percent } from '../../platform/wording.ts'
import { carriedCautions, sourceCautions } from '../../sources/source-cautions.ts'
import type { GroupedScores } from './grouped-scores.ts'

/** An EER above this more likely means the wrong direction than a matcher worse than chance. */
const REVERSED_EER = 0.55
/** Fewer comparisons than this share may go missing without a word. */
const NOTABLE_SHARE = 0.01

function reversed({ overall, question }: GroupedScores): Caution[] {
  const rate = overall.whyNot() ? 0 : equalError(overall.similarities).rate
  if (rate <= REVERSED_EER) return []
  const [stated, likely] =
    question.set.direction === 'SIMILARITY' ? ['similarities', 'distances'] : ['distances', 'similarities']
  const message = `The direction looks reversed: the EER is ${percent(rate)}, worse than chance. These scores were imported as ${stated}, and may be ${likely}.`
  return [{ code: 'REVERSED_SCORES', message }]
}

function withoutSubjects({ question }: GroupedScores): Caution[] {
  const message =
    'Plain lists name no subjects, so the intervals take the comparisons to be independent. If subjects recur, they are too narrow.'
  return question.set.samples === 0 ? [{ code: 'ASSUMPTION_IN_DOUBT', message }] : []
}

async function smallGroups({ groups, overall, question: { minGroupSize } }: GroupedScores): Promise<Caution[]> {
  const small: string[] = []
  for (const group of groups) {
    if (!group.ungrouped && !(await group.compared())) small.push(`${group.name} (${await group.subjects()})`)
  }
  if (small.length > 0) {
    const message = `Fewer than ${minGroupSize} subjects are in ${listed(small)}. So small a group is listed, but stays out of gaps.`
    return [{ code: 'SMALL_GROUP', message }]
  }
  const subjects = (await overall.subjects()) ?? Infinity
  const message = `These scores come from ${counted(subjects, 'subject')}, and say little about anyone else.`
  return subjects > 0 && subjects < minGroupSize ? [{ code: 'SMALL_GROUP', message }] : []
}

function missingComparisons(scores: GroupedScores): Caution[] {
  const { failed, mated, nonMated } = scores.question.set
  const across = scores.matedAcrossGroups()
  const [failedShare, acrossShare] = [
    failed / (failed + mated + nonMated),
    across / scores.overall.similarities.mated.length,
  ]
  return [
    failedShare >= NOTABLE_SHARE &&
      `The matcher failed on ${counted(failed, 'comparison')} (${percent(failedShare)}). They are in no rate, and may have been the hard ones of one group.`,
    acrossShare >= NOTABLE_SHARE &&
      `In ${counted(across, 'mated comparison')} (${percent(acrossShare)}), the two samples are not in the same group. They count only overall. A label on the subject would keep them.`,
  ].flatMap((message) => (message ? { code: 'UNEVEN_MISSING' as const, message } : []))
}

export async function scoreCautions(scores: GroupedScores): Promise<Caution[]> {
  const { snapshot, by, where } = scores.question
  const sources = await Promise.all(by.flatMap(({ source }) => (source == null ? [] : snapshot.source(source, 'by'))))
  return [
    ...distinctCautions([...sourceCautions(snapshot, sources), ...(await carriedCautions(snapshot, where))]),
    ...reversed(scores),
    ...withoutSubjects(scores),
    ...(await smallGroups(scores)),
    ...missingComparisons(scores),
  ]
}
