import type { Disputes, Grouping } from '@tonemark/core'
import type { Snapshot } from '../analysis/snapshot.ts'
import type { Panel } from '../panels/panels.ts'
import { badCursor, type Connection, type PageArgs, pageOf } from '../platform/graphql/connection.ts'
import { countByStatus, disputesVersion, type Status, STATUSES } from './cases.ts'
import { queuedCases } from './review-requests.ts'

const POSITIONS = 2 ** 31
const SPREADS = 2 ** 7
const MARGINS = 10_000

/**
 * The closest splits first, then the widest on an ordered scale, then by key. The three are packed into one number,
 * which sorts natively and serves as a cursor that stays good while images leave the queue.
 */
function sortKeys({ margin, spread }: Disputes, ordered: boolean): Float64Array {
  const keys = margin.map((margin, position) => {
    const narrowness = ordered ? SPREADS - 1 - spread[position]! : 0
    return (Math.round(margin * MARGINS) * SPREADS + narrowness) * POSITIONS + position
  })
  return keys.sort()
}

type Place = [status: number, sortKey: number, position: number]

function readCursor(after: string | undefined): [status: number, sortKey: number] {
  if (after === undefined) return [0, -1]
  const parts = /^(\d{1,2}) (\d{1,16})$/.exec(after)
  if (!parts) throw badCursor()
  return [Number(parts[1]), Number(parts[2])]
}

/** The positions of the images with these statuses, in the order in which a curator should see them. */
export async function queuePage(
  snapshot: Snapshot,
  panel: Panel,
  grouping: Grouping,
  wanted: Status[],
  page: PageArgs,
): Promise<Connection<number>> {
  const cases = await queuedCases(snapshot, panel, grouping)
  const keys = await snapshot.cached(`queue ${await disputesVersion(snapshot, panel, grouping)}`, async () =>
    sortKeys(cases.disputes, panel.scale.ordered),
  )
  const counts = countByStatus(cases)
  const present = STATUSES.filter((status) => wanted.includes(status) && counts[status] > 0)

  function* placesIn(status: number): Generator<Place> {
    if (STATUSES[status] === 'REVIEW_REQUESTED') {
      for (const [position, { sortKey }] of cases.requests) yield [status, sortKey, position]
    } else {
      for (const key of keys) if (cases.statuses[key % POSITIONS] === status) yield [status, key, key % POSITIONS]
    }
  }

  const { nodes, ...rest } = await pageOf<Place>(page, {
    count: () => present.reduce((sum, status) => sum + counts[status], 0),
    cursorOf: ([status, sortKey]) => `${status} ${sortKey}`,
    async fetch(take, after) {
      const [lastStatus, lastKey] = readCursor(after)
      const places: Place[] = []
      for (const status of present.map((name) => STATUSES.indexOf(name)).filter((status) => status >= lastStatus)) {
        for (const place of placesIn(status)) {
          if (status === lastStatus && place[1] <= lastKey) continue
          if (places.push(place) === take) return places
        }
      }
      return places
    },
  })
  return { ...rest, nodes: nodes.map(([, , position]) => position) }
}
