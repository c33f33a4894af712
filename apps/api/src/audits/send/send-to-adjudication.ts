import { Dispute, resolveGrouping } from '@tonemark/core'
import { reasonRule } from '../../adjudication/adjudicate.ts'
import { queuedCases } from '../../adjudication/review-requests.ts'
import type { Snapshot } from '../../analysis/snapshot.ts'
import type { Panel } from '../../panels/panels.ts'
import { validate } from '../../platform/validate.ts'
import { chosenImages } from './chosen-images.ts'

export interface AdjudicationOrder {
  /** Of images, the most important first. */
  positions: ArrayLike<number>
  /** Curators read it beside every image, so it must not say how the model did. */
  reason: string
}

export interface SentToAdjudication {
  sent: number
  /** Skipped, since a curator's decision or referral stands. */
  alreadyDecided: number
  /** Skipped, since the panel has no counted rating of them. */
  unrated: number
}

/** Puts images at the top of the panel's queue, above those sent before. A repeat stores nothing. */
export async function sendToAdjudication(
  snapshot: Snapshot,
  panel: Panel,
  author: string,
  order: AdjudicationOrder,
): Promise<SentToAdjudication> {
  const chosen = chosenImages(order.positions)
  const reason = validate(reasonRule, order.reason, 'reason')
  const grouping = resolveGrouping(panel.scale, panel.scale.groupings, null)
  const { decisions, disputes, requests } = await queuedCases(snapshot, panel, grouping)
  const undecided = chosen.filter((at) => (decisions.get(at)?.kind ?? 'REOPENED') === 'REOPENED')
  const sent = undecided.filter((at) => disputes.kind[at] !== Dispute.UNRATED)

  const top = [...requests.keys()]
  if (sent.some((at, rank) => top[rank] !== at || requests.get(at)!.reason !== reason)) {
    const { ids } = await snapshot.units('IMAGE')
    const imageIds = sent.map((at) => ids[at]!)
    const lastDecisions = sent.map((at) => decisions.get(at)?.number ?? 0)
    await snapshot.platform.prisma.reviewRequest.create({
      data: { panelId: panel.id, imageIds, lastDecisions, reason, author },
      select: { id: true },
    })
  }
  return {
    sent: sent.length,
    alreadyDecided: chosen.length - undecided.length,
    unrated: undecided.length - sent.length,
  }
}
