import type { Dataset, Unit } from '../generated/prisma/client.ts'
import { inBatches } from '../platform/database/batches.ts'
import type { RunSql } from '../platform/database/driver.ts'
import { Refusal } from '../platform/errors.ts'
import { giveWay } from '../platform/give-way.ts'
import { READ_ROWS, UNIT_TABLE } from './facts.ts'

/**
 * A dataset's images or subjects, in the order of their keys. Vectors are indexed by position in that order, so no
 * result depends on the order of rows in a file, or on the database.
 */
export interface Units {
  keys: string[]
  ids: Int32Array
  firstId: number
  /** By id less `firstId`; -1 for the ids of other datasets. */
  positions: Int32Array
}

export const positionOf = (units: Units, id: number): number => units.positions[id - units.firstId] ?? -1

export const erasedMeanwhile = (): Refusal =>
  new Refusal('CONFLICT', 'Data were removed from the dataset during this request. Try again.')

export async function readUnits(sql: RunSql, dataset: Dataset, unit: Unit): Promise<Units> {
  const keys: string[] = []
  const ids: number[] = []
  for (;;) {
    const [chunk] = await sql<{ ids: number[] | null; keys: string[] }>(
      `SELECT json_agg(id) AS ids, json_agg(key) AS keys FROM (
         SELECT id, key FROM "${UNIT_TABLE[unit]}" WHERE "datasetId" = $1 AND key > $2 AND revision <= $3
         ORDER BY key LIMIT ${READ_ROWS}) AS chunk`,
      [dataset.id, keys.at(-1) ?? '', dataset.revision],
    )
    if (!chunk!.ids) break
    ids.push(...chunk!.ids)
    keys.push(...chunk!.keys)
    if (chunk!.ids.length < READ_ROWS) break
    await giveWay()
  }
  // Vectors are as long as the revision's counts, so with fewer units every figure would be off.
  if (ids.length < (unit === 'IMAGE' ? dataset.imageCount : dataset.subjectCount)) throw erasedMeanwhile()
  const firstId = ids.reduce((least, id) => Math.min(least, id), ids[0] ?? 0)
  const positions = new Int32Array(ids.reduce((most, id) => Math.max(most, id - firstId + 1), 0)).fill(-1)
  ids.forEach((id, position) => (positions[id - firstId] = position))
  return { keys, ids: Int32Array.from(ids), firstId, positions }
}

/** The id of the unit with each key, or 0. It takes the time of the keys, whatever the size of the dataset. */
export async function findUnits(
  sql: RunSql,
  dataset: Pick<Dataset, 'id' | 'revision'>,
  unit: Unit,
  keys: readonly string[],
): Promise<Int32Array> {
  const ids = new Int32Array(keys.length)
  for await (const [batch, offset] of inBatches(keys)) {
    const [row] = await sql<{ ids: number[] }>(
      `SELECT json_agg(coalesce((
         SELECT id FROM "${UNIT_TABLE[unit]}" WHERE "datasetId" = $1 AND key = wanted.key AND revision <= $2
       ), 0) ORDER BY place) AS ids FROM json_array_elements_text($3::text::json) WITH ORDINALITY AS wanted(key, place)`,
      [dataset.id, dataset.revision, JSON.stringify(batch)],
    )
    ids.set(row!.ids, offset)
  }
  return ids
}
