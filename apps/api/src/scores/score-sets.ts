import { choices, type Snapshot } from '../analysis/snapshot.ts'
import type { ScoreSet } from '../generated/prisma/client.ts'
import { Refusal } from '../platform/errors.ts'
import { SCORE_LIMITS } from './limits.ts'

export type { ScoreSet }

/** Of each name the latest, in the order in which the names first came. */
export const scoreSetsOf = (snapshot: Snapshot): Promise<ScoreSet[]> =>
  snapshot.once('score sets', async () => {
    // Not by id, since an erasure puts a copy in a set's place.
    const sets = await snapshot.platform.prisma.scoreSet.findMany({
      ...snapshot.published,
      orderBy: { revision: 'asc' },
    })
    return [...new Map(sets.map((set) => [set.name, set])).values()]
  })

export const findScoreSet = async (snapshot: Snapshot, name: string): Promise<ScoreSet | undefined> =>
  (await scoreSetsOf(snapshot)).find((set) => set.name === name)

/** `field` is the argument that an error blames. */
export async function openScoreSet(snapshot: Snapshot, name: string, field = 'scores'): Promise<ScoreSet> {
  const found = await findScoreSet(snapshot, name)
  if (found) return found
  const sets = await scoreSetsOf(snapshot)
  throw new Refusal('NOT_FOUND', `The dataset has no score set "${name}". ${choices(sets)}`, { field })
}

export async function requireRoomForScoreSets(snapshot: Snapshot, names: string[]): Promise<void> {
  const all = new Set([...(await scoreSetsOf(snapshot)).map(({ name }) => name), ...names])
  if (all.size <= SCORE_LIMITS.sets) return
  throw new Refusal('LIMIT_EXCEEDED', `A dataset has at most ${SCORE_LIMITS.sets} score sets.`)
}

/** Turns a score in the set's own direction into a similarity, or back again. It never gives -0. */
export const oriented = ({ direction }: Pick<ScoreSet, 'direction'>, value: number): number =>
  direction === 'DISTANCE' ? 0 - value : value + 0
