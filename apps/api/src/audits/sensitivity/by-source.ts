import { clearestPair } from '@tonemark/core'
import { lacking, type LazyEstimate } from '../../analysis/estimate.ts'
import type { Gap, GapStudy } from './gap-study.ts'

export interface SourceGap<Measured extends Gap = Gap> {
  source: string
  /** Whether its groups are the study's. One on a scale that does not fold into them has its own. */
  sameGroups: boolean
  disparity: Measured
}

/** The gap under the study's own source, and then under each other, on what all of them label. */
export function gapsBySource<Measured extends Gap>(study: GapStudy<Measured>): Promise<SourceGap<Measured>[]> {
  return study.once('by source', async () => {
    study.charge(1 + study.others.length)
    const under = await study.onShared()
    return Promise.all(
      [study.source, ...study.others].map(async (source) => {
        const a = study.bucketsOn(source.scale)
        const disparity = await under(source, a ? { buckets: study.alignment.buckets, a } : undefined)
        return { source: source.name, sameGroups: a !== null, disparity }
      }),
    )
  })
}

/** The two groups whose difference the verdict follows. Null without a gap. */
export async function followedPair({ disparity }: GapStudy): Promise<{ higher: string; lower: string } | null> {
  const pair = disparity.extremes && clearestPair(await disparity.differences())
  return pair && { higher: disparity.nameOf(pair.higher), lower: disparity.nameOf(pair.lower) }
}

/** That difference under one source. */
export async function followedDifference(study: GapStudy, { sameGroups, disparity }: SourceGap): Promise<LazyEstimate> {
  const pair = await followedPair(study)
  if (!pair) return lacking(study.disparity.whyNone())
  if (!sameGroups) return lacking('This source is on another scale, whose groups are not the same.')
  return disparity.difference(disparity.groupNamed(pair.higher), disparity.groupNamed(pair.lower))
}
