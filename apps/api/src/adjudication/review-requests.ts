import type { Grouping } from '@tonemark/core'
import type { Snapshot } from '../analysis/snapshot.ts'
import type { ReviewRequest } from '../generated/prisma/client.ts'
import type { Panel } from '../panels/panels.ts'
import { giveWay } from '../platform/give-way.ts'
import { positionOf } from '../revisions/units.ts'
import { type Cases, casesOf, STATUSES } from './cases.ts'
import { standingDecisions } from './decisions.ts'

/** What one image's latest request says. */
export interface ImageRequest extends Pick<ReviewRequest, 'reason' | 'author' | 'createdAt'> {
  lastDecision: number
  /** Counts down the queue, and stays as it is while images leave or later requests come. */
  sortKey: number
}

export const MAX_REQUESTED = 10_000
/** Above every request's id. */
const IDS = 2 ** 31

/** From the newest request back to the last withdrawal, so in the order of the queue. */
async function readRequests(snapshot: Snapshot, panelId: number, lastId: number): Promise<Map<number, ImageRequest>> {
  const units = await snapshot.units('IMAGE')
  const requests = new Map<number, ImageRequest>()
  for (let before = lastId + 1; ; await giveWay()) {
    const where = { panelId, id: { lt: before } }
    const row = await snapshot.platform.prisma.reviewRequest.findFirst({ where, orderBy: { id: 'desc' } })
    if (!row?.imageIds.length) return requests
    const { id, imageIds, lastDecisions, reason, author, createdAt } = row
    imageIds.forEach((imageId, rank) => {
      const position = positionOf(units, imageId)
      if (position < 0 || requests.has(position)) return
      const sortKey = (IDS - id) * MAX_REQUESTED + rank
      requests.set(position, { reason, author, createdAt, sortKey, lastDecision: lastDecisions[rank]! })
    })
    before = id
  }
}

/** The requests that no decision has answered, by the image's position and in the order of the queue. */
export function openRequests(snapshot: Snapshot, panel: Panel): Promise<Map<number, ImageRequest>> {
  return snapshot.once(`requests ${panel.id}`, async () => {
    const { reviewRequest } = snapshot.platform.prisma
    // On PostgreSQL a lower id may commit later, so the count is part of the key.
    const { _max, _count } = await reviewRequest.aggregate({
      where: { panelId: panel.id },
      _max: { id: true },
      _count: true,
    })
    const lastId = _max.id
    if (lastId === null) return new Map()
    const all = await snapshot.cached(`requests ${panel.id} ${lastId} ${_count}`, () =>
      readRequests(snapshot, panel.id, lastId),
    )
    const decisions = await standingDecisions(snapshot, panel)
    return new Map([...all].filter(([at, { lastDecision }]) => lastDecision === (decisions.get(at)?.number ?? 0)))
  })
}

export interface QueuedCases extends Cases {
  requests: Map<number, ImageRequest>
}

/** The cases as a curator sees them. Publishing reads `casesOf`, and so knows nothing of requests. */
export function queuedCases(snapshot: Snapshot, panel: Panel, grouping: Grouping): Promise<QueuedCases> {
  return snapshot.once(`queued cases ${panel.id} ${JSON.stringify(grouping.buckets)}`, async () => {
    const [cases, requests] = await Promise.all([casesOf(snapshot, panel, grouping), openRequests(snapshot, panel)])
    const statuses = cases.statuses.slice()
    for (const position of requests.keys()) statuses[position] = STATUSES.indexOf('REVIEW_REQUESTED')
    return { ...cases, statuses, requests }
  })
}

/** Returns the images to their usual places in the queue, and counts them. */
export async function withdrawRequests(snapshot: Snapshot, panel: Panel, author: string): Promise<number> {
  const { size } = await openRequests(snapshot, panel)
  const data = { panelId: panel.id, imageIds: [], lastDecisions: [], reason: '', author }
  if (size > 0) await snapshot.platform.prisma.reviewRequest.create({ data })
  return size
}
