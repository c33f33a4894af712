import { BATCH_ROWS, inBatches } from '../platform/database/batches.ts'
import { giveWay } from '../platform/give-way.ts'
import type { Platform } from '../platform/platform.ts'

/** Some rows of a table. The condition is SQL that never comes from a user; `$1` stands for a list of ids or hashes. */
export type Rows = [table: string, condition: string]

const VALUES_AT_ONCE = 200

/** Deletes in short statements, between which others get their turns. */
export async function deleteRows(
  { database }: Platform,
  [table, condition]: Rows,
  values: readonly (number | string)[],
  atOnce = BATCH_ROWS,
): Promise<void> {
  const statement = `WITH deleted AS (
    DELETE FROM "${table}" WHERE ctid = ANY (ARRAY(SELECT ctid FROM "${table}" WHERE ${condition} LIMIT ${atOnce}))
    RETURNING 1) SELECT count(*)::int FROM deleted`
  for await (const [batch] of inBatches(values, VALUES_AT_ONCE)) {
    while ((await database.sql<{ count: number }>(statement, [batch]))[0]!.count > 0) await giveWay()
  }
}

export async function countRows(
  { database }: Platform,
  [table, condition]: Rows,
  values: readonly (number | string)[],
): Promise<number> {
  let total = 0
  for await (const [batch] of inBatches(values, VALUES_AT_ONCE)) {
    const statement = `SELECT count(*)::int FROM "${table}" WHERE ${condition}`
    total += (await database.sql<{ count: number }>(statement, [batch]))[0]!.count
  }
  return total
}

export const ofImages = (table: string, scope = 'true'): Rows => [table, `${scope} AND "imageId" = ANY ($1::int[])`]
export const ofSubjects = (table: string): Rows => [table, '"subjectId" = ANY ($1::int[])']
export const ofPhotos = (table: string, datasetId: number): Rows => [
  table,
  `"datasetId" = ${datasetId} AND hash = ANY ($1::text[])`,
]
