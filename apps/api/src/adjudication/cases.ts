import {
  bucketIndexes,
  Dispute,
  type Disputes,
  findDisputes,
  type Grouping,
  type Ratings,
  selectRatings,
} from '@tonemark/core'
import { settledImages } from '../adaptive/settled.ts'
import type { Snapshot } from '../analysis/snapshot.ts'
import { panelRatings, ratingsVersion, Standing } from '../panels/panel-ratings.ts'
import type { Panel } from '../panels/panels.ts'
import { type StandingDecision, standingDecisions } from './decisions.ts'

/** In the order of the queue. Only `queuedCases` gives the first. */
export const STATUSES = [
  'REVIEW_REQUESTED',
  'EXPERTS_ANSWERED',
  'ACROSS_BUCKETS',
  'WITHIN_BUCKET',
  'MOSTLY_ABSTAINED',
  'UNSETTLED',
  'REFERRED',
  'COLLECTING',
  'DECIDED',
  'UNCLASSIFIABLE',
  'SETTLED',
  'AGREED',
  'UNRATED',
] as const
export type Status = (typeof STATUSES)[number]

/** Those that wait for a curator. */
export const OPEN_STATUSES: Status[] = STATUSES.slice(0, STATUSES.indexOf('REFERRED'))

const STATUS_OF_DISPUTE = Object.fromEntries(Object.entries(Dispute).map(([name, kind]) => [kind, name as Status]))

/** Where each of a dataset's images stands in one panel. */
export interface Cases {
  /** Among the counted ratings. */
  disputes: Disputes
  decisions: Map<number, StandingDecision>
  /** An index into STATUSES for each image. */
  statuses: Uint8Array
  /** 1 for each image of which its campaign wants no more ratings. */
  finished: Uint8Array
}

export async function ratingsWith(snapshot: Snapshot, panel: Panel, standing: Standing): Promise<Ratings> {
  const all = await panelRatings(snapshot, panel)
  const ratings = { ...all, categories: panel.scale.categories.length }
  return selectRatings(ratings, (entry) => all.standing[entry] === standing)
}

/** It names all that a panel's disputes follow from. */
export const disputesVersion = async (snapshot: Snapshot, panel: Panel, grouping: Grouping): Promise<string> =>
  `${await ratingsVersion(snapshot, panel)} ${bucketIndexes(panel.scale, grouping)}`

async function load(snapshot: Snapshot, panel: Panel, grouping: Grouping): Promise<Cases> {
  const [disputes, decisions, { starts, standing }, settled] = await Promise.all([
    snapshot.cached(`disputes ${await disputesVersion(snapshot, panel, grouping)}`, async () =>
      findDisputes(await ratingsWith(snapshot, panel, Standing.COUNTED), bucketIndexes(panel.scale, grouping)),
    ),
    standingDecisions(snapshot, panel),
    panelRatings(snapshot, panel),
    settledImages(snapshot, panel, () => ratingsWith(snapshot, panel, Standing.COUNTED)),
  ])
  const quota = panel.campaign?.ratingsPerImage ?? 1
  const finished = disputes.kind.map((_, at) => settled?.[at] || Number(disputes.ratings[at]! >= quota))
  // Once a campaign is closed, what an image has is all that it will get.
  const collecting = panel.campaign?.state === 'CLOSED' ? null : panel.campaign

  function statusAt(position: number): Status {
    const decision = decisions.get(position)?.kind
    if (decision === 'DECIDED' || decision === 'UNCLASSIFIABLE') return decision
    if (decision === 'REFERRED') {
      const given = standing.subarray(starts[position], starts[position + 1])
      const answers = given.filter((standing) => standing === Standing.EXPERT).length
      if (answers >= (collecting?.expertRatings ?? 1)) return 'EXPERTS_ANSWERED'
      if (collecting) return 'REFERRED'
    }
    if (collecting && disputes.ratings[position]! > 0 && !finished[position]) return 'COLLECTING'
    const status = STATUS_OF_DISPUTE[disputes.kind[position]!]!
    if (settled?.[position] === 0 && status === 'AGREED') return 'UNSETTLED'
    return settled?.[position] && (status === 'ACROSS_BUCKETS' || status === 'WITHIN_BUCKET') ? 'SETTLED' : status
  }
  const statuses = disputes.kind.map((_, position) => STATUSES.indexOf(statusAt(position)))
  return { disputes, decisions, statuses, finished }
}

export function casesOf(snapshot: Snapshot, panel: Panel, grouping: Grouping): Promise<Cases> {
  const key = `cases ${panel.id} ${bucketIndexes(panel.scale, grouping)}`
  return snapshot.once(key, () => load(snapshot, panel, grouping))
}

export function countByStatus({ statuses }: Cases): Record<Status, number> {
  const counts = STATUSES.map(() => 0)
  for (const status of statuses) counts[status]!++
  return Object.fromEntries(STATUSES.map((status, index) => [status, counts[index]])) as Record<Status, number>
}
