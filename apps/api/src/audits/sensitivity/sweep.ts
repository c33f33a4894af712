import {
  type Alignment,
  alignScales,
  clearestPair,
  contiguousGroupings,
  finestAlignment,
  isFound,
} from '@tonemark/core'
import { STEPS_TO_COUNT_UNIT } from '../../analysis/workload.ts'
import type { GroupPair } from '../../analysis/group-gaps.ts'
import type { Disparity } from '../disparity.ts'
import { GroupedAudit } from '../grouped-audit.ts'
import { nextTurn } from '../turns.ts'
import type { LabelStudy } from './study.ts'

export interface GroupingGap {
  alignment: Alignment
  disparity: Disparity
}

const byCategory = ({ source, alignment }: LabelStudy): Alignment =>
  finestAlignment(source.scale, source.scale, alignment)

function groupings(study: LabelStudy, buckets?: number | null): Alignment[] {
  const { scale } = study.source
  if (scale.ordered) return contiguousGroupings(scale, byCategory(study), buckets)
  const all = [...scale.groupings.map(({ name }) => alignScales(scale, scale, name)), byCategory(study)]
  const distinct = new Map(all.map((alignment) => [alignment.a.join(), alignment]))
  return [...distinct.values()].filter((alignment) => buckets == null || alignment.buckets.length === buckets)
}

const gapUnder = (study: LabelStudy, alignment: Alignment): Promise<Disparity> =>
  study.once(`grouping ${alignment.a}`, () => study.under(study.source, study.disparity.audit.images, alignment))

/** The gap under every way to merge neighbouring categories or, on an unordered scale, under each known grouping. */
export async function sweepGroupings(study: LabelStudy, buckets?: number | null): Promise<GroupingGap[]> {
  const alignments = groupings(study, buckets)
  GroupedAudit.charge(study.audit.question, alignments.length)
  const gaps: GroupingGap[] = []
  for (const alignment of alignments) gaps.push({ alignment, disparity: await gapUnder(study, alignment) })
  return gaps
}

/**
 * The clearest difference between two categories that `coarse` puts into one group. Every grouping is judged by one set
 * of simultaneous intervals, so trying many groupings does not raise the chance of a false one.
 */
export async function hiddenBy(study: LabelStudy, coarse: Disparity): Promise<GroupPair | null> {
  const { question, images } = study.audit
  question.workload.chargeListing(images.members.length * STEPS_TO_COUNT_UNIT)
  const fine = await study.once('by category', () => {
    GroupedAudit.charge(question)
    return gapUnder(study, byCategory(study))
  })
  if (fine.values.length === coarse.values.length) return null
  if (!isFound(await fine.finding(), question.resampling.level)) return null
  await nextTurn()
  const mergedInto = new Int32Array(fine.values.length)
  fine.audit.sample.groupOf.forEach((group, at) => (mergedInto[group] = coarse.audit.sample.groupOf[at]!))
  const merged = (await fine.differences()).filter(({ a, b }) => mergedInto[a] === mergedInto[b])
  const pair = clearestPair(merged.filter(({ low, high }) => low > 0 || high < 0))
  return pair && fine.pair(pair.higher, pair.lower)
}
