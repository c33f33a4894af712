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
import { nextTurn } from '../turns.ts'
import type { Gap, GapStudy } from './gap-study.ts'

export interface GroupingGap<Measured extends Gap> {
  alignment: Alignment
  disparity: Measured
}

const byCategory = ({ source, alignment }: GapStudy): Alignment =>
  finestAlignment(source.scale, source.scale, alignment)

function groupings(study: GapStudy, buckets?: number | null): Alignment[] {
  const { scale } = study.source
  if (scale.ordered) return contiguousGroupings(scale, byCategory(study), buckets)
  const all = [...scale.groupings.map(({ name }) => alignScales(scale, scale, name)), byCategory(study)]
  const distinct = new Map(all.map((alignment) => [alignment.a.join(), alignment]))
  return [...distinct.values()].filter((alignment) => buckets == null || alignment.buckets.length === buckets)
}

const gapUnder = <Measured extends Gap>(study: GapStudy<Measured>, alignment: Alignment): Promise<Measured> =>
  study.once(`grouping ${alignment.a}`, () => study.regrouped(alignment))

/** The gap under every way to merge neighbouring categories or, on an unordered scale, under each known grouping. */
export async function sweepGroupings<Measured extends Gap>(
  study: GapStudy<Measured>,
  buckets?: number | null,
): Promise<GroupingGap<Measured>[]> {
  const alignments = groupings(study, buckets)
  study.charge(alignments.length)
  const gaps: GroupingGap<Measured>[] = []
  for (const alignment of alignments) gaps.push({ alignment, disparity: await gapUnder(study, alignment) })
  return gaps
}

/**
 * The clearest difference between two categories that `coarse` puts into one group. Every grouping is judged by one set
 * of simultaneous intervals, so trying many groupings does not raise the chance of a false one.
 */
export async function hiddenBy<Measured extends Gap>(
  study: GapStudy<Measured>,
  coarse: Measured,
): Promise<GroupPair | null> {
  const { question, images } = study
  question.workload.chargeListing(images.length * STEPS_TO_COUNT_UNIT)
  const fine = await study.once('by category', () => {
    study.charge(1)
    return gapUnder(study, byCategory(study))
  })
  if (fine.values.length === coarse.values.length) return null
  if (!isFound(await fine.finding(), question.resampling.level)) return null
  await nextTurn()
  const mergedInto = new Int32Array(fine.values.length)
  const coarseGroups = study.groupsIn(coarse)
  study.groupsIn(fine).forEach((group, at) => {
    if (group >= 0) mergedInto[group] = coarseGroups[at]!
  })
  const merged = (await fine.differences()).filter(({ a, b }) => mergedInto[a] === mergedInto[b])
  const pair = clearestPair(merged.filter(({ low, high }) => low > 0 || high < 0))
  return pair && fine.pair(pair.higher, pair.lower)
}
