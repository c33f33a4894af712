// A set's vectors are stored as their bytes, cut into blocks. Node's usual processors are all little-endian.
import { COMPARISON_KINDS, type ComparisonKind, type Comparisons, type Scores } from '@tonemark/core'
import type { Database } from '../platform/database/database.ts'
import { Refusal } from '../platform/errors.ts'
import { giveWay } from '../platform/give-way.ts'
import type { ScoreSet } from './score-sets.ts'

/** Part of the stored format. Small, since the embedded database blocks the thread while it writes one. */
const BLOCK_BYTES = 1024 ** 2

const VECTORS = { similarity: 'SIMILARITY', probe: 'PROBE', reference: 'REFERENCE' } as const

type Vector = keyof Comparisons

export interface Block {
  mated: boolean
  vector: (typeof VECTORS)[Vector]
  number: number
  bytes: Buffer
}

const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Buffer =>
  Buffer.from(buffer, byteOffset, byteLength)

/** Their bytes are views of the vectors. */
export const blocksOf = (scores: Scores): Block[] =>
  COMPARISON_KINDS.flatMap((kind) =>
    (Object.keys(VECTORS) as Vector[]).flatMap((vector) => {
      const all = bytesOf(scores[kind][vector])
      return Array.from({ length: Math.ceil(all.length / BLOCK_BYTES) }, (_, number) => ({
        mated: kind === 'mated',
        vector: VECTORS[vector],
        number,
        bytes: all.subarray(number * BLOCK_BYTES, (number + 1) * BLOCK_BYTES),
      }))
    }),
  )

/** Fills `into` with a vector's entries from `start` on. Uncompressed blocks can be read in part. */
export async function readVector<Into extends Float64Array | Int32Array>(
  database: Database,
  set: ScoreSet,
  [kind, vector]: [ComparisonKind, Vector],
  into: Into,
  start = 0,
): Promise<Into> {
  const target = bytesOf(into)
  for (let filled = 0; filled < target.length;) {
    const place = start * into.BYTES_PER_ELEMENT + filled
    const bytes = await database.selectBytes(
      `SELECT substring(bytes FROM ${(place % BLOCK_BYTES) + 1} FOR ${target.length - filled}) AS bytes
       FROM "ScoreBlock" WHERE "setId" = ${set.id} AND mated = ${kind === 'mated'}
       AND vector = '${VECTORS[vector]}' AND number = ${Math.floor(place / BLOCK_BYTES)}`,
    )
    if (!bytes?.length) throw new Refusal('NOT_FOUND', `The score set "${set.name}" has been deleted.`)
    target.set(bytes, filled)
    filled += bytes.length
    await giveWay()
  }
  return into
}
