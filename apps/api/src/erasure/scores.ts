import type { ComparisonKind, Comparisons } from '@tonemark/core'
import type { ScoreSet } from '../generated/prisma/client.ts'
import { BATCH_ROWS, inBatches } from '../platform/database/batches.ts'
import { giveWay } from '../platform/give-way.ts'
import type { Platform } from '../platform/platform.ts'
import { discardScoreSet } from '../revisions/discard.ts'
import type { Draft } from '../revisions/draft.ts'
import { blocksOf, readVector } from '../scores/blocks.ts'
import { hashOf } from '../scores/store-scores.ts'
import { imageIdsOf, type Target } from './belongings.ts'
import { dropSamples } from './drop-samples.ts'

interface Sample {
  name: string
  imageId: number | null
  subjectId: number | null
  /** The key of `subjectId`. */
  subject: string | null
}

/** Those with a sample of the subject's, replaced ones included. */
export async function scoreSetsWith({ database, prisma }: Platform, target: Target): Promise<ScoreSet[]> {
  const ids = new Set<number>()
  async function collect(column: string, values: number[]): Promise<void> {
    const query = `SELECT DISTINCT "setId" FROM "ScoreSetSample" WHERE "${column}" = ANY ($1::int[])`
    for (const { setId } of await database.sql<{ setId: number }>(query, [values])) ids.add(setId)
  }
  await collect('subjectId', [target.subjectId])
  for await (const [batch] of inBatches(imageIdsOf(target))) await collect('imageId', batch)
  return prisma.scoreSet.findMany({ where: { id: { in: [...ids] } }, orderBy: { id: 'asc' } })
}

async function readSamples({ database }: Platform, set: ScoreSet): Promise<Sample[]> {
  const samples: Sample[] = []
  for (let from = 0; from < set.samples; from += BATCH_ROWS) {
    const rows = await database.sql<Sample>(
      `SELECT name, "imageId", "subjectId", (SELECT key FROM "Subject" WHERE id = "subjectId") AS subject
       FROM "ScoreSetSample" WHERE "setId" = $1 AND position >= $2 AND position < $3 ORDER BY position`,
      [set.id, from, from + BATCH_ROWS],
    )
    samples.push(...rows)
    await giveWay()
  }
  return samples
}

/** Past the cache, whose vectors are shared and must not change. */
const readComparisons = async ({ database }: Platform, set: ScoreSet, kind: ComparisonKind): Promise<Comparisons> => ({
  similarity: await readVector(database, set, [kind, 'similarity'], new Float64Array(set[kind])),
  probe: await readVector(database, set, [kind, 'probe'], new Int32Array(set[kind])),
  reference: await readVector(database, set, [kind, 'reference'], new Int32Array(set[kind])),
})

/** Stages the set as it is without the subject, and gives the copy's id. */
async function stageCopy(platform: Platform, draft: Draft, set: ScoreSet, target: Target): Promise<number> {
  const all = await readSamples(platform, set)
  const imageIds = new Set<number | null>(imageIdsOf(target))
  const isErased = Uint8Array.from(all, (one) =>
    Number(imageIds.has(one.imageId) || one.subjectId === target.subjectId),
  )
  const [mated, nonMated] = [
    await readComparisons(platform, set, 'mated'),
    await readComparisons(platform, set, 'nonMated'),
  ]
  const rest = await dropSamples({ mated, nonMated }, isErased, set.repeated > 0)
  const samples = rest.samples.map((at) => ({ ...all[at]!, isImage: all[at]!.imageId !== null }))
  const blocks = blocksOf(rest.scores)
  const data = {
    ...{ ...set, id: undefined, revision: draft.revision, samples: samples.length },
    ...{ mated: rest.scores.mated.similarity.length, nonMated: rest.scores.nonMated.similarity.length },
    repeated: set.repeated - rest.repeatsDropped,
    hash: await hashOf({ direction: set.direction, samples }, blocks),
  }
  const { id: setId } = await draft.stage(({ scoreSet }) => scoreSet.create({ data }))
  for await (const [batch, offset] of inBatches(samples)) {
    await draft.insertColumns('ScoreSetSample', {
      setId: ['int', batch.map(() => setId)],
      position: ['int', batch.map((_, at) => offset + at)],
      name: ['text', batch.map(({ name }) => name)],
      imageId: ['int', batch.map(({ imageId }) => imageId)],
      subjectId: ['int', batch.map(({ subjectId }) => subjectId)],
    })
  }
  for (const block of blocks) {
    await draft.insertRow('ScoreBlock', { setId, ...block })
    await giveWay()
  }
  return setId
}

/**
 * A set never changes, since servers cache its vectors by its id. So a copy without the subject is staged, and the two
 * trade revisions. Whichever of them a kill leaves in the draft, the next writer discards.
 */
export async function eraseFromScores(platform: Platform, draft: Draft, target: Target): Promise<void> {
  for (const set of await scoreSetsWith(platform, target)) {
    const copyId = await stageCopy(platform, draft, set, target)
    await draft.stage(async ({ scoreSet }) => {
      // By way of 0, since no two sets of one name may have the same revision.
      await scoreSet.update({ where: { id: set.id }, data: { revision: 0 } })
      await scoreSet.update({ where: { id: copyId }, data: { revision: set.revision } })
      await scoreSet.update({ where: { id: set.id }, data: { revision: draft.revision } })
    })
    await discardScoreSet(platform, set.id)
  }
}
