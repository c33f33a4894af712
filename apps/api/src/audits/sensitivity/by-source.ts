import { clearestPair } from '@tonemark/core'
import type { LazyEstimate } from '../../analysis/estimate.ts'
import { auditedImages, excluding } from '../audited-images.ts'
import type { Disparity } from '../disparity.ts'
import { GroupedAudit, lacking } from '../grouped-audit.ts'
import { quoted } from '../../platform/wording.ts'
import type { LabelStudy } from './study.ts'

export interface SourceGap {
  source: string
  /** Whether its groups are the audit's. One on a scale that does not fold into them has its own. */
  sameGroups: boolean
  disparity: Disparity
}

/** The audit under its own source, and then under each other, on the images that all of them label. */
export function gapsBySource(study: LabelStudy): Promise<SourceGap[]> {
  return study.once('by source', async () => {
    const { question, images } = study.audit
    GroupedAudit.charge(question, 1 + study.others.length)
    let { members } = images
    const exclusions = []
    for (const other of study.others) {
      const labels = await question.snapshot.imageLabels(other)
      const labelled = members.filter((image) => labels[image]! >= 0)
      exclusions.push(...excluding(members.length - labelled.length, `No category from ${quoted(other.name)}.`))
      members = labelled
    }
    const shared = await auditedImages(question, members, exclusions)
    return Promise.all(
      [study.source, ...study.others].map(async (source) => {
        const a = study.bucketsOn(source.scale)
        const disparity = await study.under(source, shared, a ? { buckets: study.alignment.buckets, a } : undefined)
        return { source: source.name, sameGroups: a !== null, disparity }
      }),
    )
  })
}

/** The two groups whose difference the verdict follows. Null without a gap. */
export async function followedPair({ disparity }: LabelStudy): Promise<{ higher: string; lower: string } | null> {
  const pair = disparity.extremes && clearestPair(await disparity.differences())
  return pair && { higher: disparity.nameOf(pair.higher), lower: disparity.nameOf(pair.lower) }
}

/** That difference under one source. */
export async function followedDifference(
  study: LabelStudy,
  { sameGroups, disparity }: SourceGap,
): Promise<LazyEstimate> {
  const pair = await followedPair(study)
  if (!pair) return lacking(study.disparity.whyNone())
  if (!sameGroups) return lacking('This source is on another scale, whose groups are not the same.')
  return disparity.difference(disparity.groupNamed(pair.higher), disparity.groupNamed(pair.lower))
}
