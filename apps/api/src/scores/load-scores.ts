// The vectors are shared between requests and threads: never change one.
import { type ComparisonKind, type Scores, sharedArray, type Similarities } from '@tonemark/core'
import type { Snapshot } from '../analysis/snapshot.ts'
import { giveWay } from '../platform/give-way.ts'
import { READ_ROWS } from '../revisions/facts.ts'
import { erasedMeanwhile, positionOf } from '../revisions/units.ts'
import { readVector } from './blocks.ts'
import type { ScoreSet } from './score-sets.ts'

/** By the position that comparisons give. All are empty for plain lists. */
export interface Samples {
  /** An image's key, or as the file had it. Empty for a reference that the file names only by its subject. */
  names: string[]
  /** Positions among the snapshot's images, and among its subjects. -1 for none. */
  image: Int32Array
  subject: Int32Array
}

/** A set never changes, so its vectors outlast the dataset's revisions. */
function cachedByKind<Value>(
  { platform }: Snapshot,
  key: string,
  read: (kind: ComparisonKind) => Promise<Value>,
): Promise<Record<ComparisonKind, Value>> {
  return platform.scoreCache.get(key, async () => ({ mated: await read('mated'), nonMated: await read('nonMated') }))
}

export function similaritiesOf(snapshot: Snapshot, set: ScoreSet): Promise<Similarities> {
  return cachedByKind(snapshot, `similarities ${set.id}`, (kind) => {
    const into = sharedArray(Float64Array<SharedArrayBuffer>, set[kind])
    return readVector(snapshot.platform.database, set, [kind, 'similarity'], into)
  })
}

export async function scoresOf(snapshot: Snapshot, set: ScoreSet): Promise<Scores> {
  const similarities = await similaritiesOf(snapshot, set)
  const pairs = await cachedByKind(snapshot, `pairs ${set.id}`, async (kind) => {
    const read = (side: 'probe' | 'reference'): Promise<Int32Array> => {
      const into = sharedArray(Int32Array<SharedArrayBuffer>, set.samples > 0 ? set[kind] : 0)
      return readVector(snapshot.platform.database, set, [kind, side], into)
    }
    return { probe: await read('probe'), reference: await read('reference') }
  })
  return {
    mated: { similarity: similarities.mated, ...pairs.mated },
    nonMated: { similarity: similarities.nonMated, ...pairs.nonMated },
  }
}

/** An image's subject is the one that it has in this snapshot, whichever it had when the scores came. */
export function samplesOf(snapshot: Snapshot, set: ScoreSet): Promise<Samples> {
  return snapshot.cached(`score samples ${set.id}`, async () => {
    const [images, subjects] = [await snapshot.units('IMAGE'), await snapshot.units('SUBJECT')]
    const subjectOfImage = await snapshot.subjectOfImage()
    const samples: Samples = { names: [], image: new Int32Array(set.samples), subject: new Int32Array(set.samples) }
    for (let from = 0; from < set.samples; from += READ_ROWS) {
      const [chunk] = await snapshot.platform.database.sql<{ rows: [string, number | null, number | null][] | null }>(
        `SELECT json_agg(json_build_array(name, "imageId", "subjectId") ORDER BY position) AS rows
         FROM "ScoreSetSample" WHERE "setId" = $1 AND position >= $2 AND position < $3`,
        [set.id, from, from + READ_ROWS],
      )
      for (const [name, imageId, subjectId] of chunk!.rows ?? []) {
        const at = samples.names.push(name) - 1
        samples.image[at] = imageId === null ? -1 : positionOf(images, imageId)
        samples.subject[at] = imageId === null ? positionOf(subjects, subjectId!) : subjectOfImage[samples.image[at]]!
      }
      await giveWay()
    }
    if (samples.names.length < set.samples) throw erasedMeanwhile()
    return samples
  })
}
