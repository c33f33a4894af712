import { BATCH_ROWS } from '../platform/database/batches.ts'
import type { RunSql } from '../platform/database/driver.ts'
import { giveWay } from '../platform/give-way.ts'
import type { Platform } from '../platform/platform.ts'
import {
  type FactColumn,
  fileFacts,
  labelFacts,
  predictionFacts,
  readingRows,
  subjectFacts,
  UNIT_TABLE,
  valueFacts,
} from './facts.ts'

type Rows = Omit<FactColumn, 'valueColumn'>

/** Walks the primary key in short statements, so that the time is linear and others get their turns. */
async function deleteAfter(sql: RunSql, rows: Rows, start: number | string, revision: number): Promise<void> {
  const { table, scopeColumn, scopeId, unitColumn } = rows
  const ahead = `"${scopeColumn}" = $1 AND "${unitColumn}" > $2`
  let after: number | string | null = start
  while (after !== null) {
    const [chunk]: { last: number | string | null }[] = await sql(
      `WITH chunk AS (
         SELECT max(unit) AS last FROM (
           SELECT "${unitColumn}" AS unit FROM "${table}" WHERE ${ahead} ORDER BY 1 LIMIT ${BATCH_ROWS}) AS next
       ), deleted AS (
         DELETE FROM "${table}" WHERE ${ahead} AND "${unitColumn}" <= (SELECT last FROM chunk) AND revision > $3
       ) SELECT last FROM chunk`,
      [scopeId, after, revision],
    )
    after = chunk!.last
    await giveWay()
  }
}

const ratingsOf = (panelId: number): Rows => ({
  table: 'Rating',
  scopeColumn: 'panelId',
  scopeId: panelId,
  unitColumn: 'imageId',
})

/** Removes every rating of a dataset that is being deleted, which no foreign key does. */
export async function discardRatings({ prisma, database }: Platform, datasetId: number): Promise<void> {
  for (const { id } of await prisma.panel.findMany({ where: { datasetId } })) {
    await deleteAfter(database.sql, ratingsOf(id), 0, -1)
  }
}

/** A block is a mebibyte, so each gets a statement of its own. */
export async function discardScoreSet({ prisma, database }: Platform, setId: number): Promise<void> {
  const select = { mated: true, vector: true, number: true }
  for (const block of await prisma.scoreBlock.findMany({ where: { setId }, select })) {
    await prisma.scoreBlock.deleteMany({ where: { setId, ...block } })
    await giveWay()
  }
  const samples = { table: 'ScoreSetSample', scopeColumn: 'setId', scopeId: setId, unitColumn: 'position' }
  await deleteAfter(database.sql, samples, -1, -1)
  await prisma.scoreSet.deleteMany({ where: { id: setId } })
}

/** Removes all that a dataset holds beyond `revision`. The caller holds the dataset's lock. */
export async function discardAfter(platform: Platform, datasetId: number, revision: number): Promise<void> {
  const { prisma, database } = platform
  const where = { datasetId, revision: { gt: revision } }
  for (const { id } of await prisma.scoreSet.findMany({ where })) await discardScoreSet(platform, id)
  // The `revision` of a campaign's rating counts its rater's answers, and says nothing of the dataset's.
  const imported = { datasetId, campaignId: null }
  const columns = [
    fileFacts(datasetId),
    subjectFacts(datasetId),
    ...(await prisma.labelSource.findMany({ where: { datasetId } })).map(({ unit, id }) => labelFacts(unit, id)),
    ...(await prisma.attribute.findMany({ where: { datasetId } })).map(({ unit, id }) => valueFacts(unit, id)),
    ...(await prisma.predictionSet.findMany({ where: { datasetId } })).map(predictionFacts),
    ...(await prisma.readingSet.findMany({ where: { datasetId } })).map(({ id }) => readingRows(id)),
    ...(await prisma.panel.findMany({ where: imported })).map(({ id }) => ratingsOf(id)),
  ]
  for (const column of columns) await deleteAfter(database.sql, column, 0, revision)
  await prisma.labelSource.deleteMany({ where })
  await prisma.attribute.deleteMany({ where })
  await prisma.predictionSet.deleteMany({ where })
  await prisma.readingSet.deleteMany({ where })
  await prisma.rater.deleteMany({ where: { panel: imported, revision: where.revision } })
  await prisma.panel.deleteMany({ where: { ...where, ...imported } })
  for (const table of Object.values(UNIT_TABLE)) {
    const units = { table, scopeColumn: 'datasetId', scopeId: datasetId, unitColumn: 'key' }
    await deleteAfter(database.sql, units, '', revision)
  }
}
